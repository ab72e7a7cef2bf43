use std::fmt;
use std::time::Duration;

use crate::engine::{Evaluation, Plan};

/// How strongly the engine plays. A stronger level compares greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Takes a win that it sees, and misses some blocks.
    Beginner,
    /// Looks 2 plies ahead.
    Easy,
    /// Looks 6 plies ahead.
    #[default]
    Medium,
    /// Looks 10 plies ahead.
    Hard,
    /// Looks much deeper, and knows odd and even threats.
    Expert,
    /// Plays the fastest win, else a draw, else the slowest loss.
    Perfect,
}

/// Moves within this many points of the best count as nearly equal, unless a level says otherwise.
const MARGIN: i16 = 2;

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Perfect];

    /// The name in lower case, such as `"hard"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Perfect => "perfect",
        }
    }

    /// How the level plays, for a person who is choosing one.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Beginner => "Takes a win when it has one, but overlooks diagonal threats. A child can beat it.",
            Self::Easy => "Looks one move ahead for each side. It always blocks, but walks into double threats.",
            Self::Medium => "Looks three moves ahead for each side. It sees simple traps, and sets them.",
            Self::Hard => "Looks five moves ahead for each side. Strong, but beatable by long-term threats.",
            Self::Expert => "Looks much further, and knows which threats win the endgame.",
            Self::Perfect => "Plays the fastest win, else a draw, else the slowest loss. As red on 7x6 it always wins.",
        }
    }

    /// How many plies the level looks ahead, where that is fixed.
    pub(crate) fn depth(self) -> Option<usize> {
        Some(self.plan().depth).filter(|_| self <= Self::Hard)
    }

    /// The most time that the level takes, however much it is offered.
    pub(super) fn time_limit(self) -> Option<Duration> {
        (self == Self::Hard).then_some(Duration::from_secs(1))
    }

    /// The level's search; for `Perfect`, the one to fall back on. The margins space the levels evenly on the ladder.
    pub(crate) const fn plan(self) -> Plan {
        let deep = Plan { depth: usize::MAX, nodes: u64::MAX, evaluation: Evaluation::Threats, margin: Some(0) };
        match self {
            Self::Beginner => Plan { margin: Some(10), ..plan_for_depth(1, Evaluation::OpenLines) },
            Self::Easy => Plan { margin: Some(7), ..plan_for_depth(2, Evaluation::OpenLines) },
            Self::Medium => Plan { margin: Some(5), ..plan_for_depth(6, Evaluation::OpenLines) },
            Self::Hard => plan_for_depth(10, Evaluation::OpenLines),
            Self::Expert => Plan { nodes: 250_000, margin: Some(1), ..deep },
            Self::Perfect => deep,
        }
    }
}

pub(crate) const fn plan_for_depth(depth: usize, evaluation: Evaluation) -> Plan {
    Plan { depth, nodes: u64::MAX, evaluation, margin: Some(MARGIN) }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
