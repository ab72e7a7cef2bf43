//! What the service does without being asked.

use std::convert::Infallible;
use std::time::Duration;

use super::{Error, Service};
use crate::store::Store;

/// How often it looks for a reset or an erasure that a dead process left unfinished.
const CLEARING_INTERVAL: Duration = Duration::from_mins(1);

impl Service {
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
