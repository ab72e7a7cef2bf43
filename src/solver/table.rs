//! The lock-free table of proved bounds.
//!
//! An entry is one atomic word, so it cannot be torn. A key is scrambled one-to-one; the high bits of the result choose
//! the bucket and the low bits are the entry's tag. Between them they cover every bit, so a hit is never false.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::{AtomicU64, AtomicU128};

use super::bounds::Bounds;
use crate::cpu::{self, Pages, Zeroable};
use crate::rules::bitboard::{Bitboard, SCRAMBLER};
use crate::rules::geometry::{Discs, Geometry};
use crate::rules::{Score, Size};

/// Below its tag, an entry holds a lower bound, an upper bound and the logarithm of the nodes that they cost.
const BOUND_BITS: usize = 7;
const WORK_SHIFT: usize = 2 * BOUND_BITS;
const PAYLOAD_BITS: usize = WORK_SHIFT + 6;

/// A narrow key is 56 bits, and 2 more tell the heights apart. The column markers already tell the widths apart.
const NARROW_KEY_BITS: usize = 58;

/// With this many buckets, the keys of one bucket span no more values than a narrow tag can tell apart.
const FEWEST_BUCKETS: usize = 1 << (NARROW_KEY_BITS - (64 - PAYLOAD_BITS));

/// A bitboard whose positions the table can hold.
pub(super) trait Key: Bitboard {
    type Slot: Zeroable + Sync;

    /// This key and the board's height as one integer that no other pair gives.
    fn identity(self, size: Size) -> Self;

    /// What chooses an identity's bucket, by its high bits.
    fn address(self) -> u64;

    fn load(slot: &Self::Slot) -> Self;

    fn store(self, slot: &Self::Slot);

    fn buckets<const WAYS: usize>(table: &Table<WAYS>) -> &[[Self::Slot; WAYS]];
}

impl Key for u64 {
    type Slot = AtomicU64;

    /// Only the low `NARROW_KEY_BITS` of the product count.
    #[inline(always)]
    fn identity(self, size: Size) -> Self {
        ((self << 2) | (size.rows() as u64 % 4)).wrapping_mul(SCRAMBLER)
    }

    #[inline(always)]
    fn address(self) -> u64 {
        self << (64 - NARROW_KEY_BITS)
    }

    #[inline(always)]
    fn load(slot: &AtomicU64) -> Self {
        slot.load(Relaxed)
    }

    #[inline(always)]
    fn store(self, slot: &AtomicU64) {
        slot.store(self, Relaxed);
    }

    #[inline(always)]
    fn buckets<const WAYS: usize>(table: &Table<WAYS>) -> &[[AtomicU64; WAYS]] {
        &table.narrow
    }
}

impl Key for u128 {
    type Slot = AtomicU128;

    /// All 94 bits fit in the tag.
    #[inline(always)]
    fn identity(self, size: Size) -> Self {
        (self << 4) | size.rows() as u128
    }

    #[inline(always)]
    fn address(self) -> u64 {
        self.hash()
    }

    #[inline(always)]
    fn load(slot: &AtomicU128) -> Self {
        slot.load(Relaxed)
    }

    #[inline(always)]
    fn store(self, slot: &AtomicU128) {
        slot.store(self, Relaxed);
    }

    #[inline(always)]
    fn buckets<const WAYS: usize>(table: &Table<WAYS>) -> &[[AtomicU128; WAYS]] {
        &table.wide
    }
}

/// What the table knows a position by. A position and its mirror image share one.
#[inline(always)]
pub(super) fn identity<B: Key>(discs: Discs<B>, geometry: &Geometry<B>) -> B {
    let key = discs.key(geometry);
    key.min(key.mirror(geometry.size.columns())).identity(geometry.size)
}

/// Buckets of `WAYS` entries, for boards of every size.
#[derive(Debug)]
pub(super) struct Table<const WAYS: usize> {
    narrow: Pages<[AtomicU64; WAYS]>,
    wide: Pages<[AtomicU128; WAYS]>,
}

impl<const WAYS: usize> Table<WAYS> {
    pub(super) fn new(narrow_bytes: usize, wide_bytes: usize) -> io::Result<Self> {
        let table = Self { narrow: Pages::new(narrow_bytes)?, wide: Pages::new(wide_bytes)? };
        assert!(table.narrow.len() >= FEWEST_BUCKETS, "a table this small would confuse positions");
        Ok(table)
    }
}

/// Where one position's entry belongs.
pub(super) struct Place<'a, B: Key, const WAYS: usize> {
    bucket: &'a [B::Slot; WAYS],
    tag: B,
}

