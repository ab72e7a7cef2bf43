//! `FromStr` for the types of the rules. Each reads what its `Display` writes.

use std::fmt;
use std::str::FromStr;

use super::{moves, plain, quoted, read_moves, read_name, read_size, write_moves};
use crate::rules::{Column, Game, Side, Size};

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

/// Reads moves as [`read_moves`] does, after the size if that is not 7x6: `4453`, or `7x7 4453`.
impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = plain(text);
        let (first_word, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        let has_size = first_word.contains(['x', 'X', '×', '*']);
        let (size, moves) = if has_size { (first_word.parse()?, rest) } else { (Size::STANDARD, &*text) };
        read_moves(moves, size).map_err(ParseError::new)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = if self.size() == Size::STANDARD { String::new() } else { self.size().to_string() };
        f.pad(format!("{size} {}", write_moves(self)).trim())
    }
}
