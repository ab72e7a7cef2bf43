//! The operations that every front end shares, and the threads and limits that they run under.

mod access;
mod accounts;
mod audience;
mod difficulty;
mod error;
mod lane;
mod matches;
mod metrics;
mod places;
mod rankings;
mod records;
mod storage;
mod upkeep;
mod watching;

use std::net::IpAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;
use std::time::Duration;

use self::access::Gate;
pub(crate) use self::access::{Caller, OperatorKey};
use self::audience::Audience;
pub(crate) use self::difficulty::Difficulty;
pub(crate) use self::error::Error;
pub(crate) use self::matches::{Proposal, Seating, Viewer};
pub(crate) use self::metrics::{Metrics, MetricsFormat};
pub(crate) use self::places::Place;
pub(crate) use self::rankings::{LeaderboardQuery, Ranked, Standings};
pub(crate) use self::records::{Claim, History};
use self::storage::Storage;
pub(crate) use self::upkeep::StoreHealth;
pub(crate) use self::watching::Watcher;
use crate::engine::Engine;
use crate::server::scheduler::Scheduler;
use crate::server::store::Store;

type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub(crate) threads: NonZeroUsize,
    pub(crate) max_time: Duration,
    /// Requests a second for each client; with `None`, clients have no limits of their own.
    pub(crate) rate_limit: Option<NonZeroU32>,
    pub(crate) key: Option<OperatorKey>,
    pub(crate) signup: bool,
}

pub(crate) struct Service {
    pub(crate) scheduler: Arc<Scheduler>,
    storage: Storage,
    audience: Arc<Audience>,
    gate: Gate,
    metrics: Arc<Metrics>,
}

impl Service {
    pub(crate) fn new(settings: Settings, engine: Engine, store: Option<Store>) -> Self {
        let metrics = Arc::new(Metrics::new());
        Self {
            scheduler: Arc::new(Scheduler::new(engine, settings.threads, settings.max_time, metrics.of_scheduler())),
            storage: Storage::new(store, &metrics),
            audience: Arc::default(),
            gate: Gate::new(settings),
            metrics,
        }
    }

    /// Identifies whoever sent a request. A caller with no address is on this machine's own standard input.
    pub(crate) fn identify(&self, address: Option<IpAddr>, bearer: Option<&str>) -> Caller {
        self.gate.identify(address, bearer)
    }

    /// Counts a connection among those of its client, if clients have limits.
    pub(crate) fn count_connection(&self, address: IpAddr) -> Option<Place> {
        self.gate.count_connection(&self.identify(Some(address), None))
    }

    /// Counts a request against its caller's rate limit.
    pub(crate) fn admit(&self, caller: &Caller) -> Result<()> {
        self.gate.admit(caller)
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    pub(crate) async fn metrics_text(&self, format: MetricsFormat, caller: &Caller) -> Result<String> {
        if self.gate.has_key() {
            self.require_operator(caller, "reading the metrics").await?;
        }
        self.metrics.text(format).map_err(Error::internal)
    }
}
