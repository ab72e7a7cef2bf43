//! The JSON forms of the fields that give a position. Each is turned into text, which `notation` reads.

use serde_json::{Number, Value};
use utoipa::openapi::{ArrayBuilder, RefOr, Schema};

use super::kind::{Field, Kind, clash, string};
use super::{Code, Result};
use crate::api::query::{Given, PositionQuery};
use crate::engine::notation::{self, Drawn, Grid, GridForm};
use crate::engine::rules::{Game, Side, Size};

/// Beyond this, JavaScript has already rounded an integer's last digits away.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

/// Columns as they were sent. They cannot be played until the size is known.
#[derive(Debug)]
pub(crate) enum Moves {
    Text(String),
    Items(Vec<String>),
}

impl Moves {
    /// In brackets, an item of several digits is not taken for several moves.
    pub(crate) fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Items(items) => format!("[{}]", items.join(",")),
        }
    }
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
            // As text, 1.4 would be a numbered list.
            Value::Number(number) if number.as_f64().is_some_and(|it| it.fract() != 0.0) => {
                return Err(Code::InvalidMoves.because("`moves` is a number with a fraction: send a string"));
            }
            value => scalar(value).map(Self::Text),
        };
        moves.ok_or_else(|| field.wrong_type("a string of columns, or an array of them"))
    }
}

#[derive(Debug)]
pub(crate) struct Board(Drawn);

impl Kind for Board {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(string()).into()
    }

    fn read(field: Field) -> Result<Self> {
        drawn(&field.value).map(Self).ok_or_else(|| field.wrong_type("an array of rows, or one string"))
    }
}

/// One column, as it was typed.
#[derive(Debug)]
pub(crate) struct Play(pub(crate) String);

impl Kind for Play {
    /// The player typed nothing, and the engine must not move in their place.
    const READS_BLANK: bool = true;

    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        scalar(&field.value).map(Self).ok_or_else(|| field.wrong_type("one column"))
    }
}

/// A side's name or symbol.
#[derive(Debug)]
pub(crate) struct Turn(pub(crate) String);

impl Kind for Turn {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        scalar(&field.value).map(Self).ok_or_else(|| field.wrong_type("a side's name or symbol"))
    }
}

#[derive(Debug)]
pub(crate) struct Symbols(pub(crate) Vec<String>);

impl Kind for Symbols {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(string()).into()
    }

    fn read(field: Field) -> Result<Self> {
        let symbols = match &field.value {
            Value::String(text) => match serde_json::from_str::<Vec<Value>>(text) {
                Ok(items) => cells(&items),
                Err(_) => Some(text.split(',').map(String::from).collect()),
            },
            value => value.as_array().and_then(|items| cells(items)),
        };
        symbols.map(Self).ok_or_else(|| field.wrong_type("an array of three strings"))
    }
}

pub(crate) fn read_position(moves: Option<&Moves>, board: Option<&Board>, form: &GridForm) -> Result<PositionQuery> {
    let game = match (moves, board) {
        (Some(_), Some(_)) => return Err(clash("moves", "board")),
        (None, Some(Board(drawn))) => {
            return Ok(PositionQuery { given: Given::Grid(Grid::read(drawn, form)?), play: None });
        }
        (moves, None) => read_game(moves, form.size, form.first)?,
    };
    // A model may fill in every field, so `turn` is let through where it only repeats what the moves say.
    if form.turn.as_ref().is_some_and(|turn| turn.parse() != Ok(game.position().turn())) {
        return Err(Code::InvalidRequest.because("`turn` works only with `board`: with `moves`, send `first`"));
    }
    Ok(game.into())
}

pub(crate) fn read_game(moves: Option<&Moves>, size: Option<Size>, first: Option<Side>) -> Result<Game> {
    let mut game = Game::begun_by(first.unwrap_or(Side::Red), size.unwrap_or_default());
    match moves {
        None => {}
        Some(Moves::Text(text)) => game = notation::play_moves(game, text)?,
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

/// `None` for a wrong type.
fn drawn(board: &Value) -> Option<Drawn> {
    match board {
        Value::String(text) => match serde_json::from_str(text) {
            // An array that has been through a query string.
            Ok(array @ Value::Array(_)) => drawn(&array),
            _ => Some(Drawn::Text(text.clone())),
        },
        Value::Array(lines) if lines.iter().any(Value::is_array) => {
            let characters = |text: String| notation::plain(&text).chars().map(String::from).collect();
            let line =
                |line: &Value| line.as_array().map_or_else(|| scalar(line).map(characters), |items| cells(items));
            lines.iter().map(line).collect::<Option<_>>().map(Drawn::Nested)
        }
        // Among so few items `null` would be a line, and to drop it would change the size.
        Value::Array(lines) if lines.len() < 16 && lines.contains(&Value::Null) => None,
        Value::Array(items) => cells(items).map(Drawn::List),
        _ => None,
    }
}

/// Clients hold an empty cell as `null` too.
fn cells(items: &[Value]) -> Option<Vec<String>> {
    items.iter().map(|item| if item.is_null() { Some(String::new()) } else { scalar(item) }).collect()
}
