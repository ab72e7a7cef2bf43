//! Where the database is, as `--database` gives it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::postgres::{Postgres, PostgresUrl};
use super::sqlite::Sqlite;
use super::{Backend, Database};
use crate::server::metrics::Metrics;

#[derive(Debug, Clone)]
pub(crate) enum Location {
    Nowhere,
    Sqlite(PathBuf),
    Postgres(Box<PostgresUrl>),
}

impl Location {
    /// Opens the database, creating and migrating it as needed.
    pub(crate) async fn open(&self, metrics: &Arc<Metrics>) -> anyhow::Result<Option<Database>> {
        let backend = match self {
            Self::Nowhere => return Ok(None),
            Self::Sqlite(path) => Backend::Sqlite(Sqlite::open(path)?),
            Self::Postgres(url) => Backend::Postgres(Box::new(Postgres::open(url).await?)),
        };
        Ok(Some(Database::new(backend, Arc::clone(metrics))))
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

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nowhere => f.write_str("none"),
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => url.fmt(f),
        }
    }
}
