//! Which jobs have the cores. These are the rules alone, with no threads and no clock.
//!
//! The client who has used the least time goes first. Among one client's jobs, those that may yet prove quick go before
//! those that have proved long, and then the older before the newer.

use std::collections::HashMap;
use std::time::Duration;

use super::access::Client;
use crate::api::query::Cost;

/// How far ahead of the busy clients one who has been idle starts.
const HEAD_START: Duration = Duration::from_millis(300);

/// Clients whose times differ by less than about this count as equal, so that they do not keep swapping places.
const GRAIN: Duration = Duration::from_millis(25);

/// A running job's time counts against its client at least this often. Most jobs end sooner, and are not interrupted.
const SLICE: Duration = Duration::from_millis(100);

/// Enough for a proof that the book or a few nodes give.
const FIRST_TRY: Duration = Duration::from_millis(5);

/// A job that has run for this long is a long one.
const LONG: Duration = Duration::from_millis(300);

/// A paused job keeps a thread and its memory. Beyond this many for each core, one is begun afresh later.
pub(super) const PAUSED_PER_CORE: usize = 4;

const MOST_JOBS_PER_CLIENT: usize = 2048;

/// By the client's time, the job's class, and its age. The least goes first.
type Place = (u64, u8, JobId);

/// Counts up, in the order of arrival.
pub(super) type JobId = u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Waiting,
    /// It has a core, and has yet to begin.
    Called,
    Running,
    Paused,
    /// Its work is to be thrown away.
    Dropped,
}

pub(super) trait Wake {
    /// Tells a job that its state has changed.
    fn wake(&self);
}

struct Job<W> {
    id: JobId,
    client: Client,
    cost: Cost,
    state: State,
    used: Duration,
    /// The part of `used` that has yet to count against the client.
    uncounted: Duration,
    /// The client's time, repeated here so that a look through the jobs needs no look-ups.
    clients_time: Duration,
    waker: W,
}

impl<W> Job<W> {
    fn place(&self) -> Place {
        let class = match self.cost {
            _ if self.used >= LONG => 2,
            Cost::Short => 0,
            Cost::Long if self.used < FIRST_TRY => 0,
            _ => 1,
        };
        (self.clients_time.as_millis() as u64 / GRAIN.as_millis() as u64, class, self.id)
    }

    const fn has_core(&self) -> bool {
        matches!(self.state, State::Called | State::Running)
    }

    const fn wants_core(&self) -> bool {
        matches!(self.state, State::Waiting | State::Paused)
    }
}

pub(super) struct Schedule<W> {
    cores: usize,
    /// In the order of their ids.
    jobs: Vec<Job<W>>,
    next: JobId,
    /// Each client's time, since the processor was last idle.
    times: HashMap<Client, Duration>,
    /// No client's time counts as less than this, so nobody saves up by staying away.
    floor: Duration,
}

impl<W: Wake> Schedule<W> {
    pub(super) fn new(cores: usize) -> Self {
        Self { cores, jobs: Vec::new(), next: 0, times: HashMap::new(), floor: Duration::ZERO }
    }

    /// `None` if the client has too many jobs already.
    pub(super) fn add(&mut self, client: Client, cost: Cost, waker: W) -> Option<JobId> {
        if self.jobs.iter().filter(|job| job.client == client).count() >= MOST_JOBS_PER_CLIENT {
            return None;
        }
        let least = self.jobs.iter().map(|job| job.clients_time).min().unwrap_or_default();
        self.floor = self.floor.max(least.saturating_sub(HEAD_START));
        let time = self.times.entry(client).or_default();
        *time = self.floor.max(*time);
        let (id, none) = (self.next, Duration::ZERO);
        self.next += 1;
        self.jobs.push(Job {
            id,
            client,
            cost,
            state: State::Waiting,
            used: none,
            uncounted: none,
            clients_time: *time,
            waker,
        });
        self.share_out();
        Some(id)
    }

    pub(super) fn state(&self, id: JobId) -> State {
        self.jobs[self.index(id)].state
    }

    /// Tells whether the job may begin, or begin again after it was dropped.
    pub(super) fn begin(&mut self, id: JobId) -> bool {
        let index = self.index(id);
        if self.jobs[index].state == State::Dropped {
            self.jobs[index].state = State::Waiting;
            self.share_out();
        }
        let is_called = self.jobs[index].state == State::Called;
        if is_called {
            self.jobs[index].state = State::Running;
        }
        is_called
    }

    pub(super) fn charge(&mut self, id: JobId, time: Duration) {
        let index = self.index(id);
        let job = &mut self.jobs[index];
        job.used += time;
        job.uncounted += time;
        if job.uncounted >= SLICE {
            self.count_against_client(index);
        }
        self.share_out();
    }

    pub(super) fn remove(&mut self, id: JobId, last_time: Duration) {
        let index = self.index(id);
        self.jobs[index].uncounted += last_time;
        self.count_against_client(index);
        self.jobs.remove(index);
        if self.jobs.is_empty() {
            self.times.clear();
            self.floor = Duration::ZERO;
        }
        self.share_out();
    }

    /// The costs of the jobs that have no core.
    pub(super) fn waiting(&self) -> impl Iterator<Item = Cost> {
        self.jobs.iter().filter(|job| !job.has_core()).map(|job| job.cost)
    }

