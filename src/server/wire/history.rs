use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{KnownFormat, RefOr, Schema, SchemaFormat};

use super::difficulty::{one_of, strength_in};
use crate::api::request;
use crate::api::unusual_first;
use crate::api::{Between, Field, Kind, Seed, string};
use crate::api::{Code, Result, names};
use crate::api::{Moves, read_game};
use crate::engine::analysis::Strength;
use crate::engine::rules::{Side, Size};
use crate::server::service::{Claim, Difficulty, History};
use crate::server::store::{Cursor, GroupId, Played, StoredGame};

request! {
    /// A game against the engine.
    #[example({"moves": "4343434", "difficulty": "beginner", "side": "blue"})]
    StoreGameRequest {
        /// All the columns played, by both sides.
        moves: Moves,
        /// The level that the engine played at. This or `strength` is needed.
        difficulty: Option<Difficulty>,
        /// In place of `difficulty`: the strength that the engine played at.
        strength: Option<Strength>,
        /// With `strength`: the `seed` that the whole game used, from 0 to 4294967295. Without it a win is not verified.
        seed: Option<Seed>,
        /// The colour that the person played.
        side: Side,
        /// Columns by rows. If absent, `7x6`.
        size: Option<Size>,
        /// Who moved first. If absent, `red`.
        first: Option<Side>,
        /// True to store an unfinished game as a loss.
        resigned: Option<bool>,
        /// When the game was played, in RFC 3339, and at most a day ahead of the server's clock. If absent, now.
        played_at: Option<PlayedAt>,
        /// With the operator's key: a group, such as a chat server, on whose leaderboard the game counts too. It is spelt
        /// like an id.
        group: Option<GroupId>,
    }
}

#[derive(Debug)]
struct PlayedAt(Timestamp);

impl Kind for PlayedAt {
    fn schema() -> RefOr<Schema> {
        string().format(Some(SchemaFormat::KnownFormat(KnownFormat::DateTime))).into()
    }

    fn read(field: Field) -> Result<Self> {
        // A game dated far ahead would end the player's streak until that day. A day allows for a wrong time zone.
        let is_sane = |time: &Timestamp| (0..Timestamp::now().as_second() + 86_400).contains(&time.as_second());
        let time = field.text()?.trim().parse().ok().filter(is_sane);
        time.map(Self).ok_or_else(|| field.invalid("must be a past time in RFC 3339, such as 2026-01-31T18:30:00Z"))
    }
}

impl StoreGameRequest {
    pub(crate) fn read(self) -> Result<Claim> {
        let missing = || Code::InvalidRequest.because("`difficulty` is missing, and this route needs it or `strength`");
        let difficulty = one_of(self.difficulty, self.strength)?.ok_or_else(missing)?;
        Ok(Claim {
            game: read_game(Some(&self.moves), self.size, self.first)?,
            difficulty,
            seed: self.seed.filter(|_| matches!(difficulty, Difficulty::Strength(_))).map(|seed| seed.0),
            side: self.side,
            resigned: self.resigned.unwrap_or(false),
            group: self.group,
            played_at: self.played_at.map(|time| time.0),
        })
    }
}

/// A game in a player's history.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = StoredGame)]
pub(crate) struct StoredGameReply {
    id: String,
    size: String,
    /// A level, or a strength as `strength-37`.
    difficulty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<i64>,
    /// The colour that the person played.
    #[schema(value_type = names::Side)]
    side: &'static str,
    /// Present, and `blue`, when blue moved first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Side>)]
    first: Option<&'static str>,
    moves: String,
    resigned: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    /// How the game ended for the person, from replaying its moves.
    #[schema(value_type = names::Outcome)]
    outcome: &'static str,
    /// Whether this is a win in which the level could have chosen every one of its moves.
    verified: bool,
    /// For a win that is not verified, the first of the engine's moves that is in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    unverified_ply: Option<i64>,
    /// `not_a_move_of_this_level`, `too_costly_to_check` or `no_seed`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    unverified_reason: Option<String>,
    /// The version of the engine when the game was stored.
    engine_version: String,
    #[schema(format = DateTime)]
    played_at: String,
}

impl From<StoredGame> for StoredGameReply {
    fn from(game: StoredGame) -> Self {
        let Played { size, difficulty, seed, side, first, moves, resigned, group } = game.played;
        let (unverified_ply, unverified_reason) = game.doubt.unzip();
        Self {
            id: game.id.into(),
            size,
            strength: strength_in(&difficulty),
            difficulty,
            seed,
            side: side.name(),
            first: unusual_first(first),
            moves,
            resigned,
            group: group.map(Into::into),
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
        limit: Option<PageLength>,
        /// The `next_cursor` of the page before.
        cursor: Option<Cursor>,
    }
}

impl Kind for Cursor {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        let read = |text: &str| {
            let (time, serial) = text.trim().split_once('-')?;
            // A time before 1970 is written in two's complement.
            let [time, serial] =
                [time, serial].map(|number| u64::from_str_radix(number, 16).ok().map(u64::cast_signed));
            Some(Self { played_at: Timestamp::from_microsecond(time?).ok()?, serial: serial? })
        };
        read(field.text()?).ok_or_else(|| field.invalid("must be the `next_cursor` of an earlier page"))
    }
}

/// How many items a page has at most.
pub(super) type PageLength = Between<1, 100>;

pub(super) fn page_length(limit: Option<PageLength>) -> u32 {
    limit.map_or(20, |limit| limit.0)
}

impl HistoryRequest {
    pub(crate) fn read(self) -> (Option<Cursor>, u32) {
        (self.cursor, page_length(self.limit))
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
