//! Exact scores: what a position is worth when both sides play perfectly.
//!
//! ```
//! use fourinarow::{budget::Budget, notation, rules::Size, solver::{Settings, Solver}};
//!
//! let game = notation::read_moves("4455", Size::STANDARD)?;
//! let score = Solver::new(Settings::default())?.score(game.position(), &Budget::unlimited())?;
//! assert_eq!(score.plies_to_end(game.position()), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod book;
mod bounds;
mod children;
mod entry;
mod follow_up;
mod history;
mod in_progress;
mod lanes;
mod layout;
mod near;
mod node;
mod ordering;
mod queue;
mod search;
mod table;
mod targets;
#[cfg(test)]
mod tests;
pub(crate) mod tuner;
mod weights;

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{io, thread};

pub use self::book::{Book, BookError};
use self::book::{Section, Shelf};
pub(crate) use self::bounds::Bounds;
use self::entry::Address;
use self::in_progress::InProgress;
use self::layout::with_layout;
use self::node::Board;
use self::search::{Notes, Resources};
use self::table::{Key, Table};
use self::weights::Weights;
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::cpu::Cpu;
use crate::engine::rules::{Outcome, Position, Score};

/// How a [`Solver`] is set up.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Settings {
    /// The size of the table in MiB; it has 8 at the least. On Unix and Windows the default is 256, and memory is taken
    /// only as it is used. Elsewhere it is 32, and taken at once.
    pub table_mb: usize,
    /// Whether to consult the built-in opening books, which the `books` feature brings.
    pub book: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { table_mb: if cfg!(any(unix, windows)) { 256 } else { 32 }, book: true }
    }
}

/// How much is to be proved about a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Outcome,
    Score,
}

/// The system refused the memory for the table.
#[derive(Debug, thiserror::Error)]
#[error("cannot reserve a table of {table_mb} MB: {cause}")]
pub struct TableError {
    table_mb: usize,
    cause: io::Error,
}

/// Proves scores on boards of every size. Share one between threads: each then reuses what the others have proved.
#[derive(Debug)]
pub struct Solver {
    cpu: Cpu,
    shelf: Shelf,
    shared: Arc<Table>,
    /// The notes that no search is using.
    spare: Mutex<Vec<Notes>>,
}

impl Solver {
    /// A solver that has proved nothing yet.
    pub fn new(settings: Settings) -> Result<Self, TableError> {
        Self::with_books(settings.table_mb, Shelf { books: Vec::new(), has_built_in: settings.book })
    }

    pub(crate) fn with_books(table_mb: usize, shelf: Shelf) -> Result<Self, TableError> {
        let shared = Table::new(table_mb.saturating_mul(1 << 20)).map_err(|cause| TableError { table_mb, cause })?;
        Ok(Self { cpu: Cpu::chosen(), shelf, shared: Arc::new(shared), spare: Mutex::default() })
    }

    /// A solver that consults `book` first, and shares this one's table.
    pub(crate) fn with_book(&self, book: Book) -> Self {
        let mut shelf = self.shelf.clone();
        shelf.books.insert(0, book);
        Self { cpu: self.cpu, shelf, shared: Arc::clone(&self.shared), spare: Mutex::default() }
    }

    /// The exact score for the side to move. In a finished game, that is the side that would have moved next.
    pub fn score(&self, position: &Position, budget: &Budget) -> Result<Score, Exhausted> {
        let mut known = Bounds::UNKNOWN;
        self.narrow(position, &mut known, budget)
    }

    /// Whether the side to move wins, draws or loses, which is often quicker to prove than the score.
    pub fn outcome(&self, position: &Position, budget: &Budget) -> Result<Outcome, Exhausted> {
        let mut known = Bounds::UNKNOWN;
        self.narrow_to_outcome(position, &mut known, budget)
    }

    /// The same as [`score`](Self::score), with several threads on the one position.
    pub fn score_in_parallel(
        &self,
        position: &Position,
        threads: NonZeroUsize,
        budget: &Budget,
    ) -> Result<Score, Exhausted> {
        self.prove_in_parallel(position, Goal::Score, threads, budget).map(|known| known.lower)
    }

