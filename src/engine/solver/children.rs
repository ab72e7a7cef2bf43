//! All the children of a node at once, one to a vector lane.
//!
//! They are packed from the first lane on, since most nodes have so few that one register holds them all.

use super::follow_up::{self, Stand};
use super::lanes::{SLOTS, Slots};
use super::node::{Board, Node};
use super::ordering::{Moves, TERMS, Terms};
use super::queue::Queue;
use crate::engine::cpu::{Isa, Numbers};
use crate::engine::rules::Score;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::Discs;

/// What is known of each child before any is searched.
pub(super) struct Children<B> {
    /// Where each child's disc lands. Beyond the last child, the cells are empty.
    cells: Slots<B>,
    /// The threats of the side that makes the move, once it is made.
    threats: Slots<B>,
    replies: Slots<B>,
    count: usize,
}

impl<B: Bitboard> Children<B> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self { cells: Slots::empty(), threats: Slots::empty(), replies: Slots::empty(), count: 0 }
    }

    /// Gives each move a slot. It works in place, because copying the result out takes a tenth of a node's time.
    ///
    /// `announce` hears of each move at once, so that what is known of it can be on its way from memory.
    #[inline(always)]
    pub(super) fn list(&mut self, isa: impl Isa, node: &Node<B>, announce: impl Fn(B)) {
        for cell in node.moves.singles() {
            isa.aside(
                #[inline(always)]
                || announce(cell),
            );
            self.cells.set(self.count, cell);
            self.count += 1;
        }
    }

    #[inline(always)]
    pub(super) const fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(super) fn cell(&self, slot: usize) -> B {
        self.cells.get(slot)
    }

    /// The first slot of each register that holds a child.
    #[inline(always)]
    fn registers<I: Isa>(&self) -> impl Iterator<Item = usize> + use<I, B> {
        (0..self.count.div_ceil(I::LANES)).map(|register| register * I::LANES % SLOTS)
    }

    /// A bit for each lane that holds a child, in the register that begins at `first`.
    #[inline(always)]
    const fn lanes<I: Isa>(&self, first: usize) -> u32 {
        (((1 << self.count) - 1) >> first) % (1 << I::LANES)
    }

    /// Finds each child's safe replies, and tells whether one has none, which is a win in three.
    #[inline(always)]
    pub(super) fn examine<I: Isa>(&mut self, isa: I, board: &Board<B>, node: &Node<B>) -> bool {
        let geometry = board.geometry_in_lanes(isa);
        let parent = node.discs_in_lanes(isa);
        let mut trapped = 0;
        for first in self.registers::<I>() {
            let child: Discs<_> = parent.after(self.cells.load(isa, first));
            let threats = child.opponent_threats(&geometry);
            let replies = geometry.safe_moves(child.occupied, threats);
            self.threats.store(first, threats);
            self.replies.store(first, replies);
            trapped |= replies.presence().zero_lanes() & self.lanes::<I>(first);
        }
        trapped != 0
    }

    /// Whether answering secures `target`, after one of the examined moves.
    #[inline(always)]
    pub(super) fn follow_up<I: Isa>(&self, isa: I, board: &Board<B>, node: &Node<B>, target: Score) -> bool {
        let is_odd = !board.has_last_disc(node);
        let parent = node.discs_in_lanes(isa);
        for first in self.registers::<I>() {
            let discs = parent.after(self.cells.load(isa, first));
            let stands = Stand { discs, threats: self.threats.load(isa, first) };
            if follow_up::secures(isa, board, is_odd, target, &stands, self.lanes::<I>(first)) {
                return true;
            }
        }
        false
    }

    /// Gives each examined child its priority in the queue. Only a thorough ranking asks for a move's merit.
    #[inline(always)]
    pub(super) fn rank<I: Isa, const THOROUGH: bool>(
        &self,
        isa: I,
        terms: &Terms<I, B>,
        weights: &[i64; TERMS],
        merit: impl Fn(B) -> i64,
        queue: &mut Queue,
    ) {
        let mut merits = [0; SLOTS];
        if THOROUGH {
            for slot in 0..self.count {
                merits[slot % SLOTS] = merit(self.cell(slot)).cast_unsigned();
            }
        }
        for first in self.registers::<I>() {
            let cell = self.cells.load(isa, first);
            let moves = Moves { cell, threats: self.threats.load(isa, first), replies: self.replies.load(isa, first) };
            queue.rank(first, terms.priority::<THOROUGH>(isa, moves, Numbers::load(isa, &merits[first..]), weights));
        }
    }

    #[inline(always)]
    pub(super) fn node(&self, parent: &Node<B>, slot: usize) -> Node<B> {
        let last = self.cell(slot);
        let moves = self.replies.get(slot);
        let opponent_threats = self.threats.get(slot);
        Node { discs: parent.discs.after(last), moves, opponent_threats, last, disc_count: parent.disc_count + 1 }
    }
}
