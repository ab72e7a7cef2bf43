//! `FromStr` for the types of the rules. Each reads what its `Display` writes.

use std::fmt;
use std::str::FromStr;

use super::{moves, plain, play_moves, quoted, read_name, read_size, write_moves};
use crate::engine::rules::{Column, Game, Side, Size};

/// Text that does not spell the type that was asked for. Its message says why, and what would.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Reads `7x6`, in either case, with `×` or `*` for the `x`, and with any spaces.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_size(text).map_err(ParseError::new)
    }
}

/// Reads a column's number, its letter or its keycap.
impl FromStr for Column {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let not_one = || ParseError(format!("{} is not a column: write 1 to 9, or a to i", quoted(text)));
        moves::number(&plain(text)).and_then(Self::new).ok_or_else(not_one)
    }
}

/// Reads `red` or `blue`, in any letter case.
impl FromStr for Side {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_name(text, &Self::ALL, Self::name).map_err(ParseError::new)
    }
}

/// Reads moves as [`read_moves`](super::read_moves) does, after the size unless it is 7x6, and after `blue` if blue
/// began: `4453`, or `7x7 blue 4453`.
impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = plain(text);
        let (word, rest) = first_word(&text);
        let (size, text) =
            if word.contains(['x', 'X', '×', '*']) { (word.parse()?, rest) } else { (Size::STANDARD, &*text) };
        let (word, rest) = first_word(text);
        let (first, moves) = word.parse().map_or((Side::Red, text), |first| (first, rest));
        play_moves(Self::begun_by(first, size), moves).map_err(ParseError::new)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = if self.size() == Size::STANDARD { String::new() } else { format!("{} ", self.size()) };
        let first = if self.position().first() == Side::Blue { "blue " } else { "" };
        f.pad(format!("{size}{first}{}", write_moves(self)).trim_end())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.trim_start().split_once(char::is_whitespace).unwrap_or((text, ""))
}
