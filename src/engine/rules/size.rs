use std::fmt;
use std::ops::RangeInclusive;

use super::{Cell, Column};

/// The dimensions of a board: columns by rows, each from 4 to 9.
///
/// ```
/// use fourinarow::rules::Size;
///
/// assert_eq!("7x7".parse(), Ok(Size::new(7, 7)?));
/// assert!(Size::new(10, 6).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    columns: u8,
    rows: u8,
}

/// A number of columns or rows that no board has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a board has 4 to 9 columns and 4 to 9 rows, not {columns} columns and {rows} rows")]
pub struct InvalidSize {
    columns: usize,
    rows: usize,
}

impl Size {
    /// The classic board, 7 columns by 6 rows.
    pub const STANDARD: Self = Self { columns: 7, rows: 6 };

    pub(crate) const MAX_COLUMNS: usize = 9;
    pub(crate) const MAX_ROWS: usize = Self::MAX_COLUMNS;
    pub(crate) const MAX_CELLS: usize = Self::MAX_COLUMNS * Self::MAX_ROWS;
    /// The bits that tell the heights apart.
    pub(crate) const ROWS_BITS: usize = 3;
    const EXTENTS: RangeInclusive<usize> = 4..=Self::MAX_COLUMNS;

    /// The size with this many columns and rows.
    pub fn new(columns: usize, rows: usize) -> Result<Self, InvalidSize> {
        if Self::EXTENTS.contains(&columns) && Self::EXTENTS.contains(&rows) {
            Ok(Self { columns: columns as u8, rows: rows as u8 })
        } else {
            Err(InvalidSize { columns, rows })
        }
    }

    /// Every supported size, from 4x4 to 9x9.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::EXTENTS.flat_map(|columns| Self::EXTENTS.flat_map(move |rows| Self::new(columns, rows)))
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of cells, which is also the length of the longest game.
    pub const fn cells(self) -> usize {
        self.columns() * self.rows()
    }

    /// A number of [`Self::ROWS_BITS`] bits that no other height has.
    #[inline(always)]
    pub(crate) const fn rows_code(self) -> u32 {
        const { assert!(*Self::EXTENTS.end() - *Self::EXTENTS.start() < 1 << Self::ROWS_BITS) };
        self.rows as u32 % (1 << Self::ROWS_BITS)
    }

    /// The columns, from left to right.
    pub fn each_column(self) -> impl DoubleEndedIterator<Item = Column> + Clone {
        (0..self.columns()).map(Column::from_index)
    }

    /// The columns from the centre outwards.
    pub(crate) fn centre_first(self) -> impl Iterator<Item = Column> {
        let centre = (self.columns() - 1) / 2;
        let leans_right = self.columns().is_multiple_of(2);
        let index =
            move |n: usize| if (n % 2 == 1) == leans_right { centre + n.div_ceil(2) } else { centre - n.div_ceil(2) };
        (0..self.columns()).map(index).map(Column::from_index)
    }

    /// How many columns lie between this one and the centre, counting this one. An even width has two central columns.
    pub(crate) const fn steps_from_centre(self, column: Column) -> usize {
        (2 * column.index()).abs_diff(self.columns() - 1) / 2
    }

    /// The cells, column by column from the left, each column from the bottom.
    pub fn each_cell(self) -> impl Iterator<Item = Cell> {
        self.each_column().flat_map(move |column| (1..=self.rows()).map(move |row| Cell { column, row }))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
