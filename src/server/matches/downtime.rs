//! Time during which no replica could take a move, which is charged to nobody.
//!
//! While any clock is running, some replica writes a heartbeat about once a second. A longer silence is an outage, and
//! is added to a total. Deadlines are stored with that total taken off and read with it put back, so an outage moves
//! all of them without touching any.

use std::time::Duration;

use serde::Deserialize;

use crate::api::{Problem, Result};
use crate::server::database::{Transaction, params};
use crate::server::time::Time;

const BEAT_INTERVAL: Duration = Duration::from_millis(900);

/// A longer silence is an outage.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
pub(super) struct Downtime {
    beat_at: Time,
    total: u64,
}

impl Downtime {
    pub(super) async fn read(tx: &dyn Transaction) -> Result<Self> {
        tx.optional("SELECT * FROM downtime", params![])
            .await?
            .ok_or_else(|| Problem::internal("the downtime is missing"))
    }

    /// All the downtime so far, including an outage that is only just over.
    pub(super) fn until(&self, now: Time) -> Duration {
        let outage = if self.was_down(now) { now.0.abs_diff(self.beat_at.0) } else { 0 };
        Duration::from_micros(self.total + outage)
    }

    pub(super) fn was_down(&self, now: Time) -> bool {
        self.beat_at + LONGEST_SILENCE < now
    }

    pub(super) fn needs_beat(&self, now: Time) -> bool {
        self.beat_at + BEAT_INTERVAL < now
    }

    /// If another transaction has beaten since this was read, it does nothing, so no outage counts twice.
    pub(super) fn beat(&self, tx: &dyn Transaction, now: Time) -> Result<()> {
        let total = self.until(now).as_micros() as u64;
        tx.execute("UPDATE downtime SET beat_at = $1, total = $2 WHERE beat_at = $3", params![now, total, self.beat_at])
    }
}
