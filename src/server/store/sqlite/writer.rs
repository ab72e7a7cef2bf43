//! The one thread that writes. Whatever has queued up while the disk was busy goes into one transaction, so many
//! writers share the cost of one flush, and none is answered before its data is safe.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::batch::{Awaited, Committer, Write};
use super::scrub::Scrubber;
use crate::server::store::sql::Sql;
use crate::server::store::{Result, StoreError};

enum Request {
    Write(Box<dyn Write>),
    /// The sender is dropped after the first try.
    Scrub(Sender<()>),
}

pub(super) struct Writer {
    running: Option<(Sender<Request>, JoinHandle<()>)>,
    waiting: Arc<AtomicUsize>,
}

impl Writer {
    pub(super) fn start(connection: Connection) -> Result<Self> {
        let (requests, queue) = mpsc::channel();
        let waiting = Arc::default();
        let shared = Arc::clone(&waiting);
        let thread =
            thread::Builder::new().name("sqlite-writer".into()).spawn(move || serve(connection, &queue, &shared))?;
        Ok(Self { running: Some((requests, thread)), waiting })
    }

    pub(super) fn write<T: Send + 'static>(
        &self,
        work: impl Fn(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, outcome) = mpsc::channel();
        self.waiting.fetch_add(1, SeqCst);
        self.send(Request::Write(Box::new(Awaited::new(work, done))));
        outcome.recv().map_err(|_| StoreError::Failed("the writer has stopped".into()))?
    }

    /// Waits for one try. What a reader or a write is in the way of is done later.
    pub(super) fn scrub(&self) {
        let (done, tried) = mpsc::channel();
        self.send(Request::Scrub(done));
        let _ = tried.recv();
    }

    fn send(&self, request: Request) {
        if let Some((requests, _)) = &self.running {
            drop(requests.send(request));
        }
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

fn serve(connection: Connection, queue: &Receiver<Request>, waiting: &Arc<AtomicUsize>) {
    let mut committer = Committer::new(connection);
    let mut scrubber = Scrubber::new(Arc::clone(waiting));
    loop {
        let idle = scrubber.due().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        let first = match queue.recv_timeout(idle) {
            Err(RecvTimeoutError::Disconnected) => return scrubber.finish(&mut committer.connection),
            first => first.ok(),
        };
        let (mut writes, mut scrubs) = (Vec::new(), Vec::new());
        for request in first.into_iter().chain(queue.try_iter()) {
            match request {
                Request::Write(write) => writes.push(write),
                Request::Scrub(done) => scrubs.push(done),
            }
        }
        if !writes.is_empty() {
            waiting.fetch_sub(writes.len(), SeqCst);
            committer.commit(writes);
            scrubber.note_write();
        }
        if !scrubs.is_empty() {
            scrubber.start_over();
        }
        scrubber.work_if_due(&mut committer.connection);
    }
}
