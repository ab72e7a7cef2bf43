//! The `perfect` level: a proved move where there is time to prove one, and the strongest search where there is not.

use super::Choice;
use super::level::{EASY, EXPERT};
use super::profile::{Profile, prefer_blocks};
use crate::budget::{Budget, Exhausted};
use crate::engine::Plan;
use crate::rules::{Column, Position, Score};
use crate::solver::{Bounds, Solver};

/// The share of the time that goes to the proof. The rest is kept for the search to fall back on.
const MOVE_PROOF_SHARE: f64 = 0.75;

/// As deep as there is time for.
const DEEPEST: Profile = Profile { plan: Plan { nodes: u64::MAX, margin: Some(0), ..EXPERT.plan }, ..EXPERT };

/// The first of `order` that is a best move. Which one that is does not depend on what the table holds.
pub(super) fn choose(position: &Position, order: &[Column], solver: &Solver, budget: &Budget) -> Option<Choice> {
    // A win in one, a forced block and a loss in two need no solver.
    let glance = EASY.choose(position, order, budget)?;
    if glance.exact {
        return Some(glance);
    }
    let (mut known, proof) = (Bounds::UNKNOWN, budget.with_share(MOVE_PROOF_SHARE));
    if let Ok(score) = solver.narrow(position, &mut known, &proof)
        && let Ok(Some(column)) = first_reaching(position, order, score, solver, &proof)
    {
        return Some(Choice { column, depth: score.plies_to_end(position), exact: true, cut_short: false });
    }
    let secured = secured_win(position, order, known, solver, &budget.with_share(0.3));
    let searched = DEEPEST.choose(position, order, &budget.with_share(0.9))?;
    let column = secured.filter(|_| !searched.exact).unwrap_or(searched.column);
    Some(Choice { column, cut_short: true, ..searched })
}

/// Whether playing `column` is worth `score` or more.
pub(super) fn reaches(
    position: &Position,
    column: Column,
    score: Score,
    solver: &Solver,
    budget: &Budget,
) -> Result<bool, Exhausted> {
    position.after(column).map_or(Ok(false), |child| Ok(!solver.reaches(&child, (-score).next(), budget)?))
}

/// All the columns that are worth `score`, the position's own.
pub(super) fn best_columns(
    position: &Position,
    score: Score,
    solver: &Solver,
    budget: &Budget,
) -> Result<Vec<Column>, Exhausted> {
    let if_best = |column| reaches(position, column, score, solver, budget).map(|is_best| is_best.then_some(column));
    position.legal_columns().map(if_best).filter_map(Result::transpose).collect()
}

/// Whether `perfect` might play `column`.
pub(super) fn accepts(
    position: &Position,
    column: Column,
    solver: &Solver,
    budget: &Budget,
) -> Result<bool, Exhausted> {
    let mut columns = best_columns(position, solver.score(position, budget)?, solver, budget)?;
    prefer_blocks(position, &mut columns);
    Ok(columns.contains(&column))
}

fn first_reaching(
    position: &Position,
    order: &[Column],
    score: Score,
    solver: &Solver,
    budget: &Budget,
) -> Result<Option<Column>, Exhausted> {
    for &column in order {
        if reaches(position, column, score, solver, budget)? {
            return Ok(Some(column));
        }
    }
    Ok(None)
}

/// A winning move, if a win was proved but not how fast. Its proof is in the table, so a few nodes find it again.
fn secured_win(
    position: &Position,
    order: &[Column],
    known: Bounds,
    solver: &Solver,
    budget: &Budget,
) -> Option<Column> {
    let wins =
        |&column: &Column| reaches(position, column, known.lower, solver, &budget.with_nodes(20_000)) == Ok(true);
    order.iter().copied().filter(|_| known.lower > Score::DRAW).find(wins)
}
