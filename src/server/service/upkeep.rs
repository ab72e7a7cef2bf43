//! Looking after the store: its health, and the work that nobody asks for.

use std::convert::Infallible;
use std::time::Duration;

use futures_util::future::join_all;

use super::{Error, Result, Service};
use crate::server::store::Store;

const CLOCK_INTERVAL: Duration = Duration::from_secs(1);

/// How many matches are ended side by side, so that they share flushes.
const CLOCKS_AT_ONCE: usize = 8;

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
        if self.storage.require().is_err() {
            return std::future::pending().await;
        }
        tokio::select! {
            never = self.finish_clearings() => never,
            never = self.run_clocks() => never,
            never = self.audience.relay(&self.storage) => never,
        }
    }

    /// Every replica runs every clock, so none depends on the process that started it.
    async fn run_clocks(&self) -> Infallible {
        let mut was_working = true;
        loop {
            let outcome = self.end_overdue_matches().await;
            if let Err(error) = &outcome
                && was_working
            {
                tracing::warn!(?error, "could not run the matches' clocks");
            }
            was_working = outcome.is_ok();
            if !matches!(outcome, Ok(CLOCKS_AT_ONCE)) {
                tokio::time::sleep(CLOCK_INTERVAL).await;
            }
        }
    }

    /// Returns how many there were.
    async fn end_overdue_matches(&self) -> Result<usize> {
        let overdue = self.storage.read("overdue", |store| store.overdue(CLOCKS_AT_ONCE as u32)).await?;
        let ended = join_all(overdue.into_iter().map(|id| self.run_clock(id))).await;
        ended.into_iter().collect::<Result<Vec<_>>>().map(|ended| ended.len())
    }

    async fn finish_clearings(&self) -> Infallible {
        loop {
            if let Err(error) = self.storage.write("finish_clearing", Store::finish_clearing).await {
                tracing::warn!(?error, "could not look for unfinished erasures");
            }
            tokio::time::sleep(CLEARING_INTERVAL).await;
        }
    }
}
