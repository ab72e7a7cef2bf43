//! Players, and the tokens that stand for them.

use std::collections::HashMap;

use super::sql::{self, Sql, Value, values};
use super::{Player, PlayerChange, PlayerId, PlayerName, Result, Store, Stored, TokenHash, records};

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
                              token_hash = coalesce($4, token_hash) WHERE id = $1";
                sql.rows(update, fields)?;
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

/// Takes a player's turn to write. Returns a fresh serial number, and whether the player is listed.
pub(super) fn lock(sql: &mut dyn Sql, player: &PlayerId) -> Result<Option<(i64, bool)>> {
    let statement = "UPDATE players SET last_serial = last_serial + 1 WHERE id = $1 RETURNING last_serial, listed";
    sql.row(statement, values![player])?.map(|mut row| Ok((row.take()?, row.take()?))).transpose()
}

pub(super) fn exists(sql: &mut dyn Sql, player: &PlayerId) -> Result<bool> {
    Ok(sql.row("SELECT id FROM players WHERE id = $1", values![player])?.is_some())
}

fn player(sql: &mut dyn Sql, id: &PlayerId) -> Result<Option<Player>> {
    let Some(mut row) = sql.row("SELECT name, listed FROM players WHERE id = $1", values![id])? else {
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
    let rows = sql.rows(&format!("SELECT id, name FROM players WHERE id IN ({})", sql::places(ids.len())), &ids)?;
    rows.into_iter().map(|mut row| Ok((row.take()?, row.take()?))).collect()
}
