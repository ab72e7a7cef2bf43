//! Glicko-2 ratings, overall and in each group.
//!
//! Each match is a rating period of its own. So is each week without one, which makes the rating less certain.

use std::time::Duration;

use futures_util::future::try_join;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::tallies::Results;
use crate::api::{Problem, Result};
use crate::engine::rules::Outcome;
use crate::server::database::{Database, Transaction, params};
use crate::server::players::{GroupId, Player, PlayerId, RatingKind, StoredRating, Tally, group_key, overall_and};
use crate::server::time::Time;

const PERIOD: Duration = Duration::from_hours(7 * 24);

/// Returns how much each player's rating changed: the one in the group, if there is a group.
pub(super) async fn count(tx: &dyn Transaction, results: Results<'_>, group: Option<&GroupId>) -> Result<[i64; 2]> {
    let [(red, outcome), (blue, _)] = results;
    let players: [_; 2] =
        try_join(read(tx, red, Some(group_key(group))), read(tx, blue, Some(group_key(group)))).await?.into();
    let outcome = match outcome {
        Outcome::Win => Outcomes::WIN,
        Outcome::Loss => Outcomes::LOSS,
        Outcome::Draw => Outcomes::DRAW,
    };
    let mut changes = [0; 2];
    for group in overall_and(group) {
        let stored = players.each_ref().map(|(_, ratings)| ratings.iter().find(|it| it.is(RatingKind::Matches, group)));
        let before = stored.map(|stored| stored.map_or_else(Glicko2Rating::new, glicko));
        let after: [_; 2] = glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into();
        for (index, Glicko2Rating { rating, deviation, volatility }) in after.into_iter().enumerate() {
            let Tally { wins, losses, draws } =
                stored[index].map(StoredRating::tally).unwrap_or_default().with(results[index].1);
            let kind = RatingKind::Matches;
            let period_ends = Some(Time::now() + PERIOD);
            let group = Some(group.to_owned());
            StoredRating { kind, group, rating, deviation, volatility, wins, losses, draws, period_ends }
                .save(tx, &players[index].0)?;
            changes[index] = (rating.round() - before[index].rating.round()) as i64;
        }
    }
    Ok(changes)
}

/// Widens the deviations of those who have been away for a whole period.
pub(crate) async fn end_rating_periods(database: &Database) -> Result<()> {
    const AWAY: &str = "SELECT player_id FROM ratings WHERE period_ends <= $1 ORDER BY period_ends LIMIT 50";
    let now = Time::now();
    while !database.read("away", async move |tx| tx.rows(AWAY, params![now]).await).await?.is_empty() {
        let decayed = database.write("decay_ratings", async move |tx| {
            let ids: Vec<PlayerId> = tx.column(AWAY, params![now]).await?;
            Player::lock_all(tx, &ids)?;
            for id in &ids {
                let (player, ratings) = read(tx, id, None).await?;
                ratings.into_iter().filter_map(|it| decayed(it, now)).try_for_each(|it| it.save(tx, &player))?;
            }
            Ok(())
        });
        decayed.await?;
    }
    Ok(())
}

/// `None` if no period has ended.
fn decayed(mut stored: StoredRating, now: Time) -> Option<StoredRating> {
    stored.period_ends.filter(|&ends| ends <= now)?;
    while let Some(ends) = stored.period_ends.filter(|&ends| ends <= now) {
        stored.deviation = decay_deviation(&glicko(&stored)).deviation;
        // A rating never becomes less certain than a newcomer's.
        stored.period_ends = (stored.deviation < Glicko2Rating::new().deviation).then(|| ends + PERIOD);
    }
    Some(stored)
}

/// This also finds a player who is being erased, whose last matches still count for their opponents.
async fn read(tx: &dyn Transaction, id: &PlayerId, group: Option<&str>) -> Result<(Player, Vec<StoredRating>)> {
    let player = tx.optional("SELECT * FROM players WHERE id = $1", params![id]);
    let (player, ratings) = try_join(player, StoredRating::of(tx, id, group)).await?;
    Ok((player.ok_or_else(|| Problem::internal("a rated player is missing"))?, ratings))
}

const fn glicko(&StoredRating { rating, deviation, volatility, .. }: &StoredRating) -> Glicko2Rating {
    Glicko2Rating { rating, deviation, volatility }
}
