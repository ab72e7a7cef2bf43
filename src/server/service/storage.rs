//! Running the store's operations, which block, on threads of their own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::lane::Lane;
use super::{Error, Metrics, Result};
use crate::server::store::{Store, StoreError};

const PATIENCE: Duration = Duration::from_secs(2);

pub(super) trait Operation<T>: FnOnce(&Store) -> Result<T, StoreError> + Send + 'static {}

impl<T, F: FnOnce(&Store) -> Result<T, StoreError> + Send + 'static> Operation<T> for F {}

pub(super) struct Storage {
    store: Option<Arc<Store>>,
    reads: Lane,
    /// Wide, because its threads only wait, and the more writes wait together the fewer flushes they need.
    writes: Lane,
    metrics: Arc<Metrics>,
}

impl Storage {
    pub(super) fn new(store: Option<Store>, metrics: &Arc<Metrics>) -> Self {
        let lane = |name, width| Lane::new(name, width, metrics.queue_depth(name));
        Self {
            store: store.map(Arc::new),
            reads: lane("store_read", 8),
            writes: lane("store_write", 64),
            metrics: Arc::clone(metrics),
        }
    }

    /// A server with no store says so before it finds any other fault with a request.
    pub(super) fn require(&self) -> Result<&Arc<Store>> {
        self.store.as_ref().ok_or(Error::StoreDisabled)
    }

    pub(super) async fn read<T: Send + 'static>(&self, name: &'static str, operation: impl Operation<T>) -> Result<T> {
        self.run(&self.reads, name, operation).await
    }

    pub(super) async fn write<T: Send + 'static>(&self, name: &'static str, operation: impl Operation<T>) -> Result<T> {
        self.run(&self.writes, name, operation).await
    }

    async fn run<T: Send + 'static>(&self, lane: &Lane, name: &'static str, operation: impl Operation<T>) -> Result<T> {
        let (store, started) = (Arc::clone(self.require()?), Instant::now());
        let outcome = lane.run(PATIENCE, move || operation(&store)).await;
        self.metrics.time_store(name, started.elapsed());
        match outcome {
            Err(Error::Overloaded) => Err(Error::StoreUnavailable("too many operations are waiting".into())),
            outcome => Ok(outcome??),
        }
    }
}
