//! One face for the two kinds of database.

use super::Result;
use super::postgres::Postgres;
use super::sql::Sql;
use super::sqlite::Sqlite;

pub(super) enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Database {
    pub(super) fn read<T>(&self, work: impl FnOnce(&mut dyn Sql) -> Result<T>) -> Result<T> {
        match self {
            Self::Sqlite(sqlite) => sqlite.read(work),
            Self::Postgres(postgres) => postgres.read(work),
        }
    }

    /// Runs `work` in a transaction, and returns once that is durable. It may be run more than once, but only its
    /// last run has any effect.
    pub(super) fn write<T: Send + 'static>(
        &self,
        work: impl Fn(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match self {
            Self::Sqlite(sqlite) => sqlite.write(work),
            Self::Postgres(postgres) => postgres.write(work),
        }
    }

    /// Removes from the disk whatever traces of deleted rows it can.
    pub(super) fn scrub(&self) {
        if let Self::Sqlite(sqlite) = self {
            sqlite.scrub();
        }
    }
}
