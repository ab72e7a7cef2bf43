use super::bitboard::Bitboard;
use super::lines::Direction;
use super::{Cell, Column, Position, Side, geometry, lines};

/// An empty cell that would complete a line.
///
/// ```
/// use fourinarow::rules::{Game, Side};
///
/// let game: Game = "44553".parse()?;
/// assert_eq!(game.position().threats(Side::Red).filter(|threat| threat.playable).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Threat {
    /// Whose line it would be.
    pub side: Side,
    /// The empty cell.
    pub cell: Cell,
    /// Whether the next disc in the column lands there.
    pub playable: bool,
    /// Whether the same side has another threat directly above or below.
    pub stacked: bool,
}

impl Position {
    /// The threats of one side, column by column from the left. There are none once the game is over.
    pub fn threats(&self, side: Side) -> impl Iterator<Item = Threat> + use<> {
        let threats = self.threat_cells(side);
        let playable = self.playable();
        let stacked = (threats << 1) | (threats >> 1);
        geometry::cells_of(threats).map(move |cell| {
            let among = |cells: u128| (cells & geometry::bit::<u128>(cell)).any();
            Threat { side, cell, playable: among(playable), stacked: among(stacked) }
        })
    }

    /// The columns in which a disc of `side` would make a line now.
    pub(crate) fn winning_columns(&self, side: Side) -> impl Iterator<Item = Column> + use<> {
        geometry::cells_of(self.threat_cells(side) & self.playable()).map(|cell| cell.column)
    }

    /// The cells that those discs would land in.
    pub(crate) fn winning_spots(&self, side: Side) -> Vec<Cell> {
        geometry::cells_of(self.threat_cells(side) & self.playable()).collect()
    }

    /// Whether a disc of `side` in `column` would make a line that runs this way.
    pub(crate) fn completes_line(&self, side: Side, column: Column, direction: Direction) -> bool {
        let cell = self.playable() & self.geometry().column(column.index());
        lines::starts(self.discs_of(side) | cell, direction.step::<u128>()).any()
    }

    /// Whether the side to move can make a line now.
    pub(crate) fn can_win_now(&self) -> bool {
        self.winning_columns(self.turn()).next().is_some()
    }

    fn threat_cells(&self, side: Side) -> u128 {
        if self.is_over() { 0 } else { lines::threats(self.discs_of(side), self.empty()) }
    }
}