    fn share_out(&mut self) {
        while let Some(first) = self.in_line(Job::wants_core).min().map(|(_, index)| index) {
            if self.in_line(Job::has_core).count() >= self.cores {
                let Some((place, last)) = self.in_line(Job::has_core).max() else { break };
                if place < self.jobs[first].place() {
                    break;
                }
                self.set(last, if self.jobs[last].state == State::Running { State::Paused } else { State::Waiting });
                self.count_against_client(last);
            }
            self.set(first, if self.jobs[first].state == State::Paused { State::Running } else { State::Called });
        }
        self.drop_surplus();
    }

    /// The client with the most paused jobs loses its newest, so a flood cannot make another's job start over.
    fn drop_surplus(&mut self) {
        let paused = || self.jobs.iter().enumerate().filter(|(_, job)| job.state == State::Paused);
        if paused().count() > PAUSED_PER_CORE * self.cores {
            let of_client = |client| paused().filter(|(_, job)| job.client == client).count();
            if let Some((newest, _)) = paused().max_by_key(|(_, job)| (of_client(job.client), job.id)) {
                self.set(newest, State::Dropped);
                self.drop_surplus();
            }
        }
    }

    /// The place and the index of each job that is `wanted`.
    fn in_line(&self, wanted: impl Fn(&Job<W>) -> bool) -> impl Iterator<Item = (Place, usize)> {
        self.jobs.iter().enumerate().filter(move |(_, job)| wanted(job)).map(|(index, job)| (job.place(), index))
    }

    fn set(&mut self, index: usize, state: State) {
        self.jobs[index].state = state;
        self.jobs[index].waker.wake();
    }

    fn count_against_client(&mut self, index: usize) {
        let client = self.jobs[index].client;
        let time = self.times.entry(client).or_default();
        *time += std::mem::take(&mut self.jobs[index].uncounted);
        self.jobs.iter_mut().filter(|job| job.client == client).for_each(|job| job.clients_time = *time);
    }

    fn index(&self, id: JobId) -> usize {
        self.jobs.binary_search_by_key(&id, |job| job.id).expect("a job is removed once, by its last holder")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    impl Wake for () {
        fn wake(&self) {}
    }

    /// Runs whatever has a core for some milliseconds, and returns how many each client got.
    fn run(schedule: &mut Schedule<()>, milliseconds: u32) -> HashMap<Client, u32> {
        let mut got = HashMap::new();
        for _ in 0..milliseconds {
            let jobs: Vec<_> = schedule.jobs.iter().map(|job| (job.id, job.client)).collect();
            jobs.iter().for_each(|&(id, _)| _ = schedule.begin(id));
            let running: Vec<_> = jobs.into_iter().filter(|&(id, _)| schedule.state(id) == State::Running).collect();
            assert_eq!(running.len(), schedule.cores.min(schedule.jobs.len()));
            for (id, client) in running {
                schedule.charge(id, MILLISECOND);
                *got.entry(client).or_default() += 1;
            }
            let paused = schedule.jobs.iter().filter(|job| job.state == State::Paused).count();
            assert!(paused <= PAUSED_PER_CORE * schedule.cores);
        }
        got
    }

    fn flooded() -> Schedule<()> {
        let mut schedule = Schedule::new(2);
        for (client, jobs) in [(1, 40), (2, 5), (3, 2)] {
            (0..jobs).for_each(|_| _ = schedule.add(client, Cost::Long, ()));
        }
        schedule
    }

    #[test]
    fn clients_get_equal_time_however_many_jobs_each_sends() {
        let got = run(&mut flooded(), 6000);
        assert!(got.len() == 3 && got.values().all(|time| (3700..4300).contains(time)), "{got:?}");
    }

    #[test]
    fn a_light_client_goes_first_but_saves_up_only_a_head_start() {
        let mut schedule = flooded();
        run(&mut schedule, 3000);
        let light = schedule.add(4, Cost::Long, ()).unwrap();
        assert_eq!(schedule.state(light), State::Called);
        assert_eq!(run(&mut schedule, 250)[&4], 250);
        assert!((1800..2300).contains(&run(&mut schedule, 4000)[&4]));
    }

    #[test]
    fn a_flood_never_makes_anothers_job_start_over() {
        let mut schedule = flooded();
        let light = schedule.add(4, Cost::Long, ()).unwrap();
        for _ in 0..3000 {
            run(&mut schedule, 1);
            assert_ne!(schedule.state(light), State::Dropped);
        }
    }

    #[test]
    fn a_clients_own_long_searches_do_not_hold_up_its_first_try() {
        let mut schedule = Schedule::new(1);
        (0..20).for_each(|_| _ = schedule.add(1, Cost::Long, ()));
        run(&mut schedule, 150);
        let proof = schedule.add(1, Cost::Long, ()).unwrap();
        assert!(schedule.begin(proof));
        schedule.charge(proof, FIRST_TRY);
        assert_ne!(schedule.state(proof), State::Running);
    }

    #[test]
    fn an_idle_processor_forgives_everything() {
        let mut schedule = Schedule::new(1);
        let earlier = schedule.add(1, Cost::Long, ()).unwrap();
        schedule.remove(earlier, Duration::from_secs(9));
        let [first, second] = [1, 2].map(|client| schedule.add(client, Cost::Long, ()).unwrap());
        assert_eq!([first, second].map(|id| schedule.state(id)), [State::Called, State::Waiting]);
    }
}
