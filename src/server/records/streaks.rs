//! Runs of wins, in the order that the games were played.
//!
//! Each loss or draw has a row, with the number of wins just before it. The wins since the last one are in a row that
//! never ends. A game that is sent late lengthens the run that it falls in, or splits it:
//!
//! ```text
//! W W W L | W W      a late loss comes:      W L | W W L | W W
//! 3         2                                1     2       2
//! ```

use serde::Deserialize;

use super::StoredGame;
use crate::api::Result;
use crate::engine::rules::Outcome;
use crate::server::database::{Transaction, insert, params};
use crate::server::players::Player;

const NEVER: i64 = i64::MAX;

#[derive(Deserialize)]
struct Run {
    ends_at: i64,
    ends_serial: i64,
    wins: i64,
}

/// SQL for the `current_streak` and `best_streak` of a row of `records`.
pub(super) fn columns() -> String {
    let runs =
        "FROM streaks WHERE player_id = records.player_id AND size = records.size AND difficulty = records.difficulty";
    format!(
        "coalesce((SELECT wins {runs} AND ends_at = {NEVER}), 0) AS current_streak, \
         coalesce((SELECT max(wins) {runs} AND wins > 0), 0) AS best_streak"
    )
}

pub(super) async fn count(tx: &dyn Transaction, player: &Player, game: &StoredGame) -> Result<()> {
    let this_record = "player_id = $1 AND size = $2 AND difficulty = $3";
    let key = params![&player.id, &*game.size, &*game.difficulty, game.played_at];
    let store = |Run { ends_at, ends_serial, wins }| {
        insert!(
            tx,
            streaks {
                player_id: &player.id,
                size: &*game.size,
                difficulty: &*game.difficulty,
                ends_at: ends_at,
                ends_serial: ends_serial,
                wins: wins
            },
            "ON CONFLICT (player_id, size, difficulty, ends_at, ends_serial) DO UPDATE SET wins = excluded.wins"
        )
    };

    let around =
        format!("SELECT * FROM streaks WHERE {this_record} AND ends_at > $4 ORDER BY ends_at, ends_serial LIMIT 1");
    let run = tx.optional(&around, key.clone()).await?.unwrap_or(Run { ends_at: NEVER, ends_serial: 0, wins: 0 });
    if game.outcome == Outcome::Win {
        return store(Run { wins: run.wins + 1, ..run });
    }
    let mut later = 0;
    if run.wins > 0 {
        let count = format!(
            "SELECT count(*) FROM games WHERE {this_record} AND outcome = 'win' \
             AND played_at > $4 AND played_at <= $5 AND (played_at < $5 OR serial < $6)"
        );
        later = tx.value(&count, [key, params![run.ends_at, run.ends_serial]].concat()).await?;
        store(Run { wins: later, ..run })?;
    }
    store(Run { ends_at: game.played_at.0, ends_serial: player.serial, wins: run.wins - later })
}
