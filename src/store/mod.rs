//! Players' records. Every method blocks, and no SQL exists outside this module.

mod model;
mod names;
mod operations;
mod postgres;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use self::model::{Cursor, Leader, NewGame, Played, Player, PlayerChange, Record, Stored, StoredGame};
pub(crate) use self::names::{GameId, InvalidId, PlayerId, PlayerName, TokenHash};
use self::postgres::Postgres;
pub(crate) use self::postgres::{PostgresUrl, import};
use self::sqlite::Sqlite;
pub(crate) use self::sqlite::backup;

/// The whole operations on records. Each is atomic, and one that returns has been made durable.
pub(crate) trait Store: Send + Sync {
    /// Checks that the database answers.
    fn ping(&self) -> Result<()>;

    /// Makes or updates a player. Making one needs a name; without it the result is `None`.
    fn put_player(&self, id: &PlayerId, change: PlayerChange) -> Result<Option<Stored<Player>>>;

    /// Replaces a player's token, and tells whether the player exists.
    fn set_token(&self, id: &PlayerId, token: TokenHash) -> Result<bool>;

    /// The id of the player who holds a token.
    fn token_holder(&self, token: &TokenHash) -> Result<Option<PlayerId>>;

    fn player(&self, id: &PlayerId) -> Result<Option<Player>>;

    fn game(&self, player: &PlayerId, id: &GameId) -> Result<Option<StoredGame>>;

    /// Stores a game, unless its id is taken. The result is `None` if there is no such player.
    fn put_game(&self, player: &PlayerId, game: NewGame) -> Result<Option<Stored<StoredGame>>>;

    /// A player's games from before a cursor, newest first; `None` if there is no such player.
    fn games(&self, player: &PlayerId, before: Option<Cursor>, limit: u32) -> Result<Option<Vec<StoredGame>>>;

    /// Deletes a player's games and records, and tells whether the player exists.
    fn reset(&self, player: &PlayerId) -> Result<bool>;

    /// Deletes a player altogether, and tells whether there was one.
    fn erase(&self, player: &PlayerId) -> Result<bool>;

    /// The listed players with the most verified wins, among those whose id begins with `id_prefix`.
    fn leaders(&self, size: &str, difficulty: &str, id_prefix: Option<&PlayerId>, limit: u32) -> Result<Vec<Leader>>;
}

type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StoreError {
    /// The database is locked, full, or out of reach. It may well recover.
    #[error("{0}")]
    Unavailable(String),
    #[error("it is not a fourinarow database")]
    NotOurs,
    #[error("it has schema version {found}, from a newer fourinarow; this one knows versions up to {known}")]
    Newer { found: i64, known: usize },
    #[error("its encoding is {0}, which cannot hold every name: make one with ENCODING 'UTF8'")]
    Encoding(String),
    #[error("a stored value has an unexpected type")]
    Corrupt,
}

/// Where the records are kept.
#[derive(Debug, Clone)]
pub(crate) enum Location {
    Nowhere,
    Sqlite(PathBuf),
    Postgres(Box<PostgresUrl>),
}

impl Location {
    /// Opens the database, making and migrating it as needed.
    pub(crate) fn open(&self) -> Result<Option<Arc<dyn Store>>> {
        Ok(match self {
            Self::Nowhere => None,
            Self::Sqlite(path) => Some(Arc::new(Sqlite::open(path)?)),
            Self::Postgres(url) => Some(Arc::new(Postgres::open(url)?)),
        })
    }
}

/// An error never repeats the text, which may hold a password.
impl FromStr for Location {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        match text.split_once("://").map(|(scheme, rest)| (scheme.to_ascii_lowercase(), rest)) {
            Some((scheme, rest)) if scheme == "postgres" || scheme == "postgresql" => {
                PostgresUrl::read(rest).map(|url| Self::Postgres(Box::new(url)))
            }
            None if text.eq_ignore_ascii_case("none") => Ok(Self::Nowhere),
            None if !["", ":memory:"].contains(&text) && !text.contains("password=") => Ok(Self::Sqlite(text.into())),
            _ => Err("give the path of an SQLite file, a postgres:// URL, or none".into()),
        }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Nowhere => f.write_str("none"),
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => url.fmt(f),
        }
    }
}
