//! What a feature can do inside a transaction.
//!
//! A value is an integer, text or null. Parameters are written `$1`, `$2` and so on. Rows are read by the names of
//! their columns, into any type that derives `Deserialize`.

use futures_util::future::LocalBoxFuture;
use serde::de::{Deserialize, DeserializeOwned, Deserializer};
use serde_json::Value;

use crate::api::{Problem, Result};

pub(crate) type Row = serde_json::Map<String, Value>;

pub(crate) trait Transaction {
    /// Runs a statement and returns its rows. Statements that are awaited together share one round trip.
    fn rows(&self, statement: &str, parameters: Vec<Value>) -> LocalBoxFuture<'_, Result<Vec<Row>>>;

    /// Runs a statement without waiting for it, so it costs no round trip. If it fails, the whole transaction does.
    fn execute(&self, statement: &str, parameters: Vec<Value>) -> Result<()>;

    /// Whether writes run side by side, and so need locks. In SQLite they take turns.
    fn is_postgres(&self) -> bool;
}

impl dyn Transaction + '_ {
    pub(crate) async fn all<T: DeserializeOwned>(&self, statement: &str, parameters: Vec<Value>) -> Result<Vec<T>> {
        self.rows(statement, parameters).await?.into_iter().map(decode).collect()
    }

    /// The only row, if there is one.
    pub(crate) async fn optional<T: DeserializeOwned>(
        &self,
        statement: &str,
        parameters: Vec<Value>,
    ) -> Result<Option<T>> {
        Ok(self.all(statement, parameters).await?.pop())
    }

    /// The values of a statement that selects one column.
    pub(crate) async fn column<T: DeserializeOwned>(&self, statement: &str, parameters: Vec<Value>) -> Result<Vec<T>> {
        self.rows(statement, parameters).await?.into_iter().flat_map(Row::into_values).map(decode).collect()
    }

    /// The value of a statement that always selects exactly one, such as a count.
    pub(crate) async fn value<T: DeserializeOwned>(&self, statement: &str, parameters: Vec<Value>) -> Result<T> {
        self.column(statement, parameters).await?.pop().ok_or_else(|| Problem::internal("a statement gave no value"))
    }

    /// Makes any other transaction that locks the same name wait until this one ends.
    ///
    /// To rule out deadlocks, every write takes its locks in this order: names, then matches, then players.
    pub(crate) fn lock_name(&self, name: &str) -> Result<()> {
        if !self.is_postgres() {
            return Ok(());
        }
        self.execute("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", params![format!("fourinarow {name}")])
    }

    /// The end of a `SELECT` that locks the rows that it reads, in the order of their ids.
    pub(crate) fn locking(&self) -> &'static str {
        if self.is_postgres() { "ORDER BY id FOR NO KEY UPDATE" } else { "" }
    }
}

pub(crate) fn decode<T: DeserializeOwned>(value: impl Into<Value>) -> Result<T> {
    serde_json::from_value(value.into())
        .map_err(|error| Problem::internal(format!("a stored value is invalid: {error}")))
}

/// Reads a boolean, which is stored as 0 or 1.
pub(crate) fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    i64::deserialize(deserializer).map(|number| number != 0)
}

/// `$1, $2` and so on, for a list of parameters.
pub(crate) fn list(count: usize) -> String {
    (1..=count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

/// A statement's parameters.
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$(serde_json::Value::from($value)),*] };
}
pub(crate) use params;

/// Inserts one row, with each value beside the name of its column. A further argument is added to the statement.
macro_rules! insert {
    ($tx:expr, $table:ident { $($column:ident: $value:expr),+ $(,)? } $(, $rest:expr)?) => {{
        let table = stringify!($table);
        let columns = [$(stringify!($column)),+];
        let values = $crate::server::database::list(columns.len());
        let statement = format!("INSERT INTO {table} ({}) VALUES ({values}) ", columns.join(", ")) $(+ $rest)?;
        $tx.execute(&statement, $crate::server::database::params![$($value),+])
    }};
}
pub(crate) use insert;
