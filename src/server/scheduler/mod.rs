//! Shares the processor among searches and pictures, so that no client can crowd out the others.
//!
//! A job waits as a task until [`Queues`] gives it a core, and then gets a thread. Whenever it checks its budget, it
//! may be paused there while a more deserving job runs.

mod queues;

use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use tokio::time::timeout;

use self::queues::{JobId, Queues};
use crate::api::{Code, Cost, Operation, Problem, Result, Timing};
use crate::engine::Engine;
use crate::engine::budget::{Budget, Exhausted, Pace};
use crate::engine::language::Language;

/// How often a running job reports its time, and learns whether it keeps its core.
const TICK: Duration = Duration::from_micros(500);

/// Who is charged for a job: a client's address, or `None` for the operator and for standard input.
pub(crate) type Client = Option<IpAddr>;

pub(crate) struct Scheduler {
    engine: Engine,
    most_time: Duration,
    shared: Arc<Shared>,
}

/// The figures that a scheduler keeps up to date.
#[derive(Default)]
pub(crate) struct Meters {
    pub(crate) short_queue: Gauge,
    /// The medium and long queues together.
    pub(crate) long_queue: Gauge,
    pub(crate) nodes: Counter,
}

impl Scheduler {
    /// `most_time` is the most that a request may ask for.
    pub(crate) fn new(engine: Engine, cores: NonZeroUsize, most_time: Duration, meters: Meters) -> Self {
        Self { engine, most_time, shared: Arc::new(Shared { queues: Mutex::new(Queues::new(cores.get())), meters }) }
    }

    pub(crate) fn language(&self, tag: &str) -> Language {
        self.engine.language(tag)
    }

    pub(crate) async fn answer<O: Operation>(&self, request: O::Request, client: Client) -> Result<O::Reply> {
        let cost = O::cost(&request);
        let time = O::time(&request).limit(self.most_time)?;
        match self.run_timed(client, cost, time, |engine| O::run(request, engine)).await? {
            (Ok(reply), Some(timing)) => O::after_queueing(reply, timing),
            // With its full time, the search might have finished.
            (Err(problem), Some(timing)) if problem.code == Code::NotSolved && timing.was_held_up() => {
                Err(Problem::overloaded())
            }
            (reply, _) => reply,
        }
    }

    /// Runs any work, with an engine that is limited to what is left of `time` after queueing. If this future is
    /// dropped, as it is when the client leaves, the work is stopped.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        client: Client,
        cost: Cost,
        time: Duration,
        work: impl FnOnce(&Engine) -> T + Send + 'static,
    ) -> Result<T> {
        Ok(self.run_timed(client, cost, time, work).await?.0)
    }

    /// Trivial work runs at once, and has no timing.
    async fn run_timed<T: Send + 'static>(
        &self,
        client: Client,
        cost: Cost,
        time: Duration,
        work: impl FnOnce(&Engine) -> T + Send + 'static,
    ) -> Result<(T, Option<Timing>)> {
        let deadline = Budget::unlimited().with_time(time);
        let engine = self.engine.clone();
        let shared = self.shared.clone();
        let work = move |budget: &Budget| {
            let value = work(&engine.within(budget));
            shared.meters.nodes.inc_by(budget.nodes());
            value
        };
        if cost == Cost::Trivial {
            return Ok((work(&deadline), None));
        }

        let is_full = || Code::Overloaded.because("too many searches are waiting: try again when some have finished");
        let (id, mut turn) = self.shared.with(|queues| queues.add(client, cost)).ok_or_else(is_full)?;
        let queued = Instant::now();
        let clock = Mutex::new(Clock { last_report: None, waited: Duration::ZERO });
        let job = Arc::new(Job { id, shared: AssertUnwindSafe(self.shared.clone()), deadline, clock });
        let (request, place) = (StopOnDrop(&job), RemoveOnDrop(job.clone()));
        if turn.try_recv().is_err() {
            timeout(time, turn).await.map_err(|_| Problem::overloaded())?.map_err(Problem::internal)?;
            lock(&job.clock).waited = queued.elapsed();
        }
        let mut thread = tokio::task::spawn_blocking(move || {
            lock(&place.0.clock).last_report = Some(Instant::now());
            work(&place.0.deadline.afresh(place.0.clone()))
        });
        let value = match timeout(time.saturating_sub(queued.elapsed()), &mut thread).await {
            Ok(value) => value,
            // A job that is paused at its deadline goes on without a core, for the moment that it needs to sum up.
            Err(_) => {
                self.shared.with(|queues| queues.withdraw(id));
                thread.await
            }
        };
        let timing = Timing { total: queued.elapsed(), waited: lock(&request.0.clock).waited };
        Ok((value.map_err(Problem::internal)?, Some(timing)))
    }
}

struct Shared {
    queues: Mutex<Queues>,
    meters: Meters,
}

impl Shared {
    fn with<T>(&self, change: impl FnOnce(&mut Queues) -> T) -> T {
        let mut queues = lock(&self.queues);
        let value = change(&mut queues);
        let [short, medium, long] = queues.depths();
        self.meters.short_queue.set(short as i64);
        self.meters.long_queue.set((medium + long) as i64);
        value
    }
}

/// What a job's request and its thread both hold.
struct Job {
    id: JobId,
    shared: AssertUnwindSafe<Arc<Shared>>,
    /// It is stopped when the client leaves.
    deadline: Budget,
    clock: Mutex<Clock>,
}

struct Clock {
    /// `None` until the job has a thread.
    last_report: Option<Instant>,
    waited: Duration,
}

impl Clock {
    fn unreported(&self) -> Duration {
        self.last_report.map_or(Duration::ZERO, |then| then.elapsed())
    }
}

impl Pace for Job {
    fn may_go_on(&self) -> bool {
        let mut clock = lock(&self.clock);
        let time = clock.unreported();
        if time >= TICK {
            if let Some(turn) = self.shared.with(|queues| queues.report(self.id, time)) {
                let paused = Instant::now();
                _ = turn.blocking_recv();
                clock.waited += paused.elapsed();
            }
            clock.last_report = Some(Instant::now());
        }
        match self.deadline.check() {
            // Work may overrun its deadline a little, by as much as its steps took. A pause would make that far longer.
            Err(Exhausted::Time) => clock.waited.is_zero(),
            checked => checked.is_ok(),
        }
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Job({})", self.id)
    }
}

/// Held by the request, so that the work stops when the client leaves.
struct StopOnDrop<'a>(&'a Job);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.deadline.stop();
        self.0.shared.with(|queues| queues.withdraw(self.0.id));
    }
}

/// Held by the thread, so that work that cannot stop at once still keeps its core and is paid for.
struct RemoveOnDrop(Arc<Job>);

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        let time = lock(&self.0.clock).unreported();
        self.0.shared.with(|queues| queues.remove(self.0.id, time));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_one_job_and_frees_its_core() {
        let time = Duration::from_secs(60);
        let scheduler = Scheduler::new(Engine::new(), NonZeroUsize::MIN, time, Meters::default());
        let failed = scheduler.run::<()>(None, Cost::Short, time, |_| panic!("on purpose")).await;
        assert_eq!(failed.unwrap_err().code, Code::Internal);
        assert_eq!(scheduler.run(None, Cost::Short, time, |_| 7).await.unwrap(), 7);
    }
}
