//! Checking that a level could have played its side of a game.

use super::{Level, perfect};
use crate::budget::{Budget, Exhausted};
use crate::rules::{Column, Game, Position, Side};
use crate::solver::Solver;

/// The nodes that one check may spend. The longest game against `expert` needs about half.
const NODES: u64 = 40_000_000;

/// The first of the engine's moves that could not be confirmed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Doubt {
    pub(crate) ply: usize,
    pub(crate) reason: DoubtReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DoubtReason {
    /// The level never plays that move there.
    NotTheLevelsMove,
    /// The check ran out of nodes.
    TooCostly,
}

impl DoubtReason {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::NotTheLevelsMove => "not_a_move_of_this_level",
            Self::TooCostly => "too_costly_to_check",
        }
    }
}

/// Checks each move of `engine`. An error means that time ran out, which says nothing about the game.
pub(crate) fn doubt(
    game: &Game,
    level: Level,
    engine: Side,
    solver: &Solver,
    budget: &Budget,
) -> Result<Option<Doubt>, Exhausted> {
    let budget = budget.with_nodes(NODES);
    for (position, column) in game.plies().filter(|(position, _)| position.turn() == engine) {
        let reason = match accepts(level, &position, column, solver, &budget) {
            Ok(true) => continue,
            Ok(false) => DoubtReason::NotTheLevelsMove,
            Err(Exhausted::Nodes) => DoubtReason::TooCostly,
            Err(interrupted) => return Err(interrupted),
        };
        return Ok(Some(Doubt { ply: position.disc_count() + 1, reason }));
    }
    Ok(None)
}

fn accepts(
    level: Level,
    position: &Position,
    column: Column,
    solver: &Solver,
    budget: &Budget,
) -> Result<bool, Exhausted> {
    let Some(profile) = level.profile() else { return perfect::accepts(position, column, solver, budget) };
    let acceptable = profile.acceptable(position, budget);
    if acceptable.cut_short {
        budget.check()?;
    }
    Ok(acceptable.columns.contains(&column))
}
