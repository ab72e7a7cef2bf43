use crate::engine::rules::{Cell, Column, Game, IllegalMove, Position, Side, Size, geometry};

/// A position, its last disc and the cells to point out. It is made from a `&Game` or a `&Position`.
///
/// ```
/// use fourinarow::{notation, render::{self, TextLook, View}, rules::Game};
///
/// let game: Game = "4455".parse()?;
/// let view = View::from(&game)
///     .with_marks(notation::read_cells("b1, f1", game.size())?)
///     .with_line(notation::read_line("326", &game)?)?;
/// assert!(render::text(view, &TextLook::default()).ends_with("Continuation: 3, 2, 6.\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct View {
    pub(crate) position: Position,
    pub(crate) last: Option<Cell>,
    marks: u128,
    /// An array, so that a view is `Copy`.
    line: [Option<Column>; Size::MAX_CELLS],
    pub(super) match_state: Option<MatchState>,
}

/// What the board alone does not show about a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchState {
    /// It waits for a player.
    Waiting,
    /// It is being played, or it ended with a line or a full board.
    OnTheBoard,
    /// This side resigned.
    Resigned(Side),
    /// This side ran out of time.
    OutOfTime(Side),
    /// It was called off, and nobody won.
    CalledOff,
}

impl View {
    pub(super) const fn new(position: Position, last: Option<Cell>) -> Self {
        Self { position, last, marks: 0, line: [None; Size::MAX_CELLS], match_state: None }
    }

    /// Points at these cells, in place of any before. One that is not on the board is left out.
    #[must_use]
    pub fn with_marks(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let columns = self.position.size().columns();
        let rows = self.position.size().rows();
        let on_board =
            cells.into_iter().filter(|cell| cell.column.number() <= columns && (1..=rows).contains(&cell.row));
        Self { marks: on_board.fold(0, |marks, cell| marks | geometry::bit::<u128>(cell)), ..self }
    }

    /// Shows how the game could go on, as faint discs numbered from 1, in place of any line before.
    pub fn with_line(self, columns: impl IntoIterator<Item = Column>) -> Result<Self, IllegalMove> {
        let mut position = self.position;
        let mut line = [None; Size::MAX_CELLS];
        for (step, column) in columns.into_iter().enumerate() {
            position = position.after(column)?;
            line[step] = Some(column);
        }
        Ok(Self { line, ..self })
    }

    /// Shows the game as a match. Its caption then names both players and gives the true ending, in images too.
    #[must_use]
    pub fn with_match_state(self, state: MatchState) -> Self {
        Self { match_state: Some(state), ..self }
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = Cell> {
        geometry::cells_of(self.marks)
    }

    pub(super) fn line(&self) -> impl Iterator<Item = Column> {
        self.line.iter().map_while(|&column| column)
    }
}

impl From<&Game> for View {
    fn from(game: &Game) -> Self {
        Self::new(*game.position(), game.last_cell())
    }
}

impl From<&Position> for View {
    fn from(&position: &Position) -> Self {
        Self::new(position, None)
    }
}
