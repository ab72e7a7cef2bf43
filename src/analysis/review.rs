//! Grading every move of a game.

use super::worth::PROOF_SHARE;
use super::{Analysis, Worth, perfect};
use crate::budget::{Budget, Exhausted};
use crate::rules::{Column, Game, Outcome, Position, Score, Side};
use crate::solver::{Bounds, Solver};

/// How good a move was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// No move was better.
    Best,
    /// It kept the outcome, at a score 1 or 2 worse than the best.
    Good,
    /// It kept the outcome, at a score 3 or more worse.
    Inaccuracy,
    /// It turned a win into a draw.
    Mistake,
    /// It turned a win or a draw into a loss.
    Blunder,
}

impl Grade {
    pub(crate) const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The name in lower case, such as `"blunder"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    fn new(best: Worth, played: Worth) -> Self {
        // An estimate beyond this is taken for a win or a loss.
        const CLEAR: f64 = 0.6;
        let likely = |worth: Worth| match worth.estimate() {
            CLEAR.. => Outcome::Win,
            estimate if estimate <= -CLEAR => Outcome::Loss,
            _ => Outcome::Draw,
        };
        let given_up = best.estimate() - played.estimate();
        match (best.score().zip(played.score()), likely(played)) {
            (_, Outcome::Loss) if likely(best) > Outcome::Loss && given_up > 0.4 => Self::Blunder,
            (_, Outcome::Draw) if likely(best) == Outcome::Win && given_up > 0.4 => Self::Mistake,
            (Some((best, played)), _) => match best.value() - played.value() {
                0 => Self::Best,
                1 | 2 => Self::Good,
                _ => Self::Inaccuracy,
            },
            (None, _) if given_up <= 0.0 => Self::Best,
            (None, _) if given_up <= 0.15 => Self::Good,
            (None, _) => Self::Inaccuracy,
        }
    }
}

/// One move, seen by the side that made it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GradedMove {
    /// Who made the move.
    pub side: Side,
    /// The move.
    pub column: Column,
    /// How good it was.
    pub grade: Grade,
    /// Whether the grade and the best columns are proved.
    pub exact: bool,
    /// The best moves there were.
    pub best_columns: Vec<Column>,
    /// What the best move was worth.
    pub before: Worth,
    /// What this move was worth.
    pub after: Worth,
}

/// A grade for every move of a game.
///
/// ```
/// use fourinarow::Engine;
///
/// let review = Engine::new().review(&"414142".parse()?);
/// assert_eq!(review.moves.len(), 6);
/// assert_eq!(review.moves[5].best_columns, ["4".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The moves, in order.
    pub moves: Vec<GradedMove>,
}

impl Review {
    pub(crate) fn new(game: &Game, solver: &Solver, budget: &Budget) -> Self {
        let plies: Vec<_> = game.plies().collect();
        // Backwards, because each proof is then part of the next and is found in the table.
        let proof = budget.with_share(PROOF_SHARE);
        let proved: Vec<_> =
            plies.iter().rev().map(|(position, column)| prove(position, *column, solver, &proof)).collect();

        let mut unproved = proved.iter().filter(|proved| proved.is_err()).count();
        let grade = |((position, column), proved): (&(Position, Column), Result<_, _>)| {
            proved.unwrap_or_else(|_| {
                let share = budget.with_share(0.8 / unproved as f64);
                unproved -= 1;
                estimate(position, *column, solver, &share)
            })
        };
        Self { moves: plies.iter().zip(proved.into_iter().rev()).map(grade).collect() }
    }

    /// Whether every grade is proved.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|graded| graded.exact)
    }

    /// The last move that changed the outcome, from 1. There is none if every move kept the outcome of the empty board.
    pub fn deciding_ply(&self) -> Option<usize> {
        self.moves.iter().rposition(|it| matches!(it.grade, Grade::Mistake | Grade::Blunder)).map(|index| index + 1)
    }
}

fn prove(position: &Position, column: Column, solver: &Solver, budget: &Budget) -> Result<GradedMove, Exhausted> {
    let played =
        position.after(column).map_or(Ok(-Score::INFINITE), |child| solver.score(&child, budget).map(|it| -it))?;
    let best = solver.narrow(position, &mut Bounds { lower: played, ..Bounds::UNKNOWN }, budget)?;
    let best_columns = perfect::best_columns(position, best, solver, budget)?;
    let (before, after) = (Worth::Proved(best), Worth::Proved(played));
    Ok(GradedMove {
        side: position.turn(),
        column,
        grade: Grade::new(before, after),
        exact: true,
        best_columns,
        before,
        after,
    })
}

fn estimate(position: &Position, column: Column, solver: &Solver, budget: &Budget) -> GradedMove {
    let known: Vec<_> = position.successors().map(|(_, child)| -solver.at_a_glance(&child)).collect();
    let analysis = Analysis::from_bounds(position, &known, solver, budget);
    let before = analysis.worth;
    let best_columns = analysis.best_columns();
    let after = analysis.columns.iter().find(|(rated, _)| *rated == column).map_or(before, |&(_, worth)| worth);
    let grade = Grade::new(analysis.best_worth().unwrap_or(before), after);
    GradedMove { side: position.turn(), column, grade, exact: analysis.is_exact(), best_columns, before, after }
}
