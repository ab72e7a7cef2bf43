//! Finding an order of moves that leads to a grid, by taking its discs off again.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Drawn, Flaw, Grid, GridError, GridForm};
use crate::engine::budget::{Budget, Exhausted, Meter};
use crate::engine::notation::ParseError;
use crate::engine::rules::{Cell, Column, Game, Size, geometry, lines};

/// The bound on the search for a grid's order of moves. It is more than 7x6 has sets of column heights.
pub(crate) const ORDER_NODES: u64 = 1_000_000;

/// Reads a grid, with its rows from the top, and finds moves that lead to it. The real order may have been another.
///
/// ```
/// use fourinarow::notation;
///
/// let game = notation::read_grid("..../..../.O../.XX.")?;
/// assert_eq!(notation::write_grid(game.position()), ["....", "....", ".B..", ".RR."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_grid(text: &str) -> Result<Game, ParseError> {
    read_grid_as(text, &GridForm::default())
}

/// The same as [`read_grid`], for a grid that has other symbols, lies another way, or was begun by blue.
///
/// ```
/// use fourinarow::{notation::{self, GridForm, Layout}, rules::Side};
///
/// let mut form = GridForm::default();
/// form.layout = Layout::ColumnsUp;
/// form.turn = Some("x".into());
/// let game = notation::read_grid_as("[[], [], [], ['o', 'x'], ['o'], [], []]", &form)?;
/// assert_eq!((game.position().first(), game.position().turn()), (Side::Blue, Side::Red));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_grid_as(text: &str, form: &GridForm) -> Result<Game, ParseError> {
    let grid = Grid::read(&Drawn::Text(text.to_owned()), form).map_err(ParseError::new)?;
    let found = grid.reach(&Budget::unlimited().with_nodes(ORDER_NODES));
    found
        .map_err(|_| ParseError::new("no order of moves for this grid was found or ruled out"))?
        .map_err(ParseError::new)
}

type Heights = [u8; Size::MAX_COLUMNS];

impl Grid {
    /// A game that ends in this grid, or why there is none.
    pub(crate) fn reach(&self, budget: &Budget) -> Result<Result<Game, GridError>, Exhausted> {
        Ok(self.game(budget)?.ok_or_else(|| {
            let other = Self::from_columns(self.size, self.first.opponent(), self.columns.clone());
            let fits = other.is_ok_and(|other| matches!(other.game(budget), Ok(Some(_))));
            let cure = fits.then(|| format!("`first` {}", self.first.opponent()));
            GridError { flaw: Flaw::Unreachable(self.first), cure }
        }))
    }

    /// A game that ends in this grid, or `None` if there is proved to be none.
    pub(crate) fn game(&self, budget: &Budget) -> Result<Option<Game>, Exhausted> {
        let heights = std::array::from_fn(|index| self.columns.get(index).map_or(0, |discs| discs.len() as u8));
        let discs = self.disc_count();
        let mut search = Unplay { grid: self, discs, dead_ends: HashSet::new(), meter: Meter::new(budget) };
        search.game(heights, discs)
    }
}

struct Unplay<'a> {
    grid: &'a Grid,
    discs: usize,
    dead_ends: HashSet<Heights>,
    meter: Meter<'a>,
}

impl Unplay<'_> {
    /// A game that leads to the lowest `heights` discs of each column, `left` in all.
    fn game(&mut self, heights: Heights, left: usize) -> Result<Option<Game>, Exhausted> {
        let Some(before) = left.checked_sub(1) else {
            return Ok(Some(Game::begun_by(self.grid.first, self.grid.size)));
        };
        if self.dead_ends.contains(&heights) {
            return Ok(None);
        }
        self.meter.tick()?;
        for column in self.last_moves(heights, left) {
            let mut lower = heights;
            lower[column.index()] -= 1;
            if let Some(mut game) = self.game(lower, before)? {
                return Ok(game.play(column).ok().map(|()| game));
            }
        }
        self.dead_ends.insert(heights);
        Ok(None)
    }

    /// The columns whose top disc could have been played last. Tall ones come first: keeping the columns level keeps
    /// the most choices open, whereas one tall column left to the end can be unplayed only if its colours alternate.
    fn last_moves(&self, heights: Heights, left: usize) -> Vec<Column> {
        let side = self.grid.first.to_move(left - 1);
        let tops = self.grid.size.each_column().map(|column| Cell { column, row: heights[column.index()].into() });
        let is_own = |top: &Cell| self.grid.columns[top.column.index()][..top.row].last() == Some(&side);
        // Only the very last disc may make a line, so it must be part of them all.
        let breaks_every_line = |top: &Cell| !lines::has_line(self.grid.discs_of(side) ^ geometry::bit::<u128>(*top));
        let mut tops: Vec<_> = tops.filter(is_own).filter(|top| left < self.discs || breaks_every_line(top)).collect();
        tops.sort_by_key(|top| Reverse(self.awkwardness(*top)));
        tops.into_iter().map(|top| top.column).collect()
    }

    /// How many discs at and below `top` lie on one of their own colour, and so need another column's help; then how
    /// high it is.
    fn awkwardness(&self, top: Cell) -> (usize, usize) {
        let discs = &self.grid.columns[top.column.index()][..top.row];
        (discs.windows(2).filter(|pair| pair[0] == pair[1]).count(), top.row)
    }
}
