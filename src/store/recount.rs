//! Deriving afresh what follows from the games, after a migration that changes how it is kept.

use std::collections::BTreeMap;

use super::records::NodesOf;
use super::sql::{Sql, values};
use super::timeline::{Span, Timeline};
use super::{PlayerId, Result};
use crate::rules::Outcome;

pub(super) fn everyone(sql: &mut dyn Sql) -> Result<()> {
    sql.run("DELETE FROM timeline_nodes", values![])?;
    let players = sql.rows("SELECT DISTINCT player_id FROM records", values![])?;
    players.into_iter().try_for_each(|mut row| one(sql, &row.take()?))
}

/// What a record derives from its games.
#[derive(Default)]
struct Derived {
    games: Vec<Span>,
}

fn one(sql: &mut dyn Sql, player: &PlayerId) -> Result<()> {
    let history = "SELECT size, difficulty, played_at, outcome FROM games WHERE player_id = $1 \
                   ORDER BY played_at, serial";
    let mut records = BTreeMap::<(String, String), Derived>::new();
    for mut row in sql.rows(history, values![player])? {
        let (size, difficulty): (String, _) = (row.take()?, row.take()?);
        let game = Span::game(row.take()?, row.take::<Outcome>()? == Outcome::Win);
        let record = records.entry((size, difficulty)).or_default();
        record.games.push(game);
    }
    for ((size, difficulty), record) in &mut records {
        let timeline = Timeline::of(std::mem::take(&mut record.games), &mut NodesOf { sql, player })?;
        let statement = "UPDATE records SET timeline = $4 WHERE player_id = $1 AND size = $2 AND difficulty = $3";
        sql.run(statement, values![player, size, difficulty, &timeline])?;
    }
    Ok(())
}
