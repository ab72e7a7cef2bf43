//! Which way a grid lies, and standing it upright.

use super::Flaw;
use super::sheet::Sheet;
use super::symbols::Mark;
use crate::engine::rules::{Cell, Column, Size};

/// Which way a grid's lines run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Rows, from the top.
    #[default]
    RowsDown,
    /// Rows, from the bottom.
    RowsUp,
    /// Columns from the left, each from the bottom. They may stop at their top disc.
    ColumnsUp,
    /// Columns from the left, each from the top.
    ColumnsDown,
}

impl Layout {
    pub(crate) const ALL: [Self; 4] = [Self::RowsDown, Self::RowsUp, Self::ColumnsUp, Self::ColumnsDown];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::RowsDown => "rows_down",
            Self::RowsUp => "rows_up",
            Self::ColumnsUp => "columns_up",
            Self::ColumnsDown => "columns_down",
        }
    }

    pub(super) const fn has_rows(self) -> bool {
        matches!(self, Self::RowsDown | Self::RowsUp)
    }

    /// The board's size, and each column's discs from the bottom.
    pub(super) fn stacks(self, sheet: &Sheet<Mark>, given: Option<Size>) -> Result<(Size, Vec<Vec<Mark>>), Flaw> {
        let lines = match sheet {
            Sheet::Lines(lines) => lines,
            Sheet::Run(cells) => &self.cut(cells, given)?,
        };
        let size = self.size_of(lines, given)?;
        let at = |Cell { column, row }: Cell| {
            let (line, along) = match self {
                Self::RowsDown => (size.rows() - row, column.index()),
                Self::RowsUp => (row - 1, column.index()),
                Self::ColumnsUp => (column.index(), row - 1),
                Self::ColumnsDown => (column.index(), size.rows() - row),
            };
            lines[line].get(along).copied().filter(|&mark| mark != Mark::Empty)
        };
        let touches = |cell: Cell, row| {
            at(cell).is_none() || !(1..=size.rows()).contains(&row) || at(Cell { row, ..cell }).is_some()
        };
        if let Some(floating) = size.each_cell().find(|&cell| !touches(cell, cell.row - 1)) {
            let hangs_from_top = size.each_cell().all(|cell| touches(cell, cell.row + 1));
            return Err(if hangs_from_top { Flaw::UpsideDown } else { Flaw::Floating(floating) });
        }
        let stack = |column: Column| (1..=size.rows()).filter_map(|row| at(Cell { column, row })).collect();
        Ok((size, size.each_column().map(stack).collect()))
    }

    fn cut(self, cells: &[Mark], given: Option<Size>) -> Result<Vec<Vec<Mark>>, Flaw> {
        let size = given.or(Size::new(7, 7).ok().filter(|square| square.cells() == cells.len())).unwrap_or_default();
        if cells.len() != size.cells() {
            return Err(Flaw::CellCount { found: cells.len(), size });
        }
        Ok(cells.chunks(if self.has_rows() { size.columns() } else { size.rows() }).map(Vec::from).collect())
    }

    fn size_of(self, lines: &[Vec<Mark>], given: Option<Size>) -> Result<Size, Flaw> {
        let length = lines.first().map_or(0, Vec::len);
        let ragged = lines.iter().position(|line| line.len() != length);
        if self == Self::ColumnsUp && !lines.iter().flatten().any(|&mark| mark == Mark::Empty) {
            let size = given.unwrap_or_default();
            let tallest = lines.iter().map(Vec::len).max().unwrap_or(0);
            if lines.len() == size.columns() && tallest <= size.rows() {
                return Ok(size);
            } else if ragged.is_some() || Size::new(lines.len(), length).is_err() {
                return Err(Flaw::Stacks { columns: lines.len(), rows: tallest, size });
            }
        }
        if let Some(index) = ragged {
            return Err(Flaw::Ragged { row: index + 1, found: lines[index].len(), expected: length });
        }
        let (columns, rows) = if self.has_rows() { (length, lines.len()) } else { (lines.len(), length) };
        match (Size::new(columns, rows), given) {
            (Err(_), _) => Err(Flaw::Dimensions { columns, rows }),
            (Ok(found), Some(given)) if found != given => Err(Flaw::OtherSize { found, given }),
            (Ok(size), _) => Ok(size),
        }
    }
}
