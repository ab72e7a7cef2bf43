//! What a stored game was played against.

use std::fmt;

use crate::engine::analysis::{Level, Strength};

/// The levels come first, and each kind is in the order of its strength.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difficulty {
    Level(Level),
    Strength(Strength),
}

const STRENGTH: &str = "strength-";

impl Difficulty {
    /// Reads a name as it is stored and shown.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.strip_prefix(STRENGTH) {
            Some(number) => number.parse().ok().map(Self::Strength),
            None => name.parse().ok().map(Self::Level),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Strength(strength) => write!(f, "{STRENGTH}{}", strength.get()),
        }
    }
}
