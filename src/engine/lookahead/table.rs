//! One search's memory of the positions that it has met.
//!
//! Every search starts with an empty table, so neither its result nor its count of nodes depends on any other.

use std::cell::Cell;
use std::mem;

use super::Value;
use crate::engine::cpu;
use crate::engine::rules::bitboard::Bitboard;

/// What a search of one position to one depth found.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub(super) value: Value,
    /// Whether the position is worth at least `value`, and whether at most. Both hold if it is exact.
    pub(super) at_least: bool,
    pub(super) at_most: bool,
    pub(super) depth: u8,
    /// The index of the best column, which is tried first at the next depth.
    pub(super) best: u8,
}

impl Entry {
    #[inline(always)]
    fn pack(self) -> u32 {
        let [low, high] = self.value.0.to_le_bytes();
        let flags = (self.best << 2) | (u8::from(self.at_least) << 1) | u8::from(self.at_most);
        u32::from_le_bytes([low, high, self.depth, flags])
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        let [low, high, depth, flags] = bits.to_le_bytes();
        let value = Value(i16::from_le_bytes([low, high]));
        Self { value, at_least: flags & 2 != 0, at_most: flags & 1 != 0, depth, best: flags >> 2 }
    }
}

thread_local! {
    /// A thread keeps its table's memory for its next search. Given back to the allocator, it would be split up by
    /// small allocations, and the next search would take as much again.
    static SPARE: Cell<Vec<u128>> = const { Cell::new(Vec::new()) };
}

#[derive(Debug)]
pub(super) struct Table {
    /// A whole key, of up to 90 bits, above its packed entry. No key is 0, which marks a vacant slot.
    slots: Vec<u128>,
}

impl Table {
    const FEWEST: usize = 1 << 9;
    const MOST: usize = 1 << 18;

    pub(super) fn new() -> Self {
        let mut slots = SPARE.take();
        slots.clear();
        slots.reserve_exact(Self::MOST);
        slots.resize(Self::FEWEST, 0);
        Self { slots }
    }

    /// Grows to suit a search that has come to this many nodes, so that a short one clears little memory.
    pub(super) fn fit(&mut self, nodes: u64) {
        let wanted = (nodes.min(Self::MOST as u64) as usize * 2).next_power_of_two().min(Self::MOST);
        let length = self.slots.len();
        if wanted > length {
            self.slots.resize(wanted, 0);
            // An entry only moves up, so the last goes first.
            for index in (0..length).rev() {
                if let slot @ 1.. = mem::take(&mut self.slots[index]) {
                    self.put(slot);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u128) {
        cpu::prefetch(&self.slots[self.index(key)]);
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u128) -> Option<Entry> {
        let slot = self.slots[self.index(key)];
        (slot >> u32::BITS == key).then(|| Entry::unpack(slot as u32))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u128, entry: Entry) {
        self.put((key << u32::BITS) | u128::from(entry.pack()));
    }

    #[inline(always)]
    fn put(&mut self, slot: u128) {
        let index = self.index(slot >> u32::BITS);
        self.slots[index] = slot;
    }

    #[inline(always)]
    fn index(&self, key: u128) -> usize {
        (key.hash() >> (64 - self.slots.len().trailing_zeros())) as usize
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        SPARE.set(mem::take(&mut self.slots));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_keeps_every_entry_and_the_next_search_finds_none() {
        let keys = || (1..2000).map(|n: u128| (n << 79) | n);
        let held = |table: &Table| keys().filter_map(|key| Some((key, table.find(key)?.value))).collect::<Vec<_>>();
        let mut table = Table::new();
        for key in keys() {
            let value = Value::points(-(key as i16));
            table.store(key, Entry { value, at_least: true, at_most: false, depth: 81, best: 8 });
        }
        let before = held(&table);
        assert!(before.len() > 400 && before.iter().all(|&(key, value)| value == Value::points(-(key as i16))));
        for nodes in [300, 5000, u64::MAX] {
            table.fit(nodes);
            assert_eq!(held(&table), before);
        }
        drop(table);
        let mut next = Table::new();
        next.fit(u64::MAX);
        assert_eq!(held(&next), []);
    }
}
