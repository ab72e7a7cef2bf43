//! The one thread that writes.
//!
//! All the writes that queued up while the disk was busy go into one transaction, so they share the cost of one flush.
//! Each has its own savepoint, so one that fails does not affect the others. None is answered before it is on disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::file::BUSY_TIMEOUT;
use super::scrub::Scrubber;
use super::{query, run};
use crate::api::{Problem, Result};
use crate::server::database::{AnyResult, Work};

/// How long to wait for a lock after the last wait failed. Otherwise each write would also sit through the full waits
/// of those before it.
const SHORT_BUSY_TIMEOUT: Duration = Duration::from_millis(50);

type Write = (Box<dyn Work>, oneshot::Sender<AnyResult>);

enum Request {
    Write(Write),
    /// The sender is dropped after the first attempt.
    Scrub(oneshot::Sender<()>),
    Stop,
}

pub(super) struct Writer {
    requests: Sender<Request>,
    /// How many writes the thread has not yet begun.
    waiting: Arc<AtomicUsize>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub(super) fn start(connection: Connection) -> std::io::Result<Self> {
        let ((requests, queue), waiting) = (mpsc::channel(), Arc::default());
        let committer = Committer { connection, waiting: Arc::clone(&waiting), was_locked_out: false };
        let thread = thread::Builder::new().name("sqlite-writer".into()).spawn(move || committer.serve(&queue))?;
        Ok(Self { requests, waiting, thread: Some(thread) })
    }

    pub(super) async fn write(&self, work: Box<dyn Work>) -> AnyResult {
        let (done, outcome) = oneshot::channel();
        self.waiting.fetch_add(1, SeqCst);
        _ = self.requests.send(Request::Write((work, done)));
        outcome.await.map_err(|_| Problem::internal("the writer has stopped"))?
    }

    /// Waits for one attempt. If a reader or a write is in the way, the rest is done later.
    pub(super) async fn scrub(&self) {
        let (done, attempted) = oneshot::channel();
        _ = self.requests.send(Request::Scrub(done));
        _ = attempted.await;
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.requests.send(Request::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Committer {
    connection: Connection,
    waiting: Arc<AtomicUsize>,
    was_locked_out: bool,
}

impl Committer {
    fn serve(mut self, queue: &Receiver<Request>) {
        let mut scrubber = Scrubber::new(Arc::clone(&self.waiting));
        loop {
            let idle = scrubber.due().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let first = match queue.recv_timeout(idle) {
                Err(RecvTimeoutError::Disconnected) => Some(Request::Stop),
                first => first.ok(),
            };
            let (mut writes, mut scrubs) = (Vec::new(), Vec::new());
            for request in first.into_iter().chain(queue.try_iter()) {
                match request {
                    Request::Write(write) => writes.push(write),
                    Request::Scrub(done) => scrubs.push(done),
                    Request::Stop => return scrubber.finish(&mut self.connection),
                }
            }
            if !writes.is_empty() {
                self.waiting.fetch_sub(writes.len(), SeqCst);
                let before = self.connection.total_changes();
                self.commit(writes);
                // The clocks' heartbeat changes a single row, and never stops, so it must not count as activity.
                if self.connection.total_changes() > before + 1 {
                    scrubber.note_write();
                }
            }
            if !scrubs.is_empty() {
                scrubber.start_over();
            }
            scrubber.work_if_due(&mut self.connection);
        }
    }

    fn commit(&mut self, writes: Vec<Write>) {
        let fail = |writes: Vec<Write>, problem: Problem| {
            writes.into_iter().for_each(|(_, done)| _ = done.send(Err(problem.clone())))
        };
        if let Err(problem) = self.begin() {
            return fail(writes, problem);
        }
        let outcomes: Result<Vec<_>> = writes.iter().map(|(work, _)| self.run_in_savepoint(&**work)).collect();
        match outcomes.and_then(|outcomes| self.execute("COMMIT").map(|()| outcomes)) {
            Ok(outcomes) => writes.into_iter().zip(outcomes).for_each(|((_, done), outcome)| _ = done.send(outcome)),
            Err(problem) => {
                _ = self.execute("ROLLBACK");
                if writes.len() == 1 {
                    return fail(writes, problem);
                }
                // A full disk undoes the whole transaction, but may still have room for some of the writes.
                writes.into_iter().for_each(|write| self.commit(vec![write]));
            }
        }
    }

    fn begin(&mut self) -> Result<()> {
        self.connection.busy_timeout(if self.was_locked_out { SHORT_BUSY_TIMEOUT } else { BUSY_TIMEOUT })?;
        // A transaction that began by reading would not wait for the write lock.
        let begun = self.execute("BEGIN IMMEDIATE");
        self.was_locked_out = begun.is_err();
        begun
    }

    /// Returns the write's own outcome. An error means that the whole transaction has failed.
    fn run_in_savepoint(&self, work: &dyn Work) -> Result<AnyResult> {
        self.execute("SAVEPOINT write")?;
        let outcome = catch_unwind(AssertUnwindSafe(|| run(work, &self.connection)));
        let outcome = outcome.unwrap_or_else(|_| Err(Problem::internal("a write panicked")));
        if let Err(problem) = &outcome {
            self.execute("ROLLBACK TO write").map_err(|_| problem.clone())?;
        }
        self.execute("RELEASE write").map(|()| outcome)
    }

    fn execute(&self, statement: &str) -> Result<()> {
        query(&self.connection, statement, Vec::new()).map(drop)
    }
}
