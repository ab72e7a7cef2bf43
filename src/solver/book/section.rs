//! The entries of one board size: sorted keys in delta-coded blocks, under an index. docs/book.md gives the layout.

use super::key;
use crate::rules::bitboard::Bitboard;
use crate::rules::geometry::Discs;
use crate::rules::{Score, Size};

const BLOCK_ENTRIES: usize = 32;

/// A block's first key and the offset of its data.
type IndexRow = [u8; 12];

/// A view of one section's bytes. Damaged bytes give wrong or missing entries, never a panic.
#[derive(Debug, Clone, Copy)]
pub(in crate::solver) struct Section<'a> {
    size: Size,
    most_discs: u8,
    index: &'a [IndexRow],
    data: &'a [u8],
}

impl<'a> Section<'a> {
    /// Splits a section off the front of `bytes`.
    pub(super) fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let &[columns, rows, most_discs, _] = take(bytes)?;
        let blocks = u32::from_le_bytes(*take(bytes)?) as usize;
        let data_bytes = u32::from_le_bytes(*take(bytes)?) as usize;
        let index = bytes.split_off(..blocks.checked_mul(size_of::<IndexRow>())?)?.as_chunks().0;
        let data = bytes.split_off(..data_bytes)?;
        Some(Self { size: Size::new(columns.into(), rows.into()).ok()?, most_discs, index, data })
    }

    /// Appends a section to `out`. The keys must ascend.
    pub(super) fn write(size: Size, entries: &[(u64, Score)], out: &mut Vec<u8>) {
        let (mut index, mut data) = (Vec::new(), Vec::new());
        for block in entries.chunks(BLOCK_ENTRIES) {
            let mut previous = block[0].0;
            index.extend(previous.to_le_bytes());
            index.extend((data.len() as u32).to_le_bytes());
            for &(key, score) in block {
                write_varint(key - previous, &mut data);
                data.push(score.value() as u8);
                previous = key;
            }
        }
        let most_discs = entries.last().map_or(0, |&(key, _)| key::disc_count(key, size));
        out.extend([size.columns(), size.rows(), most_discs, 0].map(|field| field as u8));
        out.extend([index.len() / size_of::<IndexRow>(), data.len()].iter().flat_map(|&n| (n as u32).to_le_bytes()));
        out.extend(index);
        out.extend(data);
    }

    pub(super) const fn size(&self) -> Size {
        self.size
    }

    /// The most discs that any entry has.
    #[inline(always)]
    pub(in crate::solver) const fn most_discs(&self) -> usize {
        self.most_discs as usize
    }

    #[inline(never)]
    pub(in crate::solver) fn score<B: Bitboard>(&self, discs: Discs<B>) -> Option<Score> {
        let wanted = key::encode(discs, self.size)?;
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

pub(super) fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<&'a [u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(first)
}

fn write_varint(mut value: u64, out: &mut Vec<u8>) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn read_varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..64).step_by(7) {
        let &[byte] = take(bytes)?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
