//! A bounded set of threads with a bounded queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::{Error, Result};

const MOST_WAITING: i64 = 4096;

type Job = Box<dyn FnOnce() + Send>;

pub(super) struct Lane {
    name: &'static str,
    width: usize,
    /// One permit for each thread. Waiting here, and not in `jobs`, lets a request give up or be dropped.
    free: Arc<Semaphore>,
    started: AtomicUsize,
    jobs: mpsc::Sender<Job>,
    queue: Arc<Mutex<mpsc::Receiver<Job>>>,
    waiting: Gauge,
}

impl Lane {
    /// Threads are started as they are needed, and end with the lane.
    pub(super) fn new(name: &'static str, width: usize, waiting: Gauge) -> Self {
        let (jobs, queue) = mpsc::channel();
        let free = Arc::new(Semaphore::new(width));
        let queue = Arc::new(Mutex::new(queue));
        Self { name, width, free, started: AtomicUsize::new(0), jobs, queue, waiting }
    }

    /// Runs a job, if a thread comes free within `patience`. A panic in it fails this call alone.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        patience: Duration,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let permit = self.wait_for_thread(patience).await?;
        self.start_thread_if_all_are_busy()?;
        let (done, result) = oneshot::channel();
        let job = move || {
            let outcome = catch_unwind(AssertUnwindSafe(job));
            drop(permit);
            drop(done.send(outcome));
        };
        self.jobs.send(Box::new(job)).map_err(Error::internal)?;
        result
            .await
            .map_err(Error::internal)?
            .map_err(|_| Error::internal(format!("a job in lane {} panicked", self.name)))
    }

    async fn wait_for_thread(&self, patience: Duration) -> Result<OwnedSemaphorePermit> {
        if let Ok(permit) = Arc::clone(&self.free).try_acquire_owned() {
            return Ok(permit);
        }
        let ahead = self.waiting.inc();
        let _place = Place(&self.waiting);
        if ahead >= MOST_WAITING {
            return Err(Error::Overloaded);
        }
        let permit = tokio::time::timeout(patience, Arc::clone(&self.free).acquire_owned()).await;
        permit.or(Err(Error::Overloaded))?.map_err(Error::internal)
    }

    fn start_thread_if_all_are_busy(&self) -> Result<()> {
        let needed = self.width - self.free.available_permits();
        if self.started.fetch_update(SeqCst, SeqCst, |started| (started < needed).then_some(started + 1)).is_err() {
            return Ok(());
        }
        let queue = Arc::clone(&self.queue);
        let next = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let spawned = thread::Builder::new().name(self.name.into()).spawn(move || {
            std::iter::from_fn(next).for_each(|job| job());
        });
        spawned.map(drop).map_err(|error| {
            self.started.fetch_sub(1, SeqCst);
            Error::internal(error)
        })
    }
}

/// A place in the queue, given up however the wait ends.
struct Place<'a>(&'a Gauge);

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    fn lane(width: usize) -> Lane {
        Lane::new("test", width, Gauge::default())
    }

    #[tokio::test]
    async fn a_panic_fails_one_job_and_the_thread_lives_on() {
        let lane = lane(1);
        assert!(matches!(lane.run::<()>(LONG, || panic!("on purpose")).await, Err(Error::Internal(_))));
        assert_eq!(lane.run(LONG, || 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_job_that_finds_no_thread_in_time_is_refused_and_leaves_the_queue() {
        let lane = lane(1);
        let (release, held) = mpsc::channel();
        let second = async {
            let refused = lane.run(Duration::from_millis(1), || ()).await;
            release.send(()).unwrap();
            refused
        };
        let (first, second) = tokio::join!(biased; lane.run(LONG, move || held.recv()), second);
        assert!(matches!((first, second), (Ok(Ok(())), Err(Error::Overloaded))));
        assert_eq!(lane.waiting.get(), 0);
    }

    #[tokio::test]
    async fn as_many_jobs_run_at_once_as_the_lane_is_wide() {
        let lane = lane(3);
        let barrier = Arc::new(std::sync::Barrier::new(3));
        let meet = || {
            let barrier = Arc::clone(&barrier);
            lane.run(LONG, move || barrier.wait().is_leader())
        };
        let (a, b, c) = tokio::join!(meet(), meet(), meet());
        assert_eq!([a, b, c].into_iter().flatten().filter(|&is_leader| is_leader).count(), 1);
    }
}
