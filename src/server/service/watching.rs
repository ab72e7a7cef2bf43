//! Waiting for a match to change.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::audience::Subscription;
use super::{Caller, Place, Result, Service};
use crate::server::store::{MatchId, StoredMatch};

/// Follows one match through its versions.
pub(crate) struct Watcher {
    subscription: Subscription,
    current: Arc<StoredMatch>,
    _place: Option<Place>,
}

impl Service {
    pub(crate) async fn watch(&self, id: MatchId, caller: &Caller) -> Result<Watcher> {
        let place = self.gate.admit_watcher(caller)?;
        // In this order, no change can fall between the two.
        let subscription = self.audience.subscribe(id.clone());
        Ok(Watcher { subscription, current: Arc::new(self.read_match(&id).await?), _place: place })
    }

    /// A match, as soon as its version is above `after`, or else as it is when the time is up.
    pub(crate) async fn wait_for_match(
        &self,
        id: MatchId,
        wait: Option<(i64, Duration)>,
        caller: &Caller,
    ) -> Result<Arc<StoredMatch>> {
        let Some((after, time)) = wait else { return self.read_match(&id).await.map(Arc::new) };
        let Watcher { mut subscription, mut current, _place } = self.watch(id, caller).await?;
        let newer = async {
            while current.play.version <= after
                && let Some(newer) = subscription.after(current.play.version).await
            {
                current = newer;
            }
        };
        let _ = tokio::time::timeout(time, newer).await;
        Ok(current)
    }

    /// Ends every wait, so that a server that is stopping has none to sit out.
    pub(crate) fn dismiss_watchers(&self) {
        self.audience.close();
    }
}

impl Watcher {
    pub(crate) fn current(&self) -> &StoredMatch {
        &self.current
    }

    /// Waits for the next version, even where several were heard of at once. `None` if the server is stopping.
    pub(crate) async fn next(&mut self) -> Option<&StoredMatch> {
        let latest = self.subscription.after(self.current.play.version).await?;
        self.current = match self.current.play.step_towards(&latest.play, Timestamp::now()) {
            Some(play) => {
                let mut step = StoredMatch::clone(&latest);
                (step.play, step.rematch) = (play, None);
                Arc::new(step)
            }
            None => latest,
        };
        Some(&self.current)
    }
}
