//! Lists of cells, such as `d3,e4`.

use super::moves::{cell, number};
use super::{ParseError, plain, quoted};
use crate::engine::rules::{Cell, Column, Size};

/// Reads cells, each a column's letter and a row from 1 at the bottom: `"d3,e4"`, `"D3 E4"`, `"d3e4"`, `"['d3', 'e4']"`
/// and the like.
///
/// ```
/// use fourinarow::{notation, rules::Size};
///
/// let cells = notation::read_cells("d3, e4", Size::STANDARD)?;
/// assert_eq!((cells[1].column.number(), cells[1].row), (5, 4));
/// assert!(notation::read_cells("d7", Size::STANDARD).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_cells(text: &str, size: Size) -> Result<Vec<Cell>, ParseError> {
    let is_separator = |character: char| character.is_whitespace() || ",;-[](){}'\"".contains(character);
    let read = |pair: &str| {
        let (letter, row) = cell(pair)?;
        let column = Column::new(number(letter).filter(|&number| number <= size.columns())?)?;
        (1..=size.rows()).contains(&row).then_some(Cell { column, row })
    };
    let mut cells = Vec::new();
    for item in plain(text).split(is_separator) {
        for at in (0..item.len()).step_by(2) {
            cells.push(item.get(at..at + 2).and_then(read).ok_or_else(|| not_a_cell(item, size))?);
        }
    }
    Ok(cells)
}

fn not_a_cell(item: &str, size: Size) -> ParseError {
    let last_column = char::from(b'a' + size.columns() as u8 - 1);
    let top_row = size.rows();
    ParseError::new(format!(
        "{} is not a cell of {size}: write a column's letter and a row, from a1 at the bottom left to {last_column}{top_row}",
        quoted(item)
    ))
}
