//! What wins by force within two moves, and so can be read off the board.

use super::finish::Finish;
use super::line::played;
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

/// Whether the opponent can force a win within two moves after this one.
pub(super) fn loses_soon(position: &Position, column: Column) -> bool {
    let after = played(position, column);
    let is_lost = |(_, next): (_, Position)| !next.is_over() && next.successors().all(|(_, last)| last.can_win_now());
    after.can_win_now() || after.successors().any(is_lost)
}

/// The columns that lose within two of the opponent's moves, unless all of them do.
pub(super) fn columns_to_avoid(position: &Position) -> Vec<Column> {
    let fatal: Vec<_> = position.legal_columns().filter(|&column| loses_soon(position, column)).collect();
    if fatal.len() == position.legal_columns().count() { Vec::new() } else { fatal }
}

/// An example of what most other moves would have allowed.
pub(super) struct StoppedTrap {
    /// One of those moves.
    pub(super) instead: Column,
    pub(super) reply: Column,
    pub(super) trap: Finish,
    /// The position after both.
    pub(super) position: Position,
}

/// The trap that `column` stops, if most other moves allow one. A threat would only put it off, and does not count.
pub(super) fn stopped_trap(position: &Position, column: Column) -> Option<StoppedTrap> {
    if loses_soon(position, column) || !played(position, column).winning_spots(position.turn()).is_empty() {
        return None;
    }
    let traps: Vec<_> =
        position.successors().filter_map(|(other, child)| Some((other, trap_to_set(&child)?))).collect();
    let how_common = |wanted| traps.iter().filter(|(_, set)| *set == wanted).count();
    let &(instead, (reply, trap)) = traps.iter().max_by_key(|&&(_, set)| how_common(set))?;
    let is_needed = 2 * traps.len() >= position.legal_columns().count();
    is_needed.then(|| StoppedTrap { instead, reply, trap, position: played(&played(position, instead), reply) })
}
