//! Move strings: the columns played, in order.

use std::fmt;

use super::{plain, quoted};
use crate::engine::rules::{Column, Game, IllegalMove, Position, Size, Status};

/// A move that cannot be read or played. Its message says which, why, and what was legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MoveError {
    before: Position,
    typed: String,
    fault: Fault,
    /// If the move is part of a line, the ply that the line begins with.
    line_start: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    Unreadable,
    /// Letters and digits in one run, which are neither all columns nor all cells.
    Mixed,
    /// A cell, such as `d3`, that is not where the disc lands.
    Misplaced {
        lands_in_row: usize,
    },
    /// A number, such as `3.`, that is not the next.
    Misnumbered,
    Illegal(IllegalMove),
}

impl MoveError {
    /// Which move it is, from 1.
    pub const fn ply(&self) -> usize {
        self.before.disc_count() + 1
    }

    /// The columns that could have been played.
    pub fn legal_columns(&self) -> impl Iterator<Item = Column> + use<> {
        self.before.legal_columns()
    }

    pub(crate) fn is_column_zero(&self) -> bool {
        self.typed == "0"
    }

    pub(crate) const fn fault(&self) -> Fault {
        self.fault
    }

    fn new(game: &Game, typed: &str, fault: Fault) -> Self {
        Self { before: *game.position(), typed: typed.to_owned(), fault, line_start: None }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ply = self.ply();
        let typed = quoted(&self.typed);
        let size = self.before.size();
        if let Some(start) = self.line_start {
            write!(f, "the line begins with move {start} of the game, and ")?;
        }
        match self.fault {
            Fault::Unreadable if self.typed.is_empty() => write!(f, "move {ply} is empty: give one column")?,
            Fault::Unreadable => write!(f, "move {ply} is {typed}, which is neither a column's number nor its letter")?,
            Fault::Mixed => write!(f, "move {ply} is {typed}, which mixes letters and digits: give columns, or cells")?,
            Fault::Misplaced { lands_in_row } => {
                write!(f, "move {ply} is {typed}, but that disc lands in row {lands_in_row}")?
            }
            Fault::Misnumbered => write!(f, "move {ply} is numbered {typed}, so a move is missing or one too many")?,
            Fault::Illegal(IllegalMove::ColumnOutOfRange) => {
                write!(f, "move {ply} is {typed}, but columns start at 1 and end at {} on {size}", size.columns())?;
            }
            Fault::Illegal(IllegalMove::ColumnFull) => write!(f, "move {ply} is {typed}, but that column is full")?,
            Fault::Illegal(IllegalMove::GameOver) => write!(f, "move {ply} is {typed}, but the game is over")?,
        }
        match self.before.status() {
            Status::Won { winner } => write!(f, "; {winner} won with move {}", ply - 1),
            Status::Draw => write!(f, "; the board was full after move {}", ply - 1),
            Status::InProgress { .. } => {
                let legal: Vec<_> = self.legal_columns().map(|column| column.to_string()).collect();
                write!(f, "; legal columns: {}", legal.join(", "))
            }
        }
    }
}

impl std::error::Error for MoveError {}

/// Reads a game from its columns: `"4453"`, `"4, 4, 5, 3"`, `"[4 4 5 3]"`, `"ddec"` and the like. Cells and numbered
/// lists are read too: `"d1 d2 e1 c1"`, `"1. d1 d2 2. e1 c1"`, `"1.4 2.4 3.5 4.3"`.
///
/// Where there are separators, each item is one column, so `"4,12"` is an error and not three moves.
///
/// ```
/// use fourinarow::{notation, rules::Size};
///
/// let game = notation::read_moves("d, d, e, c", Size::STANDARD)?;
/// assert_eq!(notation::write_moves(&game), "4453");
/// assert_eq!(notation::read_moves("448", Size::STANDARD).unwrap_err().ply(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_moves(text: &str, size: Size) -> Result<Game, MoveError> {
    play_moves(Game::new(size), text)
}

/// Plays the moves that [`read_moves`] would read, in a game that either side may have begun.
pub fn play_moves(mut game: Game, text: &str) -> Result<Game, MoveError> {
    play_answered(&mut game, text, &mut |_| ())?;
    Ok(game)
}

/// Plays one side's moves, in the same spellings. After each, `answer` may make the other side's.
pub(crate) fn play_answered(game: &mut Game, text: &str, answer: &mut dyn FnMut(&mut Game)) -> Result<(), MoveError> {
    let play = &mut |game: &mut Game, item: &str| play_item(game, item).map(|()| answer(game));
    let text = plain(text);
    let enclosed = [('[', ']'), ('(', ')'), ('{', '}')];
    let inside = enclosed.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let items = split(inside.unwrap_or(&text));
    match items[..] {
        [first, ..] if numbered(first).is_some_and(|(number, _)| number == 1) => play_numbered(game, &items, play),
        [run] if inside.is_none() && !run.is_empty() && !run.starts_with('-') => play_run(game, unquote(run), play),
        _ => items.iter().try_for_each(|item| play(game, unquote(item))),
    }
}

/// Reads a line: columns that continue a game, in any spelling that [`read_moves`] takes.
pub fn read_line(text: &str, game: &Game) -> Result<Vec<Column>, MoveError> {
    let played = game.moves().len();
    let longer = play_moves(game.clone(), text).map_err(|error| MoveError { line_start: Some(played + 1), ..error })?;
    Ok(longer.moves()[played..].to_vec())
}

