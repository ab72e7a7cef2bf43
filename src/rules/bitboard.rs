//! Sets of cells as the bits of one integer.
//!
//! Columns lie one after another, [`Bitboard::STRIDE`] bits apart, each from its bottom cell up. At least one spare bit
//! tops every column, so a line that runs off the board never wraps into the next column.

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr, Sub};

/// Odd, so that multiplying by it is one-to-one, and with bits that mix well.
pub(crate) const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// An integer wide enough for a board: `u64` up to 7x7, `u128` beyond.
pub(crate) trait Bitboard:
    Copy
    + Debug
    + Ord
    + Send
    + Sync
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const EMPTY: Self;
    const ONE: Self;

    /// The distance in bits between neighbours in a row. It is the same for every size, so all shifts are constants.
    const STRIDE: usize;

    /// The most columns, and the most rows, that fit.
    const EXTENT: usize = Self::STRIDE - 1;

    /// The bottom row of the widest board.
    const BOTTOM: Self;

    /// The set seen in a mirror, on a board with this many columns.
    fn mirror(self, columns: usize) -> Self;

    /// The low bits of `bits`.
    fn truncate(bits: u128) -> Self;

    /// How many cells the set holds.
    fn count(self) -> u32;

    /// The index of the lowest bit that is set.
    fn first_index(self) -> usize;

    /// The set without its lowest cell.
    fn without_first(self) -> Self;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// The lowest cell alone, or the empty set.
    #[inline(always)]
    fn first(self) -> Self {
        self ^ self.without_first()
    }

    /// A hash whose high bits depend on every cell.
    #[inline(always)]
    fn hash(self) -> u64 {
        let bits: u128 = self.into();
        (((bits >> 64) as u64).wrapping_mul(SCRAMBLER) ^ bits as u64).wrapping_mul(SCRAMBLER)
    }

    /// Whether the set holds two cells or more.
    #[inline(always)]
    fn several(self) -> bool {
        self.without_first().any()
    }

    /// Each cell as a set of its own, lowest first.
    #[inline(always)]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (first, rest) = (self.first(), self.without_first());
            self = rest;
            first.any().then_some(first)
        })
    }
}

macro_rules! integer_methods {
    () => {
        const EMPTY: Self = 0;
        const ONE: Self = 1;
        const BOTTOM: Self = ((1 << (Self::STRIDE * Self::EXTENT)) - 1) / ((1 << Self::STRIDE) - 1);

        #[inline(always)]
        fn truncate(bits: u128) -> Self {
            bits as Self
        }

        #[inline(always)]
        fn count(self) -> u32 {
            self.count_ones()
        }

        #[inline(always)]
        fn first_index(self) -> usize {
            self.trailing_zeros() as usize
        }

        #[inline(always)]
        fn without_first(self) -> Self {
            self & self.wrapping_sub(1)
        }
    };
}

impl Bitboard for u64 {
    const STRIDE: usize = 8;
    integer_methods!();

    #[inline(always)]
    fn mirror(self, columns: usize) -> Self {
        self.swap_bytes() >> (64 - Self::STRIDE * columns)
    }
}

impl Bitboard for u128 {
    const STRIDE: usize = 10;
    integer_methods!();

    #[inline(always)]
    fn mirror(self, columns: usize) -> Self {
        let column = |index| (self >> (index * Self::STRIDE)) & ((1 << Self::STRIDE) - 1);
        (0..columns).fold(0, |mirrored, index| (mirrored << Self::STRIDE) | column(index))
    }
}