    /// Bounds that are narrow enough for the goal.
    pub(crate) fn prove_in_parallel(
        &self,
        position: &Position,
        goal: Goal,
        threads: NonZeroUsize,
        budget: &Budget,
    ) -> Result<Bounds, Exhausted> {
        const SLICE_NODES: u64 = 50_000;
        let mut known = Bounds::UNKNOWN;
        if threads == NonZeroUsize::MIN {
            return self.prove(None, position, goal, &mut known, budget);
        }
        // Most positions are solved in less time than threads take to start.
        if let Ok(proved) = self.prove(None, position, goal, &mut known, &budget.with_nodes(SLICE_NODES / 4)) {
            return Ok(proved);
        }
        let in_progress = InProgress::new();
        let proved = OnceLock::new();
        let work = || {
            // A thread may be deep in a subtree that another's proof has made needless. So each starts again from the
            // top now and then, which the table makes cheap. Slices grow, so that even a tiny table gets to the end.
            let mut known = known;
            let mut slice = SLICE_NODES * threads.get() as u64;
            while proved.get().is_none() && budget.check().is_ok() {
                if let Ok(found) = self.prove(Some(&in_progress), position, goal, &mut known, &budget.with_nodes(slice))
                {
                    proved.get_or_init(|| found);
                }
                slice += slice / 128;
            }
        };
        thread::scope(|scope| {
            (1..threads.get()).for_each(|_| drop(scope.spawn(work)));
            work();
        });
        proved.into_inner().ok_or_else(|| budget.check().err().unwrap_or(Exhausted::Stopped))
    }

    /// Narrows `known` to the exact score. If the budget runs out, `known` keeps what was proved until then.
    pub(crate) fn narrow(&self, position: &Position, known: &mut Bounds, budget: &Budget) -> Result<Score, Exhausted> {
        self.prove(None, position, Goal::Score, known, budget).map(|known| known.lower)
    }

    /// Narrows `known` until it gives the outcome.
    pub(crate) fn narrow_to_outcome(
        &self,
        position: &Position,
        known: &mut Bounds,
        budget: &Budget,
    ) -> Result<Outcome, Exhausted> {
        self.prove(None, position, Goal::Outcome, known, budget).map(|known| known.lower.outcome())
    }

    /// Whether the side to move scores `target` or more.
    pub(crate) fn reaches(&self, position: &Position, target: Score, budget: &Budget) -> Result<bool, Exhausted> {
        let mut known = Bounds::UNKNOWN;
        self.ask(None, position, &mut known, budget, |known| known.answer(target).map(|it| it >= target).ok_or(target))
    }

    /// What the rules and the book say, with no search.
    pub(crate) fn at_a_glance(&self, position: &Position) -> Bounds {
        self.shelf.score(position).map_or_else(|| Bounds::by_the_rules(position), Bounds::exactly)
    }

    /// What the rules, the books and earlier searches have proved.
    pub(crate) fn recall(&self, position: &Position) -> Bounds {
        let size = position.size();
        let recorded = with_layout!(size, |B| {
            let key = Board::<B>::new(size).mirror_key(position.discs());
            B::tiers(&self.shared).bounds(Address::new(key, size))
        });
        self.at_a_glance(position).and(recorded)
    }

    fn prove(
        &self,
        in_progress: Option<&InProgress>,
        position: &Position,
        goal: Goal,
        known: &mut Bounds,
        budget: &Budget,
    ) -> Result<Bounds, Exhausted> {
        let is_enough = |known: Bounds| match goal {
            Goal::Outcome => known.outcome().is_some(),
            Goal::Score => known.exact().is_some(),
        };
        self.ask(in_progress, position, known, budget, |known| {
            if is_enough(known) { Ok(known) } else { Err(targets::next(position, known)) }
        })
    }

    /// Tests target after target, for as long as `answer` names one in place of its answer.
    fn ask<T>(
        &self,
        in_progress: Option<&InProgress>,
        position: &Position,
        known: &mut Bounds,
        budget: &Budget,
        answer: impl Fn(Bounds) -> Result<T, Score>,
    ) -> Result<T, Exhausted> {
        *known = known.and(self.at_a_glance(position));
        if let Ok(answer) = answer(*known) {
            return Ok(answer);
        }
        budget.check()?;
        self.with_notes(|notes| {
            let is_deeper = |section: &Section| section.most_discs() > position.disc_count();
            let books = &self.shelf.sections(position.size()).filter(is_deeper).collect::<Vec<_>>();
            let weights = Weights::built_in();
            let mut resources =
                Resources { cpu: self.cpu, shared: Some(&self.shared), notes, books, in_progress, weights };
            loop {
                match answer(*known) {
                    Ok(answer) => return Ok(answer),
                    Err(target) => *known = known.and(search::test(&mut resources, position, target, budget)?),
                }
            }
        })
    }

    fn with_notes<T>(&self, work: impl FnOnce(&mut Notes) -> T) -> T {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = spare().pop();
        let mut notes = reused.unwrap_or_else(Notes::new);
        let result = work(&mut notes);
        spare().push(notes);
        result
    }
}
