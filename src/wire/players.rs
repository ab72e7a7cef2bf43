use serde::Serialize;
use utoipa::ToSchema;

use super::field::Field;
use super::fields::request;
use super::{Code, Result};
use crate::analysis::Level;
use crate::notation::quoted;
use crate::store::{self, PlayerChange};

/// Checks the id of a player or a game.
pub(crate) fn read_id(id: &str) -> Result<String> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b":_.@-".contains(&byte);
    // HTTP clients take these two for steps in the path, and would send the request somewhere else.
    if (1..=128).contains(&id.len()) && id.bytes().all(is_allowed) && id != "." && id != ".." {
        return Ok(id.to_owned());
    }
    Err(Code::InvalidValue
        .because(format!("{} is not an id: use 1 to 128 of letters, digits and : _ . @ -", quoted(id))))
}

request! {
    /// A player to make.
    #[schema(examples(json!({"name": "Player one"})))]
    NewPlayerRequest {
        /// Plain text, without control characters. It need not be unique.
        #[schema(value_type = String, min_length = 1, max_length = 64)]
        name,
        /// Whether the player may appear on the leaderboard. If absent, true.
        #[schema(value_type = Option<bool>)]
        listed,
    }
}

impl NewPlayerRequest {
    pub(crate) fn read(self) -> Result<PlayerChange> {
        self.name.value().ok_or_else(|| self.name.missing())?;
        read_change(&self.name, &self.listed)
    }
}

request! {
    /// What to set on a player. A field that is absent stays as it is.
    #[schema(examples(json!({"name": "Player one"})))]
    PlayerRequest {
        /// Plain text, without control characters. A new player needs one.
        #[schema(value_type = Option<String>, min_length = 1, max_length = 64)]
        name,
        /// Whether the player may appear on the leaderboard. A new player may, unless this is false.
        #[schema(value_type = Option<bool>)]
        listed,
    }
}

impl PlayerRequest {
    pub(crate) fn read(self) -> Result<PlayerChange> {
        read_change(&self.name, &self.listed)
    }
}

fn read_change(name: &Field, listed: &Field) -> Result<PlayerChange> {
    let is_blank = |c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}')
    };
    let name = name.text()?.map(|text| name.line_of_text(text.trim_matches(is_blank))).transpose()?;
    Ok(PlayerChange { name, listed: listed.flag()?, token: None })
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
        Self { id, name, listed, token }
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
}

/// A player's results against one level on one size.
#[derive(Debug, Serialize, ToSchema)]
struct LevelRecord {
    size: String,
    difficulty: String,
    wins: i64,
    losses: i64,
    draws: i64,
    /// Wins in a row up to the latest game, by `played_at`. A loss or a draw ends a streak.
    current_streak: i64,
    best_streak: i64,
}

impl From<store::Player> for PlayerReply {
    fn from(store::Player { id, name, listed, mut records }: store::Player) -> Self {
        let strength = |record: &store::Record| Level::ALL.iter().position(|level| level.name() == record.difficulty);
        records.sort_by(|a, b| (&a.size, strength(a)).cmp(&(&b.size, strength(b))));
        let record = |store::Record { size, difficulty, wins, losses, draws, current_streak, best_streak }| {
            LevelRecord { size, difficulty, wins, losses, draws, current_streak, best_streak }
        };
        Self { id, name, listed, records: records.into_iter().map(record).collect() }
    }
}
