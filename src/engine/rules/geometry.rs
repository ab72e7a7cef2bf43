//! The masks of one board size, and the discs on it, as the searches see them.

use super::bitboard::{Bitboard, Cells};
use super::{Cell, Column, Size, lines};

/// The masks of one board size.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Geometry<B> {
    pub(crate) size: Size,
    /// Every cell.
    pub(crate) cells: B,
    /// The bottom row.
    pub(crate) bottom: B,
    /// The spare bit just above each column.
    pub(crate) roof: B,
}

impl<B: Bitboard> Geometry<B> {
    #[inline]
    pub(crate) fn new(size: Size) -> Self {
        debug_assert!(B::holds(size));
        let bottom = B::truncate(B::BOTTOM) >> ((B::COLUMNS - size.columns()) * B::STRIDE);
        let roof = bottom << size.rows();
        Self { size, cells: roof - bottom, bottom, roof }
    }

    /// The cells of the column with this index; none if the board is narrower.
    #[inline(always)]
    pub(crate) fn column(&self, index: usize) -> B {
        (((B::ONE << B::STRIDE) - B::ONE) << (index * B::STRIDE)) & self.cells
    }

    /// Rows 1, 3, 5 and so on.
    pub(crate) fn odd_rows(&self) -> B {
        (0..self.size.rows()).step_by(2).fold(B::EMPTY, |rows, row| rows | (self.bottom << row))
    }

    /// The top row, and every second row below it. They fall to the side that answers each disc in the same column.
    pub(crate) fn follower_rows(&self) -> B {
        if self.size.rows() % 2 == 1 { self.odd_rows() } else { self.cells ^ self.odd_rows() }
    }

    /// The same masks in another form.
    #[inline(always)]
    pub(crate) fn map<C>(&self, form: impl Fn(B) -> C) -> Geometry<C> {
        Geometry { size: self.size, cells: form(self.cells), bottom: form(self.bottom), roof: form(self.roof) }
    }
}

impl<B: Cells> Geometry<B> {
    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub(crate) fn playable(&self, occupied: B) -> B {
        (occupied + self.bottom) & self.cells
    }

    /// `cells`, and everything above them.
    #[inline(always)]
    pub(crate) fn upwards(&self, cells: B) -> B {
        ((self.roof - cells) | cells) & self.cells
    }

    /// The whole of each column that holds one of `cells`.
    #[inline(always)]
    pub(crate) fn columns_of(&self, cells: B) -> B {
        let roofs = self.roof & !(self.roof - cells);
        roofs - (roofs >> self.size.rows())
    }

    /// `cells`, without those in the first column that holds any.
    #[inline(always)]
    pub(crate) fn beyond_first_column(&self, cells: B) -> B {
        cells & !self.upwards(cells.first())
    }

    /// The moves after which an opponent with these threats cannot win at once.
    #[inline(always)]
    pub(crate) fn safe_moves(&self, occupied: B, opponent_threats: B) -> B {
        let playable = self.playable(occupied);
        let blocks = playable & opponent_threats;
        let candidates = playable.unless(blocks) | blocks.unless(blocks.without_first());
        candidates & !(opponent_threats >> 1)
    }
}

/// The set that holds one cell.
pub(crate) fn bit<B: Bitboard>(cell: Cell) -> B {
    B::ONE << (cell.column.index() * B::STRIDE + cell.row - 1)
}

/// The cells of a set, column by column from the left, each column from the bottom.
pub(crate) fn cells_of<B: Bitboard>(cells: B) -> impl Iterator<Item = Cell> {
    let indices = cells.singles().map(B::first_index);
    indices.map(|index| Cell { column: Column::from_index(index / B::STRIDE), row: index % B::STRIDE + 1 })
}

/// The discs on a board, seen by the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Discs<B> {
    pub(crate) mover: B,
    pub(crate) occupied: B,
}

impl<B: Bitboard> Discs<B> {
    pub(crate) const NONE: Self = Self { mover: B::EMPTY, occupied: B::EMPTY };
}

impl<B: Cells> Discs<B> {
    #[inline(always)]
    pub(crate) fn opponent(self) -> B {
        self.mover ^ self.occupied
    }

    /// The discs after the side to move takes `cell`.
    #[inline(always)]
    pub(crate) fn after(self, cell: B) -> Self {
        Self { mover: self.opponent(), occupied: self.occupied | cell }
    }

    #[inline(always)]
    pub(crate) fn mover_threats(self, geometry: &Geometry<B>) -> B {
        lines::threats(self.mover, geometry.cells ^ self.occupied)
    }

    #[inline(always)]
    pub(crate) fn opponent_threats(self, geometry: &Geometry<B>) -> B {
        lines::threats(self.opponent(), geometry.cells ^ self.occupied)
    }

    /// One integer that no other position of this size shares: the mover's discs, and a marker on top of each column.
    #[inline(always)]
    pub(crate) fn key(self, geometry: &Geometry<B>) -> B {
        self.mover | (self.occupied + geometry.bottom)
    }
}

impl Discs<u128> {
    /// The same discs in another layout, which they must fit.
    pub(crate) fn repack<B: Bitboard>(self) -> Discs<B> {
        let repack = |cells: u128| {
            let moved = |index: usize| B::truncate(cells.column(index)) << (index * B::STRIDE);
            (0..B::COLUMNS).fold(B::EMPTY, |packed, index| packed | moved(index))
        };
        Discs { mover: repack(self.mover), occupied: repack(self.occupied) }
    }
}
