//! Grids: what a board looks like, with no order of moves.
//!
//! Reading goes in steps: `page` accounts for every line, `rows` cuts the rows into cells, `symbols` says what each
//! cell holds, `layout` stands them upright, and `order` finds moves that lead there.

mod caption;
mod error;
mod layout;
mod line;
mod order;
mod page;
mod planes;
mod rows;
mod sheet;
mod symbols;
#[cfg(test)]
mod tests;

use self::caption::Captions;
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
    /// Needed only where the grid itself leaves it open, as one run of cells does on a board other than 7x6.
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
    /// Whether its columns were numbered in some other way than from 1 at the left.
    pub(crate) has_other_numbers: bool,
}

impl Grid {
    /// Reads the grid in the form that was given. A refusal names the changes to that form with which it would be read.
    pub(crate) fn read(drawn: &Drawn, form: &GridForm) -> Result<Self, GridError> {
        let grid = Self::read_as(drawn, form)
            .map_err(|flaw| GridError::new(flaw, form, |form| Self::read_as(drawn, form).is_ok()))?;
        // Many programs keep the standard board as seven columns of six, and those can look like the rows of 6x7.
        let fits_standard = |layout| Self::read_as(drawn, &GridForm { layout, ..form.clone() }).is_ok();
        if (grid.size.columns(), grid.size.rows(), form.size, form.layout) == (6, 7, None, Layout::RowsDown)
            && [Layout::ColumnsUp, Layout::ColumnsDown].into_iter().any(fits_standard)
            && Page::read(drawn, &Alphabet::new(&form.symbols)?, None, false)?.labels_across.is_empty()
        {
            return Err(Flaw::RowsOrColumns.into());
        }
        Ok(grid)
    }

    fn read_as(drawn: &Drawn, form: &GridForm) -> Result<Self, Flaw> {
        let alphabet = Alphabet::new(&form.symbols)?;
        let page = Page::read(drawn, &alphabet, form.size, form.layout == Layout::ColumnsUp)?;
        let (size, marks) = form.layout.stacks(&page.sheet, form.size)?;
        let (labels, across) = match form.layout.has_rows() {
            true => (&page.labels_across, size.columns()),
            false => (&page.labels_down, size.rows()),
        };
        if let Some(labels) = page.labels_across.iter().find(|labels| labels.len() != across) {
            return Err(Flaw::Labels { labels: labels.len(), cells: across });
        }
        let has_other_numbers =
            page.captions.mentions_column_zero || labels.iter().any(|labels| !labels.starts_with(['1', 'a']));

        let discs = marks.iter().map(Vec::len).sum();
        let turn = form.turn.as_deref().map(|turn| alphabet.side(turn)).transpose()?;
        let given = match (form.first, turn.map(|turn| turn.to_move(discs))) {
            (Some(first), Some(implied)) if first != implied => return Err(Flaw::TurnAndFirst { first, discs }),
            (first, implied) => first.or(implied),
        };
        let begun_by = |first: Side| {
            // A winning line is the last mover's.
            let side = |mark: &Mark| if let Mark::Disc(side) = *mark { side } else { first.to_move(discs + 1) };
            Self::from_columns(size, first, marks.iter().map(|stack| stack.iter().map(side).collect()).collect())
        };
        let is_numbered_from_one = !labels.is_empty() && !has_other_numbers;
        let shown = turn_by_last_move(&page.captions, &marks).filter(|_| is_numbered_from_one);
        let mut said = page.captions.turns.iter().copied().chain(shown).map(|turn| turn.to_move(discs));
        let first = given.or(said.clone().next()).unwrap_or(Side::Red);
        if said.any(|said| said != first) {
            return Err(Flaw::CaptionDisagrees);
        }
        if first == Side::Blue && matches!(drawn, Drawn::Planes(_)) {
            return Err(Flaw::PlanesHaveNoColours);
        }
        match page.captions.unclear {
            Some(caption) if given.or(shown).is_none() && Side::ALL.iter().all(|&it| begun_by(it).is_ok()) => {
                Err(Flaw::Caption(caption))
            }
            _ => Ok(Self { has_other_numbers, ..begun_by(first)? }),
        }
    }

    /// A grid from each column's discs, from the bottom.
    pub(crate) fn from_columns(size: Size, first: Side, columns: Vec<Vec<Side>>) -> Result<Self, Flaw> {
        let tallest = columns.iter().map(Vec::len).max().unwrap_or(0);
        if columns.len() != size.columns() || tallest > size.rows() {
            return Err(Flaw::Dimensions { columns: columns.len(), rows: tallest });
        }
        let grid = Self { size, first, columns, has_other_numbers: false };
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

/// The side to move, if the captions name one column as the last that was played.
fn turn_by_last_move(captions: &Captions, columns: &[Vec<Mark>]) -> Option<Side> {
    let [number] = captions.last_columns[..] else { return None };
    let Mark::Disc(last_mover) = columns.get(number.checked_sub(1)?)?.last()? else { return None };
    Some(last_mover.opponent())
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
