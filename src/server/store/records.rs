//! A player's results against each level.

use super::sql::{FromValue, Row, Sql, Value, insert, values};
use super::timeline::{Nodes, Span, Timeline};
use super::{Played, PlayerId, Record, Result, StoreError, StoredGame};
use crate::engine::rules::Outcome;

pub(super) fn of(sql: &mut dyn Sql, player: &PlayerId) -> Result<Vec<Record>> {
    let statement = "SELECT size, difficulty, wins, losses, draws, current_streak, best_streak FROM records \
                     WHERE player_id = $1 ORDER BY size, difficulty";
    sql.rows(statement, values![player])?.iter_mut().map(read_record).collect()
}

/// Brings a record up to date with a game that has just been inserted.
pub(super) fn count(sql: &mut dyn Sql, player: &PlayerId, game: &StoredGame) -> Result<()> {
    let Played { size, difficulty, .. } = &game.played;
    let root = "SELECT timeline FROM records WHERE player_id = $1 AND size = $2 AND difficulty = $3";
    let mut timeline: Timeline = sql.value(root, values![player, size, difficulty])?.unwrap_or_default();
    timeline.insert(Span::game(game.at.played_at, game.outcome == Outcome::Win), &mut NodesOf { sql, player })?;
    let streaks = timeline.streaks();
    let or_update = "ON CONFLICT (player_id, size, difficulty) DO UPDATE SET \
                     wins = records.wins + excluded.wins, losses = records.losses + excluded.losses, \
                     draws = records.draws + excluded.draws, current_streak = excluded.current_streak, \
                     best_streak = excluded.best_streak, timeline = excluded.timeline";
    insert!(
        sql,
        records {
            player_id: player,
            size: size,
            difficulty: difficulty,
            wins: game.outcome == Outcome::Win,
            losses: game.outcome == Outcome::Loss,
            draws: game.outcome == Outcome::Draw,
            current_streak: streaks.closing,
            best_streak: streaks.best,
            timeline: &timeline,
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

/// The nodes of all of one player's timelines.
pub(super) struct NodesOf<'a> {
    pub(super) sql: &'a mut dyn Sql,
    pub(super) player: &'a PlayerId,
}

impl Nodes for NodesOf<'_> {
    fn get(&mut self, number: i64) -> Result<Timeline> {
        let statement = "SELECT spans FROM timeline_nodes WHERE player_id = $1 AND number = $2";
        self.sql.value(statement, values![self.player, number])?.ok_or(StoreError::Corrupt)
    }

    fn set(&mut self, number: i64, node: &Timeline) -> Result<()> {
        let statement = "UPDATE timeline_nodes SET spans = $3 WHERE player_id = $1 AND number = $2";
        self.sql.run(statement, values![self.player, number, node])
    }

    fn add(&mut self, node: &Timeline) -> Result<i64> {
        let latest = "SELECT number FROM timeline_nodes WHERE player_id = $1 ORDER BY number DESC LIMIT 1";
        let number = self.sql.value(latest, values![self.player])?.unwrap_or(0) + 1;
        insert!(self.sql, timeline_nodes { player_id: self.player, number: number, spans: node }).map(|()| number)
    }
}

impl From<&Timeline> for Value {
    fn from(timeline: &Timeline) -> Self {
        Self::Text(serde_json::to_string(timeline).expect("arrays of integers are JSON"))
    }
}

impl FromValue for Timeline {
    fn from_value(value: Value) -> Option<Self> {
        serde_json::from_str(&String::from_value(value)?).ok()
    }
}
