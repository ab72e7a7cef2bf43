use super::bitboard::Bitboard;
use super::geometry::{self, Discs, Geometry};
use super::{Cell, Column, Side, Size, lines};

/// The discs on a board, reached by legal moves. It does not remember their order; [`Game`](super::Game) does.
///
/// ```
/// use fourinarow::rules::{Position, Side};
///
/// let position = Position::default().after("4".parse()?)?;
/// assert_eq!((position.turn(), position.legal_columns().count()), (Side::Blue, 7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    size: Size,
    discs: Discs<u128>,
    first: Side,
}

/// Whether a game goes on, and if not, how it ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game goes on.
    InProgress {
        /// The side to move.
        turn: Side,
    },
    /// The last disc made a line.
    Won {
        /// The side that played it.
        winner: Side,
    },
    /// The board is full, with no line.
    Draw,
}

/// Why a disc cannot be dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The board has no such column.
    #[error("the board has no such column")]
    ColumnOutOfRange,
    /// The column has no empty cell.
    #[error("the column is full")]
    ColumnFull,
    /// The game has already ended.
    #[error("the game is over")]
    GameOver,
}

impl Position {
    /// An empty board, with red to move.
    pub const fn new(size: Size) -> Self {
        Self::begun_by(Side::Red, size)
    }

    /// An empty board, with either side to move. Only the names of the sides depend on which.
    pub const fn begun_by(first: Side, size: Size) -> Self {
        Self { size, discs: Discs::NONE, first }
    }

    /// The side that moved first, or will.
    pub const fn first(&self) -> Side {
        self.first
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// How many discs have been played.
    pub const fn disc_count(&self) -> usize {
        self.discs.occupied.count_ones() as usize
    }

    /// The side to move, or the side that would move if the game were not over.
    pub const fn turn(&self) -> Side {
        self.first.to_move(self.disc_count())
    }

    /// Whether the game goes on, and if not, how it ended.
    pub fn status(&self) -> Status {
        if lines::has_line(self.discs.opponent()) {
            Status::Won { winner: self.turn().opponent() }
        } else if self.disc_count() == self.size.cells() {
            Status::Draw
        } else {
            Status::InProgress { turn: self.turn() }
        }
    }

    /// Whether the game has been won or drawn.
    pub fn is_over(&self) -> bool {
        !matches!(self.status(), Status::InProgress { .. })
    }

    /// Whose disc is in a cell. A cell outside the board is empty.
    pub fn disc_at(&self, cell: Cell) -> Option<Side> {
        let bit = (1..=self.size.rows()).contains(&cell.row).then(|| geometry::bit::<u128>(cell))?;
        Side::ALL.into_iter().find(|&side| (self.discs_of(side) & bit).any())
    }

    /// How many discs a column holds.
    pub fn height(&self, column: Column) -> usize {
        (self.discs.occupied & self.geometry().column(column.index())).count() as usize
    }

    /// Where the next disc in a column lands.
    pub(crate) fn landing(&self, column: Column) -> Cell {
        Cell { column, row: self.height(column) + 1 }
    }

    /// The columns that can be played, from the left. There are none once the game is over.
    pub fn legal_columns(&self) -> impl Iterator<Item = Column> + use<> {
        let playable = if self.is_over() { 0 } else { self.playable() };
        geometry::cells_of(playable).map(|cell| cell.column)
    }

    /// The position after the side to move drops a disc in `column`.
    pub fn after(&self, column: Column) -> Result<Self, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        if column.number() > self.size.columns() {
            return Err(IllegalMove::ColumnOutOfRange);
        }
        match self.playable() & self.geometry().column(column.index()) {
            0 => Err(IllegalMove::ColumnFull),
            cell => Ok(Self { discs: self.discs.after(cell), ..*self }),
        }
    }

    /// Each legal column, from the left, with the position that it leads to.
    pub fn successors(&self) -> impl Iterator<Item = (Column, Self)> + use<> {
        let position = *self;
        self.size.each_column().filter_map(move |column| Some((column, position.after(column).ok()?)))
    }

    /// Every cell of every line that the last disc made; none unless the game is won.
    pub fn winning_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        geometry::cells_of(lines::covered(self.discs.opponent()))
    }

    /// The position or its mirror image: the same one of the two, whichever is given.
    pub(crate) fn canonical(&self) -> Self {
        let mirror = |cells: u128| cells.mirror(self.size.columns());
        let mirrored = Discs { mover: mirror(self.discs.mover), occupied: mirror(self.discs.occupied) };
        Self { discs: self.discs.min(mirrored), ..*self }
    }

    /// Whether the position is its own mirror image.
    pub(crate) fn is_symmetric(&self) -> bool {
        [self.discs.mover, self.discs.occupied].iter().all(|&cells| cells.mirror(self.size.columns()) == cells)
    }

    /// The discs in the layout of a search.
    pub(crate) fn discs<B: Bitboard>(&self) -> Discs<B> {
        self.discs.repack()
    }

    pub(super) fn geometry(&self) -> Geometry<u128> {
        Geometry::new(self.size)
    }

    pub(super) fn playable(&self) -> u128 {
        self.geometry().playable(self.discs.occupied)
    }

    pub(super) fn empty(&self) -> u128 {
        self.geometry().cells ^ self.discs.occupied
    }

    pub(super) fn discs_of(&self, side: Side) -> u128 {
        if side == self.turn() { self.discs.mover } else { self.discs.opponent() }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Size::STANDARD)
    }
}

impl AsRef<Self> for Position {
    fn as_ref(&self) -> &Self {
        self
    }
}
