use super::{Cell, Column, IllegalMove, Position, Side, Size, Status};

/// A position, and the moves that led to it.
///
/// ```
/// use fourinarow::rules::{Game, Side, Status};
///
/// let mut game: Game = "434343".parse()?;
/// game.play("4".parse()?)?;
/// assert_eq!(game.status(), Status::Won { winner: Side::Red });
/// assert_eq!(game.to_string(), "4343434");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Game {
    position: Position,
    moves: Vec<Column>,
}

impl Game {
    /// A game that has not begun, with red to move.
    pub fn new(size: Size) -> Self {
        Self::begun_by(Side::Red, size)
    }

    /// A game that has not begun, with either side to move.
    pub fn begun_by(first: Side, size: Size) -> Self {
        Self { position: Position::begun_by(first, size), moves: Vec::with_capacity(size.cells()) }
    }

    /// Drops a disc for the side to move. An illegal move changes nothing.
    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        self.position = self.position.after(column)?;
        self.moves.push(column);
        Ok(())
    }

    /// The current position.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.position.size()
    }

    /// Whether the game goes on, and if not, how it ended.
    pub fn status(&self) -> Status {
        self.position.status()
    }

    /// The columns played, in order.
    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    /// Where the last disc landed.
    pub fn last_cell(&self) -> Option<Cell> {
        self.moves.last().map(|&column| Cell { column, row: self.position.height(column) })
    }

    /// Each move in order, with the position that it was played in.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Column)> {
        self.moves.iter().scan(Position::begun_by(self.position.first(), self.size()), |position, &column| {
            let before = *position;
            *position = before.after(column).ok()?;
            Some((before, column))
        })
    }
}

impl AsRef<Position> for Game {
    fn as_ref(&self) -> &Position {
        &self.position
    }
}
