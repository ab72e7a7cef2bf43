//! The one thread that writes. Whatever has queued up while the disk was busy goes into one transaction, so many
//! writers share the cost of one flush, and none is answered before its data is safe.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use rusqlite::Connection;

use super::batch::{Awaited, Committer, Write};
use crate::store::sql::Sql;
use crate::store::{Result, StoreError};

enum Request {
    Write(Box<dyn Write>),
    Scrub(Sender<Result<()>>),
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
        work: impl Fn(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.request(|done| Request::Write(Box::new(Awaited::new(work, done))))
    }

    pub(super) fn scrub(&self) {
        if let Err(error) = self.request(Request::Scrub) {
            tracing::warn!(%error, "could not scrub the database");
        }
    }

    fn request<T>(&self, request: impl FnOnce(Sender<Result<T>>) -> Request) -> Result<T> {
        let (done, outcome) = mpsc::channel();
        let (requests, _) = self.running.as_ref().ok_or_else(stopped)?;
        requests.send(request(done)).map_err(|_| stopped())?;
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

fn serve(connection: Connection, queue: &Receiver<Request>) {
    let mut committer = Committer::new(connection);
    while let Ok(first) = queue.recv() {
        let mut writes = Vec::new();
        for request in std::iter::once(first).chain(queue.try_iter()) {
            match request {
                Request::Write(write) => writes.push(write),
                Request::Scrub(done) => drop(done.send(scrub(&committer.connection))),
            }
        }
        if !writes.is_empty() {
            committer.commit(writes);
        }
    }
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
