//! CSV and TSV: a header says which column holds the moves.

use std::io::{self, Cursor, Read};

use csv::{ReaderBuilder, StringRecord};

use super::error::LineError;
use super::lines::Line;
use crate::engine::notation;
use crate::engine::rules::Game;

/// What the column of moves may be called. The second row counts only if no heading is in the first.
const HEADINGS: [&[&str]; 2] =
    [&["moves", "position"], &["pos", "sequence", "history", "züge", "jugadas", "coups", "jogadas"]];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Header {
    /// A space stands for any white space.
    pub(super) separator: u8,
    pub(super) cells: usize,
    /// The index of the column of moves.
    pub(super) moves: usize,
}

impl Header {
    /// Reads a line as a header, with whichever separator gives it a column of moves.
    pub(super) fn read(line: &str) -> Result<Option<Self>, LineError> {
        let mut found = Vec::new();
        // In a line with another separator, a space is part of a heading, as in `total moves`.
        let separators = if line.contains(['\t', ';', ',']) { &b"\t;,"[..] } else { b" " };
        for &separator in separators {
            let record = builder(separator).from_reader(line.as_bytes()).into_records().next();
            let cells = record.and_then(Result::ok).unwrap_or_default();
            let cells = cells.iter().filter(|cell| separator != b' ' || !cell.is_empty());
            found.extend(Self::of_cells(&Vec::from_iter(cells), separator)?);
        }
        Ok(found.into_iter().max_by_key(|header| header.cells))
    }

    fn of_cells(cells: &[&str], separator: u8) -> Result<Option<Self>, LineError> {
        let names: Vec<_> = cells.iter().map(|cell| notation::plain(cell).to_lowercase()).collect();
        for headings in HEADINGS {
            match Vec::from_iter((0..names.len()).filter(|&at| headings.contains(&&*names[at])))[..] {
                [] => {}
                [moves] => return Ok(Some(Self { separator, cells: cells.len(), moves })),
                _ => return Err(LineError::SeveralHeadings),
            }
        }
        Ok(None)
    }
}

fn builder(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

/// Calls `each` with the line number and the moves of every row under a header that was on line `number`.
pub(super) fn each_row<E>(
    lines: impl Iterator<Item = io::Result<Line>>,
    number: usize,
    header: Header,
    mut each: impl FnMut(usize, Result<&str, LineError>) -> Result<(), E>,
) -> Result<(), E> {
    let feed = Feed { lines, line: Cursor::default(), number, too_long: Vec::new(), has_ended: false };
    let mut reader = builder(header.separator).from_reader(feed);
    let mut row = StringRecord::new();
    loop {
        let read = reader.read_record(&mut row);
        let feed = reader.get_mut();
        feed.too_long.drain(..).try_for_each(|(number, error)| each(number, Err(error)))?;
        let first_line = feed.number.saturating_sub(row.as_slice().matches('\n').count());
        let is_dashed = row.get(header.moves).is_some_and(|moves| moves.trim() == "-") && header.cells > 1;
        let may_be_units = first_line == number + 1 && is_dashed && !row.as_slice().contains(char::is_numeric);
        match read {
            Err(error) => return each(feed.number, Err(io::Error::from(error).into())),
            Ok(false) => return Ok(()),
            // Every line is fed with its line break, so only an open quote leaves a row unfinished at the end.
            Ok(true) if feed.has_ended => return each(first_line + 1, Err(LineError::OpenQuote)),
            Ok(true) if may_be_units => each(first_line, Err(LineError::Units))?,
            Ok(true) => moves_in(&row, header).transpose().map_or(Ok(()), |moves| each(first_line, moves))?,
        }
    }
}

/// `None` for an empty row, a comment, or the header again.
fn moves_in(row: &StringRecord, header: Header) -> Result<Option<&str>, LineError> {
    let cells: Vec<_> = row.iter().map(str::trim).collect();
    let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    // `#N/A` is a spreadsheet's error and `#12` is an id, so neither is a comment.
    let is_comment = |text: &str| !text.starts_with(|it: char| it.is_uppercase() || it.is_numeric());
    if filled == 0
        || cells[0].strip_prefix('#').is_some_and(is_comment) && (header.moves == 0 || cells.len() != header.cells)
    {
        return Ok(None);
    }
    let moves = cells.get(header.moves).copied().unwrap_or_default();
    let is_word = moves.starts_with(char::is_alphabetic) && moves.parse::<Game>().is_err();
    match Header::of_cells(&cells, header.separator).ok().flatten().filter(|_| is_word) {
        Some(again) if again == header => Ok(None),
        Some(_) => Err(LineError::SecondHeader),
        None if cells.len() < header.cells || filled > header.cells => {
            Err(LineError::CellCount { found: cells.len(), expected: header.cells })
        }
        None if moves.is_empty() => Err(LineError::EmptyCell),
        None => Ok(Some(moves.split_once(" #").map_or(moves, |(moves, _)| moves))),
    }
}

/// Hands the CSV reader one line at a time, so that a row is solved as soon as it arrives and its number is known.
struct Feed<I> {
    lines: I,
    line: Cursor<String>,
    number: usize,
    too_long: Vec<(usize, LineError)>,
    has_ended: bool,
}

impl<I: Iterator<Item = io::Result<Line>>> Read for Feed<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let Some(line) = self.lines.next().transpose()? else {
                self.has_ended = true;
                return Ok(0);
            };
            self.number += 1;
            let line = line.inspect_err(|&error| self.too_long.push((self.number, error.into())));
            self.line = Cursor::new(line.unwrap_or_default() + "\n");
        }
        self.line.read(buffer)
    }
}
