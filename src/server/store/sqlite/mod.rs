//! The records in one SQLite file.

mod batch;
mod file;
mod readers;
mod scrub;
mod writer;

use std::path::Path;

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql};

pub(crate) use self::file::backup;
pub(super) use self::file::open_existing;
use self::readers::Readers;
use self::writer::Writer;
use super::sql::{Row, Sql, Value};
use super::{Result, StoreError};

pub(super) struct Sqlite {
    readers: Readers,
    /// Dropped last, so that it closes the file and folds the write-ahead log into it.
    writer: Writer,
}

impl Sqlite {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let writer = Writer::start(file::open_and_migrate(path)?)?;
        Ok(Self { readers: Readers::open(path)?, writer })
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&mut dyn Sql) -> Result<T>) -> Result<T> {
        self.readers.read(work)
    }

    pub(super) fn write<T: Send + 'static>(
        &self,
        work: impl Fn(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.writer.write(work)
    }

    /// Copies the log back on the caller's thread. Left to the writer, that would hold up every write.
    pub(super) fn catch_up(&self) {
        drop(self.read(|sql| sql.run("PRAGMA wal_checkpoint(PASSIVE)", &[])));
    }

    pub(super) fn scrub(&self) {
        self.writer.scrub();
    }
}

impl Sql for &Connection {
    fn rows(&mut self, statement: &str, parameters: &[Value]) -> Result<Vec<Row>> {
        // To SQLite `$2` is a name, numbered by where it first appears; `?2` is the second parameter.
        let mut statement = self.prepare_cached(&statement.replace('$', "?"))?;
        let rows = statement.query(rusqlite::params_from_iter(parameters))?;
        rows.and_then(|row| values(row).collect()).collect()
    }

    /// All writes do.
    fn go_single_file(&mut self) -> Result<()> {
        Ok(())
    }
}

pub(super) fn values(row: &rusqlite::Row) -> impl Iterator<Item = Result<Value>> {
    (0..row.as_ref().column_count()).map(|index| match row.get(index)? {
        rusqlite::types::Value::Null => Ok(Value::Null),
        rusqlite::types::Value::Integer(integer) => Ok(Value::Integer(integer)),
        rusqlite::types::Value::Text(text) => Ok(Value::Text(text)),
        _ => Err(StoreError::Corrupt),
    })
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Null => ValueRef::Null,
            Self::Integer(integer) => ValueRef::Integer(*integer),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
        }))
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::*;
        match error.sqlite_error_code() {
            Some(
                DatabaseBusy
                | DatabaseLocked
                | FileLockingProtocolFailed
                | DiskFull
                | SystemIoFailure
                | CannotOpen
                | OutOfMemory
                | ReadOnly
                | PermissionDenied,
            ) => Self::Unavailable(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

/// Every table of the schema, each after those that it refers to. It is read from the file, so none can be forgotten.
pub(super) fn tables(mut connection: &Connection) -> Result<Vec<String>> {
    let statement = "WITH RECURSIVE depths (name, depth) AS ( \
                       SELECT name, 0 FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' \
                       UNION SELECT child.name, depth + 1 \
                       FROM depths, sqlite_schema AS child, pragma_foreign_key_list(child.name) AS parent \
                       WHERE child.type = 'table' AND parent.\"table\" = depths.name AND child.name <> depths.name \
                     ) SELECT name FROM depths GROUP BY name ORDER BY max(depth), name";
    connection.rows(statement, &[])?.into_iter().map(|mut row| row.take()).collect()
}
