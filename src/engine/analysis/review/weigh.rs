//! What each move of a game was worth. What is proved about a position holds for the moves on both sides of it.

use super::{Grade, GradedMove};
use crate::engine::analysis::worth::PROOF_SHARE;
use crate::engine::analysis::{Analysis, Worth, perfect};
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::rules::{Column, Game, Outcome, Position, Score};
use crate::engine::solver::{Bounds, Solver};

/// The share of the time for proofs that outcomes get before any score, since they say the most.
const OUTCOME_SHARE: f64 = 0.4;

/// Every pass goes backwards, because each proof is then part of the next and is found in the table.
pub(super) fn weigh(game: &Game, solver: &Solver, budget: &Budget) -> Vec<GradedMove> {
    let plies: Vec<_> = game.plies().collect();
    let proof = budget.with_share(PROOF_SHARE);
    let mut known = outcomes(game, &plies, solver, &proof.with_share(OUTCOME_SHARE));
    let mut proved = Vec::new();
    for (index, (position, column)) in plies.iter().enumerate().rev() {
        proved.push(prove(position, *column, ends(&mut known, index), solver, &proof).ok());
    }

    let mut unproved = proved.iter().filter(|proved| proved.is_none()).count();
    let mut moves = Vec::new();
    for ((index, (position, column)), proved) in plies.iter().enumerate().rev().zip(proved) {
        moves.push(proved.unwrap_or_else(|| {
            let share = budget.with_share(0.8 / unproved as f64);
            unproved -= 1;
            estimate(position, *column, ends(&mut known, index), solver, &share)
        }));
    }
    moves.reverse();
    reconcile(&mut moves);
    moves
}

/// What is known before each ply and after the last, once there has been time to prove outcomes.
fn outcomes(game: &Game, plies: &[(Position, Column)], solver: &Solver, budget: &Budget) -> Vec<Bounds> {
    let mut known = vec![Bounds::UNKNOWN; plies.len() + 1];
    // What runs out of time still leaves its bounds.
    let _ = solver.narrow_to_outcome(game.position(), &mut known[plies.len()], budget);
    for (index, (position, _)) in plies.iter().enumerate().rev() {
        let [before, _] = ends(&mut known, index);
        let _ = solver.narrow_to_outcome(position, before, budget);
    }
    known
}

/// What is known before and after a ply, each for its side to move. No move is worth more than its position.
fn ends(known: &mut [Bounds], index: usize) -> [&mut Bounds; 2] {
    let [before, after] = known.get_disjoint_mut([index, index + 1]).expect("a ply lies between two positions");
    before.lower = before.lower.max(-after.upper);
    after.lower = after.lower.max(-before.upper);
    [before, after]
}

fn prove(
    position: &Position,
    column: Column,
    [before, after]: [&mut Bounds; 2],
    solver: &Solver,
    budget: &Budget,
) -> Result<GradedMove, Exhausted> {
    let played = position.after(column).map_or(Ok(Score::INFINITE), |child| solver.narrow(&child, after, budget))?;
    before.lower = before.lower.max(-played);
    let best = solver.narrow(position, before, budget)?;
    let best_columns = perfect::best_columns(position, best, solver, budget)?;
    let (before, after) = (Worth::Proved(best), Worth::Proved(-played));
    Ok(GradedMove {
        exact: true,
        ..GradedMove::new(position, column, Grade::new(before, before, after), best_columns, [before, after])
    })
}

fn estimate(
    position: &Position,
    column: Column,
    [before, after]: [&mut Bounds; 2],
    solver: &Solver,
    budget: &Budget,
) -> GradedMove {
    let at_most = Bounds { upper: before.upper, ..Bounds::UNKNOWN };
    let bounds_of = |(other, child)| {
        let recalled = (-solver.recall(&child)).and(at_most);
        if other == column { recalled.and(-*after) } else { recalled }
    };
    let columns: Vec<_> = position.successors().map(bounds_of).collect();
    let analysis = Analysis::from_bounds(position, *before, &columns, solver, budget);
    let worth = analysis.worth;
    *before = before.and(worth.bounds());
    let played = analysis.columns.iter().find(|(rated, _)| *rated == column).map_or(worth, |&(_, worth)| worth);
    let grade = Grade::new(worth, analysis.best_worth().unwrap_or(worth), played);
    GradedMove {
        exact: analysis.is_exact(),
        ..GradedMove::new(position, column, grade, analysis.best_columns(), [worth, played])
    }
}

/// Makes the estimated grades agree with the proofs around them.
pub(super) fn reconcile(moves: &mut [GradedMove]) {
    for index in 1..moves.len() {
        if let (Some(_), None) = (moves[index - 1].after.outcome(), moves[index].before.outcome()) {
            moves[index].before = moves[index - 1].after.for_opponent();
        }
    }
    // If a side is proved worse off than it was, it erred in between. The move that seemed worst takes the blame.
    for start in 0..moves.len() {
        let Some(was) = moves[start].before.outcome() else { continue };
        let Some(length) = moves[start..].iter().position(|graded| graded.after.outcome().is_some()) else { break };
        let stretch = &mut moves[start..=start + length];
        let (first, last) = (stretch[0].side, &stretch[length]);
        let is = last.after.outcome().map_or(was, |outcome| if last.side == first { outcome } else { -outcome });
        let (side, left_with) = if is < was { (first, is) } else { (first.opponent(), -is) };
        let suspects = stretch.iter_mut().filter(|graded| is != was && graded.side == side);
        let blame =
            |graded: &GradedMove| (graded.grade.changes_outcome(), graded.before.estimate() - graded.after.estimate());
        let worst = suspects.reduce(|worst, other| if blame(other) > blame(worst) { other } else { worst });
        if let Some(worst) = worst.filter(|worst| !worst.grade.changes_outcome()) {
            worst.grade = if left_with == Outcome::Loss { Grade::Blunder } else { Grade::Mistake };
        }
    }
}
