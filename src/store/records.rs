//! A player's results against each level.

use super::sql::{Row, Sql, insert, values};
use super::{Played, PlayerId, Record, Result, StoredGame};

macro_rules! select_records {
    ($rest:literal) => {
        concat!(
            "SELECT size, difficulty, wins, losses, draws, current_streak, best_streak, last_played_at FROM records \
             WHERE player_id = $1 ",
            $rest
        )
    };
}

pub(super) fn of(sql: &mut dyn Sql, player: &PlayerId) -> Result<Vec<Record>> {
    sql.rows(select_records!("ORDER BY size, difficulty"), values![player])?.iter_mut().map(read_record).collect()
}

/// Brings a record up to date with a game that has just been inserted.
pub(super) fn count(
    sql: &mut dyn Sql,
    player: &PlayerId,
    game: &StoredGame,
    is_ranked: bool,
    listed: bool,
) -> Result<()> {
    let Played { size, difficulty, .. } = &game.played;
    let played_at = game.at.played_at;
    let key = values![player, size, difficulty];
    let (mut record, last_played_at) = match sql.row(select_records!("AND size = $2 AND difficulty = $3"), key)? {
        Some(mut row) => (read_record(&mut row)?, row.take()?),
        None => (Record::default(), played_at),
    };
    if played_at >= last_played_at {
        record.count(game.outcome);
    } else {
        // A game that was sent late may join two streaks or split one, so they are counted afresh.
        let history = "SELECT outcome FROM games WHERE player_id = $1 AND size = $2 AND difficulty = $3 \
                       ORDER BY played_at, serial";
        record = Record::default();
        sql.rows(history, key)?.iter_mut().try_for_each(|row| row.take().map(|outcome| record.count(outcome)))?;
    }
    let or_update = "ON CONFLICT (player_id, size, difficulty) DO UPDATE SET \
                     wins = excluded.wins, losses = excluded.losses, draws = excluded.draws, \
                     current_streak = excluded.current_streak, best_streak = excluded.best_streak, \
                     last_played_at = excluded.last_played_at, ranked_wins = records.ranked_wins + excluded.ranked_wins";
    insert!(
        sql,
        records {
            player_id: player,
            size: size,
            difficulty: difficulty,
            wins: record.wins,
            losses: record.losses,
            draws: record.draws,
            current_streak: record.current_streak,
            best_streak: record.best_streak,
            last_played_at: played_at.max(last_played_at),
            ranked_wins: is_ranked,
            listed: listed,
        },
        or_update
    )
}

fn read_record(row: &mut Row) -> Result<Record> {
    Ok(Record {
        size: row.take()?,
        difficulty: row.take()?,
        wins: row.take()?,
        losses: row.take()?,
        draws: row.take()?,
        current_streak: row.take()?,
        best_streak: row.take()?,
    })
}
