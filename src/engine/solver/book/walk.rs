//! Which positions need an entry, and how their scores follow from each other.

use std::collections::HashSet;

use super::key;
use crate::engine::rules::{Column, Position, Score, Size};

/// The score of a game that is over or about to be won. Such positions need no entry.
pub(super) fn obvious_score(position: &Position) -> Option<Score> {
    let win_now = || position.can_win_now().then(|| Score::win_after(position.disc_count(), position.size()));
    Score::of_finished(position).or_else(win_now)
}

/// The score that follows from those of a position's successors, if `score_of` knows them all.
pub(super) fn minimax(position: &Position, score_of: impl Fn(&Position) -> Option<Score>) -> Option<Score> {
    position.successors().try_fold(-Score::INFINITE, |best, (_, child)| Some(best.max(-score_of(&child)?)))
}

/// Visits every position of up to `discs` discs, mirror images aside, with moves that lead to it. The walk is depth
/// first, so neighbours share most of their discs, and each position comes after its successors.
pub(super) fn each_position(size: Size, discs: usize, mut visit: impl FnMut(&Position, &[Column])) {
    walk(&Position::new(size), &mut Vec::new(), discs, &mut HashSet::new(), &mut visit);
}

fn walk(
    position: &Position,
    moves: &mut Vec<Column>,
    discs: usize,
    seen: &mut HashSet<u64>,
    visit: &mut impl FnMut(&Position, &[Column]),
) {
    if !key::of(position).is_some_and(|key| seen.insert(key)) {
        return;
    }
    if moves.len() < discs {
        for (column, child) in position.successors() {
            moves.push(column);
            walk(&child, moves, discs, seen, visit);
            moves.pop();
        }
    }
    visit(position, moves);
}
