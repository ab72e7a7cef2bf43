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
    /// Letters and digits together, which are neither all columns nor all cells.
    Mixed,
    /// Numbers in groups, such as `4,1 4,2`, where only one of each group may be a column.
    Grouped,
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
            Fault::Grouped => write!(
                f,
                "the separators change at move {ply}, so these may be pairs such as column and row: \
                 give only the columns, all separated alike"
            )?,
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
/// Where there are separators, each item is one column, so `"4,12"` is an error and not three moves. So is
/// `"4,1 4,2"`, whose pairs may be a column and a row.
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
    let text = plain(text);
    let enclosed = [('[', ']'), ('(', ')'), ('{', '}')];
    let inside = enclosed.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let (items, separators): (Vec<_>, Vec<_>) = split(inside.unwrap_or(&text)).into_iter().unzip();
    let is_numbered = items.first().and_then(|first| numbered(without_decimals(first))).is_some_and(|it| it.0 == 1);
    let items: Vec<_> = items.into_iter().map(|item| without_decimals(unquote(item))).collect();
    let doubt = second_reading(&items, &separators, is_numbered);
    let mut count = 0;
    let play = &mut |game: &mut Game, item: &str| {
        count += 1;
        match doubt {
            Some((at, fault)) if count > at => Err(MoveError::new(game, item, fault)),
            _ => play_item(game, item).map(|()| answer(game)),
        }
    };
    match items[..] {
        _ if is_numbered => play_numbered(game, &items, play),
        [run] if inside.is_none() && (!run.is_empty() || separators == [' ']) && !run.starts_with('-') => {
            play_run(game, run, play)
        }
        _ => items.iter().try_for_each(|item| play(game, item)),
    }
}

/// Looks for a sign that some items are rows or plies instead of columns. Returns how many moves come before it.
fn second_reading(items: &[&str], separators: &[char], is_numbered: bool) -> Option<(usize, Fault)> {
    let is_digit = |item: &str| matches!(item.as_bytes(), [b'0'..=b'9']);
    let is_letter = |item: &str| matches!(item.as_bytes(), [b'a'..=b'i' | b'A'..=b'I']);
    (1..items.len()).find_map(|at| {
        let (before, item) = (items[at - 1], items[at]);
        let is_grouped = if is_numbered { separators[at - 1] == ',' } else { separators[at - 1] != separators[0] };
        let fault = if is_digit(before) && is_letter(item) || is_letter(before) && is_digit(item) {
            Fault::Mixed
        } else if is_digit(before.rsplit(['.', ')', ':']).next()?) && is_digit(item) && is_grouped {
            Fault::Grouped
        } else {
            return None;
        };
        Some((if is_numbered { 0 } else { at }, fault))
    })
}

/// `4453` for the `4453.0` that a spreadsheet writes. A longer number than it holds exactly is left to be refused.
pub(crate) fn without_decimals(item: &str) -> &str {
    const EXACT_DIGITS: usize = 15;
    let is_whole = |&(whole, zeros): &(&str, &str)| {
        (1..=EXACT_DIGITS).contains(&whole.len())
            && whole.bytes().all(|it| it.is_ascii_digit())
            && !zeros.is_empty()
            && zeros.bytes().all(|it| it == b'0')
    };
    item.split_once('.').filter(is_whole).map_or(item, |(whole, _)| whole)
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
    play_item(game, without_decimals(&plain(text)))
}

/// The items, each with the separator after it: a mark, a line break or a space. Two marks in a row have an empty item
/// between them, since a move has gone missing.
fn split(text: &str) -> Vec<(&str, char)> {
    let is_mark = |character| matches!(character, ',' | ';' | '-');
    let mut items = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        // A dash where an item should begin is a minus sign.
        let sign = usize::from(rest.starts_with('-'));
        let end = rest[sign..].find(|c: char| is_mark(c) || c.is_whitespace()).map_or(rest.len(), |end| sign + end);
        let (item, after) = rest.split_at(end);
        rest = after.trim_start();
        let mut separator = if after[..after.len() - rest.len()].contains(['\n', '\r']) { '\n' } else { ' ' };
        let is_spaced_negative = rest.len() < after.len() && matches!(rest.as_bytes(), [b'-', b'0'..=b'9', ..]);
        if let Some(mark) = rest.chars().next().filter(|&it| is_mark(it) && !is_spaced_negative) {
            (separator, rest) = (mark, rest[1..].trim_start());
        }
        items.push((item, separator));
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
            play(game, item)?;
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
