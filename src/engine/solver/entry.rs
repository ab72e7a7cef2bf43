//! How a position and what is proved about it are packed into one word of the shared table.
//!
//! ```text
//! | tag | work | upper bound | lower bound |
//!       '------------ payload -------------'
//! ```

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::{AtomicU64, AtomicU128};

use super::bounds::Bounds;
use crate::engine::cpu::Zeroable;
use crate::engine::rules::bitboard::{Bitboard, Cells, Narrow, SCRAMBLER};
use crate::engine::rules::{Score, Size};

/// The work is the logarithm, to base 4, of the nodes that the proof took. Only a vacant entry has none.
const WORK_BITS: usize = 4;

/// An atomic integer that holds one entry.
pub(super) trait Word: Zeroable + Sync + Sized {
    type Bits: Bitboard;

    /// The most bits of a key, and the most cells of a board, that this word is used for.
    const KEY_BITS: usize;
    const CELLS: usize;

    const BOUND_BITS: usize;
    const PAYLOAD_BITS: usize = WORK_BITS + 2 * Self::BOUND_BITS;

    /// A segment has two to this power buckets.
    const BUCKET_BITS: usize;

    /// A key and a height as a tag and a bucket that no other pair gives. The tag's top bits may be cut off.
    fn split(key: u128, rows_code: u32) -> (Self::Bits, usize);

    fn read(&self) -> Self::Bits;

    fn write(&self, entry: Self::Bits);

    #[inline(always)]
    fn tag_of(entry: Self::Bits) -> Self::Bits {
        entry >> Self::PAYLOAD_BITS << Self::PAYLOAD_BITS
    }
}

const fn has_room<W: Word>() -> bool {
    let tag_bits = 8 * size_of::<W>() - W::PAYLOAD_BITS;
    let holds_keys = W::KEY_BITS + Size::ROWS_BITS <= tag_bits + W::BUCKET_BITS;
    let holds_scores = W::CELLS.div_ceil(2) < Payload::infinity::<W>() as usize;
    holds_keys && holds_scores
}

const _: () = assert!(has_room::<AtomicU64>() && has_room::<AtomicU128>());

impl Word for AtomicU64 {
    type Bits = Narrow<8>;

    /// A key's lowest bit is left out. It is the colour of one disc, which follows from those of all the others.
    const KEY_BITS: usize = 63;
    const CELLS: usize = 8 * 7;
    const BOUND_BITS: usize = 6;
    const BUCKET_BITS: usize = 18;

    /// The key is scrambled one-to-one. The low 45 of its 63 bits go in the tag, and the high 18 choose the bucket.
    #[inline(always)]
    fn split(key: u128, rows_code: u32) -> (Self::Bits, usize) {
        let scrambled = (key as u64 >> 1).wrapping_mul(SCRAMBLER);
        let bucket = scrambled << (64 - Self::KEY_BITS) >> (64 - Self::BUCKET_BITS);
        (Narrow((scrambled << Size::ROWS_BITS) | u64::from(rows_code)), bucket as usize)
    }

    #[inline(always)]
    fn read(&self) -> Self::Bits {
        Narrow(self.load(Relaxed))
    }

    #[inline(always)]
    fn write(&self, entry: Self::Bits) {
        self.store(entry.0, Relaxed);
    }
}

impl Word for AtomicU128 {
    type Bits = u128;

    const KEY_BITS: usize = u128::COLUMNS * u128::STRIDE;
    const CELLS: usize = Size::MAX_CELLS;
    const BOUND_BITS: usize = 7;
    const BUCKET_BITS: usize = 10;

    /// The whole key fits in the tag.
    #[inline(always)]
    fn split(key: u128, rows_code: u32) -> (u128, usize) {
        ((key << Size::ROWS_BITS) | u128::from(rows_code), (key.hash() >> (64 - Self::BUCKET_BITS)) as usize)
    }

    #[inline(always)]
    fn read(&self) -> u128 {
        self.load(Relaxed)
    }

    #[inline(always)]
    fn write(&self, entry: u128) {
        self.store(entry, Relaxed);
    }
}

