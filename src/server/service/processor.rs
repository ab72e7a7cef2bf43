//! Running computations as the [`Schedule`] says. A job has a thread of its own, and is paused where it checks its budget.

use std::fmt;
use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::Notify;

use super::access::Client;
use super::lane::Lane;
use super::schedule::{JobId, PAUSED_PER_CORE, Schedule, State, Wake};
use super::{Error, Metrics, Result};
use crate::api::query::Cost;
use crate::engine::budget::{Budget, Exhausted, Pace};

/// How often a running job reports its time, and learns whether it still has its core.
const TICK: Duration = Duration::from_micros(500);

pub(super) struct Processor {
    schedule: Arc<Shared>,
    threads: Lane,
    metrics: Arc<Metrics>,
}

pub(super) struct Computed<T> {
    pub(super) value: T,
    /// The time that it ran for, if waiting for a core took much of the rest.
    pub(super) held_to: Option<Duration>,
}

impl Processor {
    pub(super) fn new(cores: NonZeroUsize, metrics: &Arc<Metrics>) -> Self {
        let schedule = Mutex::new(Schedule::new(cores.get()));
        Self {
            schedule: Arc::new(Shared {
                schedule,
                short: metrics.queue_depth("short"),
                long: metrics.queue_depth("long"),
            }),
            // Those that run, those that are paused, and those that are just ending.
            threads: Lane::new("search", cores.get() * (PAUSED_PER_CORE + 2), Gauge::default()),
            metrics: Arc::clone(metrics),
        }
    }

    /// Runs a computation by the budget's deadline. If this future is dropped, as when the client leaves, it stops.
    pub(super) async fn compute<T: Send + 'static>(
        &self,
        cost: Cost,
        client: Client,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> T + Clone + Send + 'static,
    ) -> Result<Computed<T>> {
        let metrics = Arc::clone(&self.metrics);
        let work = move |budget: &Budget| {
            let nodes_before = budget.nodes();
            let value = work(budget);
            metrics.count_nodes(budget.nodes() - nodes_before);
            value
        };
        if cost == Cost::Trivial {
            return Ok(Computed { value: work(budget), held_to: None });
        }
        let ticket = Ticket::take(&self.schedule, client, cost, budget)?;
        let _abandon = AbandonOnDrop(&ticket);
        loop {
            ticket.turn().await?;
            let (work, budget, own) = (work.clone(), budget.afresh(Arc::clone(&ticket) as _), Arc::clone(&ticket));
            let run = self.threads.run(ticket.time_left(), move || own.attempt(|| work(&budget)));
            if let Some(computed) = run.await? {
                return Ok(computed);
            }
        }
    }
}

struct Shared {
    schedule: Mutex<Schedule<Arc<Bell>>>,
    short: Gauge,
    long: Gauge,
}

impl Shared {
    fn show_queues(&self, schedule: &Schedule<Arc<Bell>>) {
        let short = schedule.waiting().filter(|&cost| cost == Cost::Short).count();
        self.short.set(short as i64);
        self.long.set((schedule.waiting().count() - short) as i64);
    }
}

/// A job waits as a task before it has begun, and as a thread afterwards.
#[derive(Default)]
struct Bell {
    task: AssertUnwindSafe<Notify>,
    thread: Condvar,
}

impl Wake for Arc<Bell> {
    fn wake(&self) {
        self.task.notify_one();
        self.thread.notify_one();
    }
}

/// A job's place in the schedule. Its request and its thread both hold it, so time is paid for after a client has left.
struct Ticket {
    shared: Arc<Shared>,
    id: JobId,
    bell: Arc<Bell>,
    /// The request's deadline. It is stopped when the client leaves.
    budget: Budget,
    taken: Instant,
    meter: Mutex<Meter>,
}

struct Meter {
    /// When the time was last reported, while the job runs.
    since: Instant,
    /// The time of this attempt.
    ran: Duration,
    /// The end of it, which is reported when the job is removed.
    unreported: Duration,
    has_waited: bool,
    is_dropped: bool,
}

impl Ticket {
    fn take(shared: &Arc<Shared>, client: Client, cost: Cost, budget: &Budget) -> Result<Arc<Self>> {
        let bell = Arc::default();
        let mut schedule = lock(&shared.schedule);
        let id = schedule.add(client, cost, Arc::clone(&bell)).ok_or(Error::OverShare)?;
        shared.show_queues(&schedule);
        let (taken, none) = (Instant::now(), Duration::ZERO);
        let meter =
            Mutex::new(Meter { since: taken, ran: none, unreported: none, has_waited: false, is_dropped: false });
        let budget = Budget::unlimited().with_time(budget.time_left().unwrap_or(Duration::MAX));
        Ok(Arc::new(Self { shared: Arc::clone(shared), id, bell, budget, taken, meter }))
    }

    fn time_left(&self) -> Duration {
        self.budget.time_left().unwrap_or(Duration::MAX)
    }

    async fn turn(&self) -> Result<()> {
        while !lock(&self.shared.schedule).begin(self.id) {
            lock(&self.meter).has_waited = true;
            tokio::time::timeout(self.time_left(), self.bell.task.notified()).await.or(Err(Error::Overloaded))?;
        }
        Ok(())
    }

    /// `None` if the job was dropped on the way, so that what it found is of no use.
    fn attempt<T>(&self, work: impl FnOnce() -> T) -> Option<Computed<T>> {
        {
            let mut meter = lock(&self.meter);
            (meter.since, meter.ran, meter.is_dropped) = (Instant::now(), Duration::ZERO, false);
        }
        let value = work();
        let mut meter = lock(&self.meter);
        meter.unreported = meter.since.elapsed();
        let ran = meter.ran + meter.unreported;
        let was_held_up = meter.has_waited && self.taken.elapsed() > ran + ran / 4;
        (!meter.is_dropped).then_some(Computed { value, held_to: was_held_up.then_some(ran) })
    }
}

impl Pace for Ticket {
    fn may_go_on(&self) -> bool {
        let mut meter = lock(&self.meter);
        let time = meter.since.elapsed();
        if time >= TICK {
            meter.ran += time;
            let mut schedule = lock(&self.shared.schedule);
            schedule.charge(self.id, time);
            self.shared.show_queues(&schedule);
            // At its deadline a paused job goes on without a core, for the moment that it needs to sum up.
            while schedule.state(self.id) == State::Paused && self.budget.check().is_ok() {
                meter.has_waited = true;
                schedule =
                    self.bell.thread.wait_timeout(schedule, self.time_left()).unwrap_or_else(PoisonError::into_inner).0;
            }
            meter.is_dropped = schedule.state(self.id) == State::Dropped;
            meter.since = Instant::now();
        }
        match self.budget.check() {
            // Work may allow itself a little beyond its deadline, by how long its steps took. A pause would stretch that.
            Err(Exhausted::Time) => !meter.has_waited,
            checked => checked.is_ok() && !meter.is_dropped,
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut schedule = lock(&self.shared.schedule);
        schedule.remove(self.id, self.meter.get_mut().unwrap_or_else(PoisonError::into_inner).unreported);
        self.shared.show_queues(&schedule);
    }
}

impl fmt::Debug for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ticket({})", self.id)
    }
}

struct AbandonOnDrop<'a>(&'a Ticket);

impl Drop for AbandonOnDrop<'_> {
    fn drop(&mut self) {
        // Under the lock, lest the job miss it between its look and its sleep.
        let _schedule = lock(&self.0.shared.schedule);
        self.0.budget.stop();
        self.0.bell.wake();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
