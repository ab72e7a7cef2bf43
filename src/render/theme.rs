use crate::rules::Side;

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

/// A colour as `0xrrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour(pub(super) u32);

impl Colour {
    pub(super) const WHITE: Self = Self(0xff_ffff);
    pub(super) const GOLD: Self = Self(0xff_d447);

    pub(super) const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This colour, moved `percent` of the way to another.
    pub(super) fn towards(self, other: Self, percent: u32) -> Self {
        let blend = |(from, to): (u8, u8)| (u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100;
        Self(self.channels().into_iter().zip(other.channels()).map(blend).fold(0, |rgb, channel| (rgb << 8) | channel))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Palette {
    pub(super) page: Colour,
    pub(super) board: Colour,
    pub(super) shadow: Colour,
    pub(super) numbers: Colour,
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
        Palette { page: Colour(page), board: Colour(board), shadow: Colour(shadow), numbers: Colour(numbers) }
    }
}

pub(super) const fn disc_colour(side: Side) -> Colour {
    match side {
        Side::Red => Colour(0xf0_4747),
        Side::Blue => Colour(0x3f_a5ff),
    }
}
