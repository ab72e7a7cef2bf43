use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::field::Field;
use super::fields::request;
use super::position::read_game;
use super::{Code, Result, names};
use crate::analysis::Level;
use crate::notation::quoted;
use crate::rules::Side;
use crate::service::{Claim, History, LeaderboardQuery, Ranked};
use crate::store::{self, Cursor, Played, PlayerChange, StoredGame};

const DEFAULT_LIMIT: u32 = 20;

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

request! {
    /// A game against the engine.
    #[schema(examples(json!({"moves": "4343434", "difficulty": "beginner", "side": "blue"})))]
    StoreGameRequest {
        /// All the columns played, by both sides.
        #[schema(value_type = String)]
        moves,
        /// The level that the engine played at.
        #[schema(value_type = names::Difficulty)]
        difficulty,
        /// The colour that the person played.
        #[schema(value_type = names::Side)]
        side,
        /// Columns by rows. If absent, `7x6`.
        #[schema(value_type = Option<String>)]
        size,
        /// True to store an unfinished game as a loss.
        #[schema(value_type = Option<bool>)]
        resigned,
        /// When the game was played, in RFC 3339, and at most a day ahead of the server's clock. If absent, now.
        #[schema(value_type = Option<String>, format = DateTime)]
        played_at,
    }
}

impl StoreGameRequest {
    pub(crate) fn read(self) -> Result<Claim> {
        self.moves.value().ok_or_else(|| self.moves.missing())?;
        // A game dated far ahead would end the player's streak until that day. A day allows for a wrong time zone.
        let is_sane = |time: &Timestamp| (0..Timestamp::now().as_second() + 86_400).contains(&time.as_second());
        let unreadable = || self.played_at.invalid("must be a past time in RFC 3339, such as 2026-01-31T18:30:00Z");
        let played_at =
            self.played_at.text()?.map(|text| text.trim().parse().ok().filter(is_sane).ok_or_else(unreadable));
        Ok(Claim {
            game: read_game(&self.moves, self.size.size()?.unwrap_or_default())?,
            level: self.difficulty.level()?.ok_or_else(|| self.difficulty.missing())?,
            side: self.side.choice(&Side::ALL, Side::name)?.ok_or_else(|| self.side.missing())?,
            resigned: self.resigned.flag()?.unwrap_or(false),
            played_at: played_at.transpose()?,
        })
    }
}

/// A game in a player's history.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = StoredGame)]
pub(crate) struct StoredGameReply {
    id: String,
    size: String,
    difficulty: String,
    /// The colour that the person played.
    #[schema(value_type = names::Side)]
    side: &'static str,
    moves: String,
    resigned: bool,
    /// How the game ended for the person, from replaying its moves.
    #[schema(value_type = names::Outcome)]
    outcome: &'static str,
    /// Whether this is a win in which the level could have chosen every one of its moves.
    verified: bool,
    /// For a win that is not verified, the first of the engine's moves that is in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    unverified_ply: Option<i64>,
    /// `not_a_move_of_this_level` or `too_costly_to_check`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    unverified_reason: Option<String>,
    /// The version of the engine when the game was stored.
    engine_version: String,
    #[schema(format = DateTime)]
    played_at: String,
}

impl From<StoredGame> for StoredGameReply {
    fn from(game: StoredGame) -> Self {
        let Played { size, difficulty, side, moves, resigned } = game.played;
        let (unverified_ply, unverified_reason) = game.doubt.unzip();
        Self {
            id: game.id,
            size,
            difficulty,
            side: side.name(),
            moves,
            resigned,
            outcome: game.outcome.name(),
            verified: game.verified,
            unverified_ply,
            unverified_reason,
            engine_version: game.engine_version,
            played_at: game.at.played_at.to_string(),
        }
    }
}

request! {
    /// Which page of a history.
    HistoryRequest {
        /// How many games. If absent, 20.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 100)]
        limit,
        /// The `next_cursor` of the page before.
        #[schema(value_type = Option<String>)]
        cursor,
    }
}

impl HistoryRequest {
    pub(crate) fn read(self) -> Result<(Option<Cursor>, u32)> {
        let read = |text: &str| {
            let (time, serial) = text.trim().split_once('-')?;
            let [time, serial] = [time, serial].map(|number| i64::from_str_radix(number, 16).ok());
            Some(Cursor { played_at: Timestamp::from_microsecond(time?).ok()?, serial: serial? })
        };
        let unreadable = || self.cursor.invalid("must be the `next_cursor` of an earlier page");
        let cursor = self.cursor.text()?.map(|text| read(text).ok_or_else(unreadable)).transpose()?;
        Ok((cursor, self.limit.integer(1..=100)?.unwrap_or(DEFAULT_LIMIT)))
    }
}

/// A page of a player's games.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct HistoryReply {
    /// Newest first.
    games: Vec<StoredGameReply>,
    /// Send it as `cursor` for the next page. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
}

impl From<History> for HistoryReply {
    fn from(History { games, next }: History) -> Self {
        let next_cursor = next.map(|cursor| format!("{:x}-{:x}", cursor.played_at.as_microsecond(), cursor.serial));
        Self { games: games.into_iter().map(Into::into).collect(), next_cursor }
    }
}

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
            limit: self.limit.integer(1..=100)?.unwrap_or(DEFAULT_LIMIT),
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
