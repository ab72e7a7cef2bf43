use std::fmt;
use std::str::FromStr;

use crate::engine::notation::{ParseError, plain, quoted};

/// An opaque colour.
///
/// ```
/// use fourinarow::render::Colour;
///
/// assert_eq!("#FC0".parse(), Ok(Colour::rgb(255, 204, 0)));
/// assert_eq!(Colour::rgb(255, 204, 0).to_string(), "#ffcc00");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colour(pub(super) u32);

impl Colour {
    pub(super) const BLACK: Self = Self(0);
    pub(super) const WHITE: Self = Self(0xff_ffff);
    pub(super) const GOLD: Self = Self(0xff_d447);
    pub(super) const GREEN: Self = Self(0x3d_f58c);

    /// The colour with these sRGB channels.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub(super) const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This colour, moved `percent` of the way to another.
    pub(super) fn towards(self, other: Self, percent: u32) -> Self {
        let blend = |(from, to): (u8, u8)| (u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100;
        Self(self.channels().into_iter().zip(other.channels()).map(blend).fold(0, |rgb, channel| (rgb << 8) | channel))
    }

    /// How much light it gives, from 0 to 100. Squares are near enough to sRGB's curve.
    pub(super) fn luminance(self) -> u32 {
        let [red, green, blue] = self.channels().map(|channel| u32::from(channel).pow(2));
        (21 * red + 72 * green + 7 * blue) / (255 * 255)
    }

    /// Black or white, whichever is easier to read on it.
    pub(super) fn ink(self) -> Self {
        if self.luminance() > 20 { Self::BLACK } else { Self::WHITE }
    }
}

/// Reads six hex digits or three, in either case, bare or after `#` or `0x`.
impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let typed = plain(text);
        let hex = ["#", "0x", "0X"].iter().find_map(|sign| typed.strip_prefix(sign)).unwrap_or(&typed);
        let digits =
            |place: u32, times: u32| hex.chars().try_fold(0, |rgb, it| Some(rgb * place + it.to_digit(16)? * times));
        let rgb = match hex.len() {
            3 => digits(0x100, 0x11),
            6 => digits(0x10, 1),
            _ => None,
        };
        rgb.map(Self).ok_or_else(|| {
            ParseError::new(format!("{} is not a colour: write 6 or 3 hex digits, such as ffcc00", quoted(text)))
        })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
