//! Why a grid shows no position.

use std::fmt;

use super::{GridForm, Layout};
use crate::engine::notation::quoted;
use crate::engine::rules::{Cell, Side, Size};

/// A flaw, with the fields that would have made the grid readable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GridError {
    pub(super) flaw: Flaw,
    pub(super) cure: Option<String>,
}

impl GridError {
    /// Looks for a small change to `form` that `fits`.
    pub(super) fn new(flaw: Flaw, form: &GridForm, fits: impl Fn(&GridForm) -> bool) -> Self {
        if matches!(flaw, Flaw::TooLarge | Flaw::Caption(_) | Flaw::Spaces | Flaw::BlankHeader) {
            return flaw.into();
        }
        let other = form.first.unwrap_or(Side::Red).opponent();
        let with_other_first = GridForm { first: Some(other), ..form.clone() };
        let first = || fits(&with_other_first).then(|| format!("`first` {other}"));
        let size = || {
            let turned = form.size.and_then(|size| Size::new(size.rows(), size.columns()).ok())?;
            let cure = format!("`size` {turned}, since a size is columns by rows");
            fits(&GridForm { size: Some(turned), ..form.clone() }).then_some(cure)
        };
        let symbols = || {
            let fits = |own: &[&str; 3]| fits(&GridForm { symbols: own.map(String::from).into(), ..form.clone() });
            let own = [["-1", "0", "1"], ["-1", "1", "2"]].into_iter().find(fits)?;
            Some(format!("`symbols` {own:?}, for empty, red and blue"))
        };
        let layouts = |form: &GridForm| {
            let fitting = Layout::ALL.into_iter().filter(|&layout| fits(&GridForm { layout, ..form.clone() }));
            let names: Vec<_> = fitting.map(Layout::name).collect();
            (!names.is_empty()).then(|| format!("`layout` {}", names.join(" or ")))
        };
        let both = || layouts(&with_other_first).map(|layouts| format!("{layouts} with `first` {other}"));
        Self { cure: first().or_else(size).or_else(symbols).or_else(|| layouts(form)).or_else(both), flaw }
    }
}

impl From<Flaw> for GridError {
    fn from(flaw: Flaw) -> Self {
        Self { flaw, cure: None }
    }
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.flaw.fmt(f)?;
        self.cure.iter().try_for_each(|cure| write!(f, "; it would fit {cure}"))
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
    #[error("{} is not a cell, and FEN's counts of empty cells are not read: write . for each empty cell", quoted(.0))]
    Count(String),
    #[error("{} and {} both mean {side}: send `symbols`, for empty, red and blue; if a digit is a gap as in FEN, write . for each empty cell", quoted(.one), quoted(.other))]
    TwoDiscs { one: String, other: String, side: Side },
    #[error("the line {} may be a row, but is not only cells: remove its note, or name its cells in `symbols`", quoted(.0))]
    Line(String),
    #[error("the caption {} may say who is to move, and the discs allow either side: send `turn`, or remove it", quoted(.0))]
    Caption(String),
    #[error("the caption disagrees with itself, `turn` or `first` about who is to move: remove it, and send `turn`")]
    CaptionDisagrees,
    #[error("there are {labels} labels for {cells} cells: label each column once; a space is no cell, so use .")]
    Labels { labels: usize, cells: usize },
    #[error("only some rows have a rule or a gap between them: draw each row on one line, and send only one board")]
    UnevenRows,
    #[error("the table's blank header may be its top row: send `size`")]
    BlankHeader,
    #[error(
        "seven lines of six may be the rows of 6x7 or the columns of 7x6: send `size` 6x7, or `layout` columns_up or columns_down"
    )]
    RowsOrColumns,
    #[error(
        "three levels of arrays are read only as JSON, with two planes of 0 and 1 that do not overlap: otherwise send one grid"
    )]
    Planes,
    #[error("planes have no colours, so the player who began is red: leave out `first` and `turn`, or send one grid")]
    PlanesHaveNoColours,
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
    #[error("a space is no cell: use . for an empty one, or send `size` if the board is full")]
    Spaces,
    #[error("the grid has {columns} columns and {rows} rows, but a board has 4 to 9 of each")]
    Dimensions { columns: usize, rows: usize },
    #[error("the grid is {found}, but `size` is {given}: leave `size` out, or send rows that match it")]
    OtherSize { found: Size, given: Size },
    #[error("there are {columns} stacks, of up to {rows} cells, which do not fit {size}: send their `size`")]
    Stacks { columns: usize, rows: usize, size: Size },
    #[error("the grid has {found} cells, but {size} has {}: send its `size`, or split it into rows", .size.cells())]
    CellCount { found: usize, size: Size },
    #[error("the disc in column {}, row {} is floating above an empty cell", .0.column, .0.row)]
    Floating(Cell),
    #[error("the discs are floating: the grid looks upside down")]
    UpsideDown,
    #[error(
        "the disc counts are wrong: red has {red} and blue {blue}, but the side that began has as many as the other or one more"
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
