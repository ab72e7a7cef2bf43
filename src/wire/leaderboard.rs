use serde::Serialize;
use utoipa::ToSchema;

use super::fields::request;
use super::{Result, names, read_id};
use crate::analysis::Level;
use crate::service::{LeaderboardQuery, Ranked};

request! {
    /// Which leaderboard.
    LeaderboardRequest {
        /// If absent, `hard`.
        #[schema(value_type = Option<names::Difficulty>)]
        difficulty,
        /// If absent, `7x6`.
        #[schema(value_type = Option<String>)]
        size,
        /// How many entries. If absent, 20.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 100)]
        limit,
        /// With the operator's key: only players whose id begins so, such as `discord:`.
        #[schema(value_type = Option<String>)]
        id_prefix,
    }
}

impl LeaderboardRequest {
    pub(crate) fn read(self) -> Result<LeaderboardQuery> {
        Ok(LeaderboardQuery {
            size: self.size.size()?.unwrap_or_default(),
            level: self.difficulty.level()?.unwrap_or(Level::Hard),
            id_prefix: self.id_prefix.text()?.map(read_id).transpose()?,
            limit: self.limit.page_length()?,
        })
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
        let entry = |Ranked { rank, name, wins, id }| LeaderboardEntry { rank, name, wins, id };
        Self { entries: ranked.into_iter().map(entry).collect() }
    }
}
