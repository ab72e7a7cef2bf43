use std::fmt;

use super::Size;

/// A column, numbered from 1 at the left.
///
/// ```
/// use fourinarow::rules::Column;
///
/// assert_eq!("d".parse::<Column>()?.number(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Column(u8);

impl Column {
    /// The column with this number, if the widest board has one.
    pub const fn new(number: usize) -> Option<Self> {
        match number {
            1..=Size::MAX_COLUMNS => Some(Self(number as u8)),
            _ => None,
        }
    }

    /// The column's number, from 1.
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Size::MAX_COLUMNS);
        Self(index as u8 + 1)
    }

    pub(crate) const fn index(self) -> usize {
        self.number() - 1
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A place for one disc.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The cell's column.
    pub column: Column,
    /// The cell's row, from 1 at the bottom.
    pub row: usize,
}

impl Cell {
    /// The cell on top of this one, which may be off the board.
    pub(crate) const fn above(self) -> Self {
        Self { row: self.row + 1, ..self }
    }

    /// Whether the cell is in row 1, 3, 5 and so on.
    pub(crate) const fn is_odd(self) -> bool {
        self.row % 2 == 1
    }
}
