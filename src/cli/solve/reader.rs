//! Finding the moves on each line of a file of positions.

use crate::engine::notation::{self, MoveError, quoted};
use crate::engine::rules::{Game, Score, Size};

/// What the column of moves may be called in a header.
const HEADINGS: [&str; 7] = ["moves", "move", "position", "pos", "sequence", "game", "history"];

#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("{0}; if the columns count from 0, pass --zero-based")]
    Zero(MoveError),
    #[error("with --zero-based, the columns are 0 to {last}, and this line has a {found}")]
    BeyondLast { last: usize, found: char },
    #[error("{} looks like more moves, and cannot be a score: write the moves without gaps, or one by one", quoted(.0))]
    MoreMoves(String),
    #[error("the cell of the moves is empty: write - for the empty board")]
    EmptyCell,
}

pub(super) struct Reader {
    size: Size,
    zero_based: bool,
    has_begun: bool,
    /// Under a header: what parts the fields, and which of them is the moves.
    table: Option<(char, usize)>,
    lines_with_zero: usize,
    has_seen_last_column: bool,
}

impl Reader {
    pub(super) const fn new(size: Size, zero_based: bool) -> Self {
        Self { size, zero_based, has_begun: false, table: None, lines_with_zero: 0, has_seen_last_column: false }
    }

