//! Players' records. Every method blocks, and no SQL exists outside this module.

mod database;
mod erasure;
mod export;
mod games;
mod health;
mod matches;
mod migrations;
mod model;
mod names;
mod players;
mod postgres;
mod records;
mod recount;
mod sql;
mod sqlite;
mod standings;
#[cfg(test)]
mod tests;
mod timeline;
mod tokens;
mod turns;

use std::path::PathBuf;
use std::str::FromStr;

use self::database::{Database, Kind};
pub(crate) use self::export::Dossier;
pub(crate) use self::matches::{
    Action, MatchPage, MatchQuery, MatchRefusal, NewMatch, Opening, Rated, Seat, StoredMatch, Terms,
};
pub(crate) use self::model::{
    Cursor, Leader, Leaderboard, NewGame, Played, Player, PlayerChange, Record, Stored, StoredGame, Tally,
};
pub(crate) use self::names::{GameId, GroupId, InvalidId, MatchId, PlayerId, PlayerName, TokenHash};
use self::postgres::Postgres;
pub(crate) use self::postgres::{PostgresUrl, import};
use self::sqlite::Sqlite;
pub(crate) use self::sqlite::backup;
pub(crate) use self::tokens::TokenRefusal;

/// The operations on records, in the SQL that SQLite and PostgreSQL share. Each is atomic unless it says otherwise, and
/// one that returns has been made durable.
///
/// Every write to a player's data first updates the player's row. In PostgreSQL that locks it, so that writes for one
/// player take turns, as all writes do in SQLite.
pub(crate) struct Store(Database);

type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StoreError {
    /// The database is locked, full, or out of reach. It may well recover.
    #[error("{0}")]
    Unavailable(String),
    /// The database refused the operation itself, and would do so again.
    #[error("{0}")]
    Failed(String),
    /// A reset or an erasure has yet to delete the last of the player's rows.
    #[error("the player is being cleared")]
    Clearing,
    #[error("it is not a fourinarow database")]
    NotOurs,
    #[error("it has schema version {found}, from a newer fourinarow; this one knows versions up to {known}")]
    Newer { found: i64, known: usize },
    #[error("its encoding is {0}, which cannot hold every name: make one with ENCODING 'UTF8'")]
    Encoding(String),
    #[error("a stored value has an unexpected type")]
    Corrupt,
}

impl StoreError {
    fn panicked() -> Self {
        Self::Failed("the operation panicked".into())
    }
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
    pub(crate) fn open(&self) -> Result<Option<Store>> {
        Ok(match self {
            Self::Nowhere => None,
            Self::Sqlite(path) => Some(Store(Database::new(Kind::Sqlite(Sqlite::open(path)?)))),
            Self::Postgres(url) => Some(Store(Database::new(Kind::Postgres(Postgres::open(url)?)))),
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
