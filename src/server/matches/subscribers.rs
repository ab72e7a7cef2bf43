//! Passing events on to the requests in this process that are waiting for them.
//!
//! One task reads the log: at once after a write by this process, and otherwise a few times a second, for the writes of
//! other replicas. So any number of waiting requests cost the same few reads. PostgreSQL's `LISTEN` would save even
//! those, but does not pass through PgBouncer.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::try_join;
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

use super::events::{self, Event, Topic};
use crate::api::Result;
use crate::server::database::Database;

const POLL_INTERVAL: Duration = Duration::from_millis(125);

/// The most events that are read at once.
const BATCH: usize = 500;

pub(crate) struct Subscribers {
    registry: Mutex<Registry>,
    subscribed: Notify,
    /// The number of the newest event when the server started.
    start: i64,
}

#[derive(Default)]
struct Registry {
    topics: HashMap<Topic, HashMap<u64, mpsc::UnboundedSender<Arc<Event>>>>,
    next_id: u64,
    is_closed: bool,
}

/// Hears of every event on its topic that is committed after it was made, and maybe of some earlier ones.
pub(super) struct Subscription {
    subscribers: Arc<Subscribers>,
    topic: Topic,
    id: u64,
    /// It ends when the server stops.
    pub(super) events: mpsc::UnboundedReceiver<Arc<Event>>,
}

impl Subscribers {
    pub(crate) async fn new(database: &Database) -> Result<Self> {
        Ok(Self {
            registry: Mutex::default(),
            subscribed: Notify::new(),
            start: database.read("events", async |tx| events::latest(tx).await).await?,
        })
    }

    pub(super) fn subscribe(self: &Arc<Self>, topic: Topic) -> Subscription {
        let mut registry = self.registry();
        let (sender, events) = mpsc::unbounded_channel();
        if registry.topics.is_empty() {
            self.subscribed.notify_one();
        }
        registry.next_id += 1;
        let id = registry.next_id;
        if !registry.is_closed {
            registry.topics.entry(topic.clone()).or_default().insert(id, sender);
        }
        Subscription { subscribers: Arc::clone(self), topic, id, events }
    }

    /// Ends every subscription, now and from now on.
    pub(crate) fn close(&self) {
        *self.registry() = Registry { is_closed: true, ..Registry::default() };
    }

    pub(crate) async fn relay(&self, database: &Database) -> Infallible {
        let mut passed_on = self.start;
        loop {
            // After a failure it tries again from the same event, so nobody misses one.
            match self.pass_on(database, &mut passed_on).await {
                Ok(BATCH) => {}
                Ok(_) if self.registry().topics.is_empty() => {
                    _ = timeout(POLL_INTERVAL, self.subscribed.notified()).await
                }
                Ok(_) => _ = timeout(POLL_INTERVAL, database.next_commit()).await,
                Err(_) => tokio::time::sleep(POLL_INTERVAL).await,
            }
        }
    }

    /// Returns how many events there were.
    async fn pass_on(&self, database: &Database, passed_on: &mut i64) -> Result<usize> {
        events::number_new_events(database).await?;
        let after = *passed_on;
        let limit = if self.registry().topics.is_empty() { 0 } else { BATCH };
        let read = database
            .read("events", async move |tx| try_join(events::latest(tx), events::read(tx, None, after, limit)).await);
        let (latest, events) = read.await?;

        let (mut registry, count) = (self.registry(), events.len());
        // Whoever subscribes from now on reads the database for themselves, and finds these events there. If the log
        // has gone backwards, the database was restored from a backup, and everyone must start again.
        if registry.topics.is_empty() || latest < after {
            registry.topics.clear();
            *passed_on = latest;
        }
        for event in events.into_iter().map(Arc::new) {
            let topics = event.topics();
            let senders = topics.iter().filter_map(|topic| registry.topics.get(topic)).flat_map(HashMap::values);
            senders.for_each(|sender| _ = sender.send(Arc::clone(&event)));
            *passed_on = event.number;
        }
        Ok(count)
    }

    fn registry(&self) -> MutexGuard<'_, Registry> {
        self.registry.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let topics = &mut self.subscribers.registry().topics;
        let Some(senders) = topics.get_mut(&self.topic) else { return };
        senders.remove(&self.id);
        if senders.is_empty() {
            topics.remove(&self.topic);
        }
    }
}
