//! The two fields, `difficulty` and `strength`, that say what a stored game was played against.

use utoipa::openapi::{RefOr, Schema};

use crate::api::Result;
use crate::api::{Field, Kind, clash};
use crate::engine::analysis::{Level, Strength};
use crate::server::service::Difficulty;

/// A level, or a name such as `strength-37` that is sent back as it was shown.
impl Kind for Difficulty {
    fn schema() -> RefOr<Schema> {
        <Level as Kind>::schema()
    }

    fn read(field: Field) -> Result<Self> {
        Self::named(&field.text()?.trim().to_lowercase()).map_or_else(|| Level::read(field).map(Self::Level), Ok)
    }
}

pub(super) fn one_of(difficulty: Option<Difficulty>, strength: Option<Strength>) -> Result<Option<Difficulty>> {
    match (difficulty, strength.map(Difficulty::Strength)) {
        (Some(one), Some(other)) if one != other => Err(clash("difficulty", "strength")),
        (difficulty, strength) => Ok(difficulty.or(strength)),
    }
}

/// The strength in a stored name, if it is one.
pub(super) fn strength_in(name: &str) -> Option<u8> {
    if let Difficulty::Strength(strength) = Difficulty::named(name)? { Some(strength.get()) } else { None }
}
