//! Players.

use std::collections::HashMap;

use super::sql::{self, Sql, Value, values};
use super::{Player, PlayerChange, PlayerId, PlayerName, Result, Store, StoreError, Stored, matches, records, tokens};

impl Store {
    /// Makes or updates a player. Making one needs a name; without it the result is `None`.
    pub(crate) fn put_player(&self, id: &PlayerId, change: PlayerChange) -> Result<Option<Stored<Player>>> {
        let id = id.clone();
        let PlayerChange { name, listed, token } = change;
        self.0.write(move |sql| {
            let fields = values![&id, name.as_ref(), listed];
            let insert = "INSERT INTO players (id, name, listed, last_serial) \
                          VALUES ($1, $2, coalesce($3, CAST(1 AS BIGINT)), 0) \
                          ON CONFLICT (id) DO NOTHING RETURNING id";
            let is_new = name.is_some() && sql.row(insert, fields)?.is_some();
            if !is_new {
                let update = "UPDATE players SET name = coalesce($2, name), listed = coalesce($3, listed) \
                              WHERE id = $1 AND clearing <> 'all' RETURNING id";
                if sql.row(update, fields)?.is_none() {
                    // With a name, the id was taken by a player who is being erased.
                    return if name.is_some() { Err(StoreError::Clearing) } else { Ok(None) };
                }
                for table in ["standings", "ratings"] {
                    let statement = format!("UPDATE {table} SET listed = $2 WHERE player_id = $1 AND listed <> $2");
                    sql.run(&statement, values![&id, listed])?;
                }
            }
            if let Some(token) = &token {
                tokens::replace(sql, &id, token)?;
            }
            Ok(player(sql, &id)?.map(|value| Stored { value, is_new }))
        })
    }

    pub(crate) fn player(&self, id: &PlayerId) -> Result<Option<Player>> {
        self.0.read(|sql| player(sql, id))
    }
}

pub(super) fn player(sql: &mut dyn Sql, id: &PlayerId) -> Result<Option<Player>> {
    let Some(mut row) = sql.row("SELECT name, listed FROM players WHERE id = $1 AND clearing <> 'all'", values![id])?
    else {
        return Ok(None);
    };
    let (records, matches) = (records::of(sql, id)?, matches::tally(sql, id, None)?);
    Ok(Some(Player { id: id.clone(), name: row.take()?, listed: row.take()?, records, matches }))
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
