//! Grading every move of a game.

mod grade;
#[cfg(test)]
mod tests;
mod weigh;

pub use self::grade::Grade;
use super::Worth;
use super::coach::Remark;
use super::coach::line::{Guide, played};
use crate::engine::budget::Budget;
use crate::engine::rules::{Column, Game, Position, Side};
use crate::engine::solver::Solver;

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
    /// What a coach would say, if anything.
    pub remark: Option<Remark>,
    /// Best play from the position before the move. Only a review with lines has it, for a proved move that was not best.
    pub best_line: Option<Vec<Column>>,
    /// Likewise, best play from the position after it.
    pub refutation: Option<Vec<Column>>,
}

impl GradedMove {
    fn new(
        position: &Position,
        column: Column,
        grade: Grade,
        best_columns: Vec<Column>,
        [before, after]: [Worth; 2],
    ) -> Self {
        let side = position.turn();
        Self {
            side,
            column,
            grade,
            exact: false,
            best_columns,
            before,
            after,
            remark: None,
            best_line: None,
            refutation: None,
        }
    }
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
        let mut moves = weigh::weigh(game, solver, budget);
        for ((position, _), graded) in game.plies().zip(&mut moves) {
            graded.remark = Remark::on(&position, graded, Guide { solver, budget });
        }
        Self { moves }
    }

    /// Adds the lines that there is time for, the late and cheap ones first.
    pub(crate) fn add_lines(&mut self, game: &Game, guide: Guide) {
        let plies: Vec<_> = game.plies().zip(&mut self.moves).collect();
        for ((position, column), graded) in plies.into_iter().rev() {
            if graded.exact
                && graded.grade != Grade::Best
                && let Some((best, own)) = graded.before.score().zip(graded.after.score())
            {
                graded.refutation = guide.line(played(&position, column), -own).ok();
                graded.best_line = guide.line(position, best).ok();
            }
        }
    }

    /// Whether every grade is proved.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|graded| graded.exact)
    }

    /// The last move that changed the outcome, from 1. There is none if every move kept the outcome of the empty board.
    pub fn deciding_ply(&self) -> Option<usize> {
        self.moves.iter().rposition(|graded| graded.grade.changes_outcome()).map(|index| index + 1)
    }
}
