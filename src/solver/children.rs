//! All the children of a node at once, one to a vector lane.
//!
//! They are packed from the first lane on, since most nodes have so few that one register holds them all.

use std::hint::select_unpredictable;

use super::defence::{self, Deadline, Sifted};
use super::follow_up;
use super::lanes::{Lanes, SLOTS, Slots};
use super::node::{Board, Node};
use super::ordering::{Moves, TERMS, Terms};
use crate::cpu::{Isa, Numbers};
use crate::rules::Score;
use crate::rules::bitboard::Bitboard;
use crate::rules::geometry::Discs;

/// What is known of each child before any is searched.
pub(super) struct Children<B> {
    /// Where each child's disc lands. Beyond the last child, the cells are empty.
    cells: Slots<B>,
    /// The threats of the side that makes the move, once it is made.
    threats: Slots<B>,
    replies: Slots<B>,
    /// Each child's priority above its slot, or 0 if it is not to be searched. Before they are ranked, its merit.
    queue: [u64; SLOTS],
    count: usize,
}

impl<B: Bitboard> Children<B> {
    /// The priority of a child that is put off.
    const LAST: u64 = 1;

    #[inline(always)]
    pub(super) fn none() -> Self {
        Self { cells: Slots::empty(), threats: Slots::empty(), replies: Slots::empty(), queue: [0; SLOTS], count: 0 }
    }

    /// Gives each move a slot, in place: a filled value would be copied out whole, which takes a tenth of a node's time.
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

    /// Finds each child's safe replies, and returns the most that is certain without a search, if that is a draw or
    /// better: a win in three, or with `FOLLOW_UP`, what only answering secures.
    #[inline(always)]
    pub(super) fn examine<I: Isa, const FOLLOW_UP: bool>(
        &mut self,
        isa: I,
        board: &Board<B>,
        node: &Node<B>,
    ) -> Option<Score> {
        let geometry = board.geometry_in_lanes(isa);
        let parent = node.discs_in_lanes(isa);
        // In the lanes a score is one too high, which leaves 0 for none.
        let win_in_three = Numbers::all(isa, board.win_in(node, 3).next().value() as u64);
        let mut floor = Numbers::all(isa, 0);
        for first in self.registers::<I>() {
            let cell = self.cells.load(isa, first);
            let child: Discs<_> = parent.after(cell);
            let threats = child.opponent_threats(&geometry);
            let replies = geometry.safe_moves(child.occupied, threats);
            self.threats.store(first, threats);
            self.replies.store(first, replies);
            let mut certain = win_in_three.unless(replies.presence());
            if FOLLOW_UP {
                let rows = Lanes::all(isa, board.follower_rows);
                let is_odd = !board.has_last_disc(node);
                certain = certain.max(follow_up::floor(&geometry, rows, child, threats, is_odd));
            }
            floor = floor.max(certain ^ certain.unless(cell.presence()));
        }
        floor.greatest().checked_sub(1).map(|score| Score::new(score as i32))
    }

    /// Whether, after one of the examined moves, a plan holds the opponent off for long enough to score `target`.
    #[inline(always)]
    pub(super) fn one_holds<I: Isa>(&self, isa: I, board: &Board<B>, node: &Node<B>, target: Score) -> bool {
        let deadline = Deadline::new(board, !board.has_last_disc(node), target);
        let parent = node.discs_in_lanes(isa);
        let (mut claims, mut slots) = (Slots::empty(), 0);
        for first in self.registers::<I>() {
            let child = parent.after(self.cells.load(isa, first));
            let Sifted { hopeful, claimed } = isa.aside(
                #[inline(always)]
                || defence::sift(isa, board, &deadline, child, self.threats.load(isa, first)),
            );
            claims.store(first, claimed);
            slots |= hopeful << first;
        }
        slots &= (1 << self.count) - 1;
        while slots != 0 {
            let slot = slots.trailing_zeros() as usize;
            if defence::holds(isa, board, &deadline, &self.node(node, slot), claims.get(slot)) {
                return true;
            }
            slots &= slots - 1;
        }
        false
    }

    /// Notes each move's merit, for a thorough ranking.
    #[inline(always)]
    pub(super) fn recall(&mut self, merit: impl Fn(B) -> i64) {
        for slot in 0..self.count {
            self.queue[slot % SLOTS] = merit(self.cell(slot)).cast_unsigned();
        }
    }

    /// Queues the examined children, most promising first.
    #[inline(always)]
    pub(super) fn rank<I: Isa, const THOROUGH: bool>(&mut self, isa: I, terms: &Terms<I, B>, weights: &[i64; TERMS]) {
        const SLOT_NUMBERS: [u64; SLOTS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        for first in self.registers::<I>() {
            let cell = self.cells.load(isa, first);
            let moves = Moves { cell, threats: self.threats.load(isa, first), replies: self.replies.load(isa, first) };
            let merit = Numbers::load(isa, &self.queue[first..]);
            let priority = terms.priority::<THOROUGH>(isa, moves, merit, weights);
            let entry = (priority << u64::from(SLOTS.ilog2())) | Numbers::load(isa, &SLOT_NUMBERS[first..]);
            (entry ^ entry.unless(cell.presence())).store(&mut self.queue[first..]);
        }
    }

    /// Leaves in the queue only the children whose slots have a bit in `slots`.
    #[inline(always)]
    pub(super) fn keep(&mut self, slots: u32) {
        for (slot, entry) in self.queue[..B::COLUMNS].iter_mut().enumerate() {
            *entry = select_unpredictable(slots & (1 << slot) == 0, 0, *entry);
        }
    }

    /// Takes the best child's slot from the queue, and tells whether it had been put off.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(usize, bool)> {
        let best = self.queue[..B::COLUMNS].iter().fold(0, |best, &entry| best.max(entry));
        let slot = best as usize % SLOTS;
        self.queue[slot] = 0;
        (best != 0).then_some((slot, best / SLOTS as u64 == Self::LAST))
    }

    /// Queues a child behind all the others.
    #[inline(always)]
    pub(super) fn put_off(&mut self, slot: usize) {
        self.queue[slot % SLOTS] = Self::LAST * SLOTS as u64 + slot as u64;
    }

    #[inline(always)]
    pub(super) fn node(&self, parent: &Node<B>, slot: usize) -> Node<B> {
        let last = self.cell(slot);
        let moves = self.replies.get(slot);
        let opponent_threats = self.threats.get(slot);
        Node { discs: parent.discs.after(last), moves, opponent_threats, last, disc_count: parent.disc_count + 1 }
    }
}
