//! What a search may spend: time, nodes, and the patience of whoever asked.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::engine::clock;

/// The limits of a piece of work. Clones and narrowed copies share one stop flag and one count of nodes.
///
/// ```
/// use fourinarow::{Engine, budget::{Budget, Exhausted}, rules::Game};
///
/// let budget = Budget::unlimited().with_nodes(10_000);
/// assert_eq!(Engine::new().within(&budget).solve("9x9".parse::<Game>()?), Err(Exhausted::Nodes));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Budget {
    /// A reading of the clock.
    deadline: Option<Duration>,
    /// The count of nodes at which the work ends.
    last_node: Option<u64>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    nodes: AtomicU64,
    pace: Option<Arc<dyn Pace>>,
}

/// Whoever shares out the processor. It is consulted at every check of a budget, and may keep the work waiting there.
pub(crate) trait Pace: Debug + Send + Sync + RefUnwindSafe {
    fn may_go_on(&self) -> bool;
}

/// Which limit ended the work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Exhausted {
    /// The deadline passed.
    #[error("the search ran out of time")]
    Time,
    /// The nodes were used up.
    #[error("the search ran out of nodes")]
    Nodes,
    /// [`Budget::stop`] was called.
    #[error("the search was stopped")]
    Stopped,
}

impl Budget {
    /// A budget that ends only if it is stopped.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// This budget, ending `time` from now at the latest.
    #[must_use]
    pub fn with_time(&self, time: Duration) -> Self {
        let deadline = [self.deadline, clock::now().checked_add(time)].into_iter().flatten().min();
        Self { deadline, ..self.clone() }
    }

    /// This budget, ending after about `nodes` more nodes at the latest.
    #[must_use]
    pub fn with_nodes(&self, nodes: u64) -> Self {
        let last_node = self.nodes().saturating_add(nodes).min(self.last_node.unwrap_or(u64::MAX));
        Self { last_node: Some(last_node), ..self.clone() }
    }

    /// This budget, with only a share (from 0 to 1) of the time that it has left.
    #[must_use]
    pub(crate) fn with_share(&self, share: f64) -> Self {
        self.time_left().map_or_else(|| self.clone(), |left| self.with_time(left.mul_f64(share)))
    }

    /// This budget, with a later deadline or none. It still ends when it is stopped.
    #[must_use]
    pub(crate) fn with_more_time(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.and_then(|deadline| deadline.checked_add(time)), ..self.clone() }
    }

    /// A budget with this one's deadline and nothing else of it, whose work goes at `pace`.
    #[cfg(feature = "server")]
    pub(crate) fn afresh(&self, pace: Arc<dyn Pace>) -> Self {
        Self {
            deadline: self.deadline,
            last_node: None,
            shared: Arc::new(Shared { pace: Some(pace), ..Shared::default() }),
        }
    }

    /// Ends the work, from any thread.
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// How many nodes have been searched.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(clock::now()))
    }

    /// Whether the work may go on.
    pub(crate) fn check(&self) -> Result<(), Exhausted> {
        if self.shared.pace.as_ref().is_some_and(|pace| !pace.may_go_on()) {
            self.stop();
        }
        if self.shared.stopped.load(Relaxed) {
            Err(Exhausted::Stopped)
        } else if self.last_node.is_some_and(|last| self.nodes() >= last) {
            Err(Exhausted::Nodes)
        } else if self.deadline.is_some_and(|deadline| clock::now() >= deadline) {
            Err(Exhausted::Time)
        } else {
            Ok(())
        }
    }
}

/// Counts one thread's nodes, and consults the budget only now and then, since that reads the clock.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    nodes: u64,
}

impl<'a> Meter<'a> {
    const BATCH: u64 = 1024;

    pub(crate) const fn new(budget: &'a Budget) -> Self {
        Self { budget, nodes: 0 }
    }

    pub(crate) const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts a node.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Exhausted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::BATCH) { self.settle() } else { Ok(()) }
    }

    #[cold]
    fn settle(&self) -> Result<(), Exhausted> {
        self.budget.shared.nodes.fetch_add(Self::BATCH, Relaxed);
        self.budget.check()
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.shared.nodes.fetch_add(self.nodes % Self::BATCH, Relaxed);
    }
}
