//! A dial from 1 to 100, and the temperament that each setting stands for.

mod playout;
mod temperament;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub(super) use self::temperament::Temperament;
use crate::engine::notation::{self, ParseError};
use crate::engine::rules::Position;

/// How strongly an opponent plays that errs as people do: from 1, which is little better than random play, to 100,
/// which beats [`Level::Expert`](super::Level::Expert). Each ten points are about the same step.
///
/// ```
/// use fourinarow::{Engine, analysis::Strength, rules::Game};
///
/// let strength = Strength::new(37).ok_or("out of range")?;
/// assert!(Engine::new().choose(Game::default(), strength, 7).is_some());
/// assert!("101".parse::<Strength>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Strength(u8);

/// The temperaments of strengths 0, 10, 20 and so on. They were fitted with `fourinarow bench ratings`.
#[rustfmt::skip]
const TENS: [Temperament; 11] = [
    Temperament { slips: 25000, sight:  10, whim: 400, insight:   0, endgame:  0 },
    Temperament { slips:  9500, sight:  12, whim: 160, insight:   0, endgame:  0 },
    Temperament { slips:  4000, sight:  20, whim:  70, insight:   0, endgame:  0 },
    Temperament { slips:  2000, sight:  20, whim:  34, insight:   0, endgame:  0 },
    Temperament { slips:  1000, sight:  30, whim:  16, insight:   0, endgame:  0 },
    Temperament { slips:   300, sight:  38, whim:  13, insight:  10, endgame:  0 },
    Temperament { slips:    70, sight:  50, whim:  10, insight:  35, endgame:  0 },
    Temperament { slips:    12, sight:  62, whim:   7, insight:  65, endgame:  0 },
    Temperament { slips:     0, sight:  82, whim:   2, insight: 100, endgame:  0 },
    Temperament { slips:     0, sight: 100, whim:   1, insight: 100, endgame: 22 },
    Temperament { slips:     0, sight: 140, whim:   1, insight: 100, endgame: 28 },
];

impl Strength {
    /// The weakest, 1.
    pub const MIN: Self = Self(1);

    /// 40, which plays about as well as a casual player.
    pub const CASUAL: Self = Self(40);

    /// The strongest, 100.
    pub const MAX: Self = Self(100);

    /// The strength with this number, if that is from 1 to 100.
    pub const fn new(number: u8) -> Option<Self> {
        if Self::MIN.0 <= number && number <= Self::MAX.0 { Some(Self(number)) } else { None }
    }

    /// The number, from 1 to 100.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The expected score of the side to move, from 0 to 1, if two players of this strength went on from here. A draw
    /// counts half. It takes a few milliseconds, and always gives the same number.
    ///
    /// ```
    /// use fourinarow::{analysis::Strength, rules::Game};
    ///
    /// assert!(Strength::CASUAL.chance("4455".parse::<Game>()?) > 0.7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chance(self, position: impl AsRef<Position>) -> f64 {
        playout::expected_score(self.temperament(), position.as_ref())
    }

    pub(super) fn temperament(self) -> Temperament {
        let (ten, tenths) = (usize::from(self.0 / 10), u32::from(self.0 % 10));
        TENS.get(ten + 1).map_or(TENS[ten], |&next| TENS[ten].towards(next, tenths))
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a number from 1 to 100.
impl FromStr for Strength {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let refusal = || ParseError::new(format!("{} is not a strength from 1 to 100", notation::quoted(text)));
        notation::plain(text).parse().ok().and_then(Self::new).ok_or_else(refusal)
    }
}
