use serde::Serialize;
use utoipa::ToSchema;

use super::{MatchReply, PlayerReply, StoredGameReply};
use crate::server::store::{Dossier, Leaderboard, Rated, Tally};

/// Everything that is stored about a player.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Export)]
pub(crate) struct ExportReply {
    player: PlayerReply,
    /// How many of the player's tokens work. Only their hashes are stored.
    tokens: i64,
    standings: Vec<OwnStanding>,
    ratings: Vec<OwnRating>,
    /// Against the engine, newest first.
    games: Vec<StoredGameReply>,
    /// Against people, newest first.
    matches: Vec<MatchReply>,
}

/// A player's verified wins on one leaderboard.
#[derive(Debug, Serialize, ToSchema)]
struct OwnStanding {
    /// Absent for the leaderboard of all games.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    size: String,
    difficulty: String,
    wins: i64,
}

/// A player's Glicko-2 rating, and the results that it comes from.
#[derive(Debug, Serialize, ToSchema)]
struct OwnRating {
    /// Absent for the rating over all rated matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    rating: f64,
    deviation: f64,
    wins: i64,
    losses: i64,
    draws: i64,
}

impl ExportReply {
    /// The document's text before the games, between them and the matches, and after those. The two lists are left to
    /// the caller, since they may be too long to hold.
    pub(crate) fn frame(Dossier { player, tokens, standings, ratings }: Dossier) -> serde_json::Result<[String; 3]> {
        let standing = |(Leaderboard { group, size, difficulty }, wins)| OwnStanding {
            group: group.map(Into::into),
            size,
            difficulty,
            wins,
        };
        let rating = |(group, Rated { rating, deviation, tally: Tally { wins, losses, draws }, .. })| OwnRating {
            group: Option::map(group, Into::into),
            rating,
            deviation,
            wins,
            losses,
            draws,
        };
        let mut start = serde_json::to_string(&Self {
            player: player.into(),
            tokens,
            standings: standings.into_iter().map(standing).collect(),
            ratings: ratings.into_iter().map(rating).collect(),
            games: Vec::new(),
            matches: Vec::new(),
        })?;
        let end = start.split_off(start.len() - "]}".len());
        let middle = start.split_off(start.len() - r#"],"matches":["#.len());
        Ok([start, middle, end])
    }
}
