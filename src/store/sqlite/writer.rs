//! The one thread that writes. Whatever has queued up while the disk was busy goes into one transaction, so many
//! writers share the cost of one flush, and none is answered before its data is safe.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use rusqlite::{Connection, TransactionBehavior};

use crate::store::sql::Sql;
use crate::store::{Result, StoreError};

type Work = Box<dyn FnOnce(&mut dyn Sql) -> Result<()> + Send>;

struct Request {
    /// With `None`, the files are to be scrubbed.
    work: Option<Work>,
    done: Sender<Result<()>>,
}

pub(super) struct Writer {
    running: Option<(Sender<Request>, JoinHandle<()>)>,
}

impl Writer {
    pub(super) fn start(connection: Connection) -> Result<Self> {
        let (requests, queue) = mpsc::channel();
        let thread = thread::Builder::new().name("sqlite-writer".into()).spawn(move || serve(connection, &queue))?;
        Ok(Self { running: Some((requests, thread)) })
    }

    pub(super) fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, result) = mpsc::channel();
        self.request(Some(Box::new(move |sql| work(sql).map(|value| drop(sender.send(value))))))?;
        result.recv().map_err(|_| stopped())
    }

    pub(super) fn scrub(&self) {
        if let Err(error) = self.request(None) {
            tracing::warn!(%error, "could not scrub the database");
        }
    }

    fn request(&self, work: Option<Work>) -> Result<()> {
        let (done, outcome) = mpsc::channel();
        let (requests, _) = self.running.as_ref().ok_or_else(stopped)?;
        requests.send(Request { work, done }).map_err(|_| stopped())?;
        outcome.recv().map_err(|_| stopped())?
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.running.take() {
            drop(requests);
            let _ = thread.join();
        }
    }
}

fn serve(mut connection: Connection, queue: &Receiver<Request>) {
    while let Ok(first) = queue.recv() {
        let batch = std::iter::once(first).chain(queue.try_iter());
        let (writes, scrubs): (Vec<_>, Vec<_>) = batch.partition(|request| request.work.is_some());
        answer(writes, |works| commit(&mut connection, works));
        answer(scrubs, |_| scrub(&connection));
    }
}

/// Gives all the requests the one outcome. SQLite may undo a whole transaction on an error, so they share their fate.
fn answer(requests: Vec<Request>, run: impl FnOnce(Vec<Work>) -> Result<()>) {
    if requests.is_empty() {
        return;
    }
    let (works, waiting): (Vec<_>, Vec<_>) = requests.into_iter().map(|request| (request.work, request.done)).unzip();
    let works = works.into_iter().flatten().collect();
    let outcome = catch_unwind(AssertUnwindSafe(|| run(works))).unwrap_or_else(|_| Err(stopped()));
    waiting.into_iter().for_each(|done| drop(done.send(outcome.clone())));
}

fn commit(connection: &mut Connection, works: Vec<Work>) -> Result<()> {
    // A transaction that begins by reading would not wait for the write lock.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    works.into_iter().try_for_each(|work| work(&mut &*transaction))?;
    Ok(transaction.commit()?)
}

/// Deleting a row overwrites it, but old copies linger in the log, and in the gaps of pages that the row was moved out
/// of. Only rewriting the whole file clears the gaps, which would hold up a large database's writes for too long.
fn scrub(connection: &Connection) -> Result<()> {
    const SMALL_PAGES: i64 = 4096;
    if connection.pragma_query_value(None, "page_count", |row| row.get::<_, i64>(0))? <= SMALL_PAGES {
        connection.execute_batch("PRAGMA temp_store = MEMORY; VACUUM")?;
    }
    Ok(connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
}

fn stopped() -> StoreError {
    StoreError::Unavailable("the write was abandoned".into())
}
