//! Looking after the store: its health, and the work that nobody asks for.

use std::convert::Infallible;
use std::time::Duration;

use super::{Error, Service};
use crate::store::Store;

/// How often it looks for a reset or an erasure that a dead process left unfinished.
const CLEARING_INTERVAL: Duration = Duration::from_mins(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StoreHealth {
    Ok,
    Unavailable,
    Disabled,
}

impl Service {
    pub(crate) async fn store_health(&self) -> StoreHealth {
        // A probe is answered promptly even when the database hangs.
        match tokio::time::timeout(Duration::from_millis(800), self.storage.read("ping", |store| store.ping())).await {
            Ok(Ok(())) => StoreHealth::Ok,
            Ok(Err(Error::StoreDisabled)) => StoreHealth::Disabled,
            _ => StoreHealth::Unavailable,
        }
    }

    pub(crate) async fn keep_up(&self) -> Infallible {
        loop {
            match self.storage.write("finish_clearing", Store::finish_clearing).await {
                Ok(()) | Err(Error::StoreDisabled) => {}
                Err(error) => tracing::warn!(?error, "could not look for unfinished erasures"),
            }
            tokio::time::sleep(CLEARING_INTERVAL).await;
        }
    }
}