impl<'a, B: Key, const WAYS: usize> Place<'a, B, WAYS> {
    #[inline(always)]
    pub(super) fn new(buckets: &'a [[B::Slot; WAYS]], identity: B) -> Self {
        let index = (u128::from(identity.address()) * buckets.len() as u128) >> 64;
        Self { bucket: &buckets[index as usize], tag: identity << PAYLOAD_BITS }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        cpu::prefetch(self.bucket);
    }

    /// What has been proved about the position.
    #[inline(always)]
    pub(super) fn bounds(&self) -> Bounds {
        // Only a matching tag cancels out, so the least value is the match, or else a payload of zeros. No branch.
        let least = self.bucket.iter().fold(B::ONE << PAYLOAD_BITS, |least, slot| least.min(B::load(slot) ^ self.tag));
        unpack(least.into() as u32)
    }

    /// Adds to the position's entry, or else replaces the bucket's cheapest.
    #[inline(always)]
    pub(super) fn record(&self, bounds: Bounds, nodes: u64) {
        const STRANGER: u32 = 1 << PAYLOAD_BITS;
        let mut victim = u32::MAX;
        for (way, slot) in self.bucket.iter().enumerate() {
            let entry = B::load(slot) ^ self.tag;
            let payload = entry.into() as u32 % STRANGER;
            let is_match = (entry >> PAYLOAD_BITS).is_empty();
            let rank = if is_match { payload } else { (STRANGER | payload) >> WORK_SHIFT << WORK_SHIFT };
            victim = victim.min(rank * WAYS as u32 + way as u32);
        }
        let (rank, way) = (victim / WAYS as u32, victim as usize % WAYS);
        let known = if rank < STRANGER { rank } else { 0 };
        let work = (nodes + 1).ilog2().max(known >> WORK_SHIFT);
        let payload = pack(bounds.and(unpack(known))) | (work << WORK_SHIFT);
        (self.tag | B::truncate(payload.into())).store(&self.bucket[way]);
    }
}

/// Each bound is kept as its distance from infinity, so an untouched entry says that nothing is known.
#[inline(always)]
fn pack(bounds: Bounds) -> u32 {
    let infinite = Score::INFINITE.value();
    ((bounds.lower.value() + infinite) | ((infinite - bounds.upper.value()) << BOUND_BITS)) as u32
}

#[inline(always)]
fn unpack(payload: u32) -> Bounds {
    let field = |shift: usize| ((payload >> shift) % (1 << BOUND_BITS)) as i32;
    let infinite = Score::INFINITE.value();
    Bounds { lower: Score::new(field(0) - infinite), upper: Score::new(infinite - field(BOUND_BITS)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WON: Bounds = Bounds::exactly(Score::new(5));

    fn smallest() -> Table<1> {
        Table::new(FEWEST_BUCKETS * 8, 64).unwrap()
    }

    #[test]
    fn identities_that_share_a_tag_never_share_a_bucket() {
        let table = smallest();
        let place = |identity: u64| Place::<u64, 1>::new(&table.narrow, identity);
        place(0x123).record(WON, 1);
        let hits =
            (0..FEWEST_BUCKETS as u64).filter(|high| place((high << (64 - PAYLOAD_BITS)) | 0x123).bounds() == WON);
        assert_eq!(hits.collect::<Vec<_>>(), [0]);
    }

    #[test]
    fn the_same_discs_on_another_size_are_another_position() {
        fn hits<B: Key>(table: &Table<1>, sizes: &[Size], stored: Size) -> Vec<Size> {
            let place = |size| Place::<B, 1>::new(B::buckets(table), identity(Discs::<B>::NONE, &Geometry::new(size)));
            place(stored).record(WON, 1);
            sizes.iter().copied().filter(|&size| place(size).bounds() == WON).collect()
        }
        let (narrow, wide): (Vec<_>, Vec<_>) = Size::all().partition(|&size| crate::rules::geometry::is_narrow(size));
        narrow.iter().for_each(|&size| assert_eq!(hits::<u64>(&smallest(), &narrow, size), [size]));
        wide.iter().for_each(|&size| assert_eq!(hits::<u128>(&smallest(), &wide, size), [size]));
    }

    #[test]
    fn a_full_bucket_gives_up_its_cheapest_entry_and_merges_bounds() {
        let bucket = [[const { AtomicU64::new(0) }; 2]];
        let place = |identity: u64| Place::<u64, 2>::new(&bucket, identity);
        place(1).record(Bounds { lower: Score::new(5), ..Bounds::UNKNOWN }, 1000);
        place(2).record(WON, 10);
        place(3).record(WON, 1);
        place(1).record(Bounds { upper: Score::new(5), ..Bounds::UNKNOWN }, 1);
        assert_eq!([1, 2, 3].map(|identity| place(identity).bounds()), [WON, Bounds::UNKNOWN, WON]);
    }
}
