//! Filling a book with every position up to some number of discs.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Book, Draft, Job, obvious_score};
use crate::budget::Budget;
use crate::rules::{Position, Size};
use crate::solver::Solver;

/// Searches the deepest positions. The shallower ones follow from them by minimax.
pub(crate) struct Build {
    draft: Mutex<Draft>,
    /// Every position above the deepest, each after all its successors.
    shallow: Vec<Position>,
    /// The deepest that the book lacks, depth first, so that neighbours share most of their discs and of the table.
    missing: Vec<Position>,
    deepest: usize,
    next: AtomicUsize,
}

impl Build {
    pub(crate) fn new(draft: Draft, size: Size, discs: usize) -> Self {
        let mut positions = Vec::new();
        collect(Position::new(size), discs, &mut HashSet::new(), &mut positions);
        let (mut missing, shallow): (Vec<_>, Vec<_>) = positions.into_iter().partition(|it| it.disc_count() == discs);
        let deepest = missing.len();
        missing.retain(|position| draft.score(position).is_none());
        Self { draft: Mutex::new(draft), shallow, missing, deepest, next: AtomicUsize::new(0) }
    }

    fn draft(&self) -> MutexGuard<'_, Draft> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Job for Build {
    fn work(&self, solver: &Solver, budget: &Budget) {
        // A thread takes a run of neighbours, so that two threads seldom prove the same thing at once.
        const RUN: usize = 64;
        while let Some(rest @ [_, ..]) = self.missing.get(self.next.fetch_add(RUN, Relaxed)..) {
            for position in rest.iter().take(RUN) {
                let Ok(score) = solver.score(position, budget) else { return };
                self.draft().insert(position, score);
            }
        }
    }

    fn progress(&self) -> (usize, usize) {
        (self.deepest - self.missing.len().saturating_sub(self.next.load(Relaxed)), self.deepest)
    }

    fn snapshot(&self) -> Book {
        let mut draft = self.draft();
        for position in &self.shallow {
            if draft.score(position).is_none()
                && let Some(score) = super::minimax(position, |child| draft.score(child))
            {
                draft.insert(position, score);
            }
        }
        draft.to_book()
    }
}

/// Lists the positions that need an entry, mirror images aside, each after its successors.
fn collect(position: Position, discs: usize, seen: &mut HashSet<Position>, out: &mut Vec<Position>) {
    if !seen.insert(position.canonical()) {
        return;
    }
    if position.disc_count() < discs {
        position.successors().for_each(|(_, child)| collect(child, discs, seen, out));
    }
    if obvious_score(&position).is_none() {
        out.push(position);
    }
}
