//! Pictures as tiles, of which each kind is painted once.

use std::collections::HashMap;

use super::RasterError;
use super::swatches::{Swatches, TRANSPARENT};
use super::tile::Tile;
use crate::engine::render::View;
use crate::engine::render::scene::Stage;

/// A series of pictures that share their tiles and their colours.
pub(super) struct Mosaics {
    stage: Stage,
    swatches: Swatches,
    /// The pixels of each kind of tile.
    kinds: Vec<Vec<u8>>,
    /// For each picture, the kind at each spot.
    pictures: Vec<Vec<usize>>,
}

/// A rectangle of a picture, with a byte for each pixel.
pub(super) struct Patch {
    pub(super) left: u16,
    pub(super) top: u16,
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) pixels: Vec<u8>,
}

impl Mosaics {
    pub(super) fn new(stage: Stage, views: &[View]) -> Result<Self, RasterError> {
        let mut known = HashMap::new();
        let mut painted = Vec::new();
        let mut kind_of = |tile| {
            *known.entry(tile).or_insert_with_key(|tile: &Tile| {
                painted.push(tile.paint(&stage));
                painted.len() - 1
            })
        };
        let pictures = views.iter().map(|it| Tile::cut(&stage, it).into_iter().map(&mut kind_of).collect()).collect();
        let painted: Vec<_> = painted.into_iter().collect::<Option<_>>().ok_or(RasterError::NoArea)?;
        let swatches = Swatches::of(&painted);
        Ok(Self { stage, kinds: painted.iter().map(|tile| swatches.index(tile)).collect(), swatches, pictures })
    }

    pub(super) fn colour_table(&self) -> Vec<u8> {
        self.swatches.table()
    }

    /// What to lay over the picture before it to get this one: for the first, all of it.
    pub(super) fn patch(&self, picture: usize) -> Patch {
        let before = picture.checked_sub(1).map(|before| &self.pictures[before]);
        let changed: Vec<_> = (self.stage.spots().zip(&self.pictures[picture]).enumerate())
            .filter(|&(index, (_, &kind))| before.is_none_or(|before| before[index] != kind))
            .map(|(_, (spot, &kind))| (self.stage.area(spot), &self.kinds[kind]))
            .collect();
        let corners = changed.iter().map(|((across, down), _)| [across.start, down.start, across.end, down.end]);
        let around = corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let [left, top, right, bottom] = around.unwrap_or([0, 0, 1, 1]);

        let (width, height) = (right - left, bottom - top);
        let mut pixels = vec![TRANSPARENT; (width * height) as usize];
        for ((across, down), tile) in changed {
            for (y, row) in down.zip(tile.chunks(across.len())) {
                pixels[((y - top) * width + across.start - left) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Patch { left: left as u16, top: top as u16, width: width as u16, height: height as u16, pixels }
    }
}