    /// The game on a line; `None` for a blank line, a comment or a header.
    pub(super) fn read(&mut self, line: &str) -> Result<Option<Game>, LineError> {
        // In a table, `#N/A` is a spreadsheet's error and no comment.
        let is_comment =
            |&(at, _): &(usize, &str)| self.table.is_none() || !line[at + 1..].starts_with(char::is_uppercase);
        let line = line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at]);
        let plain = notation::plain(line);
        // Spreadsheets write their empty rows, and sometimes their delimiter.
        if plain.trim_matches([',', ';', '\t']).is_empty() || plain.starts_with("sep=") {
            return Ok(None);
        }
        if !self.has_begun && self.read_header(&plain) {
            return Ok(None);
        }
        let game = match self.table {
            Some((delimiter, index)) => match fields(line, delimiter).nth(index).unwrap_or_default() {
                "" => Err(LineError::EmptyCell),
                moves => self.game(&notation::plain(moves)),
            },
            None => self.moves_at_start(&plain).and_then(|moves| self.game(moves)),
        }?;
        self.has_begun = true;
        Ok(Some(game))
    }

    /// The moves as they are read, with `-` for the empty board.
    pub(super) fn write(&self, game: &Game) -> String {
        let first = if self.zero_based { b'0' } else { b'1' };
        let moves: String = game.moves().iter().map(|column| char::from(first + column.index() as u8)).collect();
        if moves.is_empty() { "-".to_owned() } else { moves }
    }

    /// How many lines so far would be good only if they counted from 0; none, once any line shows that they do not.
    pub(super) const fn signs_of_counting_from_zero(&self) -> usize {
        if self.has_seen_last_column { 0 } else { self.lines_with_zero }
    }

    fn read_header(&mut self, line: &str) -> bool {
        let delimiter = ['\t', ';', ','].into_iter().find(|&it| line.contains(it));
        let is_heading = |field: &str| HEADINGS.iter().any(|heading| field.eq_ignore_ascii_case(heading));
        let is_name =
            |field: &str| field.starts_with(char::is_alphabetic) && notation::read_moves(field, self.size).is_err();
        let Some(delimiter) = delimiter else {
            return line.split_whitespace().next().is_some_and(|it| is_heading(it.trim_matches('"')));
        };
        let is_named = fields(line, delimiter).all(|field| field.is_empty() || field.starts_with(char::is_alphabetic))
            && fields(line, delimiter).next().is_some_and(|first| first.len() > 2 && is_name(first));
        let index = fields(line, delimiter).position(is_heading).or(is_named.then_some(0));
        self.table = index.map(|index| (delimiter, index)).or(self.table);
        index.is_some()
    }

    /// Whatever follows the moves is ignored, since it may be a score, unless it may as well be more moves.
    fn moves_at_start<'a>(&self, line: &'a str) -> Result<&'a str, LineError> {
        let is_delimiter = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        let closing = [('[', ']'), ('(', ')'), ('"', '"')].into_iter().find(|&(open, _)| line.starts_with(open));
        if let Some(end) = closing.and_then(|(_, close)| line[1..].find(close)) {
            let (enclosed, rest) = line.split_at(end + 2);
            // Quotes around each of several columns do not end the moves.
            let is_list = enclosed.len() == 3 && rest.matches('"').count() > 2;
            return Ok(if is_list {
                line
            } else if line.starts_with('"') {
                enclosed.trim_matches('"')
            } else {
                enclosed
            });
        }
        let (first, rest) = line.split_at(line.find(is_delimiter).unwrap_or(line.len()));
        let words: Vec<_> = rest.split(is_delimiter).filter(|word| !word.is_empty()).collect();
        let without_score = line
            .rsplit_once(is_delimiter)
            .filter(|(_, last)| last.parse::<i8>().is_ok())
            .map_or(line, |(moves, _)| moves);
        if first == "-" {
            Ok("")
        } else if matches!(first.as_bytes(), [b'a'..=b'i' | b'A'..=b'I', b'0'..=b'9']) {
            Ok(without_score)
        } else if first.starts_with("1.") || first.starts_with("1)") {
            Ok(if notation::read_moves(line, self.size).is_ok() { line } else { without_score })
        } else if first.chars().count() <= 1 {
            Ok(one_by_one(line, &words))
        } else if self.are_more_moves(first, &words) {
            Err(LineError::MoreMoves(words.join(" ")))
        } else {
            Ok(first)
        }
    }

    fn are_more_moves(&self, first: &str, words: &[&str]) -> bool {
        let is_column = |character: char| match character.to_digit(10) {
            Some(digit) => (1..=self.size.columns()).contains(&(digit as usize + usize::from(self.zero_based))),
            None => {
                !first.starts_with(char::is_numeric) && notation::read_moves(&character.to_string(), self.size).is_ok()
            }
        };
        let is_score =
            |word: &str| word.parse().is_ok_and(|score: i32| score <= Score::win_after(0, self.size).value());
        let are_groups = words.len() > 1 && words[..words.len() - 1].iter().all(|word| word.len() == first.len());
        words.first().is_some_and(|next| !is_score(next) || are_groups)
            && words.iter().all(|word| word.chars().all(is_column))
    }

    fn game(&mut self, moves: &str) -> Result<Game, LineError> {
        let moves = if moves == "-" { "" } else { moves };
        if self.zero_based {
            return Ok(notation::read_moves(&self.counted_from_one(moves)?, self.size)?);
        }
        self.has_seen_last_column |= moves.chars().any(|it| it.to_digit(10) == Some(self.size.columns() as u32));
        notation::read_moves(moves, self.size).map_err(|error| {
            let fits = self.counted_from_one(moves).is_ok_and(|moves| notation::read_moves(&moves, self.size).is_ok());
            self.lines_with_zero += usize::from(fits && moves.contains('0'));
            if error.is_column_zero() { LineError::Zero(error) } else { error.into() }
        })
    }

    /// Letters, cells and numbered lists have no other way to count.
    fn counted_from_one(&self, moves: &str) -> Result<String, LineError> {
        let last = self.size.columns() - 1;
        let has_only_columns = !moves.contains(|c: char| c.is_alphabetic() || c == '.');
        let next = |character: char| match character.to_digit(10).filter(|_| has_only_columns) {
            Some(digit) if digit as usize > last => Err(LineError::BeyondLast { last, found: character }),
            Some(digit) => Ok(char::from(b'1' + digit as u8)),
            None => Ok(character),
        };
        moves.chars().map(next).collect()
    }
}

/// The moves of a line that gives them one by one. After commas, a space ends them; so does any last negative number.
fn one_by_one<'a>(line: &'a str, others: &[&str]) -> &'a str {
    let is_end = |&(at, _): &(usize, &str)| !line[..at].trim_end().ends_with([',', ';']);
    let moves = &line[..line.match_indices(char::is_whitespace).find(is_end).map_or(line.len(), |(at, _)| at)];
    match others {
        [score] if score.parse::<i8>().is_ok_and(|score| score < 0 || moves.chars().count() == 1) => {
            line.split([',', ';', ' ', '\t']).next().unwrap_or(line)
        }
        _ if moves.chars().count() == 1 => line,
        _ => moves,
    }
}

/// The fields of a line of CSV, without their quotes.
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = move |character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    };
    line.split(parts).map(|field| field.trim().trim_matches('"'))
}
