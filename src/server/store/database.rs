//! One face for the two kinds of database.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::postgres::Postgres;
use super::sql::Sql;
use super::sqlite::Sqlite;
use super::{Result, StoreError};

pub(super) struct Database {
    kind: Kind,
    pub(super) has_failed_a_write: AtomicBool,
}

pub(super) enum Kind {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Database {
    pub(super) const fn new(kind: Kind) -> Self {
        Self { kind, has_failed_a_write: AtomicBool::new(false) }
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&mut dyn Sql) -> Result<T>) -> Result<T> {
        match &self.kind {
            Kind::Sqlite(sqlite) => sqlite.read(work),
            Kind::Postgres(postgres) => postgres.read(work),
        }
    }

    /// Runs `work` in a transaction, and returns once that is durable. It may be run more than once, but only its
    /// last run has any effect.
    pub(super) fn write<T: Send + 'static>(
        &self,
        work: impl Fn(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let outcome = match &self.kind {
            Kind::Sqlite(sqlite) => sqlite.write(work),
            Kind::Postgres(postgres) => postgres.write(work),
        };
        if let Err(StoreError::Unavailable(_)) = outcome {
            self.has_failed_a_write.store(true, Relaxed);
        }
        outcome
    }

    /// Lets a long run of writes pay for its own housekeeping, between two of them.
    pub(super) fn catch_up(&self) {
        if let Kind::Sqlite(sqlite) = &self.kind {
            sqlite.catch_up();
        }
    }

    /// Removes from the disk whatever traces of deleted rows it can.
    pub(super) fn scrub(&self) {
        if let Kind::Sqlite(sqlite) = &self.kind {
            sqlite.scrub();
        }
    }
}
