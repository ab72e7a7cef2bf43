//! Why a line of a file of positions was not solved.

use std::io;

use super::lines::TooLong;
use crate::engine::notation::{MoveError, quoted};

#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error("{0}; if the columns count from 0, pass --zero-based")]
    Zero(MoveError),
    #[error("with --zero-based, the columns are 0 to {last}, and this line has a {found}")]
    BeyondLast { last: usize, found: char },
    #[error("with --zero-based, write the columns without numbering the moves")]
    NumberedFromZero,
    #[error(
        "{} looks like more moves, and cannot be a score: if it is another field, add a header such as `moves value`; \
         otherwise write the moves without gaps",
        quoted(.0)
    )]
    MoreMoves(String),
    #[error("the cell of the moves is empty: write - for the empty board")]
    EmptyCell,
    #[error("a spreadsheet seems to have rounded these moves as a number: format their column as text")]
    Rounded,
    #[error(r#"this looks like a grid: pass --json, and write each position as {{"board": "..."}}"#)]
    Grid,
    #[error("this looks like a row of units: remove it, or write its moves without a dash, and [] for the empty board")]
    Units,
    #[error(
        "the row has {found} cells and the header has {expected}: put quotes around a cell that holds a separator or a line break"
    )]
    CellCount { found: usize, expected: usize },
    #[error(
        "this is neither moves nor a header with a column called `moves`: rename that column, or begin the line with #"
    )]
    UnknownHeader,

    // After any of these, later lines could be misread, so reading stops.
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
    #[error(
        "this line has a column 0, so the input seems to count from 0 and any scores above are wrong: pass --zero-based"
    )]
    CountsFromZero,
    #[error("the header on line {0} does not say which column to solve: call that column `moves`")]
    UnderUnknownHeader(usize),
    #[error("several columns could hold the moves: call one `moves`, and give the others different names")]
    SeveralHeadings,
    #[error("this header differs from the first: solve each table on its own")]
    SecondHeader,
    #[error("a quoted cell does not end: close its quote, and if it has several lines, add a header with `moves`")]
    OpenQuote,
}

impl LineError {
    pub(super) const fn stops_reading(&self) -> bool {
        use LineError::{CountsFromZero, Io, OpenQuote, SecondHeader, SeveralHeadings, UnderUnknownHeader};
        matches!(self, Io(_) | CountsFromZero | UnderUnknownHeader(_) | SeveralHeadings | SecondHeader | OpenQuote)
    }
}
