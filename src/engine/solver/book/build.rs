//! Filling a book with every position up to some number of discs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::draft::{Draft, Job};
use super::file::Book;
use super::walk::{self, obvious_score};
use crate::engine::budget::Budget;
use crate::engine::rules::{Position, Size};
use crate::engine::solver::Solver;

/// Searches the deepest positions. Once they are all known, the shallower ones follow from them by minimax.
pub(crate) struct Build {
    draft: Mutex<Draft>,
    size: Size,
    discs: usize,
    /// The positions above the deepest that no layer has, each after all its successors.
    shallow: Vec<Position>,
    /// The deepest that the book lacks. Neighbours share most of their discs, and so most of their proofs.
    missing: Vec<Position>,
    deepest: usize,
    taken: AtomicUsize,
    solved: AtomicUsize,
}

impl Build {
    pub(crate) fn new(draft: Draft, size: Size, discs: usize) -> Self {
        let mut shallow = Vec::new();
        let mut missing = Vec::new();
        let mut deepest = 0;
        walk::each_position(size, discs, |position, moves| {
            if moves.len() < draft.layer_count(size) || obvious_score(position).is_some() {
                return;
            }
            if moves.len() < discs {
                shallow.push(*position);
            } else {
                deepest += 1;
                missing.extend(draft.score(position).is_none().then_some(*position));
            }
        });
        let (taken, solved) = Default::default();
        Self { draft: Mutex::new(draft), size, discs, shallow, missing, deepest, taken, solved }
    }

    fn draft(&self) -> MutexGuard<'_, Draft> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Job for Build {
    fn work(&self, solver: &Solver, budget: &Budget) {
        // A thread takes a run of neighbours, so that two threads seldom prove the same thing at once.
        const RUN: usize = 64;
        while let Some(rest @ [_, ..]) = self.missing.get(self.taken.fetch_add(RUN, Relaxed)..) {
            for position in rest.iter().take(RUN) {
                let Ok(score) = solver.score(position, budget) else { return };
                self.draft().insert(position, score);
                self.solved.fetch_add(1, Relaxed);
            }
        }
    }

    fn progress(&self) -> (usize, usize) {
        (self.deepest - self.missing.len() + self.solved.load(Relaxed), self.deepest)
    }

    fn snapshot(&self) -> Book {
        let mut draft = self.draft();
        if self.solved.load(Relaxed) == self.missing.len() && draft.layer_count(self.size) <= self.discs {
            for position in &self.shallow {
                let score = walk::minimax(position, |child| draft.score(child));
                draft.insert(position, score.expect("its successors came before it"));
            }
            draft.seal(self.size, self.discs);
        }
        draft.to_book()
    }
}
