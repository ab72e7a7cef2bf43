//! The database in PostgreSQL, which any number of replicas can share.

mod import;
mod session;
mod tls;
mod url;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{anyhow, ensure};
use tokio::runtime::Handle;
use tokio_postgres::Client;

pub(crate) use self::import::import;
use self::session::{Session, TIMEOUT, explain, to_problem};
use self::tls::Connector;
pub(crate) use self::url::PostgresUrl;
use super::{Access, AnyResult, Work, is_outage, migrations, unavailable};
use crate::api::Problem;

/// A firewall may drop an idle connection without telling either end. One that is silent for this long is replaced.
const IDLE_CONNECTION_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Postgres {
    connector: Connector,
    /// It drives every connection, and outlives the HTTP workers that use them.
    runtime: Handle,
    idle: Mutex<Vec<Arc<Client>>>,
}

impl Postgres {
    pub(super) async fn open(url: &PostgresUrl) -> anyhow::Result<Self> {
        let (connector, client) = connect_and_migrate(url).await?;
        Ok(Self { connector, runtime: Handle::current(), idle: Mutex::new(vec![Arc::new(client)]) })
    }

    pub(super) async fn run(&self, access: Access, work: Box<dyn Work>) -> AnyResult {
        let reused = self.idle().pop();
        if let Some(client) = reused {
            let session = Session::begin(client, access, IDLE_CONNECTION_TIMEOUT);
            let outcome = self.run_in(&session, &*work).await;
            // Nothing is committed before the first answer, so without one it is safe to begin again.
            if session.has_answered() {
                return outcome;
            }
        }
        let connector = self.connector.clone();
        let connecting = self.runtime.spawn(async move { tokio::time::timeout(TIMEOUT, connector.connect()).await });
        let connected =
            connecting.await.map_err(Problem::internal)?.map_err(|_| unavailable("connecting timed out"))?;
        let client = connected.map_err(|error| to_problem(&*error))?;
        self.run_in(&Session::begin(Arc::new(client), access, TIMEOUT), &*work).await
    }

    async fn run_in(&self, session: &Session, work: &dyn Work) -> AnyResult {
        let outcome = session.end(work.run(session).await).await;
        match &outcome {
            // Whatever broke this connection has most likely broken the idle ones too.
            Err(problem) if is_outage(problem) => self.idle().clear(),
            // Its state is unknown. Closing it undoes its transaction.
            Err(problem) if problem.cause.is_some() => {}
            _ => self.idle().push(Arc::clone(&session.client)),
        }
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Arc<Client>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn connect_and_migrate(url: &PostgresUrl) -> anyhow::Result<(Connector, Client)> {
    let connector = url.connector().map_err(|why| anyhow!(why))?;
    let connected = tokio::time::timeout(TIMEOUT, connector.connect()).await;
    let client = connected.map_err(|_| anyhow!("connecting timed out"))?.map_err(|error| anyhow!(explain(&*error)))?;
    migrate(&client).await.map_err(|error| anyhow!(explain(&*error)))?;
    Ok((connector, client))
}

async fn migrate(client: &Client) -> anyhow::Result<()> {
    // `SQL_ASCII` converts nothing, so it can hold any text too.
    let encoding: String =
        client.query_typed_one("SELECT current_setting('server_encoding')", &[]).await?.try_get(0)?;
    ensure!(
        ["UTF8", "SQL_ASCII"].contains(&&*encoding),
        "its encoding is {encoding}, which cannot hold every name: make one with ENCODING 'UTF8'"
    );
    // Replicas that start together take turns at a lock, whose number spells 4ROW.
    let begin = "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(877809495); \
                 SET LOCAL client_min_messages = warning";
    client.batch_execute(begin).await?;
    // `CREATE TABLE IF NOT EXISTS` would need the right to create tables even when it has nothing to do.
    if client.query_typed_one("SELECT to_regclass('fourinarow_migrations') IS NULL", &[]).await?.try_get(0)? {
        client.batch_execute("CREATE TABLE fourinarow_migrations (version BIGINT PRIMARY KEY)").await?;
    }
    let latest = client.query_typed_one("SELECT coalesce(max(version), 0) FROM fourinarow_migrations", &[]).await?;
    let version: i64 = latest.try_get(0)?;
    for (migration, version) in migrations::pending(version)?.iter().zip(version + 1..) {
        client.batch_execute(migration.postgres).await?;
        client.batch_execute(&format!("INSERT INTO fourinarow_migrations (version) VALUES ({version})")).await?;
    }
    Ok(client.batch_execute("COMMIT").await?)
}
