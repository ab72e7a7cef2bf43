//! How several threads share one proof.
//!
//! They all search the same tree through the same table. A thread that finds another at work on a child, other than
//! the first, leaves that child for last, and by then the table usually has the answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The hashes of the positions that are being searched. A collision costs some time and nothing else.
#[derive(Debug)]
pub(super) struct InProgress {
    at_work: [AtomicU64; 1 << Self::INDEX_BITS],
}

impl InProgress {
    const INDEX_BITS: u32 = 12;

    pub(super) const fn new() -> Self {
        Self { at_work: [const { AtomicU64::new(0) }; _] }
    }

    /// Marks a position until the claim is dropped, unless another thread has marked it.
    pub(super) fn claim(&self, hash: u64) -> Option<Claim<'_>> {
        let slot = &self.at_work[(hash >> (64 - Self::INDEX_BITS)) as usize];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(slot))
    }
}

pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
