//! Decides which jobs have the cores. These are the rules alone, with no threads and no clock.
//!
//! There is a queue for each cost, and one rule applies twice: whoever has used the least time goes next. It picks a
//! queue, and then a client within that queue. A client's own jobs go in the order that they came, except that one
//! which has already run for long goes behind those that have not.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use tokio::sync::oneshot;

use super::Client;
use crate::api::Cost;

/// Someone who has been idle starts this far ahead of the busy ones, and can never save up more.
const HEAD_START: Duration = Duration::from_millis(300);

/// Times are compared in steps of this size, so that two jobs do not keep swapping places.
const STEP_MS: u64 = 50;

/// A job that has run for this long moves to the next queue. A level's move thus never ends up among open-ended work.
const LONG: Duration = Duration::from_millis(300);

/// A paused job keeps a thread and its memory, so a queue starts no more jobs while it has this many for each core.
/// Half of them are kept for clients that have no job started.
const STARTED_PER_CORE: usize = 6;

/// For the short, medium and long queues: how many times each second counts against the queue.
const WEIGHTS: [u32; 3] = [1, 3, 9];

/// For the same queues: the most jobs that each holds for each core.
const CAPACITIES: [usize; 3] = [2048, 512, 128];

/// Counts up in the order of arrival.
pub(super) type JobId = u64;

/// Tells a job that it has a core. It is closed instead if the job is withdrawn.
pub(super) type Turn = oneshot::Receiver<()>;

/// Whether a job has run for long, and its id. Among one client's jobs, the least goes first.
type Order = (bool, JobId);

/// The queue's time and index, and then the client's time and the job's order. The least goes first.
type Rank = (Duration, usize, Duration, Order);

struct Job {
    client: Client,
    queue: usize,
    ran: Duration,
    is_started: bool,
    is_withdrawn: bool,
    state: State,
}

enum State {
    Waiting(oneshot::Sender<()>),
    HasCore,
    /// It was withdrawn while it waited.
    Gone,
}

/// One client's use of one queue.
#[derive(Default)]
struct Usage {
    used: Duration,
    jobs: usize,
    started: usize,
    /// The waiting jobs that have not started, and those that are paused.
    waiting: [BTreeSet<Order>; 2],
}

impl Usage {
    /// What the client has in each of a queue's lines.
    fn heads(&self) -> [Option<(Duration, Order)>; 3] {
        let [fresh, paused] = self.waiting.each_ref().map(|jobs| Some((in_steps(self.used), *jobs.first()?)));
        if self.started == 0 { [fresh, None, paused] } else { [None, fresh, paused] }
    }
}

#[derive(Default)]
struct Queue {
    used: Duration,
    usage_by_client: HashMap<Client, Usage>,
    /// Each client's next jobs, after that client's time: a first job to start, a further one, and one to resume.
    lines: [BTreeSet<(Duration, Order)>; 3],
    /// No client's time counts as less than this.
    floor: Duration,
    jobs: usize,
    started: usize,
    waiting: usize,
}

impl Queue {
    /// Changes a client's usage, and keeps the lines in step with it.
    fn update(&mut self, client: Client, change: impl FnOnce(&mut Usage)) {
        let usage = self.usage_by_client.entry(client).or_default();
        let before = usage.heads();
        self.waiting -= usage.waiting.iter().map(BTreeSet::len).sum::<usize>();
        usage.used = usage.used.max(self.floor);
        change(usage);
        self.waiting += usage.waiting.iter().map(BTreeSet::len).sum::<usize>();
        for ((line, before), after) in self.lines.iter_mut().zip(before).zip(usage.heads()) {
            before.map(|head| line.remove(&head));
            line.extend(after);
        }
    }

    /// The waiting job that should run next, after its client's time.
    fn first(&self, cores: usize) -> Option<(Duration, Order)> {
        let most_started = [STARTED_PER_CORE * cores, STARTED_PER_CORE * cores / 2, usize::MAX];
        let open = self.lines.iter().zip(most_started).filter(|&(_, most)| self.started < most);
        open.filter_map(|(line, _)| line.first().copied()).min()
    }
}

