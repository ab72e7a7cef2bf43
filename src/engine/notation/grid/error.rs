//! Why a grid shows no position.

use std::fmt;

use super::Layout;
use crate::engine::notation::quoted;
use crate::engine::rules::{Cell, Side, Size};

/// A flaw, with the layouts and the first side that would have fitted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GridError {
    pub(super) flaw: Flaw,
    pub(super) layouts: Vec<Layout>,
    pub(super) first: Option<Side>,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layouts: Vec<_> = self.layouts.iter().map(|layout| layout.name()).collect();
        let layout = (!layouts.is_empty()).then(|| format!("`layout` {}", layouts.join(" or ")));
        let cures: Vec<_> = layout.into_iter().chain(self.first.map(|first| format!("`first` {first}"))).collect();
        if cures.is_empty() {
            self.flaw.fmt(f)
        } else {
            write!(f, "{}; it would fit {}", self.flaw, cures.join(" with "))
        }
    }
}

impl std::error::Error for GridError {}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error(
        "{} is not a cell: empty is one of . _ - 0 ⚪, red is r x 1 🔴, and blue is b y o 2 -1 🔵 🟡; name others in `symbols`",
        quoted(.0)
    )]
    Symbol(String),
    #[error("{} is not a cell: it is none of `symbols`", quoted(.0))]
    NotAmongSymbols(String),
    #[error("`symbols` must be three different strings, for empty, red and blue, and only the first may be blank")]
    Symbols,
    #[error("{0} and {1} both mean empty, so one side's discs may be lost: send `symbols`, for empty, red and blue")]
    TwoEmpties(String, String),
    #[error("`turn` is {}, which is neither red, blue nor a symbol of a disc", quoted(.0))]
    Turn(String),
    #[error("`turn` and `first` disagree: after {discs} discs of a game that {first} began, {} is to move", .first.to_move(*.discs))]
    TurnAndFirst { first: Side, discs: usize },
    #[error("row {row} from the top has {found} cells, but the first has {expected}; a space is no cell, so use .")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("there is far more text than any grid has: send the grid alone")]
    TooLarge,
    #[error("a row is blank: a space is no cell, so use . for an empty one")]
    BlankRow,
    #[error("the grid has {columns} columns and {rows} rows, but a board has 4 to 9 of each")]
    Dimensions { columns: usize, rows: usize },
    #[error("the grid is {found}, but `size` is {given}: leave `size` out, or send rows that match it")]
    OtherSize { found: Size, given: Size },
    #[error("there are {columns} stacks, of up to {rows} cells, which do not fit {size}: send their `size`")]
    Stacks { columns: usize, rows: usize, size: Size },
    #[error("the grid has {found} cells, but {size} has {}: send its `size`, or part it into rows", .size.cells())]
    CellCount { found: usize, size: Size },
    #[error("the disc in column {}, row {} is floating above an empty cell", .0.column, .0.row)]
    Floating(Cell),
    #[error("the discs are floating: the grid looks upside down")]
    UpsideDown,
    #[error(
        "the disc counts are wrong: red has {red} and blue {blue}, but who began has as many as the other or one more"
    )]
    Counts { red: usize, blue: usize },
    #[error("the disc counts are wrong: {0} seems to have started, and it is {next}'s turn", next = .0.opponent())]
    OtherStarted(Side),
    #[error("the grid has two winners: both sides have a line, but a game ends at the first")]
    TwoWinners,
    #[error("the grid is unreachable: {0} has a line, but play went on after it")]
    PlayedOn(Side),
    #[error("the grid is unreachable: no order of legal moves, with {0} first, leads to it")]
    Unreachable(Side),
}
