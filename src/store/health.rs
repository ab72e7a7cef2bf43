//! Whether the database works.

use super::sql::values;
use super::{Result, Store};

impl Store {
    /// Checks that the database answers.
    pub(crate) fn ping(&self) -> Result<()> {
        self.0.read(|sql| sql.rows("SELECT id FROM players LIMIT 1", values![]).map(drop))
    }
}
