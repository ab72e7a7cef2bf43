//! The JSON forms of `moves`, `play` and `board`. Each is turned into text, which `notation` reads.

use serde_json::{Number, Value};
use utoipa::openapi::{ArrayBuilder, RefOr, Schema};

use super::kind::{Field, Kind, clash, string};
use super::{Code, Result};
use crate::notation::{self, Grid, GridError};
use crate::query::{Given, PositionQuery};
use crate::rules::{Game, Size};

/// Beyond this, JavaScript has already rounded an integer's last digits away.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

/// Columns as they were sent. They cannot be played until the size is known.
#[derive(Debug)]
pub(super) enum Moves {
    Text(String),
    Items(Vec<String>),
}

impl Kind for Moves {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        let moves = match &field.value {
            Value::Array(items) => items.iter().map(scalar).collect::<Option<_>>().map(Self::Items),
            Value::Number(number) if !is_exact(number) => {
                let detail = "`moves` is a number above 2^53, whose last digits may be lost: send a string";
                return Err(Code::InvalidMoves.because(detail));
            }
            value => scalar(value).map(Self::Text),
        };
        moves.ok_or_else(|| field.wrong_type("a string of columns, or an array of them"))
    }
}

/// A grid, as text.
#[derive(Debug)]
pub(super) struct Board(String);

impl Kind for Board {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(string()).into()
    }

    fn read(field: Field) -> Result<Self> {
        grid_text(&field.value)?.map(Self).ok_or_else(|| field.wrong_type("an array of rows, or one string"))
    }
}

/// One column, as it was typed.
#[derive(Debug)]
pub(super) struct Play(pub(super) String);

impl Kind for Play {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        scalar(&field.value).map(Self).ok_or_else(|| field.wrong_type("one column"))
    }
}

pub(super) fn read_position(moves: Option<&Moves>, board: Option<&Board>, size: Option<Size>) -> Result<PositionQuery> {
    match (moves, board) {
        (Some(_), Some(_)) => Err(clash("moves", "board")),
        (None, Some(Board(text))) => Ok(PositionQuery { given: Given::Grid(Grid::read(text, size)?), play: None }),
        (moves, None) => Ok(read_game(moves, size)?.into()),
    }
}

pub(super) fn read_game(moves: Option<&Moves>, size: Option<Size>) -> Result<Game> {
    let mut game = Game::new(size.unwrap_or_default());
    match moves {
        None => {}
        Some(Moves::Text(text)) => game = notation::read_moves(text, game.size())?,
        Some(Moves::Items(items)) => items.iter().try_for_each(|item| notation::play_typed(&mut game, item))?,
    }
    Ok(game)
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
