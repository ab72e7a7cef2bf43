//! One thread's table for nodes near the horizon. Their subtrees are so small that a trip to main memory would cost
//! more than it saves, so this table is small enough to stay in the core's own cache.

use std::fmt;
use std::hint::select_unpredictable;

use super::bounds::Bounds;
use crate::engine::cpu;
use crate::engine::rules::Size;
use crate::engine::rules::bitboard::{Bitboard, Cells};

const INDEX_BITS: u32 = 15;

/// A whole key, so that a hit is never false. The latest entry for a slot stays.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Entry {
    key: u64,
    /// What a wide key has beyond 64 bits, above the board's height. The key itself gives the width.
    rest: u32,
    bounds: Bounds,
}

const _: () = assert!(u128::COLUMNS * u128::STRIDE + Size::ROWS_BITS <= 64 + 32, "a key and its height fit an entry");

pub(super) struct NearTable {
    entries: Box<[Entry; 1 << INDEX_BITS]>,
}

impl NearTable {
    pub(super) fn new() -> Self {
        let vacant = vec![Entry { key: 0, rest: 0, bounds: Bounds::UNKNOWN }; 1 << INDEX_BITS];
        Self { entries: vacant.try_into().unwrap_or_else(|_| unreachable!("the lengths are equal")) }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: impl Bitboard) {
        cpu::prefetch(&self.entries[index(key)]);
    }

    /// What has been proved about a position.
    #[inline(always)]
    pub(super) fn bounds<B: Bitboard>(&self, key: B, size: Size) -> Bounds {
        let found = self.entries[index(key)];
        let wanted = Entry::new(key, size, Bounds::UNKNOWN);
        select_unpredictable((found.key == wanted.key) & (found.rest == wanted.rest), found.bounds, Bounds::UNKNOWN)
    }

    #[inline(always)]
    pub(super) fn record<B: Bitboard>(&mut self, key: B, size: Size, bounds: Bounds) {
        self.entries[index(key)] = Entry::new(key, size, bounds);
    }
}

impl Entry {
    #[inline(always)]
    fn new<B: Bitboard>(key: B, size: Size, bounds: Bounds) -> Self {
        let key: u128 = key.into();
        Self { key: key as u64, rest: (((key >> 64) as u32) << Size::ROWS_BITS) | size.rows_code(), bounds }
    }
}

#[inline(always)]
fn index<B: Bitboard>(key: B) -> usize {
    (key.hash() >> (64 - INDEX_BITS)) as usize
}

impl fmt::Debug for NearTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NearTable").finish_non_exhaustive()
    }
}
