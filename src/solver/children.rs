//! All the children of a node at once, one column to a lane.
//!
//! The work for a lane has no branches, so the compiler turns each loop over the lanes into vector instructions.

use std::hint::select_unpredictable;

use super::follow_up::FollowUp;
use super::ordering::{Move, Priorities};
use super::table::{self, Key};
use crate::cpu::Isa;
use crate::rules::Score;
use crate::rules::geometry::{Discs, Geometry};

/// A position in which the side to move cannot win at once, and has a move that does not lose at once.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node<B> {
    pub(super) discs: Discs<B>,
    /// The moves that do not lose at once. No other is ever tried.
    pub(super) moves: B,
    /// Where the last disc landed, if that is known.
    pub(super) last: B,
    pub(super) disc_count: usize,
}

/// The masks that lay a board's columns out in `LANES` lanes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lanes<B, const LANES: usize> {
    pub(super) geometry: Geometry<B>,
    follower_rows: B,
    columns: [B; LANES],
    centrality: [i64; LANES],
}

impl<B: Key, const LANES: usize> Lanes<B, LANES> {
    pub(super) fn new(geometry: Geometry<B>) -> Self {
        let centrality = |lane: usize| match lane.min((geometry.size.columns() - 1).saturating_sub(lane)) {
            0 => 0,
            from_edge => from_edge as i64 + 1,
        };
        Self {
            geometry,
            follower_rows: geometry.follower_rows(),
            columns: std::array::from_fn(|lane| geometry.column(lane)),
            centrality: std::array::from_fn(centrality),
        }
    }

    /// The lanes of a set of moves.
    #[inline(always)]
    pub(super) fn of(moves: B) -> impl Iterator<Item = usize> {
        moves.singles().map(|cell| cell.first_index() / B::STRIDE % LANES)
    }

    /// Calls `visit` with each move's lane and cell, and with empty cells too where that lets it be vectorised.
    #[inline(always)]
    fn each<I: Isa>(&self, moves: B, mut visit: impl FnMut(usize, B)) {
        if I::vectorises::<B>() {
            for lane in 0..LANES {
                visit(lane, moves & self.columns[lane]);
            }
        } else {
            for lane in Self::of(moves) {
                visit(lane, moves & self.columns[lane]);
            }
        }
    }

    /// Whether some move leaves the opponent no safe reply.
    #[inline(always)]
    pub(super) fn wins_in_three<I: Isa>(&self, node: &Node<B>) -> bool {
        let mut winning = B::EMPTY;
        self.each::<I>(
            node.moves,
            #[inline(always)]
            |_, cell| {
                let child = node.discs.after(cell);
                let replies = self.geometry.safe_moves(child.occupied, child.opponent_threats(&self.geometry));
                winning |= select_unpredictable(replies.is_empty(), cell, B::EMPTY);
            },
        );
        winning.any()
    }
}

/// What is known of each child before any is searched.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Children<B, const LANES: usize> {
    pub(super) identities: [B; LANES],
    /// The threats of the side that makes the move, once it is made.
    threats: [B; LANES],
    replies: [B; LANES],
    /// Each child's priority above its lane number, or 0 if it is not to be searched.
    queue: [i64; LANES],
}

impl<B: Key, const LANES: usize> Children<B, LANES> {
    const LANE_BITS: u32 = 4;

    #[inline(always)]
    pub(super) fn identify<I: Isa>(lanes: &Lanes<B, LANES>, node: &Node<B>) -> Self {
        let empty = [B::EMPTY; LANES];
        let mut children = Self { identities: empty, threats: empty, replies: empty, queue: [0; LANES] };
        lanes.each::<I>(
            node.moves,
            #[inline(always)]
            |lane, cell| children.identities[lane] = table::identity(node.discs.after(cell), &lanes.geometry),
        );
        children
    }

    /// Finds each child's safe replies, and returns the most that is certain without a search: a win in three, or
    /// with `FOLLOW_UP`, what only answering secures.
    #[inline(always)]
    pub(super) fn examine<I: Isa, const FOLLOW_UP: bool>(&mut self, lanes: &Lanes<B, LANES>, node: &Node<B>) -> Score {
        let geometry = &lanes.geometry;
        let follow_up = FollowUp::new(lanes.follower_rows, geometry.size.cells() - node.disc_count - 1);
        let win_in_three = i64::from(Score::win_after(node.disc_count + 2, geometry.size).value());
        let nothing = i64::from((-Score::INFINITE).value());
        let mut floor = nothing;
        lanes.each::<I>(
            node.moves,
            #[inline(always)]
            |lane, cell| {
                let child = node.discs.after(cell);
                let threats = child.opponent_threats(geometry);
                let replies = geometry.safe_moves(child.occupied, threats);
                (self.threats[lane], self.replies[lane]) = (threats, replies);
                let secured = if FOLLOW_UP { follow_up.floor(geometry, child, threats) } else { nothing };
                let certain = select_unpredictable(replies.is_empty(), win_in_three, secured);
                floor = floor.max(select_unpredictable(cell.any(), certain, nothing));
            },
        );
        Score::new(floor as i32)
    }

    /// Queues the examined children, most promising first.
    #[inline(always)]
    pub(super) fn rank<I: Isa>(&mut self, lanes: &Lanes<B, LANES>, node: &Node<B>, attacking: bool) {
        let has_last_disc = (lanes.geometry.size.cells() - node.disc_count) % 2 == 1;
        let priorities =
            Priorities::new(&lanes.geometry, lanes.follower_rows, node.discs, node.last, has_last_disc, attacking);
        lanes.each::<I>(
            node.moves,
            #[inline(always)]
            |lane, cell| {
                let (threats, replies, centrality) = (self.threats[lane], self.replies[lane], lanes.centrality[lane]);
                let priority = priorities.of(Move { cell, threats, replies, centrality });
                self.queue[lane] = select_unpredictable(cell.any(), (priority << Self::LANE_BITS) | lane as i64, 0);
            },
        );
    }

    #[inline(always)]
    pub(super) fn drop_if(&mut self, lane: usize, settled: bool) {
        self.queue[lane] = select_unpredictable(settled, 0, self.queue[lane]);
    }

    /// Takes the best child's lane from the queue, and tells whether it had been put off.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(usize, bool)> {
        let best = self.queue.iter().fold(0, |best, &entry| best.max(entry));
        let lane = best as usize % (1 << Self::LANE_BITS) % LANES;
        self.queue[lane] = 0;
        (best != 0).then_some((lane, best >> Self::LANE_BITS == 1))
    }

    /// Puts a child back, behind all the others.
    pub(super) fn put_off(&mut self, lane: usize) {
        self.queue[lane] = (1 << Self::LANE_BITS) | lane as i64;
    }

    #[inline(always)]
    pub(super) fn node(&self, lanes: &Lanes<B, LANES>, parent: &Node<B>, lane: usize) -> Node<B> {
        let cell = parent.moves & lanes.columns[lane];
        Node {
            discs: parent.discs.after(cell),
            moves: self.replies[lane],
            last: cell,
            disc_count: parent.disc_count + 1,
        }
    }
}