/// The moves of a game as plain digits.
pub fn write_moves(game: &Game) -> String {
    write_columns(game.moves())
}

/// Any run of columns as plain digits.
pub(crate) fn write_columns(columns: &[Column]) -> String {
    columns.iter().map(|column| char::from(b'0' + column.number() as u8)).collect()
}

/// Plays exactly one column, as a person typed it.
pub(crate) fn play_typed(game: &mut Game, text: &str) -> Result<(), MoveError> {
    play_item(game, &plain(text))
}

/// The items between separators. Two marks with nothing between them part an empty item: a move has gone missing.
fn split(text: &str) -> Vec<&str> {
    let is_mark = |character| matches!(character, ',' | ';' | '-');
    let mut items = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        // A dash where an item should begin is a minus sign.
        let sign = usize::from(rest.starts_with('-'));
        let end = rest[sign..].find(|c: char| is_mark(c) || c.is_whitespace()).map_or(rest.len(), |end| sign + end);
        let (item, after) = rest.split_at(end);
        items.push(item);
        rest = after.trim_start();
        let is_spaced_negative = rest.len() < after.len() && matches!(rest.as_bytes(), [b'-', b'0'..=b'9', ..]);
        if !is_spaced_negative {
            rest = rest.strip_prefix(is_mark).unwrap_or(rest).trim_start();
        }
    }
    items
}

fn unquote(item: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| item.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(item)
}

/// The number in front of an item such as `2.` or `2.e1`, and the rest.
fn numbered(item: &str) -> Option<(usize, &str)> {
    let (number, rest) = item.split_once(['.', ')', ':'])?;
    Some((number.parse().ok()?, rest))
}

/// Plays one item of a move string.
type Play<'a> = &'a mut dyn FnMut(&mut Game, &str) -> Result<(), MoveError>;

/// Plays a list in which each move, or each pair of moves, has a number.
fn play_numbered(game: &mut Game, items: &[&str], play: Play) -> Result<(), MoveError> {
    let mut played = 0;
    let mut numbers = 0;
    let mut moves_to_a_number = None;
    for &item in items {
        let Some((number, rest)) = numbered(item) else {
            play(game, unquote(item))?;
            played += 1;
            continue;
        };
        let step = if numbers == 0 { 1 } else { *moves_to_a_number.get_or_insert(played.clamp(1, 2)) };
        if (number, played) != (numbers + 1, numbers * step) {
            return Err(MoveError::new(game, item, Fault::Misnumbered));
        }
        numbers += 1;
        if !rest.is_empty() {
            play(game, rest)?;
            played += 1;
        }
    }
    Ok(())
}

/// Plays a run with no separators: one column to a character, or one cell to two.
fn play_run(game: &mut Game, run: &str, play: Play) -> Result<(), MoveError> {
    let cells: Option<Vec<_>> =
        (0..run.len()).step_by(2).map(|at| run.get(at..at + 2).filter(|it| cell(it).is_some())).collect();
    if let Some(cells) = cells {
        return cells.into_iter().try_for_each(|item| play(game, item));
    }
    let in_digits = run.starts_with(|character: char| character.is_ascii_digit());
    for item in run.split_inclusive(|_| true) {
        if number(item).is_some() && item.is_ascii() && item.as_bytes()[0].is_ascii_digit() != in_digits {
            return Err(MoveError::new(game, item, Fault::Mixed));
        }
        play(game, item)?;
    }
    Ok(())
}

fn play_item(game: &mut Game, item: &str) -> Result<(), MoveError> {
    let (column, row) = cell(item).map_or((item, None), |(column, row)| (column, Some(row)));
    let refuse = |game: &Game, fault| MoveError::new(game, item, fault);
    let number = number(column).ok_or_else(|| refuse(game, Fault::Unreadable))?;
    let no_column = if game.position().is_over() { IllegalMove::GameOver } else { IllegalMove::ColumnOutOfRange };
    let column = Column::new(number).ok_or_else(|| refuse(game, Fault::Illegal(no_column)))?;
    let lands_in_row = game.position().height(column) + 1;
    if row.is_some_and(|row| row != lands_in_row) && game.position().after(column).is_ok() {
        return Err(refuse(game, Fault::Misplaced { lands_in_row }));
    }
    game.play(column).map_err(|illegal| refuse(game, Fault::Illegal(illegal)))
}

/// The column's letter and the row of a cell such as `d1`.
pub(super) fn cell(item: &str) -> Option<(&str, usize)> {
    match item.as_bytes() {
        [b'a'..=b'i' | b'A'..=b'I', row @ b'0'..=b'9'] => Some((&item[..1], usize::from(row - b'0'))),
        _ => None,
    }
}

/// The number that an item stands for; 0 for one that is negative or huge.
pub(super) fn number(item: &str) -> Option<usize> {
    match item.as_bytes() {
        [letter @ (b'a'..=b'i' | b'A'..=b'I')] => Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1),
        [b'-', digits @ ..] | digits if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            Some(item.parse().unwrap_or(0))
        }
        _ => (item == "🔟").then_some(10),
    }
}
