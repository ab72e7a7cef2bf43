//! Entries for any set of positions: sorted keys in delta-coded blocks, under an index. docs/book.md gives the layout.

use super::bytes::{put_u32, read_varint, take, take_u32, write_varint};
use crate::engine::rules::Score;

const BLOCK_ENTRIES: usize = 32;

/// A block's first key and the offset of its data.
type IndexRow = [u8; 12];

/// A view of the entries' bytes. Damaged bytes give wrong or missing entries, never a panic.
#[derive(Debug, Clone, Copy)]
pub(super) struct Keyed<'a> {
    index: &'a [IndexRow],
    data: &'a [u8],
}

impl<'a> Keyed<'a> {
    /// Splits the entries off the front of `bytes`.
    pub(super) fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let blocks = take_u32(bytes)?;
        let data_bytes = take_u32(bytes)?;
        let index = bytes.split_off(..blocks.checked_mul(size_of::<IndexRow>())?)?.as_chunks().0;
        let data = bytes.split_off(..data_bytes)?;
        Some(Self { index, data })
    }

    /// Appends entries to `out`. The keys must ascend.
    pub(super) fn write(entries: &[(u64, Score)], out: &mut Vec<u8>) {
        let mut index = Vec::new();
        let mut data = Vec::new();
        for block in entries.chunks(BLOCK_ENTRIES) {
            let mut previous = block[0].0;
            index.extend(previous.to_le_bytes());
            put_u32(data.len(), &mut index);
            for &(key, score) in block {
                write_varint(key - previous, &mut data);
                data.push(score.value() as u8);
                previous = key;
            }
        }
        put_u32(index.len() / size_of::<IndexRow>(), out);
        put_u32(data.len(), out);
        out.extend(index);
        out.extend(data);
    }

    pub(super) fn score(&self, wanted: u64) -> Option<Score> {
        let block = self.index.partition_point(|row| first_key(row) <= wanted).checked_sub(1)?;
        self.block(block).find(|&(key, _)| key >= wanted).filter(|&(key, _)| key == wanted).map(|(_, score)| score)
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (u64, Score)> {
        (0..self.index.len()).flat_map(move |block| self.block(block))
    }

    fn block(&self, block: usize) -> impl Iterator<Item = (u64, Score)> + use<'a> {
        let end = self.index.get(block + 1).map_or(self.data.len(), offset);
        let mut bytes = self.data.get(offset(&self.index[block])..end).unwrap_or_default();
        let mut key = first_key(&self.index[block]);
        std::iter::from_fn(move || {
            key = key.checked_add(read_varint(&mut bytes)?)?;
            Some((key, Score::new(i8::from_le_bytes(*take(&mut bytes)?).into())))
        })
    }
}

fn first_key(&[a, b, c, d, e, f, g, h, ..]: &IndexRow) -> u64 {
    u64::from_le_bytes([a, b, c, d, e, f, g, h])
}

fn offset(&[.., a, b, c, d]: &IndexRow) -> usize {
    u32::from_le_bytes([a, b, c, d]) as usize
}
