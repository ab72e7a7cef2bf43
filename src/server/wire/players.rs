use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::difficulty::strength_in;
use crate::api::request;
use crate::api::{Code, Problem, Result};
use crate::api::{Field, Kind, string};
use crate::server::service::Difficulty;
use crate::server::store::{self, GroupId, InvalidId, PlayerChange, PlayerId, PlayerName};

impl From<InvalidId> for Problem {
    fn from(error: InvalidId) -> Self {
        Code::InvalidValue.because(error)
    }
}

impl Kind for PlayerId {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        Ok(field.text()?.parse()?)
    }
}

impl Kind for GroupId {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        Ok(field.text()?.parse()?)
    }
}

impl Kind for PlayerName {
    fn schema() -> RefOr<Schema> {
        string().min_length(Some(1)).max_length(Some(64)).into()
    }

    fn read(field: Field) -> Result<Self> {
        field.text()?.parse().map_err(|complaint| field.invalid(complaint))
    }
}

request! {
    /// A player to make.
    #[example({"name": "Player one"})]
    NewPlayerRequest {
        /// Plain text, without control characters. It need not be unique.
        name: PlayerName,
        /// Whether the player may appear on the leaderboard. If absent, true.
        listed: Option<bool>,
    }
}

impl NewPlayerRequest {
    pub(crate) fn read(self) -> PlayerChange {
        PlayerChange { name: Some(self.name), listed: self.listed, token: None }
    }
}

request! {
    /// What to set on a player. A field that is absent stays as it is.
    #[example({"name": "Player one"})]
    PlayerRequest {
        /// Plain text, without control characters. A new player needs one.
        name: Option<PlayerName>,
        /// Whether the player may appear on the leaderboard. A new player may, unless this is false.
        listed: Option<bool>,
    }
}

impl PlayerRequest {
    pub(crate) fn read(self) -> PlayerChange {
        PlayerChange { name: self.name, listed: self.listed, token: None }
    }
}

/// A player who has just been made.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = NewPlayer)]
pub(crate) struct NewPlayerReply {
    id: String,
    name: String,
    listed: bool,
    /// Send it as `Authorization: Bearer`. It is shown this once.
    token: String,
}

impl From<(store::Player, String)> for NewPlayerReply {
    fn from((store::Player { id, name, listed, .. }, token): (store::Player, String)) -> Self {
        Self { id: id.into(), name: name.into(), listed, token }
    }
}

/// A player's new token.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct TokenReply {
    /// It is shown this once.
    pub(crate) token: String,
}

/// A player, and their results.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Player)]
pub(crate) struct PlayerReply {
    id: String,
    name: String,
    /// Whether the player may appear on the leaderboard.
    listed: bool,
    /// One for each size and level that has been played.
    records: Vec<LevelRecord>,
    /// Their results in matches against people.
    matches: TallyReply,
}

/// Results in finished matches. One that was abandoned does not count.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Tally)]
pub(super) struct TallyReply {
    wins: i64,
    losses: i64,
    draws: i64,
}

impl From<store::Tally> for TallyReply {
    fn from(store::Tally { wins, losses, draws }: store::Tally) -> Self {
        Self { wins, losses, draws }
    }
}

/// A player's results against one level on one size.
#[derive(Debug, Serialize, ToSchema)]
struct LevelRecord {
    size: String,
    /// A level, or a strength as `strength-37`.
    difficulty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    wins: i64,
    losses: i64,
    draws: i64,
    /// Wins in a row up to the latest game, by `played_at`. A loss or a draw ends a streak.
    current_streak: i64,
    best_streak: i64,
}

impl From<store::Player> for PlayerReply {
    fn from(store::Player { id, name, listed, mut records, matches }: store::Player) -> Self {
        records.sort_by_cached_key(|record| (record.size.clone(), Difficulty::named(&record.difficulty)));
        let record =
            |store::Record { size, difficulty, wins, losses, draws, current_streak, best_streak }| LevelRecord {
                size,
                strength: strength_in(&difficulty),
                difficulty,
                wins,
                losses,
                draws,
                current_streak,
                best_streak,
            };
        Self {
            id: id.into(),
            name: name.into(),
            listed,
            records: records.into_iter().map(record).collect(),
            matches: matches.into(),
        }
    }
}
