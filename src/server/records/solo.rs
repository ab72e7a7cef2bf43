//! A player's progress against the engine over all levels: a rating, and the opponent to play next.
//!
//! Both are fitted afresh to the latest games, so they need no history and do not depend on the order of arrival.

use std::collections::HashSet;

use futures_util::future::try_join_all;
use serde::Deserialize;

use super::leaderboard::mirrored;
use super::{Difficulty, StoredGame};
use crate::api::Result;
use crate::engine::analysis::{Rating, Strength};
use crate::engine::rules::Outcome;
use crate::server::database::{Transaction, params};
use crate::server::players::{Clearing, GroupId, Player, PlayerId, RatingKind, StoredRating, Tally};

/// The games that count for a rating. The opponents' own ratings were measured on this size.
const RATED: &str = "AND size = '7x6' AND unverified_reason IS NULL";

#[derive(Deserialize)]
struct Played {
    difficulty: String,
    outcome: Outcome,
    moves: String,
}

/// The opponent that should give an even game. All games count for it, since only the player could lose by cheating.
pub(crate) async fn next_strength(tx: &dyn Transaction, player: &PlayerId) -> Result<Strength> {
    let unless_reset = "AND (SELECT clearing FROM players WHERE id = $1) = ''";
    Ok(fit(&latest(tx, unless_reset, params![player]).await?).even_strength())
}

/// Updates a locked player's ratings with a game that has just been stored, unless it is not [`RATED`].
pub(super) async fn count(tx: &dyn Transaction, player: &Player, game: &StoredGame) -> Result<()> {
    let is_rated = game.size == "7x6" && game.unverified_reason.is_none();
    if is_rated { rate(tx, player, game.group.as_slice()).await } else { Ok(()) }
}

/// Fits a locked player's overall rating again, and those in some groups.
async fn rate(tx: &dyn Transaction, player: &Player, groups: &[GroupId]) -> Result<()> {
    let ratings = try_join_all(groups.iter().map(Some).chain([None]).map(async |group| {
        let mut games = match group {
            Some(group) => latest(tx, &format!("{RATED} AND group_id = $2"), params![&player.id, group]).await?,
            None => latest(tx, RATED, params![&player.id]).await?,
        };
        // Sending one good game again and again must not raise the rating.
        let mut seen = HashSet::new();
        games.retain(|Played { difficulty, outcome, moves }| {
            *outcome == Outcome::Loss || seen.insert((difficulty.clone(), mirrored(moves, "7x6").min(moves.clone())))
        });
        let Rating { points: rating, deviation, .. } = fit(&games);
        let Tally { wins, losses, draws } = games.iter().fold(Tally::default(), |tally, game| tally.with(game.outcome));
        let kind = RatingKind::Solo;
        let group = group.map(|group| group.0.clone());
        let stored =
            StoredRating { kind, group, rating, deviation, volatility: 0.0, wins, losses, draws, period_ends: None };
        if games.is_empty() { Ok(()) } else { stored.save(tx, player) }
    }));
    ratings.await.map(drop)
}

/// Works out all of a locked player's solo ratings from their games.
pub(super) async fn recount(tx: &dyn Transaction, player: &Player) -> Result<()> {
    if player.clearing != Clearing::Nothing {
        return Ok(());
    }
    let select = format!("SELECT DISTINCT group_id FROM games WHERE player_id = $1 {RATED} AND group_id IS NOT NULL");
    rate(tx, player, &tx.column(&select, params![&player.id]).await?).await
}

async fn latest(tx: &dyn Transaction, conditions: &str, parameters: Vec<serde_json::Value>) -> Result<Vec<Played>> {
    let select = format!(
        "SELECT difficulty, outcome, moves FROM games WHERE player_id = $1 {conditions} \
         ORDER BY played_at DESC, serial DESC LIMIT {}",
        Rating::GAMES
    );
    tx.all(&select, parameters).await
}

fn fit(games: &[Played]) -> Rating {
    let result = |game: &Played| Some((Difficulty::named(&game.difficulty)?.rating(), game.outcome));
    Rating::fit(&Vec::from_iter(games.iter().filter_map(result)))
}