/// What the table knows a position by. No two positions have both the same tag and the same bucket.
#[derive(Debug)]
pub(super) struct Address<W: Word> {
    pub(super) tag: W::Bits,
    /// The bucket within a segment.
    pub(super) bucket: usize,
}

impl<W: Word> Clone for Address<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: Word> Copy for Address<W> {}

impl<W: Word> Address<W> {
    #[inline(always)]
    pub(super) fn new(key: impl Bitboard, size: Size) -> Self {
        let (tag, bucket) = W::split(key.into(), size.rows_code());
        Self { tag: tag << W::PAYLOAD_BITS, bucket }
    }

    /// An entry's payload if it is this position's, and otherwise nothing.
    #[inline(always)]
    pub(super) fn payload_in(self, entry: W::Bits) -> Payload {
        select_unpredictable(W::tag_of(entry) == self.tag, Payload::of::<W>(entry), Payload::NOTHING)
    }

    #[inline(always)]
    pub(super) fn entry(self, payload: Payload) -> W::Bits {
        self.tag | W::Bits::truncate(payload.0.into())
    }
}

/// Each bound is kept as its distance from infinity, so an untouched entry says that nothing is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Payload(u32);

impl Payload {
    pub(super) const NOTHING: Self = Self(0);

    const fn infinity<W: Word>() -> i32 {
        (1 << (W::BOUND_BITS - 1)) - 1
    }

    #[inline(always)]
    pub(super) fn of<W: Word>(entry: W::Bits) -> Self {
        Self(entry.into() as u32 % (1 << W::PAYLOAD_BITS))
    }

    #[inline(always)]
    pub(super) fn bounds<W: Word>(self) -> Bounds {
        let distance = |field: usize| ((self.0 >> (field * W::BOUND_BITS)) % (1 << W::BOUND_BITS)) as i32;
        let infinity = Self::infinity::<W>();
        Bounds { lower: Score::new(distance(0) - infinity), upper: Score::new(infinity - distance(1)) }
    }

    #[inline(always)]
    pub(super) fn work<W: Word>(self) -> u32 {
        self.0 >> (2 * W::BOUND_BITS)
    }

    /// This payload, with what a further search of so many nodes has proved.
    #[inline(always)]
    pub(super) fn and<W: Word>(self, bounds: Bounds, nodes: u64) -> Self {
        let Bounds { lower, upper } = self.bounds::<W>().and(bounds);
        let infinity = Self::infinity::<W>();
        let distances = (lower.value() + infinity) | ((infinity - upper.value()) << W::BOUND_BITS);
        let work = (nodes + 1).ilog2().div_ceil(2).min((1 << WORK_BITS) - 1).max(self.work::<W>());
        Self((work << (2 * W::BOUND_BITS)) | distances as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::oracle::size;

    #[test]
    fn keys_that_differ_only_in_what_the_tag_leaves_out_get_different_buckets() {
        let addresses =
            (0..1 << 18).map(|high| Address::<AtomicU64>::new(Narrow::<8>((high << 46) | 0x123), size("8x7")));
        let mut buckets: Vec<_> = addresses.clone().map(|address| address.bucket).collect();
        buckets.sort_unstable();
        assert!(buckets.into_iter().eq(0..1 << 18));
        assert!(addresses.is_sorted_by(|a, b| a.tag == b.tag));
    }

    #[test]
    fn the_fastest_win_and_loss_on_the_largest_board_are_kept_whole() {
        fn check<W: Word>(largest: Size) {
            let win = Score::win_after(0, largest);
            for bounds in [Bounds::exactly(win), Bounds::exactly(-win), Bounds { lower: -win, upper: win }] {
                let payload = Payload::NOTHING.and::<W>(bounds, u64::MAX - 1);
                assert_eq!((payload.bounds::<W>(), payload.0 >> W::PAYLOAD_BITS), (bounds, 0));
            }
        }
        check::<AtomicU64>(size("8x7"));
        check::<AtomicU128>(size("9x9"));
    }
}
