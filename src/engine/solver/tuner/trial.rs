//! The positions that weights are tried on.

use std::ops::Range;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::Rng;

use crate::engine::budget::Budget;
use crate::engine::cpu::Cpu;
use crate::engine::rules::{Position, Score};
use crate::engine::solver::bounds::Bounds;
use crate::engine::solver::node::{Board, Node};
use crate::engine::solver::search::{self, Notes, Resources};
use crate::engine::solver::table::Key;
use crate::engine::solver::targets;
use crate::engine::solver::weights::Weights;

/// The nodes that a position may take to solve: enough for a deep tree, and few enough for thousands of tries.
const NODES: Range<u64> = 10_000..80_000;

/// A position with a known score.
pub(super) struct Trial<'a, B> {
    board: &'a Board<B>,
    root: Node<B>,
    score: Score,
}

impl<'a, B: Key> Trial<'a, B> {
    /// Goes back from the end of a random game until a position is hard enough.
    pub(super) fn find(board: &'a Board<B>, weights: &Weights, random: &mut ChaCha8Rng) -> Self {
        loop {
            let mut notes = Notes::new();
            for position in quiet_game(board, random).iter().rev() {
                let Some(root) = board.node(position) else { continue };
                let budget = Budget::unlimited().with_nodes(NODES.end);
                let Some(score) = solve(position, &mut alone(&mut notes, weights), &budget) else { break };
                if budget.nodes() >= NODES.start.min(1 << (board.size().cells() / 4)) {
                    return Self { board, root, score };
                }
            }
        }
    }

    /// The nodes that it takes to prove that the position reaches its score, and no more.
    pub(super) fn nodes(&self, weights: &Weights) -> u64 {
        let budget = Budget::unlimited().with_nodes(2 * NODES.end);
        let mut notes = Notes::new();
        for target in [self.score, self.score.next()] {
            // A proof that is cut short has shown well enough that it is dear.
            let _ = search::test_node(&mut alone(&mut notes, weights), *self.board, &self.root, target, &budget);
        }
        budget.nodes()
    }
}

/// A search with no shared table, which would take longer to clear than these proofs take.
fn alone<'a>(notes: &'a mut Notes, weights: &'a Weights) -> Resources<'a> {
    Resources { cpu: Cpu::chosen(), shared: None, notes, books: &[], in_progress: None, weights }
}

fn solve(position: &Position, with: &mut Resources, budget: &Budget) -> Option<Score> {
    let mut known = Bounds::by_the_rules(position);
    while known.exact().is_none() {
        known = known.and(search::test(with, position, targets::next(position, known), budget).ok()?);
    }
    known.exact()
}

/// The positions of a random game in which no move gives away a win in one, for as long as that is possible.
fn quiet_game<B: Key>(board: &Board<B>, random: &mut ChaCha8Rng) -> Vec<Position> {
    let next = |position: &Position| {
        let children = position.successors().map(|(_, child)| child);
        let quiet: Vec<_> = children.filter(|child| !child.is_over() && !child.can_win_now()).collect();
        (!quiet.is_empty()).then(|| quiet[random.next_u32() as usize % quiet.len()])
    };
    std::iter::successors(Some(Position::new(board.size())), next).collect()
}
