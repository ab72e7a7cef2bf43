//! Where work runs. Cheap and expensive work have separate threads and queues, so neither waits behind the other.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use super::lane::{Lane, Priority};
use super::{Caller, Error, Metrics, Result};
use crate::budget::Budget;
use crate::query::Cost;

/// A long search waits no longer than this for a thread, so that a refusal is quick.
const LONG_PATIENCE: Duration = Duration::from_millis(500);

const STORE_PATIENCE: Duration = Duration::from_secs(2);

/// Clients whose slots differ by a multiple of this divide one share between them.
const SHARES: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StoreAccess {
    Read,
    Write,
}

pub(super) struct Pool {
    short: Lane,
    long: Lane,
    /// Each client's permits to the long lane: half of it at most.
    shares: Box<[Semaphore]>,
    reads: Lane,
    /// Wide, because its threads only wait, and the more writes wait together the fewer flushes they need.
    writes: Lane,
    metrics: Arc<Metrics>,
}

impl Pool {
    pub(super) fn new(threads: NonZeroUsize, metrics: &Arc<Metrics>) -> Self {
        let lane = |name, width, priority| Lane::new(name, width, priority, metrics.queue_depth(name));
        Self {
            short: lane("short", threads.get(), Priority::Normal),
            long: lane("long", 2 * threads.get(), Priority::Low),
            shares: (0..SHARES).map(|_| Semaphore::new(threads.get())).collect(),
            reads: lane("store_read", 8, Priority::Normal),
            writes: lane("store_write", 64, Priority::Normal),
            metrics: Arc::clone(metrics),
        }
    }

    /// Runs a computation within its budget. If this future is dropped, as when the client leaves, the work stops.
    pub(super) async fn compute<T: Send + 'static>(
        &self,
        cost: Cost,
        caller: &Caller,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T> {
        let own_budget = budget.clone();
        let metrics = Arc::clone(&self.metrics);
        let job = move || {
            let nodes_before = own_budget.nodes();
            let result = work(&own_budget);
            metrics.count_nodes(own_budget.nodes() - nodes_before);
            result
        };
        let guard = StopOnDrop(budget);
        let time_left = budget.time_left().unwrap_or(Duration::MAX);
        let result = match cost {
            Cost::Trivial => Ok(job()),
            Cost::Short => self.short.run(time_left, job).await,
            Cost::Long => {
                let give_up = Instant::now() + LONG_PATIENCE.min(time_left / 2);
                let _share = match caller.client.map(|client| self.shares[client as usize % SHARES].acquire()) {
                    Some(share) => {
                        Some(tokio::time::timeout_at(give_up.into(), share).await.or(Err(Error::OverShare))?)
                    }
                    None => None,
                };
                self.long.run(give_up.saturating_duration_since(Instant::now()), job).await
            }
        };
        // The request's next step may need the same budget.
        std::mem::forget(guard);
        result
    }

    /// Runs one operation of the store.
    pub(super) async fn store<T: Send + 'static>(
        &self,
        access: StoreAccess,
        operation: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let lane = if access == StoreAccess::Read { &self.reads } else { &self.writes };
        let started = Instant::now();
        let result = lane.run(STORE_PATIENCE, work).await;
        self.metrics.time_store(operation, started.elapsed());
        result
    }
}

struct StopOnDrop<'a>(&'a Budget);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
