//! How much one client may ask for.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::api::{Code, Problem, Result};

const WRONG_KEYS: &str = "wrong keys from this client";

pub(crate) struct Limits {
    pub(crate) requests: Rate<IpAddr>,
    pub(crate) signups: Rate<IpAddr>,
    pub(crate) clients_games: Rate<IpAddr>,
    pub(crate) players_games: Rate<String>,
    pub(crate) codes: Rate<IpAddr>,
    key_guesses: Rate<IpAddr>,
    /// When each client that has guessed too often may guess again.
    locked_out: Mutex<HashMap<IpAddr, Instant>>,
    pub(crate) connections: Counter,
    pub(crate) watchers: Counter,
}

impl Limits {
    pub(crate) fn new(requests_a_second: NonZeroU32) -> Self {
        let rate = requests_a_second.get();
        Self {
            requests: Rate::new("requests from this client", rate.saturating_mul(2), 1.0 / f64::from(rate)),
            // A class can sign up together from one address.
            signups: Rate::new("new players from this client", 30, 60.0),
            // An office can play all day, and an app can send what it saved while offline.
            clients_games: Rate::new("new games from this client, without the operator's key", 2000, 4.0),
            players_games: Rate::new("new games for this player, without the operator's key", 1000, 60.0),
            codes: Rate::new("codes from this client", 20, 30.0),
            key_guesses: Rate::new(WRONG_KEYS, 30, 1.0),
            locked_out: Mutex::default(),
            connections: Counter::default(),
            watchers: Counter::default(),
        }
    }

    /// Runs the check of a key, unless the client has sent too many wrong ones. Only a wrong one counts against it.
    pub(crate) fn check_key(&self, client: IpAddr, is_key: impl FnOnce() -> bool) -> Result<bool> {
        let mut locked_out = self.locked_out.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        if let Some(until) = locked_out.get(&client).filter(|&&until| until > now) {
            return Err(too_many(WRONG_KEYS, *until - now));
        }
        let is_key = is_key();
        if !is_key && self.key_guesses.spend(&client).is_err() {
            locked_out.insert(client, now + Duration::from_secs(1));
        }
        Ok(is_key)
    }

    /// Frees the memory of those whose allowance is full again.
    pub(crate) fn forget_idle_clients(&self) {
        [&self.requests, &self.signups, &self.clients_games, &self.codes, &self.key_guesses]
            .into_iter()
            .for_each(Rate::forget_idle);
        self.players_games.forget_idle();
        self.locked_out.lock().unwrap_or_else(PoisonError::into_inner).retain(|_, until| *until > Instant::now());
    }
}

/// A limit on how often each client, or each player, may do something.
pub(crate) struct Rate<K: Hash + Eq + Clone> {
    what: &'static str,
    limiter: DefaultKeyedRateLimiter<K>,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    /// Allows `burst` at once, and then one in every so many `seconds`.
    pub(crate) fn new(what: &'static str, burst: u32, seconds: f64) -> Self {
        let period = Duration::from_secs_f64(seconds).max(Duration::from_nanos(1));
        let quota = Quota::with_period(period).zip(NonZeroU32::new(burst)).expect("neither is zero");
        Self { what, limiter: RateLimiter::keyed(quota.0.allow_burst(quota.1)) }
    }

    pub(crate) fn spend(&self, key: &K) -> Result<()> {
        let checked = self.limiter.check_key(key);
        checked.map_err(|early| too_many(self.what, early.wait_time_from(self.limiter.clock().now())))
    }

    fn forget_idle(&self) {
        self.limiter.retain_recent();
        self.limiter.shrink_to_fit();
    }
}

pub(crate) fn too_many(what: &str, wait: Duration) -> Problem {
    Code::RateLimited.because(format!("too many {what}: wait as long as Retry-After says")).retry_after(wait)
}

/// Counts how many of something each client has open.
#[derive(Default, Clone)]
pub(crate) struct Counter(Arc<Mutex<HashMap<IpAddr, usize>>>);

/// One open connection or watcher. It counts until it is dropped.
pub(crate) struct Permit {
    counter: Counter,
    client: IpAddr,
    /// How many the client had open when this was added, including this one.
    pub(crate) count: usize,
}

impl Counter {
    pub(crate) fn add(&self, client: IpAddr) -> Permit {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = *counts.entry(client).and_modify(|count| *count += 1).or_insert(1);
        Permit { counter: self.clone(), client, count }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        match self.counter.0.lock().unwrap_or_else(PoisonError::into_inner).entry(self.client) {
            Entry::Occupied(count) if *count.get() == 1 => _ = count.remove(),
            entry => _ = entry.and_modify(|count| *count -= 1),
        }
    }
}
