//! Glicko-2 ratings, overall and in each group. Each match is a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::{Rated, tallies};
use crate::engine::rules::Outcome;
use crate::server::store::names::group_key;
use crate::server::store::sql::{Row, Sql, insert, values};
use crate::server::store::{GroupId, PlayerId, Result, Store};

/// The database holds integers alone.
const PARTS: f64 = 1e6;

macro_rules! select_ratings {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, rating, deviation, wins, losses, draws, nullif(group_id, '') \
             FROM ratings JOIN players ON id = player_id ",
            $rest
        )
    };
}

impl Store {
    /// The listed players with the highest ratings.
    pub(crate) fn ratings(&self, group: Option<&GroupId>, limit: u32) -> Result<Vec<Rated>> {
        let best =
            select_ratings!("WHERE group_id = $1 AND ratings.listed = 1 ORDER BY rating DESC, player_id LIMIT $2");
        self.0
            .read(|sql| sql.rows(best, values![group_key(group), i64::from(limit)]))?
            .iter_mut()
            .map(read_rated)
            .collect()
    }
}

/// A player's ratings, overall and in each group.
pub(in crate::server::store) fn ratings_of(
    sql: &mut dyn Sql,
    player: &PlayerId,
) -> Result<Vec<(Option<GroupId>, Rated)>> {
    let rows = sql.rows(select_ratings!("WHERE player_id = $1 ORDER BY group_id"), values![player])?;
    rows.into_iter().map(|mut row| read_rated(&mut row).and_then(|rated| Ok((row.take()?, rated)))).collect()
}

/// Rates one match, given for each player the outcome and whether they are listed.
pub(super) fn count(
    sql: &mut dyn Sql,
    group: Option<&GroupId>,
    players: [(&PlayerId, Outcome, bool); 2],
) -> Result<()> {
    let [(one, outcome, _), (other, ..)] = players;
    let outcome = match outcome {
        Outcome::Win => Outcomes::WIN,
        Outcome::Loss => Outcomes::LOSS,
        Outcome::Draw => Outcomes::DRAW,
    };
    let after = glicko2(&rating(sql, one, group)?, &rating(sql, other, group)?, &outcome, &Glicko2Config::new());
    let in_parts = |number: f64| (number * PARTS).round() as i64;
    players.into_iter().zip([after.0, after.1]).try_for_each(|((player, outcome, listed), after)| {
        insert!(
            sql,
            ratings {
                player_id: player,
                group_id: group_key(group),
                rating: in_parts(after.rating),
                deviation: in_parts(after.deviation),
                volatility: in_parts(after.volatility),
                wins: outcome == Outcome::Win,
                losses: outcome == Outcome::Loss,
                draws: outcome == Outcome::Draw,
                listed: listed,
            },
            "ON CONFLICT (player_id, group_id) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation, \
             volatility = excluded.volatility, wins = ratings.wins + excluded.wins, \
             losses = ratings.losses + excluded.losses, draws = ratings.draws + excluded.draws"
        )
    })
}

fn rating(sql: &mut dyn Sql, player: &PlayerId, group: Option<&GroupId>) -> Result<Glicko2Rating> {
    let statement = "SELECT rating, deviation, volatility FROM ratings WHERE player_id = $1 AND group_id = $2";
    let Some(mut row) = sql.row(statement, values![player, group_key(group)])? else { return Ok(Glicko2Rating::new()) };
    Ok(Glicko2Rating { rating: number(&mut row)?, deviation: number(&mut row)?, volatility: number(&mut row)? })
}

fn read_rated(row: &mut Row) -> Result<Rated> {
    Ok(Rated {
        id: row.take()?,
        name: row.take()?,
        rating: number(row)?,
        deviation: number(row)?,
        tally: tallies::read(row)?,
    })
}

fn number(row: &mut Row) -> Result<f64> {
    Ok(row.take::<i64>()? as f64 / PARTS)
}
