//! The little that the operations need from a database, so that they are written once for SQLite and PostgreSQL.

use jiff::Timestamp;

use super::{Result, StoreError};
use crate::engine::rules::{Outcome, Side};

pub(super) trait Sql {
    /// Runs one statement, whose parameters are written `$1`, `$2` and so on.
    fn rows(&mut self, statement: &str, parameters: &[Value]) -> Result<Vec<Row>>;

    fn row(&mut self, statement: &str, parameters: &[Value]) -> Result<Option<Row>> {
        Ok(self.rows(statement, parameters)?.pop())
    }

    /// Makes any other transaction that calls this wait until this one has ended.
    fn go_single_file(&mut self) -> Result<()>;

    fn run(&mut self, statement: &str, parameters: &[Value]) -> Result<()> {
        self.rows(statement, parameters).map(drop)
    }
}

impl dyn Sql + '_ {
    /// The first column of a statement's only row, if it has a row.
    pub(super) fn value<T: FromValue>(&mut self, statement: &str, parameters: &[Value]) -> Result<Option<T>> {
        self.row(statement, parameters)?.map(|mut row| row.take()).transpose()
    }

    /// The first column of each row.
    pub(super) fn column<T: FromValue>(&mut self, statement: &str, parameters: &[Value]) -> Result<Vec<T>> {
        self.rows(statement, parameters)?.iter_mut().map(Row::take).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Value {
    Null,
    Integer(i64),
    Text(String),
}

/// A statement's parameters, from anything that converts to a [`Value`].
macro_rules! values {
    ($($value:expr),* $(,)?) => { &[$($crate::server::store::sql::Value::from($value)),*] };
}
pub(super) use values;

/// Inserts one row, with each value beside the name of its column. A further argument ends the statement.
macro_rules! insert {
    ($sql:expr, $table:ident { $($column:ident: $value:expr),+ $(,)? }) => {
        insert!($sql, $table { $($column: $value,)+ }, "")
    };
    ($sql:expr, $table:ident { $($column:ident: $value:expr),+ $(,)? }, $rest:expr) => {{
        let statement = $crate::server::store::sql::insertion(stringify!($table), &[$(stringify!($column)),+], $rest);
        $sql.run(&statement, values![$($value),+])
    }};
}
pub(super) use insert;

pub(super) fn insertion(table: &str, columns: &[&str], rest: &str) -> String {
    format!("INSERT INTO {table} ({}) VALUES ({}) {rest}", columns.join(", "), places(columns.len()))
}

/// `$1, $2` and so on.
pub(super) fn places(count: usize) -> String {
    (1..=count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Integer(flag.into())
    }
}

impl From<Timestamp> for Value {
    fn from(time: Timestamp) -> Self {
        Self::Integer(time.as_microsecond())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A row whose columns are taken one after another.
#[derive(Debug)]
pub(super) struct Row(std::vec::IntoIter<Value>);

impl FromIterator<Value> for Row {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Self(Vec::from_iter(values).into_iter())
    }
}

impl Row {
    pub(super) fn take<T: FromValue>(&mut self) -> Result<T> {
        self.0.next().and_then(T::from_value).ok_or(StoreError::Corrupt)
    }
}

pub(super) trait FromValue: Sized {
    fn from_value(value: Value) -> Option<Self>;
}

impl FromValue for i64 {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Integer(integer) = value { Some(integer) } else { None }
    }
}

impl FromValue for String {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text) } else { None }
    }
}

impl FromValue for bool {
    fn from_value(value: Value) -> Option<Self> {
        i64::from_value(value).map(|integer| integer != 0)
    }
}

impl FromValue for Timestamp {
    fn from_value(value: Value) -> Option<Self> {
        Self::from_microsecond(i64::from_value(value)?).ok()
    }
}

impl FromValue for Side {
    fn from_value(value: Value) -> Option<Self> {
        Self::ALL.into_iter().find(|side| value == side.name().into())
    }
}

impl FromValue for Outcome {
    fn from_value(value: Value) -> Option<Self> {
        Self::ALL.into_iter().find(|outcome| value == outcome.name().into())
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        if value == Value::Null { Some(None) } else { T::from_value(value).map(Some) }
    }
}
