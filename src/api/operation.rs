//! What a front end needs to know about an operation in order to offer it.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Code, Request, Result};
use crate::engine::Engine;
use crate::engine::analysis::{Level, Opponent};
use crate::engine::lookahead;
use crate::engine::rules::Position;
use crate::engine::solver::book;

/// The most time that a request may ask for, unless the operator sets another limit.
pub(crate) const MOST_TIME: Duration = Duration::from_secs(10);

pub(crate) const JSON: &str = "application/json";

/// A function from a request to a reply. It knows nothing of threads or HTTP, so every front end runs the same code.
pub(crate) trait Operation: 'static {
    type Request: Request + ToSchema + Send;
    type Reply: Body + Send;

    const ROUTE: Route;
    const MEDIA_TYPE: &str = JSON;

    /// The engine is already limited to the request's time.
    fn run(request: Self::Request, engine: &Engine) -> Result<Self::Reply>;

    /// Decides which of the server's queues the request waits in.
    fn cost(_request: &Self::Request) -> Cost {
        Cost::Trivial
    }

    fn time(_request: &Self::Request) -> TimeLimit {
        TimeLimit::Default
    }

    /// Lets the operation amend or refuse a reply that went through a queue.
    fn after_queueing(reply: Self::Reply, _timing: Timing) -> Result<Self::Reply> {
        Ok(reply)
    }
}

/// Where an operation is found, and what the OpenAPI document says about it.
pub(crate) struct Route {
    pub(crate) methods: Methods,
    /// A segment such as `{id}` gives the request's field of that name.
    pub(crate) path: &'static str,
    /// The name of the method in generated clients.
    pub(crate) id: &'static str,
    pub(crate) tag: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) description: &'static str,
    /// The problems that it can have, beyond those that any request can have.
    pub(crate) errors: &'static [&'static [Code]],
}

#[derive(PartialEq, Eq)]
pub(crate) enum Methods {
    Get,
    GetAndPost,
}

/// A reply that can be sent.
pub(crate) trait Body: ToSchema {
    fn into_bytes(self) -> Vec<u8>;
}

impl<T: Serialize + ToSchema> Body for T {
    fn into_bytes(self) -> Vec<u8> {
        serde_json::to_vec(&self).expect("every key of a reply is a string")
    }
}

/// How long a request may take in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimeLimit {
    Default,
    Given(Duration),
    /// As long as is allowed, for work that is useless unless it finishes.
    Most,
}

impl TimeLimit {
    /// The time for the work itself. A little is held back for writing the reply.
    pub(crate) fn limit(self, most: Duration) -> Result<Duration> {
        let time = match self {
            Self::Default => Engine::DEFAULT_TIME.min(most),
            Self::Given(time) if time <= most => time,
            Self::Given(_) => {
                let most = most.as_millis();
                return Err(Code::InvalidValue.because(format!("`time_ms` is at most {most} on this server")));
            }
            Self::Most => most,
        };
        Ok(time.mul_f64(0.98))
    }
}

/// How a request's time was spent.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Timing {
    /// The time since it joined the queue.
    pub(crate) total: Duration,
    /// The part of that during which other work had the cores.
    pub(crate) waited: Duration,
}

impl Timing {
    pub(crate) fn was_held_up(self) -> bool {
        self.waited > self.total / 5
    }
}

/// How long a piece of work is expected to take.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    /// Tens of microseconds, which is less than it takes to hand the work to another thread.
    Trivial,
    /// A level's move or a picture: milliseconds, or tens of them.
    Short,
    /// A search that usually ends well before its deadline.
    Medium,
    /// A search that will probably use all the time that it is given.
    Long,
}

impl Cost {
    /// The cost of solving a position. That is quick on the boards that have an opening book, and late in any game.
    pub(crate) fn of_solving(position: &Position) -> Self {
        let size = position.size();
        let is_quick = book::built_in(size).is_some() || size.cells() - position.disc_count() <= 32;
        if is_quick { Self::Medium } else { Self::Long }
    }

    pub(crate) fn of_move(opponent: Opponent, position: &Position) -> Self {
        // A strength rates more moves exactly than a level does, which costs about one more ply.
        let depth = opponent.depth().map(|depth| depth + usize::from(matches!(opponent, Opponent::Strength(_))));
        let is_no_deeper_than = |level| depth.is_some() && depth <= Opponent::Level(level).depth();
        let trivial = if lookahead::is_quick(position.size()) { Level::Medium } else { Level::Easy };
        match opponent {
            _ if position.is_over() || is_no_deeper_than(trivial) => Self::Trivial,
            Opponent::Depth(..) if !is_no_deeper_than(Level::Hard) => Self::of_solving(position),
            Opponent::Level(Level::Perfect) if Self::of_solving(position) == Self::Long => Self::Long,
            _ => Self::Short,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Cost::*;
    use super::*;
    use crate::engine::analysis::Strength;
    use crate::engine::oracle::size;

    #[test]
    fn only_a_move_that_may_use_all_its_time_costs_more_than_short() {
        let strength = |number| Opponent::from(Strength::new(number).unwrap());
        for (opponent, costs) in [
            (strength(60), [Trivial, Short]),
            (strength(61), [Short, Short]),
            (strength(100), [Short, Short]),
            (Level::Expert.into(), [Short, Short]),
            (Level::Perfect.into(), [Short, Long]),
            (Opponent::Depth(20, lookahead::Evaluation::OpenLines), [Medium, Long]),
        ] {
            assert_eq!(
                ["7x6", "9x9"].map(|it| Cost::of_move(opponent, &Position::new(size(it)))),
                costs,
                "{opponent:?}"
            );
        }
    }
}
