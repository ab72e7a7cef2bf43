//! Pictures as tiles, of which each kind is painted once.

use std::collections::HashMap;
use std::ops::Range;

use super::swatches::{Swatches, TRANSPARENT};
use super::tile::{self, Tile};
use super::{RasterError, lettering};
use crate::engine::render::scene::Stage;
use crate::engine::render::{Caption, View};

/// A series of pictures that share their tiles and their colours.
pub(super) struct Mosaics {
    /// The width and height of a picture.
    pub(super) pixels: (u32, u32),
    /// The pixels that each tile of a picture covers, across and down.
    areas: Vec<(Range<u32>, Range<u32>)>,
    swatches: Swatches,
    /// The pixels of each kind of tile.
    kinds: Vec<Vec<u8>>,
    /// For each picture, the kind in each area.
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
    pub(super) fn new(stage: Stage, views: &[View], caption: &Caption) -> Result<Self, RasterError> {
        let mut known = HashMap::new();
        let mut painted = Vec::new();
        let mut kind_of = |tile| {
            *known.entry(tile).or_insert_with_key(|tile: &Tile| {
                painted.push(tile.paint(&stage));
                painted.len() - 1
            })
        };
        let mut pictures: Vec<Vec<_>> =
            views.iter().map(|it| Tile::cut(&stage, it).into_iter().map(&mut kind_of).collect()).collect();
        let mut areas: Vec<_> = stage.spots().map(|spot| stage.area(spot)).collect();
        let (width, mut height) = stage.pixels();
        // A match's footer is one more tile, which changes only in the last picture.
        if let Some(last) = views.last().filter(|last| last.match_state.is_some()) {
            let (footer, names_only) = (stage.footer_pixels(last), painted.len());
            let paint = |drawing| tile::paint(&drawing, stage.palette.page, stage.scale(), (0..width, 0..footer));
            painted.extend(lettering::footers(&stage, last, caption).map(paint));
            for (count, picture) in (1..).zip(&mut pictures) {
                picture.push(names_only + usize::from(count == views.len()));
            }
            areas.push((0..width, height..height + footer));
            height += footer;
        }
        let painted: Vec<_> = painted.into_iter().collect::<Option<_>>().ok_or(RasterError::NoArea)?;
        let swatches = Swatches::of(&painted);
        Ok(Self {
            pixels: (width, height),
            areas,
            kinds: painted.iter().map(|tile| swatches.index(tile)).collect(),
            swatches,
            pictures,
        })
    }

    pub(super) fn colour_table(&self) -> Vec<u8> {
        self.swatches.table()
    }

    /// What to lay over the picture before it to get this one: for the first, all of it.
    pub(super) fn patch(&self, picture: usize) -> Patch {
        let before = picture.checked_sub(1).map(|before| &self.pictures[before]);
        let changed: Vec<_> = (self.areas.iter().zip(&self.pictures[picture]).enumerate())
            .filter(|&(index, (_, &kind))| before.is_none_or(|before| before[index] != kind))
            .map(|(_, (area, &kind))| (area.clone(), &self.kinds[kind]))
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
