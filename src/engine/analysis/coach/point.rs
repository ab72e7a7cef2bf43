//! What a move does on the board. A point needs no search, so a player can check it by looking.

use super::finish::Finish;
use super::four::Four;
use super::line::played;
use super::tactics::{stopped_trap, threat_above, trap};
use crate::engine::language::Message;
use crate::engine::rules::{Cell, Column, Position, Side};

const MOST_POINTS: usize = 3;

/// What a [`Point`] is about. They are listed with the most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointKind {
    /// It makes four in a row.
    Wins,
    /// It takes the cell that would complete the opponent's line.
    Blocks,
    /// The opponent can win directly on top of it.
    GivesWin,
    /// It threatens to win in two columns.
    DoubleThreat,
    /// It threatens to win in one column, and again on top of the block.
    StackedThreats,
    /// Most other moves let the opponent make a double or a stacked threat.
    StopsTrap,
    /// It makes three of a line, whose last cell cannot be played yet.
    BuildsThreat,
    /// It makes three of a line, which the opponent has to block at once.
    ForcesBlock,
    /// It lands under the player's own threat, which the opponent can then block.
    SpendsThreat,
    /// It takes a cell where the opponent could have made three of a line.
    PreventsThree,
    /// It leaves alone a column where a disc would let the opponent block the player's threat.
    KeepsThreat,
    /// It leaves alone a column where a disc would let the opponent win.
    AvoidsThreat,
    /// It adds a second disc to more open lines than most other moves do.
    BuildsLines,
    /// It closes more of the lines that the opponent has begun than most other moves do.
    CutsLines,
    /// Its cell is part of more open lines than most other moves' cells are.
    KeepsOptions,
}

impl PointKind {
    /// The name in the API, such as `"builds_threat"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Blocks => "blocks",
            Self::GivesWin => "gives_win",
            Self::DoubleThreat => "double_threat",
            Self::StackedThreats => "stacked_threats",
            Self::StopsTrap => "stops_trap",
            Self::BuildsThreat => "builds_threat",
            Self::ForcesBlock => "forces_block",
            Self::SpendsThreat => "spends_threat",
            Self::PreventsThree => "prevents_three",
            Self::KeepsThreat => "keeps_threat",
            Self::AvoidsThreat => "avoids_threat",
            Self::BuildsLines => "builds_lines",
            Self::CutsLines => "cuts_lines",
            Self::KeepsOptions => "keeps_options",
        }
    }
}

/// One thing that a move does on the board.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Point {
    /// What it is about.
    pub kind: PointKind,
    /// The same, for a player.
    pub message: Message,
    /// The cells that it speaks of. There is always one at least.
    pub cells: Vec<Cell>,
}

impl Point {
    /// Up to three points about a legal move, with the most telling first.
    pub(crate) fn all_about(position: &Position, column: Column) -> Vec<Self> {
        let after = played(position, column);
        let it = Move { before: *position, after, side: position.turn(), cell: position.landing(column) };
        if after.winning_cells().next().is_some() {
            return vec![it.point(PointKind::Wins, "point-wins".into(), after.winning_cells())];
        }
        let (block, attack) = (it.blocks(), it.sets_trap());
        // Nothing else matters about a move that loses at once, or that cannot be stopped from winning.
        if after.can_win_now() || attack.is_some() {
            return [block, it.gives_win(), attack].into_iter().flatten().collect();
        }
        let tactical = [block, it.stops_trap(), it.builds_threat(), it.has_to_be_blocked(), it.prevents_three()];
        let mut points: Vec<_> = tactical.into_iter().flatten().collect();
        // A block is forced, so there is no choice of columns to explain.
        if points.first().is_none_or(|first| first.kind != PointKind::Blocks) {
            points.extend([it.keeps_threat(), it.avoids_threat(), it.builds_lines()].into_iter().flatten());
            points.extend(it.cuts_lines().filter(|_| it.prevents_three().is_none()));
        }
        if points.is_empty() {
            points.extend(it.keeps_options());
        }
        points.truncate(MOST_POINTS);
        points
    }
}

struct Move {
    before: Position,
    after: Position,
    side: Side,
    /// Where the disc lands.
    cell: Cell,
}

impl Move {
    fn point(&self, kind: PointKind, message: Message, cells: impl IntoIterator<Item = Cell>) -> Point {
        let mut distinct = Vec::new();
        for cell in cells {
            if !distinct.contains(&cell) {
                distinct.push(cell);
            }
        }
        Point { kind, message: message.about(self.side), cells: distinct }
    }

    /// A point about the line that `owner` would complete at `spot`. That cell comes first.
    fn about_threat(&self, kind: PointKind, key: &'static str, owner: Side, spot: Cell) -> Option<Point> {
        let four = Four::completed_by(if spot == self.cell { &self.before } else { &self.after }, owner, spot)?;
        let message = Message::new(key).with_spot(spot).with_line(four);
        Some(self.point(kind, message, [spot].into_iter().chain(four.cells)))
    }

