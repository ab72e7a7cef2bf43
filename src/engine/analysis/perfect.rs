//! The `perfect` level: a proved move where there is time to prove one, and otherwise the move that does best in
//! playouts, among those that are not proved to be worse.

use std::time::Duration;

use super::dice::Dice;
use super::level::{EASY, EXPERT};
use super::profile::{Profile, prefer_blocks};
use super::{Choice, monte_carlo};
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::lookahead::{Evaluation, Plan};
use crate::engine::rules::{Column, Outcome, Position, Score};
use crate::engine::solver::{Bounds, Solver};

/// Most proofs need only the book or a few nodes, so one is tried before anything else.
const QUICK_PROOF_SHARE: f64 = 0.05;
const QUICK_PROOF_NODES: u64 = 400_000;

/// With more empty cells than this, a proof seldom finishes within a second.
const PROVABLE_EMPTY_CELLS: usize = 46;

/// More playouts than fit in this time hardly improve a move, so the rest of a long time limit goes to the proof.
const MOST_PLAYOUT_TIME: Duration = Duration::from_secs(1);

/// Enough to find a proof again in the table.
const RECALL_NODES: u64 = 4_000;

/// Accepts every move that it does not see to be worse by force. Playouts can miss a narrow trap that this sees.
const LOOKOUT: Profile = Profile {
    plan: Plan { depth: usize::MAX, nodes: 100_000, evaluation: Evaluation::WinsOnly, margin: Some(0) },
    ..EXPERT
};

/// The same, but so short that it is made even if no time is left.
const SHORT_LOOKOUT: Profile = Profile::of_depth(5, Evaluation::WinsOnly, 0);

/// The first of `order` that is a best move. Which one that is does not depend on what the table holds.
pub(super) fn choose(
    position: &Position,
    order: &[Column],
    dice: &mut Dice,
    solver: &Solver,
    budget: &Budget,
) -> Option<Choice> {
    // A win in one, a forced block and a loss in two need no solver.
    let glance = EASY.choose(position, order, budget)?;
    if glance.exact {
        return Some(glance);
    }
    let mut known = solver.recall(position);
    let quick = budget.with_share(QUICK_PROOF_SHARE).with_nodes(QUICK_PROOF_NODES);
    if let Ok(proved) = prove(position, order, &mut known, solver, &quick) {
        return proved;
    }
    let mut safe = LOOKOUT.acceptable(position, &budget.with_share(0.2));
    if safe.cut_short && safe.depth < SHORT_LOOKOUT.plan.depth {
        safe = SHORT_LOOKOUT.acceptable(position, &Budget::unlimited());
    }
    if safe.exact {
        return safe.first_of(order);
    }
    if let Ok(proved) = prove(position, order, &mut known, solver, &for_proof(position, budget)) {
        return proved;
    }
    let mut columns = column_bounds(position, known, solver, &budget.with_more_time(Duration::MAX));
    columns.retain(|(column, _)| safe.columns.contains(column));
    let choice = monte_carlo::choose(position, &standing(&columns), dice, &budget.with_share(0.95));
    Some(Choice { depth: choice.depth.max(safe.depth), ..choice })
}

/// The budget, less the time that is kept for playouts in case the proof does not finish.
fn for_proof(position: &Position, budget: &Budget) -> Budget {
    let is_too_early = position.size().cells() - position.disc_count() > PROVABLE_EMPTY_CELLS;
    let kept = |left: Duration| left.mul_f64(if is_too_early { 0.9 } else { 0.2 }).min(MOST_PLAYOUT_TIME);
    budget.time_left().map_or_else(|| budget.clone(), |left| budget.with_time(left - kept(left)))
}

/// Narrows `known` to the outcome and then to the score, and finds the first of `order` that keeps it.
fn prove(
    position: &Position,
    order: &[Column],
    known: &mut Bounds,
    solver: &Solver,
    budget: &Budget,
) -> Result<Option<Choice>, Exhausted> {
    let score = solver.narrow(position, known, budget)?;
    let column = first_reaching(position, order, score, solver, budget)?;
    Ok(column.map(|column| Choice { column, depth: score.plies_to_end(position), exact: true, cut_short: false }))
}

/// What is proved about each legal column, given what is `known` about the position.
fn column_bounds(position: &Position, known: Bounds, solver: &Solver, budget: &Budget) -> Vec<(Column, Bounds)> {
    let bounds_of = |(column, child)| {
        let recalled = (-solver.recall(&child)).and(Bounds { upper: known.upper, ..Bounds::UNKNOWN });
        // Some column secures what the position does, but the table need not have an entry that says which.
        let secures = known.lower >= Score::DRAW
            && reaches(position, column, known.lower, solver, &budget.with_nodes(RECALL_NODES)) == Ok(true);
        (column, if secures { recalled.and(known) } else { recalled })
    };
    position.successors().map(bounds_of).collect()
}

/// The columns worth choosing from. A draw or a win that is secured is not given up for a hope; failing that, a column
/// that is proved lost goes while any other may not be. None is left that is proved worse than another.
pub(super) fn standing(columns: &[(Column, Bounds)]) -> Vec<Column> {
    let secured = columns.iter().map(|(_, known)| known.lower).max().unwrap_or(Score::DRAW);
    let has_hope = columns.iter().any(|(_, known)| known.upper.outcome() != Outcome::Loss);
    let stands = |known: Bounds| match secured.outcome() {
        Outcome::Win | Outcome::Draw => known.lower == secured,
        Outcome::Loss if has_hope => known.upper.outcome() != Outcome::Loss,
        Outcome::Loss => known.upper >= secured,
    };
    columns.iter().filter(|(_, known)| stands(*known)).map(|&(column, _)| column).collect()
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
