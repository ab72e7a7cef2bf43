//! Reading matches.

use super::{StoredMatch, rows};
use crate::store::{MatchId, Result, Store};

impl Store {
    /// Those of the matches that exist.
    pub(crate) fn matches(&self, ids: &[MatchId]) -> Result<Vec<StoredMatch>> {
        self.0.read(|sql| rows::read(sql, ids))
    }
}
