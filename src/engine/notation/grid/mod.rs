//! Grids: what a board looks like, with no order of moves.
//!
//! Reading goes in steps: `page` finds the cells in their decoration, `symbols` says what each one holds, `layout`
//! stands them upright, and `order` finds moves that lead there.

mod error;
mod layout;
mod line;
mod order;
mod page;
mod sheet;
mod symbols;
#[cfg(test)]
mod tests;

use self::error::Flaw;
pub(crate) use self::error::GridError;
pub use self::layout::Layout;
pub(crate) use self::order::ORDER_NODES;
pub use self::order::{read_grid, read_grid_as};
pub(crate) use self::page::Drawn;
use self::page::Page;
use self::symbols::{Alphabet, Mark};
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::{Cell, Position, Side, Size, geometry, lines};

/// What a grid does not say of itself.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridForm {
    /// Needed only for one run of cells, or for stacks, on a board other than 7x6.
    pub size: Option<Size>,
    /// Who moved first. Red, unless this or `turn` says otherwise.
    pub first: Option<Side>,
    /// The side to move, by its name or by its symbol.
    pub turn: Option<String>,
    /// The symbols for empty, red and blue, where `""` stands for a blank. A fourth is for the discs of a winning line.
    /// With none, the usual ones are read.
    pub symbols: Vec<String>,
    /// Which way the grid lies.
    pub layout: Layout,
}

/// Discs that rest on each other, in numbers that fit a game, with at most one winner.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) size: Size,
    first: Side,
    /// Each column's discs, from the bottom.
    columns: Vec<Vec<Side>>,
}

impl Grid {
    /// Nothing is guessed, but a refusal names the form in which the grid would have been read.
    pub(crate) fn read(drawn: &Drawn, form: &GridForm) -> Result<Self, GridError> {
        let hopeless = |flaw| GridError { flaw, layouts: Vec::new(), first: None };
        let alphabet = Alphabet::new(&form.symbols).map_err(hopeless)?;
        let page = Page::read(drawn, &alphabet).map_err(hopeless)?;
        let read = |layout, first| Self::on_page(&page, &alphabet, &GridForm { layout, first, ..form.clone() });
        read(form.layout, form.first).map_err(|flaw| {
            if matches!(flaw, Flaw::Symbol(_) | Flaw::NotAmongSymbols(_)) {
                return hopeless(flaw);
            }
            let fitting = |first| Vec::from_iter(Layout::ALL.into_iter().filter(|&it| read(it, first).is_ok()));
            let other_first = Some(form.first.unwrap_or(Side::Red).opponent());
            let (layouts, with_other_first) = (fitting(form.first), fitting(other_first));
            if with_other_first.contains(&form.layout) {
                GridError { flaw, layouts: Vec::new(), first: other_first }
            } else if layouts.is_empty() && !with_other_first.is_empty() {
                GridError { flaw, layouts: with_other_first, first: other_first }
            } else {
                GridError { flaw, layouts, first: None }
            }
        })
    }

    fn on_page(page: &Page, alphabet: &Alphabet, form: &GridForm) -> Result<Self, Flaw> {
        let (size, marks) = form.layout.stacks(page.sheet(form.layout)?, form.size)?;
        let turn = form.turn.as_deref().map(|turn| alphabet.side(turn)).transpose()?;
        let discs = marks.iter().map(Vec::len).sum();
        let first = match (form.first, turn.map(|turn| turn.to_move(discs))) {
            (Some(given), Some(implied)) if given != implied => return Err(Flaw::TurnAndFirst { first: given, discs }),
            (given, implied) => given.or(implied).unwrap_or(Side::Red),
        };
        // A winning line is the last mover's.
        let side = |mark| if let Mark::Disc(side) = mark { side } else { first.to_move(discs + 1) };
        Self::from_columns(size, first, marks.into_iter().map(|stack| stack.into_iter().map(side).collect()).collect())
    }

    /// A grid from each column's discs, from the bottom.
    pub(crate) fn from_columns(size: Size, first: Side, columns: Vec<Vec<Side>>) -> Result<Self, Flaw> {
        let tallest = columns.iter().map(Vec::len).max().unwrap_or(0);
        if columns.len() != size.columns() || tallest > size.rows() {
            return Err(Flaw::Dimensions { columns: columns.len(), rows: tallest });
        }
        let grid = Self { size, first, columns };
        let discs = Side::ALL.map(|side| grid.discs_of(side));
        let [red, blue] = discs.map(|discs| discs.count() as usize);
        let (leader, follower) = if first == Side::Red { (red, blue) } else { (blue, red) };
        if follower == leader + 1 {
            return Err(Flaw::OtherStarted(first.opponent()));
        }
        if leader != follower && leader != follower + 1 {
            return Err(Flaw::Counts { red, blue });
        }
        match (discs.map(lines::has_line), first.to_move(red + blue)) {
            ([true, true], _) => Err(Flaw::TwoWinners),
            ([true, _], next @ Side::Red) | ([_, true], next @ Side::Blue) => Err(Flaw::PlayedOn(next)),
            _ => Ok(grid),
        }
    }

    pub(crate) fn disc_count(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    fn discs_of(&self, side: Side) -> u128 {
        let holds = |cell: &Cell| self.columns[cell.column.index()].get(cell.row - 1) == Some(&side);
        self.size.each_cell().filter(holds).map(geometry::bit::<u128>).sum()
    }
}

/// The rows of a position from the top, with `.`, `R` and `B` for its cells.
pub fn write_grid(position: &Position) -> Vec<String> {
    let symbol = |cell| match position.disc_at(cell) {
        None => '.',
        Some(Side::Red) => 'R',
        Some(Side::Blue) => 'B',
    };
    let size = position.size();
    (1..=size.rows()).rev().map(|row| size.each_column().map(|column| symbol(Cell { column, row })).collect()).collect()
}
