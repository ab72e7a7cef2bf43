use serde::Serialize;
use utoipa::ToSchema;

use super::difficulty::{one_of, strength_in};
use super::history::{PageLength, page_length};
use crate::api::Result;
use crate::api::request;
use crate::engine::analysis::{Level, Strength};
use crate::engine::rules::Size;
use crate::server::service::{Difficulty, LeaderboardQuery, Ranked, Standings};
use crate::server::store::{GroupId, Leader, Leaderboard, PlayerId};

request! {
    /// Which leaderboard.
    LeaderboardRequest {
        /// If absent, `hard`.
        difficulty: Option<Difficulty>,
        /// In place of `difficulty`.
        strength: Option<Strength>,
        /// If absent, `7x6`.
        size: Option<Size>,
        /// How many entries. If absent, 20.
        limit: Option<PageLength>,
        /// With the operator's key: only players whose id begins so, such as `discord:`.
        id_prefix: Option<PlayerId>,
        /// With the operator's key: only the games that were stored with this group.
        group: Option<GroupId>,
        /// With this player's token or the key: the id of a player, whose own entry is added as `you`.
        player: Option<PlayerId>,
    }
}

impl LeaderboardRequest {
    pub(crate) fn read(self) -> Result<LeaderboardQuery> {
        let difficulty = one_of(self.difficulty, self.strength)?.unwrap_or(Difficulty::Level(Level::Hard));
        Ok(LeaderboardQuery {
            board: Leaderboard {
                group: self.group,
                size: self.size.unwrap_or_default().to_string(),
                difficulty: difficulty.to_string(),
            },
            player: self.player,
            id_prefix: self.id_prefix,
            limit: page_length(self.limit),
        })
    }
}

/// The players with the most verified wins against one level on one size.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct LeaderboardReply {
    /// A level, or a strength as `strength-37`.
    difficulty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    size: String,
    entries: Vec<LeaderboardEntry>,
    /// The entry of `player`, however far down it is and whether or not they are listed. Absent if they have no wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    you: Option<LeaderboardEntry>,
}

/// A place on a leaderboard.
#[derive(Debug, Serialize, ToSchema)]
struct LeaderboardEntry {
    /// From 1. Players with equal wins share a rank.
    rank: usize,
    /// Plain text that a player chose: escape it before putting it in HTML.
    name: String,
    /// Verified wins, the same moves or their mirror image counted once.
    wins: i64,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

impl LeaderboardReply {
    pub(crate) fn new(Standings { board, leaders, own }: Standings, shows_ids: bool) -> Self {
        let entry = |Ranked { rank, entry: Leader { id, name, wins } }| LeaderboardEntry {
            rank,
            name: name.into(),
            wins,
            id: shows_ids.then(|| id.into()),
        };
        Self {
            strength: strength_in(&board.difficulty),
            difficulty: board.difficulty,
            size: board.size,
            entries: leaders.into_iter().map(entry).collect(),
            you: own.map(entry),
        }
    }
}
