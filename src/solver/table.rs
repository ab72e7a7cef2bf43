//! The lock-free table of proved bounds.
//!
//! An entry is one atomic word, so it cannot be torn. A key is scrambled one-to-one; the high bits of the result choose
//! the bucket within a segment, and the low bits are the entry's tag. Between them they cover every bit, so a hit is
//! never false, whichever segment it is in.
//!
//! The table grows a segment at a time, by linear hashing. Were it all in use from the start, the first short search
//! would touch every huge page, and spend its time waiting for the system to clear them.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, io};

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

/// One record in this many is counted towards growth, so that threads seldom write to the one counter.
const SAMPLE: u64 = 64;

/// A bitboard whose positions the table can hold.
pub(super) trait Key: Bitboard {
    type Slot: Zeroable + Sync;

    /// A segment has two to this power buckets.
    const SEGMENT_BITS: usize;

    /// This key and the board's height as one integer that no other pair gives.
    fn identity(self, size: Size) -> Self;

    /// What chooses an identity's bucket, by its high bits.
    fn address(self) -> u64;

    fn load(slot: &Self::Slot) -> Self;

    fn store(self, slot: &Self::Slot);

    fn part<const WAYS: usize>(table: &Table<WAYS>) -> &Part<Self, WAYS>;
}

impl Key for u64 {
    type Slot = AtomicU64;

    /// The bits that the tag has no room for.
    const SEGMENT_BITS: usize = NARROW_KEY_BITS - (64 - PAYLOAD_BITS);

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
    fn part<const WAYS: usize>(table: &Table<WAYS>) -> &Part<Self, WAYS> {
        &table.narrow
    }
}

impl Key for u128 {
    type Slot = AtomicU128;

    const SEGMENT_BITS: usize = 10;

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
    fn part<const WAYS: usize>(table: &Table<WAYS>) -> &Part<Self, WAYS> {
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
    narrow: Part<u64, WAYS>,
    wide: Part<u128, WAYS>,
}

impl<const WAYS: usize> Table<WAYS> {
    pub(super) fn new(narrow_bytes: usize, wide_bytes: usize) -> io::Result<Self> {
        Ok(Self { narrow: Part::new(narrow_bytes)?, wide: Part::new(wide_bytes)? })
    }
}

/// The buckets for one width of bitboard.
pub(super) struct Part<B: Key, const WAYS: usize> {
    buckets: Pages<[B::Slot; WAYS]>,
    /// How many segments are in use.
    segments: AtomicUsize,
    samples: AtomicUsize,
}

impl<B: Key, const WAYS: usize> Part<B, WAYS> {
    fn new(bytes: usize) -> io::Result<Self> {
        let buckets = Pages::new(bytes.max(size_of::<[B::Slot; WAYS]>() << B::SEGMENT_BITS))?;
        Ok(Self { buckets, segments: AtomicUsize::new(1), samples: AtomicUsize::new(0) })
    }

    #[inline(always)]
    pub(super) fn place(&self, identity: B) -> Place<'_, B, WAYS> {
        let tag = identity << PAYLOAD_BITS;
        let within = (identity.address() >> (64 - B::SEGMENT_BITS)) as usize;
        Place { bucket: &self.buckets[(segment_of(tag, self.segments.load(Relaxed)) << B::SEGMENT_BITS) + within], tag }
    }

    #[inline(always)]
    pub(super) fn record(&self, identity: B, bounds: Bounds, nodes: u64) {
        self.place(identity).record(bounds, nodes);
        if self.segments.load(Relaxed) < self.buckets.len() >> B::SEGMENT_BITS && identity.address() < u64::MAX / SAMPLE
        {
            self.count_sample();
        }
    }

