//! Grids: what a board looks like, with no order of moves.

use super::{plain, quoted};
use crate::rules::bitboard::Bitboard;
use crate::rules::{Cell, Position, Side, Size, geometry, lines};

/// Discs that rest on each other, in numbers that fit a game, with at most one winner.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) size: Size,
    /// Each column's discs, from the bottom.
    pub(super) columns: Vec<Vec<Side>>,
}

/// Why a grid shows no position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GridError {
    #[error("{} is not a cell: empty is one of . _ - 0 ⚪, red is r x 1 🔴, and blue is b y o 2 🔵 🟡", quoted(.0))]
    Symbol(String),
    #[error("row {row} from the top has {found} cells, but the first has {expected}; a space is no cell, so use .")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("a row is blank: a space is no cell, so use . for an empty one")]
    BlankRow,
    #[error("the grid has {columns} columns and {rows} rows, but a board has 4 to 9 of each")]
    Dimensions { columns: usize, rows: usize },
    #[error("the grid is {found}, but `size` is {given}: leave `size` out, or send rows that match it")]
    OtherSize { found: Size, given: Size },
    #[error("the grid has {found} cells, but {size} has {}: send its `size`, or part it into rows", .size.cells())]
    CellCount { found: usize, size: Size },
    #[error("the disc in column {}, row {} is floating above an empty cell", .0.column, .0.row)]
    Floating(Cell),
    #[error("the discs are floating: the grid looks upside down, so send the top row first")]
    UpsideDown,
    #[error("the disc counts are wrong: red has {red} and blue {blue}, but red has as many as blue or one more")]
    Counts { red: usize, blue: usize },
    #[error("the disc counts are wrong: blue seems to have started, but red always moves first, so swap the colours")]
    BlueStarted,
    #[error("the grid has two winners: both sides have a line, but a game ends at the first")]
    TwoWinners,
    #[error("the grid is unreachable: {0} has a line, but play went on after it")]
    PlayedOn(Side),
    #[error("the grid is unreachable: no order of legal moves, with red first, leads to it")]
    Unreachable,
}

type Row = Vec<Option<Side>>;

impl Grid {
    /// Reads rows from the top, parted by `/` or line breaks, or all the cells in one run.
    pub(crate) fn read(text: &str, size: Option<Size>) -> Result<Self, GridError> {
        let text = plain(text);
        let rows = read_rows(text.split(['/', '\n', '\r']))?;
        if rows.len() > 1 {
            return Self::from_rows(&rows, size);
        }
        // An array of rows in a query string arrives with commas between them.
        let groups = read_rows(text.split(is_padding))?;
        let is_board = groups.first().is_some_and(|first| {
            Size::new(first.len(), groups.len()).is_ok() && groups.iter().all(|row| row.len() == first.len())
        });
        if is_board { Self::from_rows(&groups, size) } else { Self::from_run(&rows.concat(), size) }
    }

    fn from_run(cells: &[Option<Side>], size: Option<Size>) -> Result<Self, GridError> {
        let size = size.or(Size::new(7, 7).ok().filter(|square| square.cells() == cells.len())).unwrap_or_default();
        if cells.len() != size.cells() {
            return Err(GridError::CellCount { found: cells.len(), size });
        }
        Self::from_rows(&cells.chunks(size.columns()).map(Vec::from).collect::<Vec<_>>(), None)
    }

    fn from_rows(rows: &[Row], given: Option<Size>) -> Result<Self, GridError> {
        let width = rows[0].len();
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            return Err(GridError::Ragged { row: index + 1, found: rows[index].len(), expected: width });
        }
        let size = Size::new(width, rows.len()).or(Err(GridError::Dimensions { columns: width, rows: rows.len() }))?;
        if let Some(given) = given.filter(|&given| given != size) {
            return Err(GridError::OtherSize { found: size, given });
        }
        let at = |cell: Cell| rows[size.rows() - cell.row][cell.column.index()];
        let rests = |cell: Cell, row| {
            at(cell).is_none() || !(1..=size.rows()).contains(&row) || at(Cell { row, ..cell }).is_some()
        };
        if let Some(floating) = size.each_cell().find(|&cell| !rests(cell, cell.row - 1)) {
            let hangs_from_top = size.each_cell().all(|cell| rests(cell, cell.row + 1));
            return Err(if hangs_from_top { GridError::UpsideDown } else { GridError::Floating(floating) });
        }
        Self::from_columns(size, (0..width).map(|x| rows.iter().rev().filter_map(|row| row[x]).collect()).collect())
    }

    /// A grid from each column's discs, from the bottom.
    pub(crate) fn from_columns(size: Size, columns: Vec<Vec<Side>>) -> Result<Self, GridError> {
        let tallest = columns.iter().map(Vec::len).max().unwrap_or(0);
        if columns.len() != size.columns() || tallest > size.rows() {
            return Err(GridError::Dimensions { columns: columns.len(), rows: tallest });
        }
        let grid = Self { size, columns };
        let discs = Side::ALL.map(|side| grid.discs_of(side));
        let [red, blue] = discs.map(|discs| discs.count() as usize);
        if blue == red + 1 {
            return Err(GridError::BlueStarted);
        }
        if red != blue && red != blue + 1 {
            return Err(GridError::Counts { red, blue });
        }
        match (discs.map(lines::has_line), Side::to_move(red + blue)) {
            ([true, true], _) => Err(GridError::TwoWinners),
            ([true, _], next @ Side::Red) | ([_, true], next @ Side::Blue) => Err(GridError::PlayedOn(next)),
            _ => Ok(grid),
        }
    }

    pub(super) fn discs_of(&self, side: Side) -> u128 {
        let holds = |cell: &Cell| self.columns[cell.column.index()].get(cell.row - 1) == Some(&side);
        self.size.each_cell().filter(holds).map(geometry::bit::<u128>).sum()
    }
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '|')
}

/// Reads each line's cells, and drops blank lines and one that only numbers the columns.
fn read_rows<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<Row>, GridError> {
    let lines = lines.map(|line| line.replace(is_padding, ""));
    let rows = lines.filter(|line| !(line.is_empty() || line.len() >= 4 && "123456789".starts_with(line)));
    rows.map(|row| row.chars().map(read_cell).collect()).collect()
}

fn read_cell(symbol: char) -> Result<Option<Side>, GridError> {
    match symbol.to_ascii_lowercase() {
        '.' | '_' | '-' | '0' | '⚪' | '⚫' => Ok(None),
        'r' | 'x' | '1' | '🔴' | '🟥' => Ok(Some(Side::Red)),
        'b' | 'y' | 'o' | '2' | '🔵' | '🟡' | '🟦' => Ok(Some(Side::Blue)),
        _ => Err(GridError::Symbol(symbol.into())),
    }
}

/// The rows of a position from the top, with `.`, `R` and `B` for its cells.
pub fn write_grid(position: &Position) -> Vec<String> {
    let symbol = |cell| match position.disc_at(cell) {
        None => '.',
        Some(Side::Red) => 'R',
        Some(Side::Blue) => 'B',
    };
    let size = position.size();
    (1..=size.rows()).rev().map(|row| size.each_column().map(|column| symbol(Cell { column, row })).collect()).collect()
}
