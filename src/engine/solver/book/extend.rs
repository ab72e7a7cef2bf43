//! Adding the costliest positions that perfect play meets in its own games, whatever the opponent does.

use std::collections::{BinaryHeap, HashSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::draft::{Draft, Job};
use super::file::Book;
use super::walk::obvious_score;
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::rules::{Position, Score, Size};
use crate::engine::solver::Solver;

/// The rank of a position that the book has already. Such positions go first, since they cost nothing.
const KNOWN: u64 = u64::MAX;

/// Visits positions in which the perfect player is to move, those that follow the costliest first.
pub(crate) struct Extend {
    /// A position is added, and its games are followed further, if it takes this many nodes.
    threshold: u64,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    draft: Draft,
    queue: BinaryHeap<(u64, Position)>,
    seen: HashSet<Position>,
    busy: usize,
}

/// What one visit found.
#[derive(Default)]
struct Findings {
    entries: Vec<(Position, Score)>,
    /// The positions after each best move.
    best: Vec<Position>,
    nodes: u64,
}

impl Extend {
    pub(crate) fn new(draft: Draft, size: Size, threshold: u64) -> Self {
        let mut state = State { draft, queue: BinaryHeap::new(), seen: HashSet::new(), busy: 0 };
        let empty = Position::new(size);
        state.queue.push((KNOWN, empty));
        state.enqueue_replies(&empty, KNOWN);
        Self { threshold, state: Mutex::new(state), changed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next position. An empty queue is the end only once no thread can add to it.
    fn take(&self) -> Option<Position> {
        let waited = self.changed.wait_while(self.state(), |state| state.queue.is_empty() && state.busy > 0);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let (_, position) = state.queue.pop()?;
        state.busy += 1;
        Some(position)
    }

    /// Does what the perfect player does: proves the score, and then which moves keep it.
    fn visit(&self, position: &Position, solver: &Solver, budget: &Budget) -> Result<Findings, Exhausted> {
        let mut found = Findings::default();
        let start = budget.nodes();
        let score = solver.score(position, budget)?;
        let is_costly = budget.nodes() - start >= self.threshold;
        found.entries.extend(is_costly.then_some((*position, score)));
        for (_, child) in position.successors() {
            let before = budget.nodes();
            let is_best = !solver.reaches(&child, (-score).next(), budget)?;
            // The proof of a best move is still in the table, so its own cost says too little.
            if is_best && is_costly || budget.nodes() - before >= self.threshold / 2 {
                found.entries.push((child, if is_best { -score } else { solver.score(&child, budget)? }));
            }
            found.best.extend(is_best.then_some(child));
        }
        Ok(Findings { nodes: budget.nodes() - start, ..found })
    }
}

impl State {
    fn enqueue_replies(&mut self, position: &Position, rank: u64) {
        for (_, reply) in position.successors() {
            if obvious_score(&reply).is_none() && self.seen.insert(reply.canonical()) {
                self.queue.push((if self.draft.score(&reply).is_some() { KNOWN } else { rank.min(KNOWN - 1) }, reply));
            }
        }
    }
}

impl Job for Extend {
    fn work(&self, solver: &Solver, budget: &Budget) {
        while budget.check().is_ok()
            && let Some(position) = self.take()
        {
            let found = self.visit(&position, solver, budget).unwrap_or_default();
            let mut state = self.state();
            let was_known = state.draft.score(&position).is_some();
            found.entries.iter().for_each(|(position, score)| state.draft.insert(position, *score));
            if was_known || found.nodes >= self.threshold {
                let rank = if was_known { KNOWN } else { found.nodes };
                found.best.iter().for_each(|child| state.enqueue_replies(child, rank));
            }
            state.busy -= 1;
            self.changed.notify_all();
        }
    }

    fn progress(&self) -> (usize, usize) {
        let state = self.state();
        (state.seen.len().saturating_sub(state.queue.len()), state.seen.len())
    }

    fn snapshot(&self) -> Book {
        self.state().draft.to_book()
    }
}