    /// Each time that records would have filled a third of a segment, opens another.
    #[cold]
    fn count_sample(&self) {
        let (samples, for_each) =
            (self.samples.fetch_add(1, Relaxed) + 1, (WAYS << B::SEGMENT_BITS) / 3 / SAMPLE as usize);
        let mut segments = self.buckets.chunks_exact(1 << B::SEGMENT_BITS);
        let index = samples / for_each;
        let Some(new) = segments.clone().nth(index).filter(|_| samples.is_multiple_of(for_each)) else { return };
        // Its entries have so far been in one other segment. A write that races with their move is merely lost.
        let old = segments.nth(index ^ (1 << index.ilog2())).unwrap_or_default();
        for (from, to) in old.as_flattened().iter().zip(new.as_flattened()) {
            let entry = B::load(from);
            if segment_of(entry >> PAYLOAD_BITS << PAYLOAD_BITS, index + 1) == index {
                entry.store(to);
                B::EMPTY.store(from);
            }
        }
        self.segments.fetch_max(index + 1, Relaxed);
    }
}

impl<B: Key, const WAYS: usize> fmt::Debug for Part<B, WAYS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part").field("segments", &self.segments).finish_non_exhaustive()
    }
}

/// The low bits of the tag's hash, or one bit fewer if that segment is not open yet.
#[inline(always)]
fn segment_of<B: Key>(tag: B, segments: usize) -> usize {
    let (hash, mask) = ((tag.hash() >> 42) as usize, usize::MAX >> segments.leading_zeros());
    select_unpredictable(hash & mask < segments, hash & mask, hash & (mask >> 1))
}

/// Where one position's entry belongs.
pub(super) struct Place<'a, B: Key, const WAYS: usize> {
    bucket: &'a [B::Slot; WAYS],
    tag: B,
}

impl<B: Key, const WAYS: usize> Place<'_, B, WAYS> {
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
    fn record(&self, bounds: Bounds, nodes: u64) {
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

    #[test]
    fn identities_that_share_a_tag_never_share_a_bucket() {
        let part = Part::<u64, 1>::new(0).unwrap();
        part.record(0x123, WON, 1);
        let is_hit = |high: &u64| part.place((high << (64 - PAYLOAD_BITS)) | 0x123).bounds() == WON;
        assert_eq!((0..1 << u64::SEGMENT_BITS).filter(is_hit).collect::<Vec<_>>(), [0]);
    }

    #[test]
    fn the_same_discs_on_another_size_are_another_position() {
        fn hits<B: Key>(sizes: &[Size], stored: Size) -> Vec<Size> {
            let (part, empty) =
                (Part::<B, 1>::new(0).unwrap(), |size| identity(Discs::<B>::NONE, &Geometry::new(size)));
            part.record(empty(stored), WON, 1);
            sizes.iter().copied().filter(|&size| part.place(empty(size)).bounds() == WON).collect()
        }
        let (narrow, wide): (Vec<_>, Vec<_>) = Size::all().partition(|&size| crate::rules::geometry::is_narrow(size));
        narrow.iter().for_each(|&size| assert_eq!(hits::<u64>(&narrow, size), [size]));
        wide.iter().for_each(|&size| assert_eq!(hits::<u128>(&wide, size), [size]));
    }

    #[test]
    fn a_full_bucket_gives_up_its_cheapest_entry_and_merges_bounds() {
        let part = Part::<u64, 2>::new(0).unwrap();
        part.record(1, Bounds { lower: Score::new(5), ..Bounds::UNKNOWN }, 1000);
        part.record(2, WON, 10);
        part.record(3, WON, 1);
        part.record(1, Bounds { upper: Score::new(5), ..Bounds::UNKNOWN }, 1);
        assert_eq!([1, 2, 3].map(|identity| part.place(identity).bounds()), [WON, Bounds::UNKNOWN, WON]);
    }

    #[test]
    fn the_table_opens_only_what_it_needs_and_keeps_its_entries_as_it_grows() {
        fn check<B: Key>(records: u64) {
            let part = Part::<B, 4>::new(64 << 20).unwrap();
            let identities = (0..records).map(|n| B::truncate((n.hash() >> 8).into()).identity(Size::STANDARD));
            identities.clone().for_each(|identity| part.record(identity, WON, 1));
            assert!((8..=12).contains(&part.segments.load(Relaxed)), "{part:?}");
            assert!(
                identities.filter(|&identity| part.place(identity).bounds() == WON).count() as u64 > records * 95 / 100
            );
        }
        check::<u64>(200_000);
        check::<u128>(13_000);
    }
}
