//! A canonical Huffman code for scores, so that the common ones take the fewest bits.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::bytes::take;
use crate::engine::rules::Score;

/// Each score's length in bits and the score itself, shortest first. The codes count up from zero in that order.
#[derive(Debug, Clone, Copy)]
pub(super) struct Code<'a>(&'a [[u8; 2]]);

impl<'a> Code<'a> {
    /// Splits a code off the front of `bytes`.
    pub(super) fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let &[scores] = take(bytes)?;
        Some(Self(bytes.split_off(..2 * usize::from(scores))?.as_chunks().0))
    }

    /// Appends the best code for these scores to `out`.
    pub(super) fn write(scores: impl Iterator<Item = Score>, out: &mut Vec<u8>) {
        let mut counts = BTreeMap::new();
        scores.for_each(|score| *counts.entry(score).or_insert(0_usize) += 1);
        let mut lengths: BTreeMap<_, _> = counts.keys().map(|&score| (score, 0_u8)).collect();
        let mut trees: BinaryHeap<_> = counts.into_iter().map(|(score, count)| Reverse((count, vec![score]))).collect();
        while let (Some(Reverse(rarest)), Some(Reverse(next))) = (trees.pop(), trees.pop()) {
            let joined = [rarest.1, next.1].concat();
            joined.iter().for_each(|&score| *lengths.entry(score).or_default() += 1);
            trees.push(Reverse((rarest.0 + next.0, joined)));
        }
        let mut rows: Vec<_> = lengths.into_iter().map(|(score, length)| [length, score.value() as u8]).collect();
        rows.sort_unstable();
        out.push(rows.len() as u8);
        out.extend(rows.as_flattened());
    }

    /// Each score, with the length of its code and the code. They end early where the bytes are no code.
    pub(super) fn words(self) -> impl Iterator<Item = (Score, u32, u64)> {
        self.0.iter().scan((0, 0_u64), |(shortest, next), &[length, score]| {
            let length = u32::from(length);
            let word = next.checked_shl(length.checked_sub(*shortest)?).filter(|_| length < u64::BITS)?;
            (*shortest, *next) = (length, word.wrapping_add(1));
            Some((Score::new(score.cast_signed().into()), length, word))
        })
    }

    /// The score whose code has these bits. `bit` is asked for the first, the second and so on, as far as needed.
    pub(super) fn decode(self, mut bit: impl FnMut(u32) -> Option<bool>) -> Option<Score> {
        let mut read = 0;
        let mut bits = 0;
        for (score, length, word) in self.words() {
            while read < length {
                bits = (bits << 1) | u64::from(bit(read)?);
                read += 1;
            }
            if bits == word {
                return Some(score);
            }
        }
        None
    }
}
