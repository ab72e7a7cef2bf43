//! The database, which is SQLite or PostgreSQL. The features write their SQL once, in the dialect that both share.
//!
//! A feature gives [`Database::read`] or [`Database::write`] an async closure, which runs in one [`Transaction`].

mod location;
mod migrations;
mod postgres;
mod sqlite;
#[cfg(test)]
mod tests;
mod transaction;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures_util::future::LocalBoxFuture;
use tokio::sync::{Notify, Semaphore};

pub(crate) use self::location::Location;
pub(crate) use self::postgres::import;
pub(crate) use self::sqlite::backup;
pub(crate) use self::transaction::{Row, Transaction, decode, flag, insert, list, params};
use crate::api::{Code, Problem, Result};
use crate::server::metrics::Metrics;

/// How long a transaction may wait for its turn to begin.
const QUEUE_TIME: Duration = Duration::from_secs(2);

/// How many reads run at once. They have connections of their own, so they never wait behind writes.
const READERS: usize = 4;

#[derive(Clone)]
pub(crate) struct Database(Arc<Shared>);

struct Shared {
    backend: Backend,
    reads: Semaphore,
    writes: Semaphore,
    committed: Notify,
    has_failed_a_write: AtomicBool,
    metrics: Arc<Metrics>,
}

enum Backend {
    Sqlite(sqlite::Sqlite),
    Postgres(Box<postgres::Postgres>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

/// A feature's closure with its types erased, so that the code that runs it is compiled only once.
trait Work: Send {
    fn run<'a>(&'a self, tx: &'a dyn Transaction) -> LocalBoxFuture<'a, AnyResult>;
}

type AnyResult = Result<Box<dyn Any + Send>>;

impl<T: Send + 'static, F: AsyncFn(&dyn Transaction) -> Result<T> + Send> Work for F {
    fn run<'a>(&'a self, tx: &'a dyn Transaction) -> LocalBoxFuture<'a, AnyResult> {
        Box::pin(async move { Ok(Box::new(self(tx).await?) as _) })
    }
}

impl Database {
    fn new(backend: Backend, metrics: Arc<Metrics>) -> Self {
        // SQLite commits all the writes that are waiting with one flush, so the more of them, the better.
        let writers = if matches!(backend, Backend::Sqlite(_)) { 256 } else { 12 };
        let reads = Semaphore::new(READERS);
        let writes = Semaphore::new(writers);
        Self(Arc::new(Shared {
            backend,
            reads,
            writes,
            committed: Notify::new(),
            has_failed_a_write: false.into(),
            metrics,
        }))
    }

    /// Runs statements that all see the same snapshot. `name` labels the time taken in the metrics.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        name: &'static str,
        work: impl AsyncFn(&dyn Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.spawn(Access::Read, name, Box::new(work)).await.map(downcast)
    }

    /// Runs a transaction, and returns once it is on disk. If `work` returns an error, nothing is changed. It may be
    /// run more than once, but only the last run has any effect.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        name: &'static str,
        work: impl AsyncFn(&dyn Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.spawn(Access::Write, name, Box::new(work)).await.map(downcast)
    }

    /// A transaction is a task of its own, so a client that leaves cannot cut it off half way.
    async fn spawn(&self, access: Access, name: &'static str, work: Box<dyn Work>) -> AnyResult {
        let (shared, started) = (Arc::clone(&self.0), Instant::now());
        let outcome = tokio::task::spawn_local(async move { shared.run(access, work).await }).await;
        self.0.metrics.time_store(name, started.elapsed());
        outcome.map_err(Problem::internal)?
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.0.backend, Backend::Postgres(_))
    }

    /// Waits until this process has committed a write. It returns at once if there was one since the last call.
    pub(crate) async fn next_commit(&self) {
        self.0.committed.notified().await;
    }

    /// Checks that the database answers. If a write has failed since the last check, it tries a write too.
    pub(crate) async fn ping(&self) -> Result<()> {
        if !self.0.has_failed_a_write.load(Relaxed) {
            let probe = "SELECT id FROM players LIMIT 1";
            return self.read("ping", async |tx| tx.rows(probe, params![]).await.map(drop)).await;
        }
        // No player has a space in their id. The name takes more room than a stored game does.
        self.write("ping", async |tx| {
            insert!(tx, players { id: "a probe", name: " ".repeat(64 << 10), listed: false, last_serial: 0 })?;
            tx.execute("DELETE FROM players WHERE id = 'a probe'", params![])
        })
        .await?;
        self.0.has_failed_a_write.store(false, Relaxed);
        Ok(())
    }

    /// A long series of writes calls this between them, so that SQLite's housekeeping does not hold up other writers.
    pub(crate) async fn checkpoint(&self) {
        if let Backend::Sqlite(sqlite) = &self.0.backend {
            sqlite.checkpoint().await;
        }
    }

    /// Removes from the disk whatever traces of deleted rows it can.
    pub(crate) async fn scrub(&self) {
        if let Backend::Sqlite(sqlite) = &self.0.backend {
            sqlite.scrub().await;
        }
    }
}

impl Shared {
    async fn run(&self, access: Access, work: Box<dyn Work>) -> AnyResult {
        let (turns, queue) =
            if access == Access::Read { (&self.reads, "store_read") } else { (&self.writes, "store_write") };
        let depth = self.metrics.queue_depth(queue);
        depth.inc();
        let turn = tokio::time::timeout(QUEUE_TIME, turns.acquire()).await;
        depth.dec();
        let _turn = turn.map_err(|_| unavailable("too many operations are waiting"))?;

        let outcome = match (&self.backend, access) {
            (Backend::Sqlite(sqlite), Access::Read) => sqlite.read(work).await,
            (Backend::Sqlite(sqlite), Access::Write) => sqlite.write(work).await,
            (Backend::Postgres(postgres), _) => postgres.run(access, work).await,
        };
        match &outcome {
            Ok(_) if access == Access::Write => self.committed.notify_one(),
            Err(problem) if access == Access::Write && is_outage(problem) => {
                self.has_failed_a_write.store(true, Relaxed)
            }
            _ => {}
        }
        outcome
    }
}

fn downcast<T: 'static>(value: Box<dyn Any + Send>) -> T {
    *value.downcast().expect("work returns its own type")
}

/// The database is locked, full or out of reach, and may well recover.
fn unavailable(cause: impl ToString) -> Problem {
    Code::StoreUnavailable
        .because("the records cannot be reached just now, though moves still work: send the same request again shortly")
        .caused_by(cause)
}

fn is_outage(problem: &Problem) -> bool {
    problem.code == Code::StoreUnavailable && problem.cause.is_some()
}
