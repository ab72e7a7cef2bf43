//! Lines of four, found for a whole board at once with shifts.

use super::bitboard::{Bitboard, Cells};

/// The way that a line runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Column,
    Row,
    Rising,
    Falling,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Column, Self::Row, Self::Rising, Self::Falling];

    /// The distance in bits between neighbours.
    pub(crate) const fn step<B: Cells>(self) -> usize {
        directions::<B>()[self as usize]
    }
}

/// The distance in bits between neighbours in a column.
pub(crate) const VERTICAL: usize = 1;

/// The distance in bits between neighbours along a row, a rising diagonal and a falling diagonal.
#[inline(always)]
pub(crate) const fn sideways<B: Cells>() -> [usize; 3] {
    [B::STRIDE, B::STRIDE + 1, B::STRIDE - 1]
}

/// The distance in bits between neighbours in each of the four directions.
#[inline(always)]
pub(crate) const fn directions<B: Cells>() -> [usize; 4] {
    let [row, rising, falling] = sideways::<B>();
    [VERTICAL, row, rising, falling]
}

/// The union of `cells(step)` over the four directions.
#[inline(always)]
pub(crate) fn in_any_direction<B: Cells>(cells: impl Fn(usize) -> B) -> B {
    let [column, row, rising, falling] = directions::<B>();
    cells(column) | cells(row) | cells(rising) | cells(falling)
}

/// The first cell of every line in one direction that lies wholly within `cells`.
#[inline(always)]
pub(crate) fn starts<B: Cells>(cells: B, step: usize) -> B {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

/// The first cell of every line in one direction that holds at least two of `discs`.
#[inline(always)]
pub(crate) fn holding_two<B: Cells>(discs: B, step: usize) -> B {
    let both = discs & (discs >> step);
    let either = discs | (discs >> step);
    both | (both >> (2 * step)) | (either & (either >> (2 * step)))
}

/// All the cells of the lines in one direction that begin at `starts`.
#[inline(always)]
pub(crate) fn spread<B: Cells>(starts: B, step: usize) -> B {
    let pairs = starts | (starts << step);
    pairs | (pairs << (2 * step))
}

/// Whether a line lies wholly within `cells`.
#[inline(always)]
pub(crate) fn has_line<B: Bitboard>(cells: B) -> bool {
    in_any_direction(|step| starts(cells, step)).any()
}

/// The cells of every line that lies wholly within `cells`.
#[inline(always)]
pub(crate) fn covered<B: Cells>(cells: B) -> B {
    in_any_direction(|step| spread(starts(cells, step), step))
}

/// The cells of `empty` where one more disc would give `discs` a line.
#[inline(always)]
pub(crate) fn threats<B: Cells>(discs: B, empty: B) -> B {
    let [row, rising, falling] = sideways::<B>();
    let atop_three = (discs << 1) & (discs << 2) & (discs << 3);
    (atop_three | along(discs, row) | along(discs, rising) | along(discs, falling)) & empty
}

/// The cells that would complete a line of `discs` in one direction.
#[inline(always)]
fn along<B: Cells>(discs: B, step: usize) -> B {
    let (before, after) = (discs << step, discs >> step);
    let two_before = before & (discs << (2 * step));
    let two_after = after & (discs >> (2 * step));
    (two_before & (after | (discs << (3 * step)))) | (two_after & (before | (discs >> (3 * step))))
}
