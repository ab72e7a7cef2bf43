//! Boards as text and as pictures.

mod digits;
mod raster;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod theme;

use std::ops::RangeInclusive;

pub(crate) use self::raster::{RasterError, gif, png};
pub(crate) use self::svg::svg;
pub(crate) use self::text::{Symbols, TextLook, TextStyle, text};
pub(crate) use self::theme::Theme;
use crate::rules::{Cell, Position};

/// A position, and the disc to mark as the last one played.
#[derive(Debug, Clone, Copy)]
pub(crate) struct View {
    pub(crate) position: Position,
    pub(crate) last: Option<Cell>,
}

/// How a picture looks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Look {
    pub(crate) theme: Theme,
    /// The width of a cell in pixels.
    pub(crate) cell_px: u32,
}

impl Look {
    pub(crate) const CELL_PX: RangeInclusive<u32> = 16..=128;
}

impl Default for Look {
    fn default() -> Self {
        Self { theme: Theme::default(), cell_px: 64 }
    }
}
