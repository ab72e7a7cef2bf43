//! The records in PostgreSQL, which any number of replicas can share.

mod import;
mod tls;
mod url;

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use bytes::BytesMut;
use deadpool::managed::{self, Manager, Metrics, RecycleError, RecycleResult};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::Client;
use tokio_postgres::error::DbError;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};

pub(crate) use self::import::import;
use self::tls::Connector;
pub(crate) use self::url::PostgresUrl;
use super::sql::{Row, Sql, Value, values};
use super::{Result, StoreError, migrations};

const CONNECTIONS: usize = 16;

/// The longest wait for a connection or an answer, while serving.
const TIMEOUT: Duration = Duration::from_secs(4);

/// A connection must answer within this time, before it is trusted with an operation.
const PROBE: Duration = Duration::from_secs(1);

/// The longest wait for an answer, while migrating or importing.
const PATIENT: Duration = Duration::from_mins(10);

/// The server has limits too, so that a replica that dies in mid-transaction does not keep a player locked.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = '3s'; \
                     SET LOCAL idle_in_transaction_session_timeout = '10s'";

type Pool = managed::Pool<Connector>;
type Object = managed::Object<Connector>;

impl Manager for Connector {
    type Type = Client;
    type Error = StoreError;

    async fn create(&self) -> Result<Client> {
        self.connect().await.map_err(|error| store_error(&*error))
    }

    async fn recycle(&self, client: &mut Client, _: &Metrics) -> RecycleResult<StoreError> {
        if client.is_closed() { Err(RecycleError::message("the connection is closed")) } else { Ok(()) }
    }
}

pub(super) struct Postgres {
    pool: Pool,
    /// Drives the connections, away from the HTTP workers. It is `None` only while being dropped.
    runtime: Option<Runtime>,
}

impl Postgres {
    pub(super) fn open(url: &PostgresUrl) -> Result<Self> {
        let database = Self::connect(url)?;
        database.session(PATIENT, |session| session.check_encoding().and_then(|()| session.migrate()))?;
        Ok(database)
    }

    pub(super) fn connect(url: &PostgresUrl) -> Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).thread_name("postgres").enable_all().build()?;
        let connector = url.connector().map_err(StoreError::Unavailable)?;
        let pool = Pool::builder(connector).max_size(CONNECTIONS).build().map_err(|error| store_error(&error))?;
        Ok(Self { pool, runtime: Some(runtime) })
    }

    /// Lends a connection. After an error or a panic its state is unknown, so it is closed, which undoes its transaction.
    fn session<T>(&self, timeout: Duration, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let runtime = self.runtime.as_ref().ok_or(StoreError::Unavailable("the store is closed".into()))?;
        let mut session = Session { client: self.live_connection(runtime)?, runtime, timeout };
        let outcome =
            catch_unwind(AssertUnwindSafe(|| work(&mut session))).unwrap_or_else(|_| Err(StoreError::panicked()));
        match outcome {
            Ok(_) => {}
            Err(StoreError::Unavailable(_)) => self.discard(session.client),
            Err(_) => drop(Object::take(session.client)),
        }
        outcome
    }

    /// A firewall may have dropped an idle connection without telling either end.
    fn live_connection(&self, runtime: &Runtime) -> Result<Object> {
        let client = wait(runtime, TIMEOUT, self.pool.get())?;
        if wait(runtime, PROBE, client.batch_execute("")).is_ok() {
            return Ok(client);
        }
        self.discard(client);
        wait(runtime, TIMEOUT, self.pool.get())
    }

    /// Whatever broke one connection has most likely broken the idle ones too.
    fn discard(&self, client: Object) {
        drop(Object::take(client));
        self.pool.retain(|_, _| false);
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&mut dyn Sql) -> Result<T>) -> Result<T> {
        self.session(TIMEOUT, |session| work(session))
    }

    pub(super) fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.session(TIMEOUT, |session| {
            session.batch(BEGIN)?;
            let value = work(session)?;
            session.batch("COMMIT").map(|()| value)
        })
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // A plain drop would wait, which panics on a thread that runs another runtime.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

