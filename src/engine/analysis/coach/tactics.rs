//! What wins by force within two moves, and so can be read off the board.

use super::finish::Finish;
use crate::engine::rules::{Cell, Column, Position};

/// The double or stacked threat that the side to move faces, and cannot answer.
pub(super) fn trap(position: &Position) -> Option<Finish> {
    let attacker = position.turn().opponent();
    let is_threat = |cell| position.threats(attacker).any(|threat| threat.cell == cell);
    match position.winning_spots(attacker)[..] {
        _ if position.can_win_now() => None,
        [one, other, ..] => Some(Finish::Double([one, other])),
        [lower] if is_threat(lower.above()) => Some(Finish::Stacked([lower, lower.above()])),
        _ => None,
    }
}

/// A column in which the side to move can set a trap, and the trap. A double threat comes before a stacked one.
pub(super) fn trap_to_set(position: &Position) -> Option<(Column, Finish)> {
    let traps = position.successors().filter_map(|(column, child)| Some((column, trap(&child)?)));
    traps.filter(|_| !position.can_win_now()).min_by_key(|(_, trap)| matches!(trap, Finish::Stacked(_)))
}

/// The opponent's threat that a disc in `column` would land directly under.
pub(super) fn threat_above(position: &Position, column: Column) -> Option<Cell> {
    let above = position.landing(column).above();
    position.threats(position.turn().opponent()).map(|threat| threat.cell).find(|&cell| cell == above)
}
