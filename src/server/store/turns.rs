//! A player's turn to write.

use super::sql::{Row, Sql, values};
use super::{PlayerId, PlayerName, Result};

/// A player whose turn to write has been taken.
pub(super) struct Locked {
    /// Higher than any before it.
    pub(super) serial: i64,
    pub(super) name: PlayerName,
    pub(super) listed: bool,
    pub(super) is_being_reset: bool,
}

/// Takes a player's turn to write.
pub(super) fn lock(sql: &mut dyn Sql, player: &PlayerId) -> Result<Option<Locked>> {
    let statement = "UPDATE players SET last_serial = last_serial + 1 WHERE id = $1 AND clearing <> 'all' \
                     RETURNING last_serial, name, listed, clearing";
    let read = |mut row: Row| {
        Ok(Locked {
            serial: row.take()?,
            name: row.take()?,
            listed: row.take()?,
            is_being_reset: row.take::<String>()? == "games",
        })
    };
    sql.row(statement, values![player])?.map(read).transpose()
}

/// Whether a reset is deleting the player's games; `None` if there is no such player.
pub(super) fn is_being_reset(sql: &mut dyn Sql, player: &PlayerId) -> Result<Option<bool>> {
    let mark =
        sql.value::<String>("SELECT clearing FROM players WHERE id = $1 AND clearing <> 'all'", values![player])?;
    Ok(mark.map(|mark| mark == "games"))
}
