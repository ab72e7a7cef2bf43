//! Checking that an opponent could have played its side of a game.

use super::{Level, Opponent, Strength, perfect};
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::rules::{Column, Game, Position, Side};
use crate::engine::solver::Solver;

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
    /// A strength may play almost any move, so without the seed there is nothing to check.
    NoSeed,
}

impl DoubtReason {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::NotTheLevelsMove => "not_a_move_of_this_level",
            Self::TooCostly => "too_costly_to_check",
            Self::NoSeed => "no_seed",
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
    first_doubt(game, engine, budget, |position, column, budget| accepts(level, position, column, solver, budget))
}

/// The same for a strength, whose moves must be the very ones that `seed` gives.
pub(crate) fn doubt_strength(
    game: &Game,
    strength: Strength,
    seed: Option<u32>,
    engine: Side,
    solver: &Solver,
    budget: &Budget,
) -> Result<Option<Doubt>, Exhausted> {
    let Some(seed) = seed else {
        let ply = if game.position().first() == engine { 1 } else { 2 };
        return Ok(Some(Doubt { ply, reason: DoubtReason::NoSeed }));
    };
    first_doubt(game, engine, budget, |position, column, budget| {
        match Opponent::Strength(strength).choose(position, seed, solver, budget) {
            // A proof keeps some time in hand, so it may give up before the budget ends.
            Some(choice) if choice.cut_short => budget.check().and(Err(Exhausted::Time)),
            choice => Ok(choice.is_some_and(|choice| choice.column == column)),
        }
    })
}

fn first_doubt(
    game: &Game,
    engine: Side,
    budget: &Budget,
    accepts: impl Fn(&Position, Column, &Budget) -> Result<bool, Exhausted>,
) -> Result<Option<Doubt>, Exhausted> {
    let budget = budget.with_nodes(NODES);
    for (position, column) in game.plies().filter(|(position, _)| position.turn() == engine) {
        let reason = match accepts(&position, column, &budget) {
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
