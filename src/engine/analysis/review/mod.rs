//! Grading every move of a game.

mod grade;
#[cfg(test)]
mod tests;
mod weigh;

pub use self::grade::Grade;
use super::coach::line::{Guide, played};
use super::coach::{Point, Remark};
use super::{Strength, Worth};
use crate::engine::budget::Budget;
use crate::engine::rules::{Column, Game, Position, Side};
use crate::engine::solver::Solver;

/// The share of the time that a review may take, if lines are to follow.
const SHARE_BEFORE_LINES: f64 = 0.85;

/// The most of a review's time that chances may take.
const CHANCES_SHARE: f64 = 0.75;

/// What to put in a review.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReviewOptions {
    /// The strength of the players whose chances are estimated. The lessons depend on it too.
    pub strength: Strength,
    /// Which moves get a `best_line` and a `refutation`.
    pub lines: Lines,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { strength: Strength::CASUAL, lines: Lines::None }
    }
}

/// Which moves of a review get lines of best play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    /// None does.
    None,
    /// Every move that was not best.
    All,
    /// Only this one, counting from 1.
    OfPly(usize),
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
    /// What a coach would say, if anything.
    pub remark: Option<Remark>,
    /// What the move did on the board, with the most telling first.
    pub points: Vec<Point>,
    /// Red's [chance](Strength::chance) after the move, unless time ran out.
    pub red_chance: Option<f64>,
    /// How much the move lowered the chance of the side that made it.
    pub(super) chance_lost: Option<f64>,
    /// Best play from the position before the move. Only a review with lines has it, if the move was not best and the
    /// position is solved.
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
            grade: grade.with_oversights(position, column),
            exact: false,
            best_columns,
            before,
            after,
            remark: None,
            points: Vec::new(),
            red_chance: None,
            chance_lost: None,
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
    pub(super) game: Game,
}

impl Review {
    pub(crate) fn new(game: &Game, options: ReviewOptions, solver: &Solver, budget: &Budget) -> Self {
        let red_chances = red_chances(game, options.strength, &budget.with_share(CHANCES_SHARE));
        let grading = if options.lines == Lines::None { budget.clone() } else { budget.with_share(SHARE_BEFORE_LINES) };
        let mut moves = weigh::weigh(game, solver, &grading);
        for (((position, column), graded), chances) in game.plies().zip(&mut moves).zip(red_chances.windows(2)) {
            graded.remark = Remark::on(&position, graded, Guide { solver, budget: &grading });
            graded.points = Point::all_about(&position, column);
            graded.red_chance = chances[1];
            let sign = if graded.side == Side::Red { 1.0 } else { -1.0 };
            graded.chance_lost = chances[0].zip(chances[1]).map(|(before, after)| sign * (before - after));
        }
        let mut review = Self { moves, game: game.clone() };
        review.add_lines(options.lines, Guide { solver, budget });
        review
    }

    /// Adds the lines that there is time for. The late ones are cheap, so they come first.
    fn add_lines(&mut self, lines: Lines, guide: Guide) {
        let plies: Vec<_> = self.game.plies().zip(&mut self.moves).zip(1..).collect();
        for (((position, column), graded), ply) in plies.into_iter().rev() {
            if graded.grade != Grade::Best && (lines == Lines::All || lines == Lines::OfPly(ply)) {
                let after = played(&position, column);
                graded.refutation = graded.after.score().and_then(|own| guide.line(after, -own).ok());
                graded.best_line = graded.before.score().and_then(|best| guide.line(position, best).ok());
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

/// Red's chance before each move and after the last, as far as there is time. The end of a game matters most.
fn red_chances(game: &Game, strength: Strength, budget: &Budget) -> Vec<Option<f64>> {
    let positions: Vec<_> = game.plies().map(|(position, _)| position).chain([*game.position()]).collect();
    let for_red = |position: &Position| match position.turn() {
        Side::Red => strength.chance(position),
        Side::Blue => 1.0 - strength.chance(position),
    };
    let mut chances: Vec<_> = positions.iter().rev().map(|it| budget.check().is_ok().then(|| for_red(it))).collect();
    chances.reverse();
    chances
}
