use super::Colour;
use crate::engine::rules::Side;

/// The colours of a picture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// On a light page.
    #[default]
    Light,
    /// On a dark page.
    Dark,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Palette {
    pub(super) page: Colour,
    pub(super) board: Colour,
    pub(super) shadow: Colour,
    pub(super) numbers: Colour,
    pub(super) red: Colour,
    pub(super) blue: Colour,
}

impl Palette {
    pub(super) const fn disc(&self, side: Side) -> Colour {
        match side {
            Side::Red => self.red,
            Side::Blue => self.blue,
        }
    }
}

impl Theme {
    pub(crate) const ALL: [Self; 2] = [Self::Light, Self::Dark];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    pub(super) const fn palette(self) -> Palette {
        let (page, board, shadow, numbers) = match self {
            Self::Light => (0xf7_f4ee, 0x24_3354, 0x14_1e35, 0x4a_5673),
            Self::Dark => (0x10_141d, 0x2f_3e60, 0x07_090f, 0xa9_b4cc),
        };
        Palette {
            page: Colour(page),
            board: Colour(board),
            shadow: Colour(shadow),
            numbers: Colour(numbers),
            red: Colour(0xf0_4747),
            blue: Colour(0x3f_a5ff),
        }
    }
}
