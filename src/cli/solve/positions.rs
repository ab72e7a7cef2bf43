//! Reading a file of positions, with or without a header.

use std::io;

use super::error::LineError;
use super::lines::Line;
use super::plain;
use super::table::{self, Header};
use crate::engine::notation;
use crate::engine::rules::{Game, Size};

/// A spreadsheet keeps this many digits of a number, and writes 0 for the rest.
const SPREADSHEET_DIGITS: usize = 15;

pub(super) struct Positions {
    size: Size,
    zero_based: bool,
    /// Whether any line has had a game. A header cannot come after that.
    has_begun: bool,
    /// A line before the first game that may be a header, though it has no column of moves.
    unknown_header: Option<usize>,
    /// A header whose headings are separated by spaces.
    spaced_header: Option<Header>,
    /// Whether any line has played the last column, which shows that the columns count from 1.
    pub(super) counts_from_one: bool,
}

impl Positions {
    pub(super) const fn new(size: Size, zero_based: bool) -> Self {
        Self { size, zero_based, has_begun: false, unknown_header: None, spaced_header: None, counts_from_one: false }
    }

    /// Calls `each` with the number and the game of every line but the blank ones, the comments and the header.
    pub(super) fn read<E>(
        &mut self,
        mut lines: impl Iterator<Item = io::Result<Line>>,
        mut each: impl FnMut(usize, Result<Game, LineError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut number = 0;
        while let Some(line) = lines.next() {
            number += 1;
            let line = match line.map_err(LineError::from).and_then(|line| Ok(line?)) {
                Ok(line) => line,
                Err(error) => {
                    each(number, Err(error))?;
                    continue;
                }
            };
            // A table's first heading may be `#`, for the row's number.
            let is_heading = line.starts_with("#,") || line.starts_with("#;") || line.starts_with("#\t");
            let line = if is_heading && !self.has_begun { &line } else { line.split('#').next().unwrap_or_default() };
            let text = notation::plain(line);
            // Spreadsheets write their empty rows, and sometimes their separator.
            if text.trim_matches([',', ';', '\t']).is_empty() || text.trim_matches('"').starts_with("sep=") {
                continue;
            }
            match if self.has_begun { Ok(None) } else { Header::read(line) } {
                Err(error) => each(number, Err(error))?,
                Ok(None) => each(number, self.game_on_line(&text, number))?,
                Ok(Some(header)) if header.separator == b' ' => {
                    (self.spaced_header, self.unknown_header) = (Some(header), None);
                }
                Ok(Some(header)) => {
                    return table::each_row(lines, number, header, |number, moves| {
                        each(number, moves.and_then(|moves| self.game_in_cell(&notation::plain(moves))))
                    });
                }
            }
        }
        Ok(())
    }

    fn game_in_cell(&mut self, moves: &str) -> Result<Game, LineError> {
        let first = usize::from(!self.zero_based);
        let range = format!("{first}-{}", first + self.size.columns() - 1);
        if !self.has_begun && moves.trim_matches(['(', ')', '[', ']']) == range {
            return Err(LineError::Units);
        }
        self.game(moves).inspect(|_| self.has_begun = true)
    }

    fn game_on_line(&mut self, line: &str, number: usize) -> Result<Game, LineError> {
        let words: Vec<_> = line.split_whitespace().collect();
        let game = match self.spaced_header {
            Some(header) if header.cells > 1 && header.cells == words.len() => self.game(words[header.moves]),
            Some(header) if header.moves > 0 => {
                Err(LineError::CellCount { found: words.len(), expected: header.cells })
            }
            _ => plain::moves_at_start(line, self.size, self.zero_based).and_then(|moves| self.game(moves)),
        };
        let mut cells = line.split(plain::is_separator).map(|cell| cell.trim_matches('"')).filter(|it| !it.is_empty());
        let starts_with_word = cells.next().is_some_and(|first| first.starts_with(char::is_alphabetic) || first == "#");
        match (game, self.unknown_header, cells.next()) {
            (Ok(_), Some(header), Some(_)) => Err(LineError::UnderUnknownHeader(header)),
            (Err(LineError::Move(_)), _, Some(_)) if starts_with_word && !self.has_begun => {
                self.unknown_header = Some(number);
                Err(LineError::UnknownHeader)
            }
            (game, ..) => game.inspect(|_| self.has_begun = true),
        }
    }

    fn game(&mut self, moves: &str) -> Result<Game, LineError> {
        let moves = if moves == "-" { "" } else { notation::without_decimals(moves) };
        let is_padded = moves.len() > SPREADSHEET_DIGITS
            && moves.find('0') == Some(SPREADSHEET_DIGITS)
            && moves.trim_end_matches(['0', '.']).len() == SPREADSHEET_DIGITS;
        if is_padded && !self.zero_based || moves.to_lowercase().contains("e+") {
            return Err(LineError::Rounded);
        }
        let from_zero = || Ok::<_, LineError>(notation::read_moves(&self.counted_from_one(moves)?, self.size)?);
        let game =
            if self.zero_based { from_zero() } else { notation::read_moves(moves, self.size).map_err(LineError::from) };
        match game {
            Ok(game) => {
                self.counts_from_one |= game.moves().iter().any(|column| column.number() == self.size.columns());
                Ok(game)
            }
            Err(_) if moves.starts_with(['.', '|', '⚪', '⚫']) || notation::read_grid(moves).is_ok() => {
                Err(LineError::Grid)
            }
            Err(LineError::Move(error)) if error.is_column_zero() => {
                Err(if !self.counts_from_one && from_zero().is_ok() {
                    LineError::CountsFromZero
                } else {
                    LineError::Zero(error)
                })
            }
            Err(error) => Err(error),
        }
    }

    /// Adds one to each digit. Letters and cells have no other way to count.
    fn counted_from_one(&self, moves: &str) -> Result<String, LineError> {
        let last = self.size.columns() - 1;
        let next = |character: char| match character.to_digit(10) {
            Some(digit) if digit as usize > last => Err(LineError::BeyondLast { last, found: character }),
            Some(digit) => Ok(char::from(b'1' + digit as u8)),
            None => Ok(character),
        };
        if moves.contains(char::is_alphabetic) {
            Ok(moves.to_owned())
        } else if moves.starts_with("1.") {
            Err(LineError::NumberedFromZero)
        } else {
            moves.chars().map(next).collect()
        }
    }
}
