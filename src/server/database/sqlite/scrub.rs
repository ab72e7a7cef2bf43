//! Clearing the files of what was deleted, without holding up the writes.
//!
//! Deleting a row overwrites it, but old copies linger in the log, and in the gaps of pages that the row was moved out
//! of. Emptying the log clears the first, and only rewriting the whole file clears the second.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, Result};

/// A file of up to this many pages is rewritten in a few milliseconds.
const TINY_PAGES: i64 = 128;

/// The last part of a rewrite cannot be interrupted. So a file of up to this many pages waits for a lull in the writes,
/// and a larger one is not rewritten.
const SMALL_PAGES: i64 = 4096;

const LULL: Duration = Duration::from_secs(5);

/// How often the log is tried again, while a reader needs it.
const LOG_RETRY: Duration = Duration::from_millis(250);

/// How long the writes are held up for a reader that is about to finish.
const READER_WAIT: Duration = Duration::from_millis(5);

pub(super) struct Scrubber {
    /// How many writes wait for the connection.
    waiting: Arc<AtomicUsize>,
    /// `None` before the first, and once no more can come.
    last_write: Option<Instant>,
    rewrite_at: Option<Instant>,
    empty_log_at: Option<Instant>,
}

impl Scrubber {
    /// The last process may have died before it had emptied the log.
    pub(super) fn new(waiting: Arc<AtomicUsize>) -> Self {
        Self { waiting, last_write: None, rewrite_at: None, empty_log_at: Some(Instant::now()) }
    }

    pub(super) fn note_write(&mut self) {
        self.last_write = Some(Instant::now());
    }

    pub(super) fn start_over(&mut self) {
        self.rewrite_at = Some(Instant::now());
        self.empty_log_at = self.rewrite_at;
    }

    /// When there is something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        self.rewrite_at.into_iter().chain(self.empty_log_at).min()
    }

    pub(super) fn work_if_due(&mut self, connection: &mut Connection) {
        let now = Instant::now();
        let is_done = |step: Result<bool>| {
            step.inspect_err(|error| tracing::debug!(%error, "could not scrub the database yet")).unwrap_or(false)
        };
        if self.rewrite_at.is_some_and(|at| at <= now) {
            self.rewrite_at = (!is_done(self.rewrite(connection))).then(|| Instant::now() + LULL);
            self.empty_log_at = Some(now);
        }
        if self.empty_log_at.is_some_and(|at| at <= now) {
            self.empty_log_at = (!is_done(empty_log(connection))).then(|| now + LOG_RETRY);
        }
    }

    /// Makes a last try, as the file is closed.
    pub(super) fn finish(mut self, connection: &mut Connection) {
        if self.rewrite_at.is_some() {
            self.last_write = None;
            self.start_over();
            self.work_if_due(connection);
        }
    }

    /// Gives way as soon as a write comes.
    fn rewrite(&self, connection: &mut Connection) -> Result<bool> {
        let pages: i64 = connection.pragma_query_value(None, "page_count", |row| row.get(0))?;
        if pages > SMALL_PAGES {
            return Ok(true);
        }
        if pages > TINY_PAGES && self.last_write.is_some_and(|last| last.elapsed() < LULL) {
            return Ok(false);
        }
        // While a long reader holds the log, each rewriting would add the whole file to it.
        if self.waiting.load(SeqCst) > 0 || !copy_log_back(connection)? {
            return Ok(false);
        }
        let waiting = Arc::clone(&self.waiting);
        connection.progress_handler(1000, Some(move || waiting.load(SeqCst) > 0))?;
        let outcome = connection.execute_batch("VACUUM");
        connection.progress_handler(0, None::<fn() -> bool>)?;
        match outcome {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::OperationInterrupted) => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }
}

/// Tells whether all of the log is now in the file. It waits for nobody.
fn copy_log_back(connection: &Connection) -> Result<bool> {
    connection.busy_timeout(READER_WAIT)?;
    let is_whole = |row: &rusqlite::Row| Ok(!row.get::<_, bool>(0)? && row.get::<_, i64>(1)? == row.get::<_, i64>(2)?);
    connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], is_whole)
}

/// If a reader was in the way, SQLite says so in the row that it returns, and not with an error.
fn empty_log(connection: &Connection) -> Result<bool> {
    let is_busy = |row: &rusqlite::Row| row.get::<_, bool>(0);
    Ok(copy_log_back(connection)? && !connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], is_busy)?)
}
