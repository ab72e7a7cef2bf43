//! One transaction on one connection.
//!
//! Every statement is sent at once, but its answer is awaited only when some rows are needed. So `BEGIN` shares a round
//! trip with the first query, and the last writes share one with `COMMIT`.

use std::cell::{Cell, RefCell};
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use futures_util::future::{LocalBoxFuture, ready};
use futures_util::{FutureExt, TryFutureExt};
use serde_json::Value;
use tokio_postgres::Client;
use tokio_postgres::error::DbError;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};

use crate::api::{Problem, Result};
use crate::server::database::{Access, AnyResult, Row, Transaction, unavailable};

/// The longest wait for a connection or an answer.
pub(super) const TIMEOUT: Duration = Duration::from_secs(4);

/// The database has limits too, so that a replica that dies in a transaction does not keep its rows locked.
const LIMITS: &str = "SET LOCAL statement_timeout = '3s'; SET LOCAL idle_in_transaction_session_timeout = '10s'";

type Answer<T> = LocalBoxFuture<'static, Result<T>>;

pub(super) struct Session {
    pub(super) client: Arc<Client>,
    access: Access,
    /// The statements that were sent and not yet awaited, oldest first.
    in_flight: RefCell<Vec<Answer<()>>>,
    has_answered: Cell<bool>,
}

impl Session {
    pub(super) fn begin(client: Arc<Client>, access: Access, first_answer_within: Duration) -> Self {
        let session = Self { client, access, in_flight: RefCell::default(), has_answered: Cell::new(false) };
        let isolation = if access == Access::Read { "REPEATABLE READ READ ONLY" } else { "READ COMMITTED" };
        let begun = session.command(format!("BEGIN ISOLATION LEVEL {isolation}; {LIMITS}"), first_answer_within);
        session.in_flight.borrow_mut().push(begun);
        session
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered.get()
    }

    /// Commits a write that succeeded, and rolls back anything else.
    pub(super) async fn end(&self, outcome: AnyResult) -> AnyResult {
        if !self.has_answered() {
            self.await_in_flight().await?;
        }
        if outcome.is_ok() && self.access == Access::Write {
            let committed = self.command("COMMIT".into(), TIMEOUT);
            self.await_in_flight().await?;
            committed.await?;
        } else {
            drop(self.command("ROLLBACK".into(), TIMEOUT));
        }
        outcome
    }

    async fn await_in_flight(&self) -> Result<()> {
        for answer in self.in_flight.take() {
            answer.await?;
            self.has_answered.set(true);
        }
        Ok(())
    }

    fn command(&self, statements: String, timeout: Duration) -> Answer<()> {
        let client = Arc::clone(&self.client);
        send(async move { client.batch_execute(&statements).await }, timeout)
    }

    fn query(&self, statement: &str, parameters: Vec<Value>) -> Answer<Vec<tokio_postgres::Row>> {
        let client = Arc::clone(&self.client);
        let statement = statement.to_owned();
        let parameters: Vec<_> = parameters.into_iter().map(Parameter).collect();
        let query = async move {
            // With its types given, a statement needs no name. PgBouncer would lose the name between transactions.
            let typed: Vec<_> = parameters.iter().map(|parameter| (parameter as _, parameter.sql_type())).collect();
            client.query_typed(&statement, &typed).await
        };
        send(query, TIMEOUT)
    }
}

impl Transaction for Session {
    fn rows(&self, statement: &str, parameters: Vec<Value>) -> LocalBoxFuture<'_, Result<Vec<Row>>> {
        let answer = self.query(statement, parameters);
        Box::pin(async move {
            self.await_in_flight().await?;
            answer.await?.iter().map(read_row).collect::<Result<_, _>>().map_err(Problem::internal)
        })
    }

    fn execute(&self, statement: &str, parameters: Vec<Value>) -> Result<()> {
        self.in_flight.borrow_mut().push(Box::pin(self.query(statement, parameters).map_ok(drop)));
        Ok(())
    }

    fn is_postgres(&self) -> bool {
        true
    }
}

/// The driver sends a statement when its future is first polled, so this polls it once.
fn send<T: 'static>(
    request: impl Future<Output = Result<T, tokio_postgres::Error>> + 'static,
    timeout: Duration,
) -> Answer<T> {
    let mut answer = Box::pin(async move {
        let answer = tokio::time::timeout(timeout, request).await;
        answer.map_err(|_| unavailable(format!("no answer within {timeout:?}")))?.map_err(|error| to_problem(&error))
    });
    match answer.as_mut().now_or_never() {
        Some(early) => Box::pin(ready(early)),
        None => answer,
    }
}

fn read_row(row: &tokio_postgres::Row) -> Result<Row, tokio_postgres::Error> {
    let read = |(index, column): (usize, &tokio_postgres::Column)| {
        let value = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<i64>>(index)?.into(),
            _ => row.try_get::<_, Option<&str>>(index)?.into(),
        };
        Ok((column.name().to_owned(), value))
    };
    row.columns().iter().enumerate().map(read).collect()
}

#[derive(Debug)]
pub(super) struct Parameter(pub(super) Value);

impl Parameter {
    const fn sql_type(&self) -> Type {
        match self.0 {
            Value::Null => Type::UNKNOWN,
            Value::String(_) => Type::TEXT,
            _ => Type::INT8,
        }
    }
}

impl ToSql for Parameter {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        match &self.0 {
            Value::Null => Ok(IsNull::Yes),
            Value::String(text) => text.to_sql_checked(kind, out),
            number => number.as_i64().or(number.as_bool().map(i64::from)).to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

pub(super) fn to_problem(error: &(dyn Error + 'static)) -> Problem {
    match root_cause(error).downcast_ref::<DbError>().and_then(|error| error.code().code().get(..2)) {
        // These classes of SQLSTATE blame the statement or its data, and not the state of the server.
        Some("0A" | "21" | "22" | "23" | "42" | "54" | "P0" | "XX") => Problem::internal(explain(error)),
        _ => unavailable(explain(error)),
    }
}

/// The driver itself says only "db error". Only the first line of the cause is used, since the rest may quote rows.
pub(super) fn explain(error: &(dyn Error + 'static)) -> String {
    root_cause(error).to_string().lines().next().unwrap_or_default().to_owned()
}

fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}
