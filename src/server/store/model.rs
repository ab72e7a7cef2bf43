//! What the store keeps. Sizes and levels are kept by name, so that a later release can add some.

use jiff::Timestamp;

use super::{GameId, GroupId, PlayerId, PlayerName, TokenHash};
use crate::engine::rules::{Outcome, Side};

/// The result of storing something under an id of the caller's choosing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Stored<T> {
    /// What the id now holds.
    pub(crate) value: T,
    pub(crate) is_new: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: PlayerName,
    pub(crate) listed: bool,
    pub(crate) records: Vec<Record>,
    pub(crate) matches: Tally,
}

/// Results against people.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: i64,
    pub(crate) losses: i64,
    pub(crate) draws: i64,
}

/// What to set on a player. The rest stays as it is.
#[derive(Debug, Clone, Default)]
pub(crate) struct PlayerChange {
    pub(crate) name: Option<PlayerName>,
    pub(crate) listed: Option<bool>,
    pub(crate) token: Option<TokenHash>,
}

/// A player's results against one level on one size.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) size: String,
    pub(crate) difficulty: String,
    pub(crate) wins: i64,
    pub(crate) losses: i64,
    pub(crate) draws: i64,
    /// Wins in a row, up to the latest game.
    pub(crate) current_streak: i64,
    pub(crate) best_streak: i64,
}

/// What makes two games the same game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Played {
    pub(crate) size: String,
    pub(crate) difficulty: String,
    pub(crate) seed: Option<i64>,
    pub(crate) side: Side,
    pub(crate) first: Side,
    pub(crate) moves: String,
    pub(crate) resigned: bool,
    pub(crate) group: Option<GroupId>,
}

/// A game, and what the service made of it. `At` is when it was played.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Judged<At> {
    pub(crate) id: GameId,
    pub(crate) played: Played,
    pub(crate) outcome: Outcome,
    pub(crate) verified: bool,
    /// For a win that is not verified, the ply at fault and the reason.
    pub(crate) doubt: Option<(i64, String)>,
    pub(crate) engine_version: String,
    pub(crate) at: At,
}

/// A game to store. Without a time, it was played at the moment that it is stored.
pub(crate) type NewGame = Judged<Option<Timestamp>>;

pub(crate) type StoredGame = Judged<Cursor>;

/// A game's place in its player's history.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) played_at: Timestamp,
    pub(crate) serial: i64,
}

/// Which games a leaderboard is of.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Leaderboard {
    pub(crate) group: Option<GroupId>,
    pub(crate) size: String,
    pub(crate) difficulty: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Leader {
    pub(crate) id: PlayerId,
    pub(crate) name: PlayerName,
    pub(crate) wins: i64,
}
