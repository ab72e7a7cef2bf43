//! Boards as text and as pictures.

#[cfg(feature = "images")]
mod digits;
#[cfg(feature = "images")]
mod piece;
#[cfg(feature = "images")]
mod raster;
#[cfg(feature = "images")]
mod scene;
#[cfg(feature = "images")]
mod shape;
#[cfg(feature = "images")]
mod svg;
#[cfg(all(test, feature = "images"))]
mod tests;
mod text;
mod theme;

use std::ops::RangeInclusive;

#[cfg(feature = "images")]
pub use self::raster::{RasterError, gif, png};
#[cfg(feature = "images")]
pub use self::svg::svg;
pub use self::text::{Symbols, TextLook, TextStyle, text};
pub use self::theme::Theme;
use crate::rules::{Cell, Game, Position};

/// A position, and the disc to mark as the last one played. It is made from a `&Game` or a `&Position`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct View {
    pub(crate) position: Position,
    pub(crate) last: Option<Cell>,
}

impl From<&Game> for View {
    fn from(game: &Game) -> Self {
        Self { position: *game.position(), last: game.last_cell() }
    }
}

impl From<&Position> for View {
    fn from(&position: &Position) -> Self {
        Self { position, last: None }
    }
}

/// How a picture looks.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Look {
    /// The colours.
    pub theme: Theme,
    /// The width of a cell in pixels, from 16 to 128. Any other counts as the nearer of those.
    pub cell_px: u32,
}

impl Look {
    pub(crate) const CELL_PX: RangeInclusive<u32> = 16..=128;
}

impl Default for Look {
    fn default() -> Self {
        Self { theme: Theme::default(), cell_px: 64 }
    }
}
