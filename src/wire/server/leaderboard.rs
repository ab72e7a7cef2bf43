use serde::Serialize;
use utoipa::ToSchema;

use super::history::{PageLength, page_length};
use crate::analysis::Level;
use crate::rules::Size;
use crate::service::{LeaderboardQuery, Ranked};
use crate::store::PlayerId;
use crate::wire::request::request;

request! {
    /// Which leaderboard.
    LeaderboardRequest {
        /// If absent, `hard`.
        difficulty: Option<Level>,
        /// If absent, `7x6`.
        size: Option<Size>,
        /// How many entries. If absent, 20.
        limit: Option<PageLength>,
        /// With the operator's key: only players whose id begins so, such as `discord:`.
        id_prefix: Option<PlayerId>,
    }
}

impl LeaderboardRequest {
    pub(crate) fn read(self) -> LeaderboardQuery {
        LeaderboardQuery {
            size: self.size.unwrap_or_default(),
            level: self.difficulty.unwrap_or(Level::Hard),
            id_prefix: self.id_prefix,
            limit: page_length(self.limit),
        }
    }
}

/// The players with the most verified wins against one level on one size.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct LeaderboardReply {
    entries: Vec<LeaderboardEntry>,
}

/// A place on a leaderboard.
#[derive(Debug, Serialize, ToSchema)]
struct LeaderboardEntry {
    /// From 1. Players with equal wins share a rank.
    rank: usize,
    /// Plain text that a player chose: escape it before putting it in HTML.
    name: String,
    /// Verified wins, the same moves counted once.
    wins: i64,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

impl From<Vec<Ranked>> for LeaderboardReply {
    fn from(ranked: Vec<Ranked>) -> Self {
        let entry = |Ranked { rank, name, wins, id }| LeaderboardEntry {
            rank,
            name: name.into(),
            wins,
            id: id.map(Into::into),
        };
        Self { entries: ranked.into_iter().map(entry).collect() }
    }
}
