//! The arguments by which a message mentions things on the board.

use super::finish::Finish;
use super::four::Four;
use crate::engine::language::Message;
use crate::engine::rules::lines::Direction;
use crate::engine::rules::{Cell, Position, Score};

impl Message {
    pub(super) fn with_spot(self, cell: Cell) -> Self {
        self.with("spot_column", cell.column).with("spot_row", cell.row)
    }

    pub(super) fn with_columns_of(self, cells: &[Cell]) -> Self {
        self.with("columns", Vec::from_iter(cells.iter().map(|cell| cell.column)))
    }

    pub(super) fn with_line(self, four: Four) -> Self {
        match four.direction {
            Direction::Column => self.with("direction", "column"),
            Direction::Row => self.with("direction", "row").with("line_row", four.cells[0].row),
            Direction::Rising | Direction::Falling => self.with("direction", "diagonal"),
        }
    }

    pub(super) fn with_finish(self, finish: Finish) -> Self {
        match finish {
            Finish::Double(ends) => self.with_pair("double", ends),
            Finish::Stacked([lower, _]) => self.with("trap", "stacked").with("trap_column", lower.column),
            Finish::Waiting(cell) => {
                self.with("trap", "waiting").with("trap_column", cell.column).with("trap_row", cell.row)
            }
        }
    }

    /// The same for a trap that the side to move already faces, so that its shape can be told too.
    pub(super) fn with_trap(self, trap: Finish, position: &Position) -> Self {
        let three_at = |cell| Four::completed_by(position, position.turn().opponent(), cell).map(|it| it.without(cell));
        match trap {
            Finish::Double([one, other]) if three_at(one) == three_at(other) => {
                self.with_pair("open_three", [one, other])
            }
            _ => self.with_finish(trap),
        }
    }

    fn with_pair(self, shape: &str, [one, other]: [Cell; 2]) -> Self {
        self.with("trap", shape).with("trap_column", one.column).with("trap_other_column", other.column)
    }

    /// One of two sentences about a win by the side to move, depending on whether its length is known.
    pub(super) fn of_win(score: Option<Score>, position: &Position, [within, some_time]: [&'static str; 2]) -> Self {
        match score {
            Some(score) => Self::new(within).with("moves", score.plies_to_end(position).div_ceil(2)),
            None => Self::new(some_time),
        }
    }
}
