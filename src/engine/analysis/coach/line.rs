//! Best play to the end of the game.

use crate::engine::analysis::perfect;
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::rules::{Column, Position, Score};
use crate::engine::solver::Solver;

/// Follows a proved score down the tree. What it finds does not depend on what the table or the books hold.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    pub(crate) solver: &'a Solver,
    pub(crate) budget: &'a Budget,
}

impl Guide<'_> {
    /// The moves that keep `score`, the position's own, from the centre outwards. Where there is a threat they are
    /// blocks, even if any other move would lose no sooner.
    pub(crate) fn best_moves(
        self,
        position: Position,
        score: Score,
    ) -> impl Iterator<Item = Result<Column, Exhausted>> {
        let winning = |side| position.winning_columns(side).collect::<Vec<_>>();
        let sides = [position.turn(), position.turn().opponent()];
        let urgent = sides.into_iter().map(winning).find(|columns| !columns.is_empty());
        position.size().centre_first().filter_map(move |column| {
            let is_best = match &urgent {
                Some(urgent) => Ok(urgent.contains(&column)),
                None => perfect::reaches(&position, column, score, self.solver, self.budget),
            };
            is_best.map(|is_best| is_best.then_some(column)).transpose()
        })
    }

    /// The line from a position that is worth `score`.
    pub(crate) fn line(self, mut position: Position, mut score: Score) -> Result<Vec<Column>, Exhausted> {
        let mut line = Vec::new();
        while let Some(column) = self.best_moves(position, score).next().transpose()? {
            line.push(column);
            (position, score) = (played(&position, column), -score);
        }
        Ok(line)
    }

    /// The line that begins with `column`, which is worth `score`.
    pub(crate) fn line_with(self, position: &Position, column: Column, score: Score) -> Result<Vec<Column>, Exhausted> {
        let mut line = self.line(played(position, column), -score)?;
        line.insert(0, column);
        Ok(line)
    }
}

/// The position after a column that is known to be legal.
pub(crate) fn played(position: &Position, column: Column) -> Position {
    position.after(column).expect("the column is legal")
}

/// The position before each move of a legal line.
pub(crate) fn steps(start: Position, line: &[Column]) -> impl Iterator<Item = Position> {
    line.iter().scan(start, |position, &column| Some(std::mem::replace(position, played(position, column))))
}