    fn blocks(&self) -> Option<Point> {
        self.about_threat(PointKind::Blocks, "point-blocks", self.side.opponent(), self.cell)
    }

    fn gives_win(&self) -> Option<Point> {
        let spot = threat_above(&self.before, self.cell.column)?;
        self.about_threat(PointKind::GivesWin, "point-gives-win", self.side.opponent(), spot)
    }

    fn sets_trap(&self) -> Option<Point> {
        let trap = trap(&self.after)?;
        let kind = if let Finish::Double(_) = trap { PointKind::DoubleThreat } else { PointKind::StackedThreats };
        Some(self.point(kind, Message::new("point-trap").with_trap(trap, &self.after), trap.cells().to_vec()))
    }

    fn stops_trap(&self) -> Option<Point> {
        let stopped = stopped_trap(&self.before, self.cell.column)?;
        let message = Message::new("point-stops-trap").with_trap(stopped.trap, &stopped.position);
        Some(self.point(PointKind::StopsTrap, message, stopped.trap.cells().to_vec()))
    }

    fn was_threat(&self, cell: Cell) -> bool {
        self.before.threats(self.side).any(|threat| threat.cell == cell)
    }

    fn builds_threat(&self) -> Option<Point> {
        let new = self.after.threats(self.side).find(|threat| !threat.playable && !self.was_threat(threat.cell))?;
        self.about_threat(PointKind::BuildsThreat, "point-builds-threat", self.side, new.cell)
    }

    fn has_to_be_blocked(&self) -> Option<Point> {
        let spot = *self.after.winning_spots(self.side).first()?;
        match (self.was_threat(spot), spot == self.cell.above()) {
            (false, _) => self.about_threat(PointKind::ForcesBlock, "point-forces-block", self.side, spot),
            (true, true) => self.about_threat(PointKind::SpendsThreat, "point-spends-threat", self.side, spot),
            (true, false) => None,
        }
    }

    fn prevents_three(&self) -> Option<Point> {
        // Three in a column are blocked as soon as they are made, so a line that runs another way says more.
        let four = self.lines(self.cell, self.side.opponent(), |held| held == 2).pop()?;
        Some(self.point(PointKind::PreventsThree, Message::new("point-prevents-three").with_line(four), four.cells))
    }

    /// A threat of `owner` that a disc in another column would have made playable.
    fn threat_left_alone(&self, owner: Side) -> Option<Cell> {
        let is_next =
            |cell: &Cell| cell.column != self.cell.column && self.before.landing(cell.column).above() == *cell;
        self.before.threats(owner).map(|threat| threat.cell).find(is_next)
    }

    fn keeps_threat(&self) -> Option<Point> {
        self.about_threat(PointKind::KeepsThreat, "point-keeps-threat", self.side, self.threat_left_alone(self.side)?)
    }

    fn avoids_threat(&self) -> Option<Point> {
        let opponent = self.side.opponent();
        // A disc that wins leaves nobody to play on top of it.
        let is_a_danger = |spot: &Cell| self.before.winning_columns(self.side).all(|column| column != spot.column);
        let spot = self.threat_left_alone(opponent).filter(is_a_danger)?;
        self.about_threat(PointKind::AvoidsThreat, "point-avoids-threat", opponent, spot)
    }

    fn builds_lines(&self) -> Option<Point> {
        self.about_many_lines(PointKind::BuildsLines, "point-builds-lines", self.side, |held| held == 1)
    }

    fn cuts_lines(&self) -> Option<Point> {
        self.about_many_lines(PointKind::CutsLines, "point-cuts-lines", self.side.opponent(), |held| held > 0)
    }

    fn keeps_options(&self) -> Option<Point> {
        self.about_many_lines(PointKind::KeepsOptions, "point-keeps-options", self.side, |_| true)
    }

    /// Nearly every move touches some line, so this is a point only if most other moves touch fewer.
    fn about_many_lines(
        &self,
        kind: PointKind,
        key: &'static str,
        owner: Side,
        fits: fn(usize) -> bool,
    ) -> Option<Point> {
        let own = self.lines(self.cell, owner, fits);
        let count = |column| self.lines(self.before.landing(column), owner, fits).len();
        let with_fewer = self.before.legal_columns().filter(|&column| count(column) < own.len()).count();
        let cells = own.iter().flat_map(|four| four.cells);
        let shown = cells.filter(|&cell| kind == PointKind::KeepsOptions || self.before.disc_at(cell).is_some());
        (2 * with_fewer >= self.before.legal_columns().count())
            .then(|| self.point(kind, Message::new(key).with("count", own.len()), [self.cell].into_iter().chain(shown)))
    }

    /// The lines through an empty cell that `owner` could still complete, and of which it holds a number that `fits`.
    fn lines(&self, cell: Cell, owner: Side, fits: fn(usize) -> bool) -> Vec<Four> {
        let all = Four::through(cell, self.before.size());
        all.filter(|four| four.held_by(owner, &self.before).is_some_and(fits)).collect()
    }
}
