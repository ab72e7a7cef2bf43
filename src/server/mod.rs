//! The server: HTTP and MCP, and the players, records and matches that it keeps.
//!
//! `players`, `records` and `matches` each hold one feature's routes, rules and SQL. `profile`, `export` and `erasure`
//! cover all three. The other modules are shared by the features.

pub(crate) mod caller;
pub(crate) mod database;
pub(crate) mod erasure;
mod export;
mod health;
pub(crate) mod http;
mod limits;
pub(crate) mod matches;
pub(crate) mod mcp;
pub(crate) mod metrics;
pub(crate) mod players;
pub(crate) mod profile;
pub(crate) mod records;
pub(crate) mod scheduler;
mod secrets;
pub(crate) mod time;

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use actix_web::web::{Data, ServiceConfig};
use futures_util::future::OptionFuture;

use self::database::Database;
use self::matches::Subscribers;
use crate::api::{Problem, Result};

/// Every route of the API, in the order that the OpenAPI document lists them.
pub(crate) static ENDPOINTS: LazyLock<Vec<http::Endpoint>> = LazyLock::new(|| {
    let parts = [
        http::stateless::endpoints(),
        players::endpoints(),
        profile::endpoints(),
        records::endpoints(),
        matches::endpoints(),
        export::endpoints(),
        erasure::endpoints(),
        health::endpoints(),
    ];
    parts.into_iter().flatten().collect()
});

const MINUTE: Duration = Duration::from_mins(1);

/// The database, and the requests that are waiting for its events.
#[derive(Clone)]
pub(crate) struct Store {
    database: Database,
    subscribers: Data<Subscribers>,
}

impl Store {
    pub(crate) async fn new(database: Database) -> anyhow::Result<Self> {
        let explain = |problem: Problem| anyhow::anyhow!(problem.cause.clone().unwrap_or_else(|| problem.to_string()));
        records::finish_recounts(&database).await.map_err(explain)?;
        Ok(Self { subscribers: Data::new(Subscribers::new(&database).await.map_err(explain)?), database })
    }
}

/// Serves until `stop` comes and the requests in flight have been answered. Without a store, no records are kept.
pub(crate) async fn run(
    listener: TcpListener,
    shared: http::Shared,
    store: Option<Store>,
    stop: impl Future<Output = ()> + Send + 'static,
) -> io::Result<()> {
    let gate = Arc::clone(&shared.gate);
    let served = store.clone();
    let stopped = store.clone();
    let add_store = move |config: &mut ServiceConfig| {
        if let Some(Store { database, subscribers }) = served.clone() {
            config.app_data(database).app_data(subscribers);
        }
    };
    // Long polls and streams are ended first, so that the server does not have to wait for them.
    let stop = async move {
        stop.await;
        stopped.iter().for_each(|store| store.subscribers.close());
    };
    let forget = async || {
        gate.forget_idle_clients();
        Ok(())
    };
    tokio::select! {
        served = http::serve(listener, &ENDPOINTS, shared, add_store, stop) => served,
        never = every(MINUTE, "forget idle clients", forget) => match never {},
        Some(never) = OptionFuture::from(store.as_ref().map(keep_up)) => match never {},
    }
}

/// The work that no request asks for. Every replica does all of it, so that none depends on another.
async fn keep_up(Store { database, subscribers }: &Store) -> Infallible {
    tokio::select! {
        never = subscribers.relay(database) => never,
        never = every(matches::TICK, "run the matches' clocks", async || matches::run_clocks(database).await) => never,
        never = every(MINUTE, "delete old events", async || matches::delete_old_events(database).await) => never,
        never = every(MINUTE, "end rating periods", async || matches::end_rating_periods(database).await) => never,
        never = every(MINUTE, "finish erasures", async || erasure::finish_interrupted(database).await) => never,
    }
}

/// Repeats a task for ever. Of several failures in a row, only the first is logged.
async fn every(pause: Duration, purpose: &str, task: impl AsyncFn() -> Result<()>) -> Infallible {
    let mut was_working = true;
    loop {
        let outcome = task().await;
        if let (Err(problem), true) = (&outcome, was_working) {
            tracing::warn!(cause = problem.cause, "could not {purpose}");
        }
        was_working = outcome.is_ok();
        tokio::time::sleep(pause).await;
    }
}
