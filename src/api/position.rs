//! The JSON forms of the fields that give a position. Each is turned into text, which `notation` reads.

use serde_json::{Number, Value};
use utoipa::openapi::{ArrayBuilder, RefOr, Schema};

use super::{Code, Field, Given, Kind, Result, clash, request, string};
use crate::engine::notation::{self, Drawn, Grid, GridForm, Layout};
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

    fn read(field: Field) -> Result<Self> {
        scalar(&field.value).map(Self).ok_or_else(|| field.wrong_type("one column"))
    }
}

/// A side's name or symbol.
#[derive(Debug)]
pub(crate) struct Turn(pub(crate) String);

impl Kind for Turn {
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

request! {
    /// The fields that give a position.
    PositionFields {
        /// The columns played so far, in order, such as `4453`. Columns count from 1 at the left. Also read:
        /// separators (`4,4,5,3`), letters (`ddec`), cells (`d1 d2 e1 c1`), numbered lists, keycap digits, a JSON
        /// array and a JSON integer. With neither this nor `board`, the board is empty.
        moves: Option<Moves>,
        /// In place of `moves`, for a client that holds only a grid: the rows from the top, such as `...BR..`.
        /// Empty is one of `. _ - 0`, red is `r x 1` and blue is `b y o 2`, in either case, or a disc emoji.
        /// Also read: an array of arrays, a flat array, two planes of 0 and 1, and one string, flat or with `/`
        /// between the rows. It may have borders, labels and a caption. A caption that says who is to move is
        /// followed, and a grid that could be read in two ways is refused.
        board: Option<Board>,
        /// Columns by rows, each from 4 to 9. If absent, `7x6`, or the size of `board`.
        size: Option<Size>,
        /// Who moved first. If absent, `red`. Every colour in the reply follows it.
        first: Option<Side>,
        /// With `board`: the side to move in it, by name or by its symbol. It settles `first`.
        turn: Option<Turn>,
        /// With `board`: three strings, for empty, red and blue. `""` stands for `null` or a blank. A fourth may
        /// name the discs of a winning line. In a query, separate them with commas.
        symbols: Option<Symbols>,
        /// With `board`: which way it lies. If absent, `rows_down`. `columns_up` also takes stacks that stop at
        /// their top disc, on `size` or 7x6.
        layout: Option<Layout>,
    }
}

impl PositionFields {
    pub(super) fn read(self) -> Result<Given> {
        let form = GridForm {
            size: self.size,
            first: self.first,
            turn: self.turn.map(|turn| turn.0),
            symbols: self.symbols.map(|symbols| symbols.0).unwrap_or_default(),
            layout: self.layout.unwrap_or_default(),
        };
        let game = match (self.moves, self.board) {
            (Some(_), Some(_)) => return Err(clash("moves", "board")),
            (None, Some(Board(drawn))) => return Ok(Given::Grid(Grid::read(&drawn, &form)?)),
            (moves, None) => read_game(moves.as_ref(), form.size, form.first)?,
        };
        // A model may fill in every field, so `turn` is let through where it only repeats what the moves say.
        if form.turn.is_some_and(|turn| turn.parse() != Ok(game.position().turn())) {
            return Err(Code::InvalidRequest.because("`turn` works only with `board`: with `moves`, send `first`"));
        }
        Ok(Given::Moves(game))
    }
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
        Value::Array(arrays) if board[0][0].is_array() => {
            let bit = |value: &Value| value.as_bool().map(|bit| u8::from(bit).to_string()).or_else(|| scalar(value));
            let inner = |array: &Value| array.as_array()?.iter().map(bit).collect();
            let middle = |array: &Value| array.as_array()?.iter().map(inner).collect();
            arrays.iter().map(middle).collect::<Option<_>>().map(Drawn::Planes)
        }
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