pub(super) struct Queues {
    cores: usize,
    free_cores: usize,
    jobs: HashMap<JobId, Job>,
    next_id: JobId,
    queues: [Queue; 3],
    /// No queue's time counts as less than this.
    floor: Duration,
}

impl Queues {
    pub(super) fn new(cores: usize) -> Self {
        let (jobs, queues, floor) = Default::default();
        Self { cores, free_cores: cores, jobs, next_id: 0, queues, floor }
    }

    /// Returns `None` if there is no room. A client may hold only as many places as are left free, so that one client
    /// can never fill a queue.
    pub(super) fn add(&mut self, client: Client, cost: Cost) -> Option<(JobId, Turn)> {
        let index = match cost {
            Cost::Trivial | Cost::Short => 0,
            Cost::Medium => 1,
            Cost::Long => 2,
        };
        let queue = &mut self.queues[index];
        let capacity = CAPACITIES[index] * self.cores;
        if queue.jobs + queue.usage_by_client.get(&client).map_or(0, |usage| usage.jobs) >= capacity {
            return None;
        }
        // Idle clients are forgotten all at once, so that a queue that is never empty still has bounded memory.
        if queue.usage_by_client.len() > 4 * capacity {
            queue.usage_by_client.retain(|_, usage| usage.jobs > 0);
        }
        let (id, ran, state) = (self.next_id, Duration::ZERO, State::Gone);
        self.next_id += 1;
        self.jobs.insert(id, Job { client, queue: index, ran, is_started: false, is_withdrawn: false, state });
        self.count(id, usize::strict_add);
        Some((id, self.wait(id)))
    }

    /// Records that a job has run for some time. If it must now give way to another, returns its next turn.
    pub(super) fn report(&mut self, id: JobId, time: Duration) -> Option<Turn> {
        let was_short = self.jobs[&id].ran < LONG;
        self.charge(id, time);
        if was_short && self.jobs[&id].ran >= LONG && self.jobs[&id].queue != 2 {
            self.count(id, usize::strict_sub);
            self.job(id).queue += 1;
            self.count(id, usize::strict_add);
            self.hand_out_cores();
        }
        let job = &self.jobs[&id];
        let rank =
            self.rank(job.queue, (self.queues[job.queue].usage_by_client[&job.client].used, (job.ran >= LONG, id)));
        if job.is_withdrawn || self.first().is_none_or(|first| rank < first) {
            return None;
        }
        self.free_cores += 1;
        Some(self.wait(id))
    }

    /// Makes sure that a job waits no longer, because its time is up or its client has left.
    pub(super) fn withdraw(&mut self, id: JobId) {
        let Some(job) = self.jobs.get_mut(&id) else { return };
        job.is_withdrawn = true;
        if matches!(job.state, State::Waiting(_)) {
            self.stop_waiting(id, State::Gone);
        }
    }

    /// Ends a job, which has run for `time` since its last report.
    pub(super) fn remove(&mut self, id: JobId, time: Duration) {
        self.withdraw(id);
        self.charge(id, time);
        self.count(id, usize::strict_sub);
        let job = self.jobs.remove(&id).expect("a job is removed once");
        self.free_cores += usize::from(matches!(job.state, State::HasCore));
        if self.queues[job.queue].jobs == 0 {
            self.queues[job.queue].usage_by_client = HashMap::new();
        }
        self.hand_out_cores();
    }

    /// How many jobs are waiting in the short, medium and long queues.
    pub(super) fn depths(&self) -> [usize; 3] {
        self.queues.each_ref().map(|queue| queue.waiting)
    }

    fn job(&mut self, id: JobId) -> &mut Job {
        self.jobs.get_mut(&id).expect("a job stays until it is removed")
    }

