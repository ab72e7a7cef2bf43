//! A book while it is being added to.

use std::collections::BTreeMap;

use super::file::Book;
use super::key;
use super::layer::Layer;
use super::section::{Layers, Section};
use super::walk::obvious_score;
use crate::engine::budget::Budget;
use crate::engine::rules::{Position, Score, Size};
use crate::engine::solver::Solver;

/// Work on a book that any number of threads share, and that can be saved at any moment.
pub(crate) trait Job: Sync {
    /// Works until there is nothing left, or the budget ends.
    fn work(&self, solver: &Solver, budget: &Budget);

    /// How many positions are done, and of how many.
    fn progress(&self) -> (usize, usize);

    /// The book as far as it has come.
    fn snapshot(&self) -> Book;
}

#[derive(Debug, Default)]
pub(crate) struct Draft {
    sizes: BTreeMap<Size, Entries>,
}

#[derive(Debug, Default)]
struct Entries {
    layer_count: u8,
    layer_bytes: Vec<u8>,
    /// All of these are deeper than the layers.
    keyed: BTreeMap<u64, Score>,
}

impl Entries {
    fn layers(&self) -> Layers<'_> {
        Layers { count: self.layer_count, bytes: &self.layer_bytes }
    }
}

impl Draft {
    pub(crate) fn new(book: &Book) -> Self {
        let entries = |section: Section| Entries {
            layer_count: section.layers.count,
            layer_bytes: section.layers.bytes.to_vec(),
            keyed: section.keyed.entries().collect(),
        };
        Self { sizes: book.sections().map(|section| (section.size(), entries(section))).collect() }
    }

    pub(super) fn score(&self, position: &Position) -> Option<Score> {
        obvious_score(position).or_else(|| {
            let entries = self.sizes.get(&position.size())?;
            let key = key::of(position)?;
            entries.keyed.get(&key).copied().or_else(|| entries.layers().iter().nth(position.disc_count())?.score(key))
        })
    }

    /// The fewest discs for which there is no full layer.
    pub(super) fn layer_count(&self, size: Size) -> usize {
        self.sizes.get(&size).map_or(0, |entries| entries.layer_count.into())
    }

    /// Adds a position, unless the rules give its score at once, a layer has it, or it has too many discs for a key.
    pub(in crate::engine::solver) fn insert(&mut self, position: &Position, score: Score) {
        if obvious_score(position).is_none()
            && position.disc_count() >= self.layer_count(position.size())
            && let Some(key) = key::of(position)
        {
            self.sizes.entry(position.size()).or_default().keyed.insert(key, score);
        }
    }

    /// Turns the keyed entries of up to `discs` discs into layers. Every position that needs one must have it.
    pub(super) fn seal(&mut self, size: Size, discs: usize) {
        let entries = self.sizes.entry(size).or_default();
        while usize::from(entries.layer_count) <= discs {
            let is_next = |&key: &u64, _: &mut Score| key::disc_count(key, size) == usize::from(entries.layer_count);
            let layer: Vec<_> = entries.keyed.extract_if(.., is_next).collect();
            Layer::write(&layer, &mut entries.layer_bytes);
            entries.layer_count += 1;
        }
    }

    pub(crate) fn to_book(&self) -> Book {
        let mut sections = Vec::new();
        for (&size, entries) in &self.sizes {
            let keyed: Vec<_> = entries.keyed.iter().map(|(&key, &score)| (key, score)).collect();
            Section::write(size, entries.layers(), &keyed, &mut sections);
        }
        Book::from_sections(&sections)
    }
}
