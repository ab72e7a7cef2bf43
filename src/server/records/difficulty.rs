//! What a stored game was played against.

use std::fmt;

use utoipa::openapi::{RefOr, Schema};

use crate::api::{Field, Kind, Result, clash};
use crate::engine::analysis::{Level, Strength};

/// The levels sort first, and each kind is in the order of its strength.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difficulty {
    Level(Level),
    Strength(Strength),
}

impl Difficulty {
    /// SQL for the number in a `difficulty` such as `strength-37`.
    pub(super) const STRENGTH_COLUMN: &str =
        "CASE WHEN difficulty LIKE 'strength-%' THEN CAST(substr(difficulty, 10) AS BIGINT) END AS strength";

    /// Reads a name as it is stored and shown.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.strip_prefix("strength-") {
            Some(number) => number.parse().ok().map(Self::Strength),
            None => name.parse().ok().map(Self::Level),
        }
    }

    /// Reads a request's two fields. They may both be sent only if they agree, as they do in our own replies.
    pub(crate) fn from_fields(difficulty: Option<Self>, strength: Option<Strength>) -> Result<Option<Self>> {
        match (difficulty, strength.map(Self::Strength)) {
            (Some(one), Some(other)) if one != other => Err(clash("difficulty", "strength")),
            (difficulty, strength) => Ok(difficulty.or(strength)),
        }
    }

    pub(super) fn rating(self) -> u32 {
        match self {
            Self::Level(level) => level.rating(),
            Self::Strength(strength) => strength.rating(),
        }
    }

    pub(crate) const fn strength(self) -> Option<u8> {
        if let Self::Strength(strength) = self { Some(strength.get()) } else { None }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Strength(strength) => write!(f, "strength-{strength}"),
        }
    }
}

impl Kind for Difficulty {
    fn schema() -> RefOr<Schema> {
        <Level as Kind>::schema()
    }

    fn read(field: Field) -> Result<Self> {
        Self::named(&field.text()?.trim().to_lowercase()).map_or_else(|| Level::read(field).map(Self::Level), Ok)
    }
}
