//! The number by which the book knows a position.
//!
//! From the top bit down, a key holds the shape (for each column, a 1 and then a 0 for every disc) and the colours (for
//! each column, its discs from the top, with 1 for the side to move). Positions of one shape are thus close together,
//! and the gaps between sorted keys mostly fit a byte.

use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::Discs;
use crate::engine::rules::{Position, Side, Size};

/// The lesser key of a position and its mirror image, if it fits 64 bits.
pub(super) fn encode<B: Bitboard>(discs: Discs<B>, size: Size) -> Option<u64> {
    let disc_count = discs.occupied.count();
    if 2 * disc_count as usize + size.columns() > 64 {
        return None;
    }
    let column = |cells: B, index: usize| cells.column(index).into() as u64;
    let append = |(shape, colours): (u64, u64), index: usize| {
        let height = column(discs.occupied, index).count_ones();
        (((shape << 1) | 1) << height, (colours << height) | column(discs.mover, index))
    };
    let columns = 0..size.columns();
    let (shape, colours) = columns.clone().fold((0, 0), append).min(columns.rev().fold((0, 0), append));
    Some((shape << disc_count) | colours)
}

pub(super) fn of(position: &Position) -> Option<u64> {
    encode(position.discs::<u128>(), position.size())
}

/// How many discs a key's position has.
pub(super) fn disc_count(key: u64, size: Size) -> usize {
    ((64 - key.leading_zeros()) as usize).saturating_sub(size.columns()) / 2
}

/// The discs of each column, from the bottom. A damaged key may give any number of columns, of any height.
pub(super) fn decode(key: u64, size: Size) -> Vec<Vec<Side>> {
    let disc_count = disc_count(key, size);
    let mut shape = key >> disc_count;
    let mut colours = key;
    let mover = Side::Red.to_move(disc_count);
    let mut columns = Vec::new();
    while shape != 0 {
        let height = shape.trailing_zeros();
        columns.push((0..height).map(|row| if (colours >> row) & 1 == 1 { mover } else { mover.opponent() }).collect());
        (shape, colours) = (shape >> height >> 1, colours >> height);
    }
    columns.reverse();
    columns
}
