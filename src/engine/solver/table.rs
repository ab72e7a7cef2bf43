//! The lock-free table of proved bounds, which all threads and all sizes share.
//!
//! An entry is one atomic word, so it cannot be torn. It has no room for a whole key, but the bucket that it lies in
//! says the rest, so a hit is never false: see [`Address`].
//!
//! The table grows a segment at a time, by linear hashing. Were it all in use from the start, the first short search
//! would touch every huge page, and spend its time waiting for the system to clear them.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, io};

use portable_atomic::{AtomicU64, AtomicU128};

use super::bounds::Bounds;
use super::entry::{Address, Payload, Word};
use crate::engine::cpu::{self, Pages};
use crate::engine::rules::bitboard::{Bitboard, Narrow};

/// The entries in a bucket.
const WAYS: usize = 4;

/// One record in this many is counted towards growth, so that threads seldom write to the one counter.
const SAMPLE: usize = 64;

#[derive(Debug)]
pub(super) struct Table {
    narrow: Tiers<AtomicU64>,
    wide: Tiers<AtomicU128>,
}

impl Table {
    pub(super) fn new(bytes: usize) -> io::Result<Self> {
        // The six sizes that need 128 bits are seldom played, and get an eighth.
        Ok(Self { narrow: Tiers::new(bytes / 8 * 7)?, wide: Tiers::new(bytes / 8)? })
    }
}

/// A bitboard whose positions the table can hold.
pub(super) trait Key: Bitboard {
    type Word: Word;

    fn tiers(table: &Table) -> &Tiers<Self::Word>;
}

impl<const STRIDE: usize> Key for Narrow<STRIDE> {
    type Word = AtomicU64;

    fn tiers(table: &Table) -> &Tiers<AtomicU64> {
        &table.narrow
    }
}

impl Key for u128 {
    type Word = AtomicU128;

    fn tiers(table: &Table) -> &Tiers<AtomicU128> {
        &table.wide
    }
}

/// All the entries of one width.
///
/// Most of them are cheap to prove and soon of no use. In a large table they have a small part to themselves, which the
/// caches can hold: a random read from gigabytes takes longer than a node does.
#[derive(Debug)]
pub(super) struct Tiers<W> {
    main: Part<W>,
    small: Option<Part<W>>,
}

impl<W: Word> Tiers<W> {
    const SMALL_BYTES: usize = 32 << 20;

    /// A node with fewer plies than this to its horizon uses the small part.
    const MAIN_HORIZON: usize = 22;

    fn new(bytes: usize) -> io::Result<Self> {
        let small = (bytes >= 4 * Self::SMALL_BYTES).then_some(Self::SMALL_BYTES);
        Ok(Self { main: Part::new(bytes - small.unwrap_or(0))?, small: small.map(Part::new).transpose()? })
    }

    #[inline(always)]
    pub(super) fn at(&self, horizon: usize) -> &Part<W> {
        self.small.as_ref().filter(|_| horizon < Self::MAIN_HORIZON).unwrap_or(&self.main)
    }

    /// What has been proved about a position, at any horizon.
    pub(super) fn bounds(&self, address: Address<W>) -> Bounds {
        self.small.iter().fold(self.main.bounds(address), |known, small| known.and(small.bounds(address)))
    }
}

/// Buckets that grow together.
pub(super) struct Part<W> {
    buckets: Pages<[W; WAYS]>,
    open_segments: AtomicUsize,
    samples: AtomicUsize,
}

impl<W: Word> Part<W> {
    const SEGMENT_BUCKETS: usize = 1 << W::BUCKET_BITS;

    /// Each time that records would have filled a sixth of a segment, another is opened.
    const SAMPLES_FOR_A_SEGMENT: usize = WAYS * Self::SEGMENT_BUCKETS / 6 / SAMPLE;

    fn new(bytes: usize) -> io::Result<Self> {
        let buckets = Pages::new(bytes.max(size_of::<[W; WAYS]>() * Self::SEGMENT_BUCKETS))?;
        Ok(Self { buckets, open_segments: AtomicUsize::new(1), samples: AtomicUsize::new(0) })
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, address: Address<W>) {
        cpu::prefetch(self.bucket(address));
    }

    /// What has been proved about a position.
    #[inline(always)]
    pub(super) fn bounds(&self, address: Address<W>) -> Bounds {
        // A match is the only entry that gives a payload, so no branch is needed to pick it.
        let found = self.bucket(address).iter().map(|word| address.payload_in(word.read()));
        found.fold(Payload::NOTHING, Payload::max).bounds::<W>()
    }

    /// Adds to a position's entry, or else replaces the one in its bucket that was cheapest to prove.
    #[inline(always)]
    pub(super) fn record(&self, address: Address<W>, bounds: Bounds, nodes: u64) {
        let bucket = self.bucket(address);
        let mut known = Payload::NOTHING;
        let mut victim = usize::MAX;
        for (way, word) in bucket.iter().enumerate() {
            let entry = word.read();
            let own = address.payload_in(entry);
            let value = select_unpredictable(own == Payload::NOTHING, 1 + Payload::of::<W>(entry).work::<W>(), 0);
            known = known.max(own);
            victim = victim.min(value as usize * WAYS + way);
        }
        bucket[victim % WAYS].write(address.entry(known.and::<W>(bounds, nodes)));
        if address.bucket.is_multiple_of(SAMPLE) && self.open_segments.load(Relaxed) < self.segments() {
            self.count_sample();
        }
    }

