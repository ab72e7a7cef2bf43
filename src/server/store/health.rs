//! Whether the database works.

use std::sync::atomic::Ordering::Relaxed;

use super::sql::values;
use super::{Result, Store};

/// More than storing a game writes.
const PROBE_BYTES: usize = 64 << 10;

impl Store {
    /// Checks that the database answers. If a write has failed since the last check, it tries one too.
    pub(crate) fn ping(&self) -> Result<()> {
        if !self.0.has_failed_a_write.load(Relaxed) {
            return self.0.read(|sql| sql.run("SELECT id FROM players LIMIT 1", values![]));
        }
        self.0.write(|sql| {
            // No player has a space in their id.
            let insert = "INSERT INTO players (id, name, listed, last_serial) VALUES ('a probe', $1, 0, 0)";
            sql.run(insert, values![&" ".repeat(PROBE_BYTES)])?;
            sql.run("DELETE FROM players WHERE id = 'a probe'", values![])
        })?;
        self.0.has_failed_a_write.store(false, Relaxed);
        Ok(())
    }
}
