//! The scores of all the positions with one number of discs, without their keys.
//!
//! A layer cannot tell whether it holds a position, and answers nonsense for one that it does not. So it holds every
//! position that can arise, but for those that are over or can be won at once.

use std::collections::BTreeMap;

use super::bytes::{put_u32, take_u32};
use super::code::Code;
use super::ribbon::{self, mix, scaled};
use crate::engine::rules::Score;

/// Smaller shards pack tighter, but each costs an offset.
const SHARD_ENTRIES: usize = 1024;

/// A view of a layer's bytes. Damaged bytes give wrong or missing entries, never a panic.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layer<'a> {
    entry_count: usize,
    code: Code<'a>,
    /// Where each shard ends in `data`.
    ends: &'a [[u8; 4]],
    data: &'a [u8],
}

impl<'a> Layer<'a> {
    /// Splits a layer off the front of `bytes`.
    pub(super) fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let entry_count = take_u32(bytes)?;
        let code = Code::read(bytes)?;
        let ends: &[_] = bytes.split_off(..4 * entry_count.div_ceil(SHARD_ENTRIES))?.as_chunks().0;
        let data = bytes.split_off(..ends.last().map_or(0, offset))?;
        Some(Self { entry_count, code, ends, data })
    }

    /// Appends a layer to `out`.
    pub(super) fn write(entries: &[(u64, Score)], out: &mut Vec<u8>) {
        put_u32(entries.len(), out);
        let code_starts = out.len();
        Code::write(entries.iter().map(|&(_, score)| score), out);
        let words = Code::read(&mut &out[code_starts..]).into_iter().flat_map(Code::words);
        let words: BTreeMap<_, _> = words.map(|(score, length, word)| (score, (length, word))).collect();

        let mut shards = vec![Vec::new(); entries.len().div_ceil(SHARD_ENTRIES)];
        for &(key, score) in entries {
            let shard = scaled(mix(key), shards.len());
            shards[shard].push((key, words[&score]));
        }
        let mut data = Vec::new();
        for shard in shards {
            let bits = shard.iter().flat_map(|&(key, (length, word))| {
                (0..length).map(move |index| (hash(key, index), (word >> (length - 1 - index)) % 2 == 1))
            });
            data.extend(ribbon::solve(&bits.collect::<Vec<_>>()));
            put_u32(data.len(), out);
        }
        out.extend(data);
    }

    pub(super) fn score(&self, key: u64) -> Option<Score> {
        let shard = scaled(mix(key), self.ends.len());
        let end = offset(self.ends.get(shard)?);
        let array = self.data.get(self.ends[..shard].last().map_or(0, offset)..end)?;
        self.code.decode(|index| ribbon::bit(array, hash(key, index)))
    }

    pub(super) const fn entry_count(&self) -> usize {
        self.entry_count
    }

    /// Every score that the layer can answer.
    pub(super) fn scores(self) -> impl Iterator<Item = Score> {
        self.code.words().map(|(score, ..)| score)
    }
}

/// What stands for one bit of a key's code.
fn hash(key: u64, index: u32) -> u64 {
    mix(mix(key).wrapping_add(index.into()))
}

const fn offset(bytes: &[u8; 4]) -> usize {
    u32::from_le_bytes(*bytes) as usize
}
