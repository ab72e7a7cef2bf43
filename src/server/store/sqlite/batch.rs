//! Committing many writes with one flush, while each stands or falls alone.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::time::Duration;

use rusqlite::Connection;

use super::file::BUSY_TIMEOUT;
use crate::server::store::sql::Sql;
use crate::server::store::{Result, StoreError};

/// The wait for a lock that has been waited for in vain. Otherwise each write would sit out the waits of those before it.
const BRIEF_TIMEOUT: Duration = Duration::from_millis(50);

/// A write, and whoever waits for it.
pub(super) trait Write: Send {
    /// It may be run again, if a first transaction was undone through no fault of its own.
    fn run(&mut self, sql: &mut dyn Sql) -> Result<()>;

    fn answer(self: Box<Self>, outcome: Result<()>);
}

pub(super) struct Awaited<F, T> {
    work: F,
    value: Option<T>,
    done: Sender<Result<T>>,
}

impl<F, T> Awaited<F, T> {
    pub(super) const fn new(work: F, done: Sender<Result<T>>) -> Self {
        Self { work, value: None, done }
    }
}

impl<F: Fn(&mut dyn Sql) -> Result<T> + Send, T: Send> Write for Awaited<F, T> {
    fn run(&mut self, sql: &mut dyn Sql) -> Result<()> {
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.work)(sql)));
        self.value = Some(outcome.map_err(|_| StoreError::panicked())??);
        Ok(())
    }

    fn answer(self: Box<Self>, outcome: Result<()>) {
        let Self { value, done, .. } = *self;
        drop(done.send(outcome.map(|()| value.expect("only a write that ran succeeds"))));
    }
}

pub(super) struct Committer {
    pub(super) connection: Connection,
    was_locked_out: bool,
}

impl Committer {
    pub(super) const fn new(connection: Connection) -> Self {
        Self { connection, was_locked_out: false }
    }

    pub(super) fn commit(&mut self, mut writes: Vec<Box<dyn Write>>) {
        if let Err(error) = self.begin() {
            return writes.into_iter().for_each(|write| write.answer(Err(error.clone())));
        }
        let outcomes = writes.iter_mut().map(|write| self.run_alone(&mut **write)).collect::<Result<Vec<_>>>();
        match outcomes.and_then(|outcomes| self.execute("COMMIT").map(|()| outcomes)) {
            Ok(outcomes) => writes.into_iter().zip(outcomes).for_each(|(write, outcome)| write.answer(outcome)),
            // A full disk, for one, undoes the whole transaction. It may still have room for some of the writes.
            Err(error) => {
                drop(self.execute("ROLLBACK"));
                match <[_; 1]>::try_from(writes) {
                    Ok([write]) => write.answer(Err(error)),
                    Err(writes) => writes.into_iter().for_each(|write| self.commit(vec![write])),
                }
            }
        }
    }

    fn begin(&mut self) -> Result<()> {
        self.connection.busy_timeout(if self.was_locked_out { BRIEF_TIMEOUT } else { BUSY_TIMEOUT })?;
        // A transaction that begins by reading would not wait for the write lock.
        let begun = self.execute("BEGIN IMMEDIATE");
        self.was_locked_out = begun.is_err();
        begun
    }

    /// The inner result is the write's own. The outer one is the transaction's.
    fn run_alone(&self, write: &mut dyn Write) -> Result<Result<()>> {
        self.execute("SAVEPOINT write")?;
        let outcome = write.run(&mut &self.connection);
        if let Err(error) = &outcome {
            self.execute("ROLLBACK TO write").map_err(|_| error.clone())?;
        }
        self.execute("RELEASE write").map(|()| outcome)
    }

    fn execute(&self, statement: &str) -> Result<()> {
        (&self.connection).rows(statement, &[]).map(drop)
    }
}
