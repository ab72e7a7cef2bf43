//! Glicko-2 ratings, overall and in each group. Each match is a rating period of its own.

use actix_web::web::Json;
use futures_util::future::try_join3;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use utoipa::ToSchema;

use super::tallies::Results;
use crate::api::{Result, request};
use crate::engine::rules::Outcome;
use crate::server::database::{Transaction, insert, params};
use crate::server::http::Input;
use crate::server::players::{
    GroupId, PageLength, Player, PlayerId, Ranking, Tally, Visitor, group_key, overall_and, page_length,
};

/// The database holds only integers, so these numbers are stored in millionths.
const MILLION: f64 = 1e6;

#[derive(Deserialize)]
struct RatingRow {
    player_id: PlayerId,
    group_id: String,
    rating: f64,
    deviation: f64,
    volatility: f64,
    #[serde(flatten)]
    tally: Tally,
}

/// Returns how much each player's rating changed: the one in the group, if there is a group.
pub(super) async fn count(tx: &dyn Transaction, results: Results<'_>, group: Option<&GroupId>) -> Result<[i64; 2]> {
    let [(red, outcome), (blue, _)] = results;
    let visibility = async |id| {
        let player = tx.optional::<Player>("SELECT * FROM players WHERE id = $1", params![id]).await;
        player.map(|player| player.map_or(0, |player| player.visibility()))
    };
    let select = "SELECT * FROM ratings WHERE player_id IN ($1, $2) AND group_id IN ('', $3)";
    let rows = tx.all::<RatingRow>(select, params![red, blue, group_key(group)]);
    let (rows, red_visibility, blue_visibility) = try_join3(rows, visibility(red), visibility(blue)).await?;
    let outcome = match outcome {
        Outcome::Win => Outcomes::WIN,
        Outcome::Loss => Outcomes::LOSS,
        Outcome::Draw => Outcomes::DRAW,
    };
    let mut changes = [0; 2];
    for group in overall_and(group) {
        let before = results.map(|(player, _)| {
            match rows.iter().find(|row| (&row.player_id, &*row.group_id) == (player, group)) {
                Some(row) => {
                    let [rating, deviation, volatility] =
                        [row.rating, row.deviation, row.volatility].map(|it| it / MILLION);
                    (Glicko2Rating { rating, deviation, volatility }, row.tally)
                }
                None => (Glicko2Rating::new(), Tally::default()),
            }
        });
        let after: [_; 2] = glicko2(&before[0].0, &before[1].0, &outcome, &Glicko2Config::new()).into();
        changes = [0, 1].map(|index| (after[index].rating.round() - before[index].0.rating.round()) as i64);
        for (index, (player, outcome)) in results.into_iter().enumerate() {
            let (Glicko2Rating { rating, deviation, volatility }, tally) =
                (after[index], before[index].1.with(outcome));
            let [rating, deviation, volatility] =
                [rating, deviation, volatility].map(|it| (it * MILLION).round() as i64);
            insert!(
                tx,
                ratings {
                    player_id: player,
                    group_id: group,
                    rating: rating,
                    deviation: deviation,
                    volatility: volatility,
                    wins: tally.wins,
                    losses: tally.losses,
                    draws: tally.draws,
                    visibility: [red_visibility, blue_visibility][index],
                },
                "ON CONFLICT (player_id, group_id) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation, \
                 volatility = excluded.volatility, wins = excluded.wins, losses = excluded.losses, draws = excluded.draws"
            )?;
        }
    }
    Ok(changes)
}

/// A player's Glicko-2 rating, and the results that it comes from.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct OwnRating {
    /// Absent for the rating over all rated matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    rating: f64,
    deviation: f64,
    wins: i64,
    losses: i64,
    draws: i64,
}

pub(crate) async fn ratings_of(tx: &dyn Transaction, player: &PlayerId) -> Result<Vec<OwnRating>> {
    let select = "SELECT *, nullif(group_id, '') AS \"group\" FROM ratings WHERE player_id = $1 ORDER BY group_id";
    let ratings = tx.all::<OwnRating>(select, params![player]).await?.into_iter();
    Ok(ratings
        .map(|own| OwnRating { rating: own.rating / MILLION, deviation: own.deviation / MILLION, ..own })
        .collect())
}

request! {
    /// Which ratings.
    RatingsRequest {
        /// With the operator's key: the ratings from this group's matches alone.
        group: Option<GroupId>,
        /// How many entries. If absent, 20.
        limit: Option<PageLength>,
    }
}

/// The listed players with the highest ratings.
#[derive(Serialize, ToSchema)]
pub(super) struct RatingsReply {
    entries: Vec<RatingEntry>,
}

/// A player's rating, and their results in the matches that it comes from.
#[derive(Serialize, Deserialize, ToSchema)]
struct RatingEntry {
    /// From 1. Players with equal ratings share a rank.
    rank: usize,
    /// Plain text that a player chose: escape it before putting it in HTML.
    name: String,
    /// By Glicko-2, from a start of 1500.
    rating: i64,
    /// How uncertain the rating is. It starts at 350, and falls with each match.
    deviation: i64,
    wins: i64,
    losses: i64,
    draws: i64,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

/// Read the ratings
///
/// The listed players with the highest Glicko-2 ratings from rated matches. With the operator's key, entries carry `id`.
#[utoipa::path(get, path = "/v1/ratings", tag = "matches", security((), ("bearer" = [])),
    responses((status = 200, description = "The ratings", body = RatingsReply)))]
pub(super) async fn get_ratings(visitor: Visitor, Input(request): Input<RatingsRequest>) -> Result<Json<RatingsReply>> {
    visitor.require_key_for("`group`", request.group.is_some())?;
    let ranking = Ranking {
        table: "ratings",
        score: "ratings.rating",
        columns: "(rating + 500000) / 1000000 AS rating, (deviation + 500000) / 1000000 AS deviation, wins, losses, draws",
        rows: "group_id = $1",
        competing: "",
        parameters: params![group_key(request.group.as_ref())],
        is_for_operator: visitor.is_operator(),
    };
    let entries = visitor.database.read("ratings", async move |tx| ranking.top(tx, page_length(request.limit)).await);
    Ok(Json(RatingsReply { entries: entries.await? }))
}