struct Session<'a> {
    client: Object,
    runtime: &'a Runtime,
    timeout: Duration,
}

impl Session<'_> {
    fn batch(&self, statements: &str) -> Result<()> {
        wait(self.runtime, self.timeout, self.client.batch_execute(statements))
    }

    /// `SQL_ASCII` converts nothing, and so holds any text too.
    fn check_encoding(&mut self) -> Result<()> {
        let mut row = self.row("SELECT current_setting('server_encoding')", &[])?.ok_or(StoreError::Corrupt)?;
        match row.take::<String>()? {
            encoding if encoding == "UTF8" || encoding == "SQL_ASCII" => Ok(()),
            encoding => Err(StoreError::Encoding(encoding)),
        }
    }

    fn migrate(&mut self) -> Result<()> {
        // Replicas that start together take turns at a lock, whose number spells 4ROW.
        self.batch(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(877809495); \
             SET LOCAL client_min_messages = warning; \
             CREATE TABLE IF NOT EXISTS fourinarow_migrations (version BIGINT PRIMARY KEY)",
        )?;
        let latest = self.row("SELECT max(version) FROM fourinarow_migrations", &[])?;
        let version = latest.ok_or(StoreError::Corrupt)?.take::<Option<i64>>()?.unwrap_or(0);
        for (migration, version) in migrations::pending(version)?.iter().zip(version + 1..) {
            self.batch(migration.postgres)?;
            self.rows("INSERT INTO fourinarow_migrations (version) VALUES ($1)", values![version])?;
        }
        migrations::finish(self, version)?;
        self.batch("COMMIT")
    }
}

impl Sql for Session<'_> {
    fn rows(&mut self, statement: &str, parameters: &[Value]) -> Result<Vec<Row>> {
        // With its types given, a statement needs no name, which PgBouncer would lose between transactions.
        let kind = |value: &Value| match value {
            Value::Null => Type::UNKNOWN,
            Value::Integer(_) => Type::INT8,
            Value::Text(_) => Type::TEXT,
        };
        let parameters: Vec<_> = parameters.iter().map(|value| (value as _, kind(value))).collect();
        let query = self.client.query_typed(statement, &parameters);
        let value = |row: &tokio_postgres::Row, index: usize| match *row.columns()[index].type_() {
            Type::INT8 => row.try_get::<_, Option<i64>>(index).map(Value::from),
            _ => row.try_get::<_, Option<&str>>(index).map(Value::from),
        };
        let read = |row| {
            (0..tokio_postgres::Row::len(row)).map(|index| value(row, index).or(Err(StoreError::Corrupt))).collect()
        };
        wait(self.runtime, self.timeout, query)?.iter().map(read).collect()
    }

    /// The lock's number is the one after that of the migrations.
    fn go_single_file(&mut self) -> Result<()> {
        self.batch("SELECT pg_advisory_xact_lock(877809496)")
    }
}

impl ToSql for Value {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(integer) => integer.to_sql_checked(kind, out),
            Self::Text(text) => text.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

fn wait<T, E: Error + 'static>(
    runtime: &Runtime,
    timeout: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T> {
    let outcome = runtime.handle().block_on(async { tokio::time::timeout(timeout, work).await });
    let late = || StoreError::Unavailable(format!("no answer within {} s", timeout.as_secs()));
    outcome.map_err(|_| late())?.map_err(|error| store_error(&error))
}

/// The driver says only "db error", and keeps the cause beneath. The cause's further lines may quote stored values.
fn store_error(error: &(dyn Error + 'static)) -> StoreError {
    let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
    let text = cause.to_string().lines().next().unwrap_or_default().to_owned();
    match cause.downcast_ref::<DbError>().and_then(|error| error.code().code().get(..2)) {
        // The classes of SQLSTATE that blame the statement or its data, and not the state of the server.
        Some("0A" | "21" | "22" | "23" | "42" | "54" | "P0" | "XX") => StoreError::Failed(text),
        _ => StoreError::Unavailable(text),
    }
}
