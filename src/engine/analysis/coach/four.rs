//! Single lines of four cells. A search handles all lines at once, but a coach points at one.

use crate::engine::rules::lines::Direction;
use crate::engine::rules::{Cell, Column, Position, Side, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Four {
    pub(super) direction: Direction,
    pub(super) cells: [Cell; 4],
}

impl Four {
    /// Every line on the board that has this cell.
    pub(super) fn through(cell: Cell, size: Size) -> impl Iterator<Item = Self> {
        let step = move |(across, up): (isize, isize), steps: isize| {
            let column = Column::new(cell.column.number().checked_add_signed(across * steps)?)?;
            let row = cell.row.checked_add_signed(up * steps)?;
            (column.number() <= size.columns() && (1..=size.rows()).contains(&row)).then_some(Cell { column, row })
        };
        Direction::ALL.into_iter().zip([(0, 1), (1, 0), (1, 1), (1, -1)]).flat_map(move |(direction, slope)| {
            (-3..=0).filter_map(move |first: isize| {
                let at = |index: isize| step(slope, first + index);
                Some(Self { direction, cells: [at(0)?, at(1)?, at(2)?, at(3)?] })
            })
        })
    }

    /// A line that a disc of `side` in this empty cell would complete.
    pub(super) fn completed_by(position: &Position, side: Side, cell: Cell) -> Option<Self> {
        Self::through(cell, position.size()).find(|four| four.held_by(side, position) == Some(3))
    }

    /// How many of its cells `side` holds. `None` if the other side holds one, so that it cannot be completed.
    pub(super) fn held_by(self, side: Side, position: &Position) -> Option<usize> {
        self.cells.iter().filter_map(|&cell| position.disc_at(cell)).map(|owner| (owner == side).then_some(1)).sum()
    }

    pub(super) fn without(self, cell: Cell) -> Vec<Cell> {
        self.cells.into_iter().filter(|&other| other != cell).collect()
    }
}
