//! Players, and the tokens that stand for them.

use std::collections::HashMap;

use super::sql::{self, Row, Sql, Value, values};
use super::{Player, PlayerChange, PlayerId, PlayerName, Result, Store, StoreError, Stored, TokenHash, records};

impl Store {
    /// Makes or updates a player. Making one needs a name; without it the result is `None`.
    pub(crate) fn put_player(&self, id: &PlayerId, change: PlayerChange) -> Result<Option<Stored<Player>>> {
        let id = id.clone();
        let PlayerChange { name, listed, token } = change;
        self.0.write(move |sql| {
            let fields = values![&id, name.as_ref(), listed, token.as_ref()];
            let insert = "INSERT INTO players (id, name, listed, token_hash, last_serial) \
                          VALUES ($1, $2, coalesce($3, CAST(1 AS BIGINT)), $4, 0) \
                          ON CONFLICT (id) DO NOTHING RETURNING id";
            let is_new = name.is_some() && sql.row(insert, fields)?.is_some();
            if !is_new {
                let update = "UPDATE players SET name = coalesce($2, name), listed = coalesce($3, listed), \
                              token_hash = coalesce($4, token_hash) WHERE id = $1 AND clearing <> 'all' RETURNING id";
                if sql.row(update, fields)?.is_none() {
                    // With a name, the id was taken by a player who is being erased.
                    return if name.is_some() { Err(StoreError::Clearing) } else { Ok(None) };
                }
                sql.rows(
                    "UPDATE standings SET listed = $2 WHERE player_id = $1 AND listed <> $2",
                    values![&id, listed],
                )?;
            }
            Ok(player(sql, &id)?.map(|value| Stored { value, is_new }))
        })
    }

    /// Replaces a player's token, and tells whether the player exists.
    pub(crate) fn set_token(&self, id: &PlayerId, token: TokenHash) -> Result<bool> {
        Ok(self.put_player(id, PlayerChange { token: Some(token), ..PlayerChange::default() })?.is_some())
    }

    /// The id of the player who holds a token.
    pub(crate) fn token_holder(&self, token: &TokenHash) -> Result<Option<PlayerId>> {
        let row = self.0.read(|sql| sql.row("SELECT id FROM players WHERE token_hash = $1", values![token]))?;
        row.map(|mut row| row.take()).transpose()
    }

    pub(crate) fn player(&self, id: &PlayerId) -> Result<Option<Player>> {
        self.0.read(|sql| player(sql, id))
    }
}

/// A player whose turn to write has been taken.
pub(super) struct Locked {
    /// Higher than any before it.
    pub(super) serial: i64,
    pub(super) listed: bool,
    pub(super) is_being_reset: bool,
}

/// Takes a player's turn to write.
pub(super) fn lock(sql: &mut dyn Sql, player: &PlayerId) -> Result<Option<Locked>> {
    let statement = "UPDATE players SET last_serial = last_serial + 1 WHERE id = $1 AND clearing <> 'all' \
                     RETURNING last_serial, listed, clearing";
    let read = |mut row: Row| {
        Ok(Locked { serial: row.take()?, listed: row.take()?, is_being_reset: row.take::<String>()? == "games" })
    };
    sql.row(statement, values![player])?.map(read).transpose()
}

/// Whether a reset is deleting the player's games; `None` if there is no such player.
pub(super) fn is_being_reset(sql: &mut dyn Sql, player: &PlayerId) -> Result<Option<bool>> {
    let mark =
        sql.value::<String>("SELECT clearing FROM players WHERE id = $1 AND clearing <> 'all'", values![player])?;
    Ok(mark.map(|mark| mark == "games"))
}

fn player(sql: &mut dyn Sql, id: &PlayerId) -> Result<Option<Player>> {
    let Some(mut row) = sql.row("SELECT name, listed FROM players WHERE id = $1 AND clearing <> 'all'", values![id])?
    else {
        return Ok(None);
    };
    let records = records::of(sql, id)?;
    Ok(Some(Player { id: id.clone(), name: row.take()?, listed: row.take()?, records }))
}

pub(super) fn names<'a>(
    sql: &mut dyn Sql,
    ids: impl Iterator<Item = &'a PlayerId>,
) -> Result<HashMap<PlayerId, PlayerName>> {
    let ids: Vec<_> = ids.map(Value::from).collect();
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    let rows = sql.rows(
        &format!("SELECT id, name FROM players WHERE clearing <> 'all' AND id IN ({})", sql::places(ids.len())),
        &ids,
    )?;
    rows.into_iter().map(|mut row| Ok((row.take()?, row.take()?))).collect()
}
