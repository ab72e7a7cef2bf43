//! All that a book holds for one size: full layers from the empty board on, and keyed entries beyond them.

use super::bytes::take;
use super::key;
use super::keyed::Keyed;
use super::layer::Layer;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::Discs;
use crate::engine::rules::{Score, Size};

/// A view of one section's bytes. Damaged bytes give wrong or missing entries, never a panic.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Section<'a> {
    size: Size,
    most_discs: u8,
    pub(super) keyed: Keyed<'a>,
    pub(super) layers: Layers<'a>,
}

/// The layers of 0 discs, 1 disc and so on.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Layers<'a> {
    pub(super) count: u8,
    pub(super) bytes: &'a [u8],
}

impl<'a> Layers<'a> {
    pub(super) fn iter(mut self) -> impl Iterator<Item = Layer<'a>> {
        (0..self.count).map_while(move |_| Layer::read(&mut self.bytes))
    }
}

impl<'a> Section<'a> {
    /// Splits a section off the front of `bytes`.
    pub(super) fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let &[columns, rows, most_discs, count] = take(bytes)?;
        let keyed = Keyed::read(bytes)?;
        let rest = *bytes;
        (0..count).try_for_each(|_| Layer::read(bytes).map(drop))?;
        let layers = Layers { count, bytes: &rest[..rest.len() - bytes.len()] };
        Some(Self { size: Size::new(columns.into(), rows.into()).ok()?, most_discs, keyed, layers })
    }

    /// Appends a section to `out`. The keys must ascend.
    pub(super) fn write(size: Size, layers: Layers, keyed: &[(u64, Score)], out: &mut Vec<u8>) {
        let deepest_keyed = keyed.last().map_or(0, |&(key, _)| key::disc_count(key, size));
        let most_discs = deepest_keyed.max(layers.count.saturating_sub(1).into());
        out.extend([size.columns() as u8, size.rows() as u8, most_discs as u8, layers.count]);
        Keyed::write(keyed, out);
        out.extend(layers.bytes);
    }

    pub(crate) const fn size(&self) -> Size {
        self.size
    }

    /// The most discs that any entry has.
    #[inline(always)]
    pub(crate) const fn most_discs(&self) -> usize {
        self.most_discs as usize
    }

    /// The score of a position that is neither over nor about to be won.
    #[inline(never)]
    pub(in crate::engine::solver) fn score<B: Bitboard>(&self, discs: Discs<B>) -> Option<Score> {
        let key = key::encode(discs, self.size)?;
        match discs.occupied.count() as usize {
            count if count < usize::from(self.layers.count) => self.layers.iter().nth(count)?.score(key),
            count if count <= self.most_discs() => self.keyed.score(key),
            _ => None,
        }
    }

    /// How many entries the full layers have, and how many bytes.
    pub(crate) fn layered(&self) -> (usize, usize) {
        (self.layers.iter().map(|layer| layer.entry_count()).sum(), self.layers.bytes.len())
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.layered().0 + self.keyed.entries().count()
    }
}
