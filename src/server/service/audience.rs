//! Who in this process is watching which match, and how they hear of its changes.
//!
//! One task asks the store what has changed: at once after a change made here, and otherwise a few times a second, for
//! those made by other replicas. So any number of idle watchers cost the same few reads, and none cost none. `LISTEN`
//! would spare even those, but does not pass through PgBouncer.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Notify, watch};

use super::Result;
use super::storage::Storage;
use crate::server::store::{MatchId, Store, StoredMatch};

const POLL_INTERVAL: Duration = Duration::from_millis(125);

/// The latest version that has been heard of.
type Latest = Option<Arc<StoredMatch>>;

#[derive(Default)]
pub(super) struct Audience {
    rooms: Mutex<Rooms>,
    bell: Notify,
}

#[derive(Default)]
struct Rooms {
    by_match: HashMap<MatchId, watch::Sender<Latest>>,
    are_closed: bool,
}

/// One watcher's line to a match.
pub(super) struct Subscription {
    audience: Arc<Audience>,
    id: MatchId,
    latest: watch::Receiver<Latest>,
}

impl Audience {
    /// Every change that is committed from now on will be heard.
    pub(super) fn subscribe(self: &Arc<Self>, id: MatchId) -> Subscription {
        let mut rooms = self.rooms();
        if rooms.by_match.is_empty() {
            self.bell.notify_one();
        }
        let latest = if rooms.are_closed {
            watch::channel(None).1
        } else {
            rooms.by_match.entry(id.clone()).or_default().subscribe()
        };
        Subscription { audience: Arc::clone(self), id, latest }
    }

    /// Some match may just have changed.
    pub(super) fn alert(&self) {
        self.bell.notify_one();
    }

    /// Sends everyone away, now and from now on.
    pub(super) fn close(&self) {
        *self.rooms() = Rooms { by_match: HashMap::new(), are_closed: true };
    }

    pub(super) async fn relay(self: &Arc<Self>, storage: &Storage) -> Infallible {
        let mut heard = None;
        loop {
            if self.rooms().by_match.is_empty() {
                heard = None;
                self.bell.notified().await;
                continue;
            }
            // After a failure it starts over, since the database may have been restored to an earlier state.
            heard = self.poll(storage, heard).await.ok();
            let _ = tokio::time::timeout(POLL_INTERVAL, self.bell.notified()).await;
        }
    }

    /// Passes on the changes after the one that was last `heard`, or with `None` every watched match. Returns the latest.
    async fn poll(self: &Arc<Self>, storage: &Storage, heard: Option<i64>) -> Result<i64> {
        let audience = Arc::clone(self);
        let poll = move |store: &Store| {
            // The watchers are looked at after the changes. One who comes later still reads the match for themselves.
            let (mut ids, latest) = match heard {
                Some(heard) => store.changes_since(heard)?,
                None => {
                    store.latest_change().map(|latest| (audience.rooms().by_match.keys().cloned().collect(), latest))?
                }
            };
            ids.retain(|id| audience.rooms().by_match.contains_key(id));
            if !ids.is_empty() {
                store.matches(&ids)?.into_iter().for_each(|stored| audience.announce(stored));
            }
            Ok(latest)
        };
        storage.read("changes", poll).await
    }

    fn announce(&self, stored: StoredMatch) {
        if let Some(room) = self.rooms().by_match.get(&stored.id) {
            room.send_replace(Some(Arc::new(stored)));
        }
    }

    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscription {
    /// Waits for a version above this one. `None` if the server is stopping.
    pub(super) async fn after(&mut self, version: i64) -> Latest {
        let is_newer = |latest: &Latest| latest.as_ref().is_some_and(|stored| stored.play.version > version);
        self.latest.wait_for(is_newer).await.ok()?.clone()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut rooms = self.audience.rooms();
        // Let go under the lock, lest two who leave together each count the other.
        self.latest = watch::channel(None).1;
        if rooms.by_match.get(&self.id).is_some_and(watch::Sender::is_closed) {
            rooms.by_match.remove(&self.id);
        }
    }
}
