//! The JSON forms of `moves`, `play` and `board`. Each is turned into text, which `notation` reads.

use serde_json::{Number, Value};

use super::field::Field;
use super::{Code, Result};
use crate::notation::{self, Grid, GridError};
use crate::query::{Given, PositionQuery};
use crate::rules::{Game, Size};

/// Beyond this, JavaScript has already rounded an integer's last digits away.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

pub(super) fn read_position(moves: &Field, board: &Field, size: &Field, play: Option<&Field>) -> Result<PositionQuery> {
    moves.refuse_with(board)?;
    let size = size.size()?;
    let given = match board.value() {
        Some(value) => {
            let text = grid_text(value)?.ok_or_else(|| board.wrong_type("an array of rows, or one string"))?;
            Given::Grid(Grid::read(&text, size)?)
        }
        None => Given::Moves(read_game(moves, size.unwrap_or_default())?),
    };
    let typed = |play: &Field| play.value().map(|value| scalar(value).ok_or_else(|| play.wrong_type("one column")));
    Ok(PositionQuery { given, play: play.and_then(typed).transpose()? })
}

pub(super) fn read_game(moves: &Field, size: Size) -> Result<Game> {
    let wrong_type = || moves.wrong_type("a string of columns, or an array of them");
    match moves.value() {
        None => Ok(Game::new(size)),
        Some(Value::Array(items)) => items.iter().try_fold(Game::new(size), |mut game, item| {
            notation::play_typed(&mut game, &scalar(item).ok_or_else(wrong_type)?)?;
            Ok(game)
        }),
        Some(Value::Number(number)) if !is_exact(number) => {
            Err(Code::InvalidMoves
                .because("`moves` is a number above 2^53, whose last digits may be lost: send a string"))
        }
        Some(value) => Ok(notation::read_moves(&scalar(value).ok_or_else(wrong_type)?, size)?),
    }
}

fn is_exact(number: &Number) -> bool {
    match number.as_u64() {
        Some(integer) => integer <= LARGEST_EXACT as u64,
        None => number.as_f64().is_some_and(|float| float < LARGEST_EXACT),
    }
}

/// A string, or a number as it would be typed. Some languages write 4 as `4.0`.
fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) if number.is_f64() => number.as_f64().map(|float| float.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The grid as rows parted by line breaks, or as one run of cells; `None` for a wrong type.
fn grid_text(board: &Value) -> Result<Option<String>> {
    match board {
        // An array that has been through a query string.
        Value::String(text) if text.trim_start().starts_with('[') => {
            serde_json::from_str(text).map_or_else(|_| Ok(Some(text.clone())), |array| grid_text(&array))
        }
        Value::String(text) => Ok(Some(text.clone())),
        // No board has this many rows, so the items are cells.
        Value::Array(cells) if cells.len() >= 16 => run(cells),
        Value::Array(rows) => {
            let row = |row: &Value| row.as_array().map_or_else(|| Ok(scalar(row)), |cells| run(cells));
            let rows: Option<Vec<_>> = rows.iter().map(row).collect::<Result<_>>()?;
            if rows.iter().flatten().any(|row| !row.is_empty() && row.trim().is_empty()) {
                return Err(GridError::BlankRow.into());
            }
            Ok(rows.map(|rows| rows.join("\n")))
        }
        _ => Ok(None),
    }
}

/// Items that are one cell each. Clients hold an empty cell as `null` or a blank string too.
fn run(cells: &[Value]) -> Result<Option<String>> {
    let cell = |item: &Value| match scalar(item).map(|symbol| notation::plain(&symbol)) {
        Some(symbol) if symbol.chars().count() > 1 => Err(GridError::Symbol(symbol).into()),
        Some(symbol) if !symbol.is_empty() => Ok(Some(symbol)),
        blank => Ok((blank.is_some() || item.is_null()).then(|| ".".to_owned())),
    };
    cells.iter().map(cell).collect()
}
