//! The stateless operations, as every front end asks for them: a position, a time, and a task to do there.
//!
//! Nothing here waits or knows of threads, so the server and the JSON calls run the same code.

mod error;
mod position;
pub(crate) mod task;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub(crate) use self::error::Error;
pub(crate) use self::position::{Given, PositionQuery, Refereed};
pub(crate) use self::task::{Cost, Task};
use crate::engine::Engine;
use crate::engine::budget::Budget;
use crate::engine::clock;

/// Changes whenever a level's acceptable moves, or a seed's pick among them, change. A test pins them to this number.
pub(crate) const ENGINE_VERSION: &str = "1";

/// The most time that a query may ask for, unless the operator sets another limit.
pub(crate) const MOST_TIME: Duration = Duration::from_secs(10);

type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone)]
pub(crate) struct Query<T> {
    pub(crate) position: PositionQuery,
    pub(crate) time: Time,
    pub(crate) task: T,
}

/// How long a query may take in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Time {
    Default,
    Given(Duration),
    /// All there is, for a task that is of no use unless it is finished.
    Most,
}

/// What a task found, and the game as it then stands.
#[derive(Debug, Clone)]
pub(crate) struct Answer<T> {
    pub(crate) refereed: Refereed,
    pub(crate) found: T,
}

impl Time {
    /// The budget of a query that begins now.
    pub(crate) fn budget(self, most: Duration) -> Result<Budget> {
        let time = match self {
            Self::Default => Engine::DEFAULT_TIME.min(most),
            Self::Given(time) if time > most => return Err(Error::TooLong { most }),
            Self::Given(time) => time,
            Self::Most => most,
        };
        // A little is held back for writing the reply.
        Ok(Budget::unlimited().with_time(time.mul_f64(0.98)))
    }
}

fn seed_or_any(seed: Option<u32>) -> u32 {
    // Where the system has no randomness for the hasher, as in a browser, the time still varies.
    seed.unwrap_or_else(|| RandomState::new().hash_one(clock::now()) as u32)
}