    #[inline(always)]
    fn bucket(&self, address: Address<W>) -> &[W; WAYS] {
        let segment = segment_of(address.tag, self.open_segments.load(Relaxed));
        &self.buckets[segment * Self::SEGMENT_BUCKETS + address.bucket]
    }

    fn segments(&self) -> usize {
        self.buckets.len() / Self::SEGMENT_BUCKETS
    }

    fn segment(&self, index: usize) -> &[W] {
        self.buckets[index * Self::SEGMENT_BUCKETS..][..Self::SEGMENT_BUCKETS].as_flattened()
    }

    #[cold]
    fn count_sample(&self) {
        let samples = self.samples.fetch_add(1, Relaxed) + 1;
        let index = samples / Self::SAMPLES_FOR_A_SEGMENT;
        if samples.is_multiple_of(Self::SAMPLES_FOR_A_SEGMENT) && index < self.segments() {
            self.open_segment(index);
        }
    }

    /// Moves a segment's entries in from the one other that has held them. A write that races with this is merely lost.
    fn open_segment(&self, index: usize) {
        let parent = index - (1 << index.ilog2());
        for (from, to) in self.segment(parent).iter().zip(self.segment(index)) {
            let entry = from.read();
            let moves = segment_of(W::tag_of(entry), index + 1) == index;
            to.write(select_unpredictable(moves, entry, W::Bits::EMPTY));
            from.write(select_unpredictable(moves, W::Bits::EMPTY, entry));
        }
        self.open_segments.fetch_max(index + 1, Relaxed);
    }
}

impl<W> fmt::Debug for Part<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part").field("open_segments", &self.open_segments).finish_non_exhaustive()
    }
}

/// Some bits of the tag's hash, or one bit fewer if that segment is not open yet.
#[inline(always)]
fn segment_of(tag: impl Bitboard, open_segments: usize) -> usize {
    let hash = (tag.hash() >> 42) as usize;
    let mask = usize::MAX >> open_segments.leading_zeros();
    select_unpredictable(hash & mask < open_segments, hash & mask, hash & (mask >> 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::oracle::Random;
    use crate::engine::rules::geometry::{Discs, Geometry};
    use crate::engine::rules::{Score, Size};
    use crate::engine::solver::layout::with_layout;

    const WON: Bounds = Bounds::exactly(Score::new(5));

    fn address(tag: u64, bucket: usize) -> Address<AtomicU64> {
        Address { tag: Narrow(tag << AtomicU64::PAYLOAD_BITS), bucket }
    }

    #[test]
    fn the_same_discs_on_another_size_are_another_position() {
        for stored in Size::all() {
            let table = Table::new(0).unwrap();
            let knows = |size: Size| {
                with_layout!(size, |B| {
                    let address = Address::new(Discs::<B>::NONE.key(&Geometry::new(size)), size);
                    if size == stored {
                        B::tiers(&table).main.record(address, WON, 1);
                    }
                    B::tiers(&table).main.bounds(address).exact().is_some()
                })
            };
            assert!(knows(stored));
            assert_eq!(Size::all().filter(|&size| knows(size)).collect::<Vec<_>>(), [stored]);
        }
    }

    #[test]
    fn a_large_table_keeps_near_entries_apart_and_recalls_both_kinds() {
        for (bytes, is_split) in [(16 << 20, false), (256 << 20, true)] {
            let tiers = Tiers::new(bytes).unwrap();
            tiers.at(16).record(address(1, 1), Bounds { lower: Score::new(5), ..Bounds::UNKNOWN }, 1);
            tiers.at(30).record(address(1, 1), Bounds { upper: Score::new(5), ..Bounds::UNKNOWN }, 1);
            assert_eq!(
                [tiers.bounds(address(1, 1)), tiers.at(30).bounds(address(1, 1))].map(|it| it == WON),
                [true, !is_split]
            );
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_cheapest_entry_and_merges_bounds() {
        let part = Part::new(0).unwrap();
        part.record(address(1, 1), Bounds { lower: Score::new(5), ..Bounds::UNKNOWN }, 1000);
        for (tag, nodes) in [(2, 100), (3, 10), (4, 100), (5, 1)] {
            part.record(address(tag, 1), WON, nodes);
        }
        part.record(address(1, 1), Bounds { upper: Score::new(5), ..Bounds::UNKNOWN }, 1);
        assert_eq!([1, 2, 3, 4, 5].map(|tag| part.bounds(address(tag, 1)) == WON), [true, true, false, true, true]);
    }

    #[test]
    fn the_table_opens_only_what_it_needs_and_keeps_its_entries_as_it_grows() {
        fn check<B: Key>(records: u64) {
            let part = Part::<B::Word>::new(256 << 20).unwrap();
            let mut random = Random::new(3);
            let mut key = || B::truncate((0..4).fold(0, |key, _| (key << 16) | random.below(1 << 16) as u128));
            let addresses: Vec<_> = (0..records).map(|_| Address::new(key(), Size::STANDARD)).collect();
            let addresses = addresses.into_iter();
            addresses.clone().for_each(|address| part.record(address, WON, 1));
            assert!((8..=12).contains(&part.open_segments.load(Relaxed)), "{part:?}");
            assert!(addresses.filter(|&address| part.bounds(address) == WON).count() as u64 > records * 95 / 100);
        }
        check::<Narrow<8>>(1_600_000);
        check::<u128>(6_000);
    }
}