    /// Adds a job to its queue's totals, or subtracts it from them.
    fn count(&mut self, id: JobId, change: fn(usize, usize) -> usize) {
        let job = &self.jobs[&id];
        let queue = &mut self.queues[job.queue];
        queue.used = queue.used.max(self.floor);
        queue.jobs = change(queue.jobs, 1);
        queue.started = change(queue.started, job.is_started.into());
        queue.update(job.client, |usage| {
            usage.jobs = change(usage.jobs, 1);
            usage.started = change(usage.started, job.is_started.into());
        });
    }

    fn charge(&mut self, id: JobId, time: Duration) {
        self.job(id).ran += time;
        let Job { client, queue: index, .. } = self.jobs[&id];
        let queue = &mut self.queues[index];
        queue.used = queue.used.max(self.floor) + time * WEIGHTS[index];
        queue.update(client, |usage| usage.used += time);

        // Each floor follows whoever has used least among those that want a core.
        let least =
            queue.first(self.cores).map_or(Duration::MAX, |(used, _)| used).min(queue.usage_by_client[&client].used);
        queue.floor = queue.floor.max(least.saturating_sub(HEAD_START));
        let waiting = self.queues.iter().filter(|queue| queue.waiting > 0);
        let least = waiting.map(|queue| queue.used).fold(self.queues[index].used, Duration::min);
        self.floor = self.floor.max(least.saturating_sub(HEAD_START));
    }

    fn wait(&mut self, id: JobId) -> Turn {
        let (sender, turn) = oneshot::channel();
        self.job(id).state = State::Waiting(sender);
        let job = &self.jobs[&id];
        self.queues[job.queue]
            .update(job.client, |usage| _ = usage.waiting[usize::from(job.is_started)].insert((job.ran >= LONG, id)));
        self.hand_out_cores();
        turn
    }

    /// Returns the state that the job had.
    fn stop_waiting(&mut self, id: JobId, state: State) -> State {
        let job = &self.jobs[&id];
        self.queues[job.queue]
            .update(job.client, |usage| _ = usage.waiting[usize::from(job.is_started)].remove(&(job.ran >= LONG, id)));
        std::mem::replace(&mut self.job(id).state, state)
    }

    fn hand_out_cores(&mut self) {
        while self.free_cores > 0
            && let Some((_, _, _, (_, id))) = self.first()
            && let State::Waiting(turn) = self.stop_waiting(id, State::HasCore)
        {
            self.count(id, usize::strict_sub);
            self.job(id).is_started = true;
            self.count(id, usize::strict_add);
            self.free_cores -= 1;
            // If its request has just gone, the job is about to be removed, which frees the core again.
            _ = turn.send(());
        }
    }

    fn first(&self) -> Option<Rank> {
        (0..3).filter_map(|index| Some(self.rank(index, self.queues[index].first(self.cores)?))).min()
    }

    fn rank(&self, queue: usize, (clients_time, order): (Duration, Order)) -> Rank {
        (in_steps(self.queues[queue].used), queue, in_steps(clients_time), order)
    }
}

