//! Which moves have worked lately in positions like this one.
//!
//! Trying them first fails less often. It also makes neighbouring branches choose alike, and so meet in the table.

use std::fmt;

use super::node::{Board, Node};
use crate::engine::rules::bitboard::{Bitboard, Narrow};

const INDEX_BITS: u32 = 16;

/// The merit of a move that always works. One that always fails has as much below zero.
const FULL_MERIT: i16 = 1024;

/// Each result takes a merit one part in two to this power of the way towards what it deserves.
const INERTIA: u32 = 4;

/// One thread's merits of moves. Collisions only spoil the order a little.
pub(super) struct History {
    merits: Box<[i16; 1 << INDEX_BITS]>,
}

/// Where the merits lie for the positions that share one trait with a node: its last disc, the opponent's threats, or
/// what the centre holds.
#[derive(Clone, Copy)]
pub(super) struct Likeness([usize; 3]);

impl Likeness {
    #[inline(always)]
    pub(super) fn of<B: Bitboard>(board: &Board<B>, node: &Node<B>) -> Self {
        let place = |kind: u64, cells: B| {
            let salt = 2 * kind + node.disc_count as u64 % 2;
            (Narrow::<8>(cells.hash() ^ salt).hash() >> (64 - INDEX_BITS)) as usize
        };
        let centre = node.discs.key(&board.geometry) & board.centre;
        Self([place(0, node.last), place(1, node.opponent_threats), place(2, centre)])
    }

    #[inline(always)]
    fn places(self, cell: impl Bitboard) -> impl Iterator<Item = usize> {
        self.0.into_iter().map(move |start| (start + cell.first_index()) % (1 << INDEX_BITS))
    }
}

impl History {
    pub(super) fn new() -> Self {
        let blank = vec![0; 1 << INDEX_BITS];
        Self { merits: blank.try_into().unwrap_or_else(|_| unreachable!("the lengths are equal")) }
    }

    /// From -24 to 24.
    #[inline(always)]
    pub(super) fn merit(&self, likeness: Likeness, cell: impl Bitboard) -> i64 {
        likeness.places(cell).map(|place| i64::from(self.merits[place])).sum::<i64>() >> 7
    }

    /// Of `moves`, one has worked and those before it have failed. The merit of the rest fades.
    #[inline(always)]
    pub(super) fn record<B: Bitboard>(&mut self, likeness: Likeness, moves: B, worked: B, failed: B) {
        for cell in moves.singles() {
            let deserved = FULL_MERIT * (i16::from(cell == worked) - i16::from((cell & failed).any()));
            for place in likeness.places(cell) {
                self.merits[place] += (deserved - self.merits[place]) >> INERTIA;
            }
        }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::oracle::game;
    use crate::engine::rules::Size;

    #[test]
    fn a_move_that_keeps_working_rises_and_one_that_keeps_failing_sinks() {
        let board = Board::<u128>::new(Size::STANDARD);
        let node = board.node(game("4453").position()).unwrap();
        let (likeness, mut history) = (Likeness::of(&board, &node), History::new());
        let cells: Vec<_> = node.moves.singles().collect();
        (0..200).for_each(|_| history.record(likeness, node.moves, cells[0], cells[1]));
        assert_eq!([0, 1, 2].map(|index| history.merit(likeness, cells[index])), [23, -24, 0]);
    }
}
