use std::collections::BTreeMap;

use super::{Book, Section, key, obvious_score};
use crate::budget::Budget;
use crate::rules::{Position, Score, Size};
use crate::solver::Solver;

/// Work on a book that any number of threads share, and that can be saved at any moment.
pub(crate) trait Job: Sync {
    /// Works until there is nothing left, or the budget ends.
    fn work(&self, solver: &Solver, budget: &Budget);

    /// How many positions are done, and of how many.
    fn progress(&self) -> (usize, usize);

    /// The book as far as it has come.
    fn snapshot(&self) -> Book;
}

/// A book that can be added to.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    sizes: BTreeMap<Size, BTreeMap<u64, Score>>,
}

impl Draft {
    pub(crate) fn new(book: &Book) -> Self {
        Self { sizes: book.sections().map(|section| (section.size(), section.entries().collect())).collect() }
    }

    pub(super) fn score(&self, position: &Position) -> Option<Score> {
        obvious_score(position).or_else(|| self.sizes.get(&position.size())?.get(&key_of(position)?).copied())
    }

    /// Adds a position, unless the rules give its score at once, or it has too many discs for a key.
    pub(in crate::solver) fn insert(&mut self, position: &Position, score: Score) {
        if let (None, Some(key)) = (obvious_score(position), key_of(position)) {
            self.sizes.entry(position.size()).or_default().insert(key, score);
        }
    }

    pub(crate) fn to_book(&self) -> Book {
        let mut sections = Vec::new();
        for (&size, entries) in &self.sizes {
            let entries: Vec<_> = entries.iter().map(|(&key, &score)| (key, score)).collect();
            Section::write(size, &entries, &mut sections);
        }
        Book::from_sections(&sections)
    }
}

fn key_of(position: &Position) -> Option<u64> {
    key::encode(position.discs::<u128>(), position.size())
}
