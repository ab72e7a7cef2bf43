//! Several sets of cells at once, one to a vector lane.
//!
//! A lane has 64 bits, so a wide board is held in two registers. They part between two columns, and so sums and
//! differences need no carry from one to the other.

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::engine::cpu::{Isa, Numbers};
use crate::engine::rules::bitboard::{Bitboard, Cells};

/// Room for the moves of the widest board, in whole registers of any width.
pub(super) const SLOTS: usize = 16;

/// The bits of a wide board that go in the first register.
const LEFT_BITS: usize = 64 / u128::STRIDE * u128::STRIDE;
const LEFT: u64 = (1 << LEFT_BITS) - 1;

const _: () = assert!(u128::COLUMNS * u128::STRIDE - LEFT_BITS <= 64 && u128::COLUMNS < SLOTS);

#[derive(Clone, Copy)]
pub(super) struct Lanes<I: Isa, B> {
    left: Numbers<I>,
    /// On a narrow board nothing reads this, so the compiler drops all the work on it.
    right: Numbers<I>,
    board: PhantomData<B>,
}

impl<I: Isa, B: Bitboard> Lanes<I, B> {
    #[inline(always)]
    const fn new(left: Numbers<I>, right: Numbers<I>) -> Self {
        Self { left, right, board: PhantomData }
    }

    /// The same set in every lane.
    #[inline(always)]
    pub(super) fn all(isa: I, cells: B) -> Self {
        let [left, right] = split(cells);
        Self::new(Numbers::all(isa, left), Numbers::all(isa, right))
    }

    /// The set in one lane.
    #[inline(always)]
    pub(super) fn lane(self, lane: usize) -> B {
        let right = if B::IS_WIDE { self.right.lane(lane) } else { 0 };
        B::truncate(u128::from(self.left.lane(lane)) | (u128::from(right) << LEFT_BITS))
    }

    /// Not zero in the lanes that hold a cell.
    #[inline(always)]
    pub(super) fn presence(self) -> Numbers<I> {
        if B::IS_WIDE { self.left | self.right } else { self.left }
    }

    /// A bit for each lane that holds a cell, from the lowest. The bits beyond the last lane are set too.
    #[inline(always)]
    pub(super) fn occupied_lanes(self) -> u32 {
        !self.presence().zero_lanes()
    }

    /// 1 in the lanes that hold a cell, and 0 in the others.
    #[inline(always)]
    pub(super) fn any(self) -> Numbers<I> {
        Numbers::all(self.left.isa(), 1).unless(self.presence()) ^ 1
    }

    /// How many cells each lane holds.
    #[inline(always)]
    pub(super) fn count(self) -> Numbers<I> {
        if B::IS_WIDE { self.left.count_ones() + self.right.count_ones() } else { self.left.count_ones() }
    }
}

impl<I: Isa, B: Bitboard> Cells for Lanes<I, B> {
    const STRIDE: usize = B::STRIDE;

    #[inline(always)]
    fn without_first(self) -> Self {
        let borrow = Numbers::all(self.left.isa(), 1).unless(self.left);
        Self::new(self.left & (self.left - 1), self.right & (self.right - borrow))
    }

    #[inline(always)]
    fn unless(self, other: Self) -> Self {
        Self::new(self.left.unless(other.presence()), self.right.unless(other.presence()))
    }
}

impl<I: Isa, B: Bitboard> Not for Lanes<I, B> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(self.left.isa(), !B::EMPTY)
    }
}

impl<I: Isa, B: Bitboard> Shl<usize> for Lanes<I, B> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: usize) -> Self {
        let left = self.left << bits as u64;
        let carried = self.left >> (LEFT_BITS - bits) as u64;
        Self::new(if B::IS_WIDE { left & LEFT } else { left }, (self.right << bits as u64) | carried)
    }
}

impl<I: Isa, B: Bitboard> Shr<usize> for Lanes<I, B> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        let left = self.left >> bits as u64;
        let carried = (self.right << (LEFT_BITS - bits) as u64) & LEFT;
        Self::new(if B::IS_WIDE { left | carried } else { left }, self.right >> bits as u64)
    }
}

macro_rules! on_both_registers {
    ($($trait:ident::$method:ident),+) => {$(
        impl<I: Isa, B: Bitboard> $trait for Lanes<I, B> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.left.$method(other.left), self.right.$method(other.right))
            }
        }
    )+};
}

on_both_registers!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor, Add::add, Sub::sub);

/// The lanes that have a bit in `lanes`.
#[inline(always)]
pub(super) fn each_lane(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// A set of cells for each slot, laid out so that neighbouring slots load as [`Lanes`].
pub(super) struct Slots<B> {
    left: [u64; SLOTS],
    /// A narrow board has none, and so spends no time on clearing them.
    right: Option<[u64; SLOTS]>,
    board: PhantomData<B>,
}

impl<B: Bitboard> Slots<B> {
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self { left: [0; SLOTS], right: B::IS_WIDE.then_some([0; SLOTS]), board: PhantomData }
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: usize) -> B {
        B::truncate(u128::from(self.left[slot % SLOTS]) | (u128::from(self.right()[slot % SLOTS]) << LEFT_BITS))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, cells: B) {
        let [left, right] = split(cells);
        self.left[slot % SLOTS] = left;
        if let Some(slots) = self.right.as_mut().filter(|_| B::IS_WIDE) {
            slots[slot % SLOTS] = right;
        }
    }

    #[inline(always)]
    pub(super) fn load<I: Isa>(&self, isa: I, first: usize) -> Lanes<I, B> {
        Lanes::new(Numbers::load(isa, &self.left[first..]), Numbers::load(isa, &self.right()[first..]))
    }

    #[inline(always)]
    pub(super) fn store<I: Isa>(&mut self, first: usize, lanes: Lanes<I, B>) {
        lanes.left.store(&mut self.left[first..]);
        if let Some(slots) = self.right.as_mut().filter(|_| B::IS_WIDE) {
            lanes.right.store(&mut slots[first..]);
        }
    }

    #[inline(always)]
    fn right(&self) -> &[u64; SLOTS] {
        self.right.as_ref().filter(|_| B::IS_WIDE).unwrap_or(&[0; SLOTS])
    }
}

#[inline(always)]
fn split<B: Bitboard>(cells: B) -> [u64; 2] {
    let bits: u128 = cells.into();
    if B::IS_WIDE { [bits as u64 & LEFT, (bits >> LEFT_BITS) as u64] } else { [bits as u64, 0] }
}
