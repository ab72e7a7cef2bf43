//! The database as one SQLite file.

mod file;
mod scrub;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use futures_util::FutureExt;
use futures_util::future::{LocalBoxFuture, ready};
use rusqlite::Connection;
use rusqlite::types::{Value as SqliteValue, ValueRef};
use serde_json::Value;

pub(crate) use self::file::backup;
pub(super) use self::file::{open_for_import, tables};
use self::writer::Writer;
use super::{AnyResult, Row, Transaction, Work, unavailable};
use crate::api::{Problem, Result};

pub(super) struct Sqlite {
    path: PathBuf,
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    /// It is dropped last, so that it is the one to close the file and fold the write-ahead log into it.
    writer: Writer,
}

impl Sqlite {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let writer = Writer::start(file::open_and_migrate(path)?)?;
        Ok(Self { path: std::path::absolute(path)?, idle_readers: Arc::default(), writer })
    }

    pub(super) async fn read(&self, work: Box<dyn Work>) -> AnyResult {
        self.with_reader(move |connection| {
            let snapshot = connection.transaction()?;
            run(&*work, &snapshot)
        })
        .await
    }

    pub(super) async fn write(&self, work: Box<dyn Work>) -> AnyResult {
        self.writer.write(work).await
    }

    /// Copies the write-ahead log into the file, on a thread other than the writer's.
    pub(super) async fn checkpoint(&self) {
        _ = self.with_reader(|connection| query(connection, "PRAGMA wal_checkpoint(PASSIVE)", Vec::new())).await;
    }

    pub(super) async fn scrub(&self) {
        self.writer.scrub().await;
    }

    async fn with_reader<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (path, idle) = (self.path.clone(), Arc::clone(&self.idle_readers));
        let read = move || {
            let reused = idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut connection = reused.map_or_else(|| file::connect(&path), Ok)?;
            let outcome = work(&mut connection);
            idle.lock().unwrap_or_else(PoisonError::into_inner).push(connection);
            outcome
        };
        tokio::task::spawn_blocking(read).await.map_err(Problem::internal)?
    }
}

/// SQLite answers each statement before it returns, so the work never has to wait.
fn run(work: &dyn Work, connection: &Connection) -> AnyResult {
    work.run(connection).now_or_never().expect("a transaction awaits only its own statements")
}

impl Transaction for Connection {
    fn rows(&self, statement: &str, parameters: Vec<Value>) -> LocalBoxFuture<'_, Result<Vec<Row>>> {
        Box::pin(ready(query(self, statement, parameters)))
    }

    fn execute(&self, statement: &str, parameters: Vec<Value>) -> Result<()> {
        query(self, statement, parameters).map(drop)
    }

    fn is_postgres(&self) -> bool {
        false
    }
}

fn query(connection: &Connection, statement: &str, parameters: Vec<Value>) -> Result<Vec<Row>> {
    let parameters = parameters.into_iter().map(|value| match value {
        Value::String(text) => SqliteValue::Text(text),
        other => other.as_i64().or(other.as_bool().map(i64::from)).into(),
    });
    // To SQLite, `$2` is a name that is numbered by where it first appears. `?2` is the second parameter.
    let mut statement = connection.prepare_cached(&statement.replace('$', "?"))?;
    let rows = statement.query_map(rusqlite::params_from_iter(parameters), read_row)?;
    Ok(rows.collect::<Result<_, _>>()?)
}

pub(super) fn read_row(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let read = |(index, name): (usize, &str)| match row.get_ref(index)? {
        ValueRef::Integer(integer) => Ok((name.to_owned(), integer.into())),
        _ => Ok((name.to_owned(), row.get::<_, Option<String>>(index)?.into())),
    };
    row.as_ref().column_names().enumerate().map(read).collect()
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::*;
        let is_locked = |code| matches!(code, DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed);
        let is_lacking =
            |code| matches!(code, DiskFull | SystemIoFailure | CannotOpen | OutOfMemory | ReadOnly | PermissionDenied);
        let may_recover = error.sqlite_error_code().is_some_and(|code| is_locked(code) || is_lacking(code));
        if may_recover { unavailable(error) } else { Self::internal(error) }
    }
}
