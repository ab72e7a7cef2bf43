//! One search's memory of the positions that it has met.
//!
//! Every search starts with an empty table, so neither its result nor its count of nodes depends on any other.

use super::Value;
use crate::rules::bitboard::Bitboard;

/// What a search of one position to one depth found.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry<B> {
    pub(super) key: B,
    pub(super) lower: Value,
    pub(super) upper: Value,
    pub(super) depth: u8,
    /// The index of the best column, which is tried first at the next depth.
    pub(super) best: u8,
}

#[derive(Debug)]
pub(super) struct Table<B> {
    entries: Vec<Entry<B>>,
}

impl<B: Bitboard> Table<B> {
    const VACANT: Entry<B> = Entry { key: B::EMPTY, lower: Value::EVEN, upper: Value::EVEN, depth: 0, best: 0 };
    const FEWEST: usize = 1 << 9;
    const MOST: usize = 1 << 18;

    pub(super) fn new() -> Self {
        Self { entries: vec![Self::VACANT; Self::FEWEST] }
    }

    /// Grows to suit a search that has come to this many nodes, so that a short one clears little memory.
    pub(super) fn fit(&mut self, nodes: u64) {
        let wanted = (nodes.min(Self::MOST as u64) as usize * 2).next_power_of_two().min(Self::MOST);
        if wanted > self.entries.len() {
            let old = std::mem::replace(&mut self.entries, vec![Self::VACANT; wanted]);
            old.into_iter().filter(|entry| entry.key.any()).for_each(|entry| self.store(entry));
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, key: B) -> Option<Entry<B>> {
        Some(self.entries[self.index(key)]).filter(|entry| entry.key == key)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, entry: Entry<B>) {
        let index = self.index(entry.key);
        self.entries[index] = entry;
    }

    #[inline(always)]
    fn index(&self, key: B) -> usize {
        (key.hash() >> (64 - self.entries.len().trailing_zeros())) as usize
    }
}
