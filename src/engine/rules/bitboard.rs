//! Sets of cells as the bits of one integer.
//!
//! Columns lie one after another, [`Cells::STRIDE`] bits apart, each from its bottom cell up. At least one spare bit
//! tops every column, so a line that runs off the board never wraps into the next column.

use std::fmt::Debug;
use std::hint::select_unpredictable;
use std::ops::{Add, BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr, Sub};

use super::Size;

/// Odd, so that multiplying by it is one-to-one, and with bits that mix well.
pub(crate) const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A set of cells, or several sets that are worked on at once. Sums and differences never carry between columns.
pub(crate) trait Cells:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The distance in bits between neighbours in a row. It belongs to the type, so all shifts are constants.
    const STRIDE: usize;

    /// The set without its lowest cell.
    fn without_first(self) -> Self;

    /// This set where `other` is empty, and elsewhere the empty set.
    fn unless(self, other: Self) -> Self;

    /// The lowest cell alone, or the empty set.
    #[inline(always)]
    fn first(self) -> Self {
        self ^ self.without_first()
    }
}

/// An integer that holds one set of cells: a [`Narrow`] one where that fits, and `u128` for any size.
pub(crate) trait Bitboard: Cells + Debug + Ord + Send + Sync + Into<u128> + BitOrAssign {
    const EMPTY: Self;
    const ONE: Self;
    const IS_WIDE: bool = size_of::<Self>() > size_of::<u64>();

    /// The most columns that fit.
    const COLUMNS: usize = {
        let fitting = 8 * size_of::<Self>() / Self::STRIDE;
        if fitting < Size::MAX_COLUMNS { fitting } else { Size::MAX_COLUMNS }
    };

    /// The bottom row of the widest board.
    const BOTTOM: u128 = ((1 << (Self::STRIDE * Self::COLUMNS)) - 1) / ((1 << Self::STRIDE) - 1);

    /// The low bits of `bits`.
    fn truncate(bits: u128) -> Self;

    /// How many cells the set holds.
    fn count(self) -> u32;

    /// The index of the lowest bit that is set.
    fn first_index(self) -> usize;

    /// Whether a board of this size fits, with its spare bits.
    fn holds(size: Size) -> bool {
        size.columns() <= Self::COLUMNS && size.rows() < Self::STRIDE
    }

    /// The column with this index, moved to where the first one is.
    #[inline(always)]
    fn column(self, index: usize) -> Self {
        (self >> (index * Self::STRIDE)) & ((Self::ONE << Self::STRIDE) - Self::ONE)
    }

    /// The set seen in a mirror, on a board with this many columns.
    #[inline(always)]
    fn mirror(self, columns: usize) -> Self {
        let widest = (0..Self::COLUMNS).fold(Self::EMPTY, |seen, index| (seen << Self::STRIDE) | self.column(index));
        widest >> ((Self::COLUMNS - columns) * Self::STRIDE)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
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
            let first = self.first();
            let rest = self.without_first();
            self = rest;
            first.any().then_some(first)
        })
    }

    /// The same as [`singles`](Self::singles), but those in `preferred` come first.
    #[inline(always)]
    fn singles_from(mut self, preferred: Self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let first = ((self & preferred) | self.unless(self & preferred)).first();
                self = self ^ first;
                first.any().then_some(first)
            },
        )
    }
}

impl Cells for u128 {
    const STRIDE: usize = 10;

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn unless(self, other: Self) -> Self {
        select_unpredictable(other.is_empty(), self, Self::EMPTY)
    }
}

impl Bitboard for u128 {
    const EMPTY: Self = 0;
    const ONE: Self = 1;

    #[inline(always)]
    fn truncate(bits: u128) -> Self {
        bits
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn first_index(self) -> usize {
        self.trailing_zeros() as usize
    }
}

const _: () = assert!(u128::COLUMNS == Size::MAX_COLUMNS && u128::STRIDE > Size::MAX_ROWS, "every size fits 128 bits");

/// A board in 64 bits, with `STRIDE` of them for each column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Narrow<const STRIDE: usize>(pub(crate) u64);

impl<const STRIDE: usize> Cells for Narrow<STRIDE> {
    const STRIDE: usize = {
        assert!(3 * (STRIDE + 1) < 64, "a shift along a whole diagonal stays within the word");
        STRIDE
    };

    #[inline(always)]
    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    #[inline(always)]
    fn unless(self, other: Self) -> Self {
        select_unpredictable(other.is_empty(), self, Self::EMPTY)
    }
}

impl<const STRIDE: usize> Bitboard for Narrow<STRIDE> {
    const EMPTY: Self = Self(0);
    const ONE: Self = Self(1);

    #[inline(always)]
    fn truncate(bits: u128) -> Self {
        Self(bits as u64)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    fn first_index(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

impl<const STRIDE: usize> From<Narrow<STRIDE>> for u128 {
    #[inline(always)]
    fn from(cells: Narrow<STRIDE>) -> Self {
        cells.0.into()
    }
}

impl<const STRIDE: usize> Not for Narrow<STRIDE> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<const STRIDE: usize> BitOrAssign for Narrow<STRIDE> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

macro_rules! narrow_operator {
    ($trait:ident::$method:ident($operand:ident: $type:ty) with $bits:expr) => {
        impl<const STRIDE: usize> $trait<$type> for Narrow<STRIDE> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $operand: $type) -> Self {
                Self(self.0.$method($bits))
            }
        }
    };
}

narrow_operator!(BitAnd::bitand(other: Narrow<STRIDE>) with other.0);
narrow_operator!(BitOr::bitor(other: Narrow<STRIDE>) with other.0);
narrow_operator!(BitXor::bitxor(other: Narrow<STRIDE>) with other.0);
narrow_operator!(Add::add(other: Narrow<STRIDE>) with other.0);
narrow_operator!(Sub::sub(other: Narrow<STRIDE>) with other.0);
narrow_operator!(Shl::shl(bits: usize) with bits);
narrow_operator!(Shr::shr(bits: usize) with bits);
