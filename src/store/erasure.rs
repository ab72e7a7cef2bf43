//! Deleting a player's data.

use super::players::lock;
use super::sql::values;
use super::{PlayerId, Result, Store};

impl Store {
    /// Deletes a player's games and records, and tells whether the player exists.
    pub(crate) fn reset(&self, player: &PlayerId) -> Result<bool> {
        let player = player.clone();
        self.0.write(move |sql| {
            let existed = lock(sql, &player)?.is_some();
            sql.rows("DELETE FROM games WHERE player_id = $1", values![&player])?;
            sql.rows("DELETE FROM records WHERE player_id = $1", values![&player])?;
            sql.rows("DELETE FROM timeline_nodes WHERE player_id = $1", values![&player])?;
            sql.rows("DELETE FROM standings WHERE player_id = $1", values![&player])?;
            Ok(existed)
        })
    }

    /// Deletes a player altogether, and tells whether there was one.
    pub(crate) fn erase(&self, player: &PlayerId) -> Result<bool> {
        let player = player.clone();
        let erased =
            self.0.write(move |sql| sql.row("DELETE FROM players WHERE id = $1 RETURNING id", values![&player]))?;
        Ok(erased.inspect(|_| self.0.scrub()).is_some())
    }
}
