//! The order in which a node's children are searched.

use super::lanes::SLOTS;
use crate::engine::cpu::{Isa, Numbers};
use crate::engine::rules::bitboard::Bitboard;

const SLOT_NUMBERS: [u64; SLOTS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const SLOT_BITS: [u64; SLOTS] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];

/// Nothing is sorted, since the first child usually settles the node.
pub(super) struct Queue {
    /// Each child's priority above its slot. A child that is put off, or was never ranked, has the priority 0.
    entries: [u64; SLOTS],
    /// A bit for the slot of each child that is still to be searched.
    waiting: u32,
}

impl Queue {
    /// Holds the first `count` slots.
    #[inline(always)]
    pub(super) const fn new(count: usize) -> Self {
        Self { entries: SLOT_NUMBERS, waiting: (1 << count) - 1 }
    }

    /// Drops the children whose slots have no bit in `slots`.
    #[inline(always)]
    pub(super) const fn keep(&mut self, slots: u32) {
        self.waiting &= slots;
    }

    #[inline(always)]
    pub(super) const fn has_choice(&self) -> bool {
        self.waiting & self.waiting.wrapping_sub(1) != 0
    }

    /// Sets the priorities of the slots from `first` on. They must be positive, and fit 28 bits.
    #[inline(always)]
    pub(super) fn rank<I: Isa>(&mut self, first: usize, priorities: Numbers<I>) {
        let slots = Numbers::load(priorities.isa(), &SLOT_NUMBERS[first..]);
        ((priorities << u64::from(SLOTS.ilog2())) | slots).store(&mut self.entries[first..]);
    }

    /// Takes the best child's slot, and tells whether it had been put off.
    #[inline(always)]
    pub(super) fn pop<I: Isa, B: Bitboard>(&mut self, isa: I) -> Option<(usize, bool)> {
        if self.waiting == 0 {
            return None;
        }
        let gone = Numbers::all(isa, (!self.waiting).into());
        let mut best = Numbers::all(isa, 0);
        for register in 0..B::COLUMNS.div_ceil(I::LANES) {
            let first = register * I::LANES;
            let is_gone = gone & Numbers::load(isa, &SLOT_BITS[first..]);
            best = best.max(Numbers::load(isa, &self.entries[first..]).unless(is_gone));
        }
        let entry = best.greatest() as usize;
        self.waiting &= !(1 << (entry % SLOTS));
        Some((entry % SLOTS, entry < SLOTS))
    }

    /// Puts a child back, behind all the others.
    #[inline(always)]
    pub(super) fn put_off(&mut self, slot: usize) {
        self.entries[slot] = SLOT_NUMBERS[slot];
        self.waiting |= 1 << slot;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cpu::{Cpu, with_isa};

    #[test]
    fn waiting_children_come_by_priority_and_one_that_is_put_off_comes_last() {
        fn order<I: Isa>(isa: I) -> Vec<(usize, bool)> {
            let priorities = [5, 900, 7, 1, 3, 800, 6, 2, 700, 0, 0, 0, 0, 0, 0, 0];
            let mut queue = Queue::new(9);
            queue.keep(0b1_0010_0101);
            (0..SLOTS).step_by(I::LANES).for_each(|first| queue.rank(first, Numbers::load(isa, &priorities[first..])));
            assert_eq!(queue.pop::<I, u128>(isa), Some((5, false)));
            queue.put_off(5);
            std::iter::from_fn(|| queue.pop::<I, u128>(isa)).collect()
        }
        for cpu in Cpu::available() {
            assert_eq!(with_isa!(cpu, |isa| order(isa)), [(8, false), (2, false), (0, false), (5, true)], "{cpu:?}");
        }
    }
}
