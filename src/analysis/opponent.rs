//! What a caller may ask to play against, and who then chooses the move.

use super::choice::shuffled;
use super::level::MARGIN;
use super::profile::Profile;
use super::{Choice, Level, perfect};
use crate::budget::Budget;
use crate::lookahead::Evaluation;
use crate::rules::Position;
use crate::solver::Solver;

/// Who chooses a move: a level, or a search of a chosen depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// One of the named levels.
    Level(Level),
    /// A search of this many plies, counting the move itself.
    Depth(usize, Evaluation),
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl Level {
    /// The level's move, or `None` if the game is over. Only [`Level::Perfect`] uses the solver.
    ///
    /// The same position and seed give the same column on every machine, unless the budget cuts the search short.
    pub fn choose(self, position: &Position, seed: u32, solver: &Solver, budget: &Budget) -> Option<Choice> {
        Opponent::Level(self).choose(position, seed, solver, budget)
    }
}

impl Opponent {
    pub(crate) fn choose(self, position: &Position, seed: u32, solver: &Solver, budget: &Budget) -> Option<Choice> {
        let order = shuffled(position, seed);
        match self.profile() {
            Some(profile) => profile.choose(position, &order, budget),
            None => perfect::choose(position, &order, solver, budget),
        }
    }

    /// How far ahead it looks, where that is fixed.
    pub(crate) fn depth(self) -> Option<usize> {
        self.profile().map(|profile| profile.plan.depth).filter(|&depth| depth != usize::MAX)
    }

    fn profile(self) -> Option<Profile> {
        match self {
            Self::Level(level) => level.profile(),
            Self::Depth(depth, evaluation) => Some(Profile::of_depth(depth, evaluation, MARGIN)),
        }
    }
}
