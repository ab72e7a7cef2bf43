//! The operations that every front end shares, and the threads and limits that they run under.

mod access;
mod error;
mod lane;
mod metrics;
mod pictures;
mod play;
mod pool;
mod records;

use std::net::IpAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;
use std::time::Duration;

use self::access::Gate;
pub(crate) use self::access::{Caller, OperatorKey};
pub(crate) use self::error::Error;
pub(crate) use self::metrics::Metrics;
pub(crate) use self::play::{Given, MoveQuery, Moved, PositionQuery, Refereed};
use self::pool::Pool;
pub(crate) use self::records::{Claim, History, LeaderboardQuery, Ranked, StoreHealth};
use crate::budget::Budget;
use crate::solver::Solver;
use crate::store::Store;

/// Changes whenever a level's acceptable moves, or a seed's pick among them, change. A test pins them to this number.
pub(crate) const ENGINE_VERSION: &str = "1";

pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(1);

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
    solver: Arc<Solver>,
    store: Option<Arc<dyn Store>>,
    pool: Pool,
    gate: Gate,
    metrics: Arc<Metrics>,
    max_time: Duration,
}

impl Service {
    pub(crate) fn new(settings: Settings, solver: Solver, store: Option<Arc<dyn Store>>) -> Self {
        let metrics = Arc::new(Metrics::new());
        Self {
            solver: Arc::new(solver),
            store,
            pool: Pool::new(settings.threads, &metrics),
            max_time: settings.max_time,
            gate: Gate::new(settings),
            metrics,
        }
    }

    /// Identifies whoever sent a request. A caller with no address is on this machine's own standard input.
    pub(crate) fn identify(&self, address: Option<IpAddr>, bearer: Option<&str>) -> Caller {
        self.gate.identify(address, bearer)
    }

    /// Counts a request against its caller's rate limit.
    pub(crate) fn admit(&self, caller: &Caller) -> Result<()> {
        self.gate.admit(caller)
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// The metrics in the text format that Prometheus reads.
    pub(crate) async fn metrics_text(&self, caller: &Caller) -> Result<String> {
        if self.gate.has_key() {
            self.require_operator(caller, "reading the metrics").await?;
        }
        self.metrics.text().map_err(Error::internal)
    }

    /// The budget of a request that begins now.
    fn budget(&self, time: Option<Duration>) -> Result<Budget> {
        match time.unwrap_or(DEFAULT_TIME.min(self.max_time)) {
            time if time > self.max_time => Err(Error::TooLong { most: self.max_time }),
            // A little is held back for writing the reply.
            time => Ok(Budget::unlimited().with_time(time.mul_f64(0.98))),
        }
    }
}
