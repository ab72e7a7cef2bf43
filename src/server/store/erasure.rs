//! Deleting a player's data.
//!
//! One small transaction makes it all seem gone, and marks the player. The rows then go a few at a time, so that other
//! writes can come between. If the process dies first, the mark shows what is left to do.

use super::sql::{Sql, values};
use super::{PlayerId, Result, Store, matches, tokens};

/// The most rows that one transaction deletes.
const STEP: i64 = 100;

/// The tables that a reset empties in steps, each with the column that tells one player's rows apart.
const GAME_TABLES: [(&str, &str); 2] = [("games", "id"), ("timeline_nodes", "number")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Progress {
    Going,
    Done,
}

impl Store {
    /// Deletes a player's games and records, and tells whether the player exists.
    pub(crate) fn reset(&self, player: &PlayerId) -> Result<bool> {
        let id = player.clone();
        let begin = move |sql: &mut dyn Sql| {
            let mark = "UPDATE players SET clearing = 'games' WHERE id = $1 AND clearing <> 'all' RETURNING id";
            if sql.row(mark, values![&id])?.is_none() {
                return Ok(None);
            }
            drop_results(sql, &id)?;
            step(sql, &id).map(Some)
        };
        match self.0.write(begin)? {
            Some(Progress::Going) => self.clear(player).map(|()| true),
            progress => Ok(progress.is_some()),
        }
    }

    /// Deletes a player altogether, and tells whether there was one.
    pub(crate) fn erase(&self, player: &PlayerId) -> Result<bool> {
        let id = player.clone();
        let existed = self.0.write(move |sql| {
            let mark = "UPDATE players SET clearing = 'all', name = '', listed = 0 WHERE id = $1 RETURNING id";
            let existed = sql.row(mark, values![&id])?.is_some();
            tokens::end_all(sql, &id)?;
            sql.run("UPDATE ratings SET listed = 0 WHERE player_id = $1", values![&id])?;
            drop_results(sql, &id).map(|()| existed)
        })?;
        if existed {
            self.clear(player)?;
            self.0.scrub();
        }
        Ok(existed)
    }

    /// Finishes the resets and erasures that were interrupted.
    pub(crate) fn finish_clearing(&self) -> Result<()> {
        for mut row in self.0.read(|sql| sql.rows("SELECT id FROM players WHERE clearing <> ''", values![]))? {
            self.clear(&row.take()?)?;
            self.0.scrub();
        }
        Ok(())
    }

    fn clear(&self, player: &PlayerId) -> Result<()> {
        self.forfeit(player)?;
        loop {
            let id = player.clone();
            if self.0.write(move |sql| step(sql, &id))? == Progress::Done {
                return Ok(());
            }
            self.0.catch_up();
        }
    }
}

fn drop_results(sql: &mut dyn Sql, player: &PlayerId) -> Result<()> {
    sql.run("DELETE FROM records WHERE player_id = $1", values![player])?;
    sql.run("DELETE FROM standings WHERE player_id = $1", values![player])
}

fn step(sql: &mut dyn Sql, player: &PlayerId) -> Result<Progress> {
    // Read under the player's lock, since another request may have finished the work, and new games may have come.
    let mark = "UPDATE players SET clearing = clearing WHERE id = $1 AND clearing <> '' RETURNING clearing";
    let Some(mark) = sql.value::<String>(mark, values![player])? else { return Ok(Progress::Done) };
    for (table, key) in GAME_TABLES {
        let statement = format!(
            "DELETE FROM {table} WHERE player_id = $1 AND {key} IN \
             (SELECT {key} FROM {table} WHERE player_id = $1 ORDER BY {key} LIMIT $2) RETURNING {key}"
        );
        if sql.rows(&statement, values![player, STEP])?.len() as i64 == STEP {
            return Ok(Progress::Going);
        }
    }
    if mark == "all" && matches::forget_some(sql, player)? {
        return Ok(Progress::Going);
    }
    let last = if mark == "all" {
        "DELETE FROM players WHERE id = $1"
    } else {
        "UPDATE players SET clearing = '' WHERE id = $1"
    };
    sql.run(last, values![player]).map(|()| Progress::Done)
}
