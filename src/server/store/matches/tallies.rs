//! A player's results against people: against each opponent, and against all.

use crate::engine::rules::Outcome;
use crate::server::store::sql::{Row, Sql, insert, values};
use crate::server::store::{PlayerId, Result, Tally};

pub(in crate::server::store) fn tally(
    sql: &mut dyn Sql,
    player: &PlayerId,
    opponent: Option<&PlayerId>,
) -> Result<Tally> {
    let statement = "SELECT wins, losses, draws FROM tallies WHERE player_id = $1 AND opponent_id = $2";
    let row = sql.row(statement, values![player, opponent.map_or("", |opponent| opponent)])?;
    row.map_or(Ok(Tally::default()), |mut row| read(&mut row))
}

pub(super) fn count(sql: &mut dyn Sql, player: &PlayerId, opponent: &PlayerId, outcome: Outcome) -> Result<()> {
    ["", opponent].into_iter().try_for_each(|opponent| {
        insert!(
            sql,
            tallies {
                player_id: player,
                opponent_id: opponent,
                wins: outcome == Outcome::Win,
                losses: outcome == Outcome::Loss,
                draws: outcome == Outcome::Draw,
            },
            "ON CONFLICT (player_id, opponent_id) DO UPDATE SET wins = tallies.wins + excluded.wins, \
             losses = tallies.losses + excluded.losses, draws = tallies.draws + excluded.draws"
        )
    })
}

pub(super) fn read(row: &mut Row) -> Result<Tally> {
    Ok(Tally { wins: row.take()?, losses: row.take()?, draws: row.take()? })
}