fn in_steps(time: Duration) -> Duration {
    Duration::from_millis(time.as_millis() as u64 / STEP_MS * STEP_MS)
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    fn add(queues: &mut Queues, client: u32, cost: Cost) -> Option<JobId> {
        queues.add(Some(Ipv4Addr::from(client).into()), cost).map(|(id, _)| id)
    }

    /// Runs whatever has a core for some milliseconds, and returns how many each job got.
    fn run(queues: &mut Queues, milliseconds: u32) -> HashMap<JobId, u32> {
        let mut got = HashMap::new();
        for _ in 0..milliseconds {
            let running = queues.jobs.iter().filter(|(_, job)| matches!(job.state, State::HasCore));
            let running: BTreeSet<_> = running.map(|(&id, _)| id).collect();
            assert_eq!(running.len(), queues.cores.min(queues.jobs.len()));
            for id in running {
                queues.report(id, MILLISECOND);
                *got.entry(id).or_default() += 1;
            }
        }
        got
    }

    #[test]
    fn clients_get_equal_time_however_many_jobs_each_sends() {
        let mut queues = Queues::new(2);
        let jobs = [(1, 40), (2, 5), (3, 2)]
            .map(|(client, count)| (0..count).flat_map(|_| add(&mut queues, client, Cost::Long)).collect::<Vec<_>>());
        let got = run(&mut queues, 6000);
        let times = jobs.map(|jobs| jobs.iter().filter_map(|id| got.get(id)).sum::<u32>());
        assert!(times.iter().all(|time| (3800..4200).contains(time)), "{times:?}");
    }

    #[test]
    fn a_light_client_goes_first_but_saves_up_only_a_head_start() {
        let mut queues = Queues::new(1);
        (0..9).for_each(|job| _ = add(&mut queues, job % 3, Cost::Long));
        run(&mut queues, 3000);
        let light = add(&mut queues, 4, Cost::Long).unwrap();
        assert!(run(&mut queues, 250)[&light] >= 249);
        assert!((900..1150).contains(&run(&mut queues, 4000)[&light]));
    }

    #[test]
    fn short_jobs_keep_a_core_beside_any_number_of_long_ones_even_from_their_own_client() {
        let mut queues = Queues::new(2);
        let admitted = (0..3000).filter_map(|client| add(&mut queues, client, Cost::Long)).count();
        assert_eq!(admitted, 256);
        for _ in 0..40 {
            let short = add(&mut queues, 0, Cost::Short).unwrap();
            assert!(run(&mut queues, 50)[&short] >= 49);
            queues.remove(short, Duration::ZERO);
        }
        assert_eq!(queues.queues[2].started, 2 * STARTED_PER_CORE);
    }

    #[test]
    fn a_flood_of_short_jobs_leaves_the_other_queues_their_share() {
        let mut queues = Queues::new(1);
        let flood: Vec<_> = (0..100).filter_map(|_| add(&mut queues, 1, Cost::Short)).collect();
        let (medium, mut share) = (add(&mut queues, 2, Cost::Medium).unwrap(), 0);
        for &short in &flood[..20] {
            share += run(&mut queues, 50).get(&medium).unwrap_or(&0);
            queues.remove(short, Duration::ZERO);
        }
        assert!((200..=300).contains(&share), "{share}");
    }

    #[test]
    fn a_job_that_proves_long_stops_holding_up_its_clients_short_ones() {
        let mut queues = Queues::new(1);
        let [_, second] = [(); 2].map(|()| add(&mut queues, 1, Cost::Short).unwrap());
        assert!(!run(&mut queues, 300).contains_key(&second));
        // The medium queue first uses its head start, which is 100 ms at its weight, and then a quarter of the time.
        assert!((215..=235).contains(&run(&mut queues, 400)[&second]));
    }

    #[test]
    fn a_levels_move_that_proves_slow_still_goes_ahead_of_its_clients_open_ended_work() {
        let mut queues = Queues::new(1);
        (0..64).for_each(|_| _ = add(&mut queues, 1, Cost::Long));
        run(&mut queues, 3000);
        let slow = add(&mut queues, 1, Cost::Short).unwrap();
        assert!(run(&mut queues, 2000)[&slow] >= 1400);
    }

    #[test]
    fn one_client_can_fill_only_half_of_a_queue() {
        let mut queues = Queues::new(1);
        assert_eq!((0..1000).filter_map(|_| add(&mut queues, 1, Cost::Long)).count(), 64);
        assert!(add(&mut queues, 2, Cost::Long).is_some());
    }

    #[test]
    fn a_withdrawn_job_waits_no_more_and_a_removed_one_leaves_nothing_behind() {
        let mut queues = Queues::new(1);
        let [(first, _), (second, mut turn)] = [(); 2].map(|()| queues.add(None, Cost::Long).unwrap());
        queues.withdraw(second);
        assert_eq!((turn.try_recv(), queues.depths()), (Err(oneshot::error::TryRecvError::Closed), [0; 3]));
        [second, first].into_iter().for_each(|id| queues.remove(id, MILLISECOND));
        assert_eq!((queues.free_cores, queues.queues[2].started, queues.queues[2].usage_by_client.len()), (1, 0, 0));
    }
}
