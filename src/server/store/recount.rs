//! Deriving afresh what follows from the games, after a migration that changes how it is kept.

use std::collections::{BTreeMap, BTreeSet};

use super::records::NodesOf;
use super::sql::{Sql, values};
use super::timeline::{Span, Timeline};
use super::{Leaderboard, PlayerId, Result, standings};
use crate::engine::rules::Outcome;

pub(super) fn everyone(sql: &mut dyn Sql) -> Result<()> {
    sql.run("DELETE FROM timeline_nodes", values![])?;
    sql.run("DELETE FROM standings", values![])?;
    let players = sql.rows("SELECT id, listed FROM players WHERE id IN (SELECT player_id FROM records)", values![])?;
    players.into_iter().try_for_each(|mut row| one(sql, &row.take()?, row.take()?))
}

fn one(sql: &mut dyn Sql, player: &PlayerId, listed: bool) -> Result<()> {
    let history = "SELECT size, difficulty, played_at, outcome, moves, verified, group_id FROM games WHERE player_id = $1 \
                   ORDER BY played_at, serial";
    let mut records = BTreeMap::<(String, String), Vec<Span>>::new();
    let mut wins = BTreeMap::<Leaderboard, BTreeSet<String>>::new();
    for mut row in sql.rows(history, values![player])? {
        let (size, difficulty): (String, String) = (row.take()?, row.take()?);
        let game = Span::game(row.take()?, row.take::<Outcome>()? == Outcome::Win);
        records.entry((size.clone(), difficulty.clone())).or_default().push(game);
        let (moves, verified): (String, bool) = (row.take()?, row.take()?);
        if verified {
            let either_way = standings::mirrored(&moves, &size).min(moves);
            for group in [None, row.take()?] {
                let board = Leaderboard { group, size: size.clone(), difficulty: difficulty.clone() };
                wins.entry(board).or_default().insert(either_way.clone());
            }
        }
    }
    for ((size, difficulty), games) in records {
        let timeline = Timeline::of(games, &mut NodesOf { sql, player })?;
        let statement = "UPDATE records SET timeline = $4 WHERE player_id = $1 AND size = $2 AND difficulty = $3";
        sql.run(statement, values![player, &size, &difficulty, &timeline])?;
    }
    wins.iter().try_for_each(|(board, wins)| standings::add(sql, player, board, wins.len() as i64, listed))
}
