//! Boards as text and as pictures.

mod caption;
mod colour;
#[cfg(feature = "images")]
mod digits;
#[cfg(feature = "images")]
mod footer;
#[cfg(feature = "images")]
mod piece;
#[cfg(feature = "images")]
mod raster;
#[cfg(feature = "images")]
mod replay;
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
mod view;

use std::ops::RangeInclusive;

pub use self::caption::Caption;
pub use self::colour::Colour;
#[cfg(feature = "images")]
pub use self::raster::{RasterError, captioned_png, png};
#[cfg(feature = "images")]
pub use self::replay::{Replay, gif};
#[cfg(feature = "images")]
pub use self::svg::{captioned_svg, svg};
pub use self::text::{Symbols, TextLook, TextStyle, text};
pub use self::theme::Theme;
pub use self::view::{MatchState, View};

/// How a picture looks.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Look {
    /// The colours.
    pub theme: Theme,
    /// The width of a cell in pixels, from 16 to 128. Any other counts as the nearer of those.
    pub cell_px: u32,
    /// Your own colour for red's discs.
    pub red: Option<Colour>,
    /// Your own colour for blue's discs.
    pub blue: Option<Colour>,
}

impl Look {
    pub(crate) const CELL_PX: RangeInclusive<u32> = 16..=128;
}

impl Default for Look {
    fn default() -> Self {
        Self { theme: Theme::default(), cell_px: 64, red: None, blue: None }
    }
}
