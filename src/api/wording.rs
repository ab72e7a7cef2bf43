//! The `lang` of a request.

use super::{Field, Kind, Result};
use crate::engine::Engine;
use crate::engine::language::Language;

/// A language tag. Any text will do, because an unknown tag means English.
#[derive(Debug, Default)]
pub(crate) struct Lang(String);

impl Lang {
    pub(crate) fn language(&self, engine: &Engine) -> Language {
        engine.language(&self.0)
    }
}

impl Kind for Lang {
    fn read(field: Field) -> Result<Self> {
        Ok(Self(field.text()?.to_owned()))
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}
