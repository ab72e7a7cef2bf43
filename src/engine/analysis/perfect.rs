//! The `perfect` level: a proved move where there is time to prove one, and otherwise the strongest search among the
//! moves that what was proved leaves standing.

use std::time::Duration;

use super::Choice;
use super::level::{EASY, EXPERT};
use super::profile::{Profile, prefer_blocks};
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::lookahead::{Evaluation, Plan};
use crate::engine::rules::{Column, Outcome, Position, Score};
use crate::engine::solver::{Bounds, Solver};

/// Most proofs need only the book or a few nodes, so one is tried before anything else.
const QUICK_PROOF_SHARE: f64 = 0.05;
const QUICK_PROOF_NODES: u64 = 400_000;

/// The share of the remaining time that goes to the full proof. The rest is kept for the search to fall back on.
const PROOF_SHARE: f64 = 0.8;

/// Enough to find a proof again in the table.
const RECALL_NODES: u64 = 4_000;

/// A search of about a millisecond, which is made even if no time is left. It ends on its own move, since shallow
/// searches that end on the opponent's shun the centre.
const SHALLOWEST: Profile = Profile::of_depth(5, Evaluation::Threats, 0);

/// The very search of `expert`. The loyalty is less than control of the endgame is worth, so it never hides that.
const ADVISER: Profile = Profile { loyalty: Some(40), ..EXPERT };

/// As deep as there is time for.
const DEEPEST: Profile = Profile { plan: Plan { nodes: u64::MAX, ..EXPERT.plan }, ..ADVISER };

/// The first of `order` that is a best move. Which one that is does not depend on what the table holds.
pub(super) fn choose(position: &Position, order: &[Column], solver: &Solver, budget: &Budget) -> Option<Choice> {
    // A win in one, a forced block and a loss in two need no solver.
    let glance = EASY.choose(position, order, budget)?;
    if glance.exact {
        return Some(glance);
    }
    let mut known = solver.recall(position);
    let time_at_start = budget.time_left();
    let quick = budget.with_share(QUICK_PROOF_SHARE).with_nodes(QUICK_PROOF_NODES);
    if let Ok(proved) = prove(position, order, &mut known, solver, &quick) {
        return proved;
    }

    // `expert` gets all the time that it would have had alone.
    let spent = time_at_start.zip(budget.time_left()).map(|(before, now)| before.saturating_sub(now));
    let advice = ADVISER.choose(position, order, &budget.with_more_time(spent.unwrap_or_default()))?;
    if let Ok(proved) = prove(position, order, &mut known, solver, &budget.with_share(PROOF_SHARE)) {
        return proved;
    }
    if advice.exact {
        return Some(advice);
    }

    let untimed = budget.with_more_time(Duration::MAX);
    let standing = standing(&column_bounds(position, known, solver, &untimed));
    let search = |profile: Profile, budget| profile.acceptable_among(position, &standing, budget).first_of(order);
    let searches = [
        search(SHALLOWEST, &untimed),
        Some(advice).filter(|advice| standing.contains(&advice.column)),
        search(DEEPEST, &budget.with_share(0.9)),
    ];
    // A search that has seen one of these moves out to a forced result stops early, and is the one to trust.
    let best = searches.into_iter().flatten().max_by_key(|choice| (choice.exact, choice.depth))?;
    Some(Choice { column: best.column, depth: best.depth.max(advice.depth), exact: false, cut_short: true })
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
