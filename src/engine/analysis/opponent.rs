//! What a caller may ask to play against, and who then chooses the move.

use super::dice::Dice;
use super::level::MARGIN;
use super::profile::Profile;
use super::strength::Temperament;
use super::{Choice, Level, Strength, perfect};
use crate::engine::budget::Budget;
use crate::engine::lookahead::Evaluation;
use crate::engine::rules::Position;
use crate::engine::solver::Solver;

/// Who chooses a move: a level, a strength, or a search of a chosen depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// One of the named levels.
    Level(Level),
    /// A search of this many plies, counting the move itself.
    Depth(usize, Evaluation),
    /// A player who errs as people do.
    Strength(Strength),
}

impl From<Strength> for Opponent {
    fn from(strength: Strength) -> Self {
        Self::Strength(strength)
    }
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
        let mut dice = Dice::new(position, seed);
        match self.manner() {
            Manner::Search(profile) => profile.choose(position, &dice.shuffle(position), budget),
            Manner::Proof => perfect::choose(position, &dice.shuffle(position), &mut dice, solver, budget),
            Manner::Human(temperament) => temperament.choose(position, &mut dice, solver, budget),
        }
    }

    /// The most plies that it looks ahead, where that is fixed.
    pub(crate) fn depth(self) -> Option<usize> {
        match self.manner() {
            Manner::Search(profile) => Some(profile.plan.depth).filter(|&depth| depth != usize::MAX),
            Manner::Proof => None,
            Manner::Human(temperament) => temperament.depth(),
        }
    }

    fn manner(self) -> Manner {
        match self {
            Self::Level(level) => level.profile().map_or(Manner::Proof, Manner::Search),
            Self::Depth(depth, evaluation) => Manner::Search(Profile::of_depth(depth, evaluation, MARGIN)),
            Self::Strength(strength) => Manner::Human(strength.temperament()),
        }
    }
}

/// How an opponent comes by its move.
enum Manner {
    Search(Profile),
    Proof,
    Human(Temperament),
}
