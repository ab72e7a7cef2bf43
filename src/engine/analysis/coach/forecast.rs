//! How a decided game will end. One line proves little, so every longest defence is followed to the same finish.

use std::collections::BTreeSet;

use super::finish::Finish;
use super::line::{Guide, played};
use crate::engine::budget::Exhausted;
use crate::engine::rules::{Column, Outcome, Position, Score};

/// A finish that is this many plies away or fewer is worth telling, though the board does not show its cells yet.
const NEAR: usize = 15;

/// With more positions than this among the longest defences, nothing is foretold.
const MOST_POSITIONS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::engine::analysis) struct Forecast {
    /// Best play, from the move in question on.
    pub(super) line: Vec<Column>,
    pub(super) finish: Finish,
    /// Whether the finish's cells are threats as soon as the move is made.
    pub(super) is_on_board: bool,
}

impl Forecast {
    /// The finish after `column`, which is worth `score`, if that is certain and either near or on the board.
    pub(in crate::engine::analysis) fn new(
        position: &Position,
        column: Column,
        score: Score,
        guide: Guide,
    ) -> Option<Self> {
        let winner = match score.outcome() {
            Outcome::Win => position.turn(),
            Outcome::Loss => position.turn().opponent(),
            Outcome::Draw => return None,
        };
        let after = played(position, column);
        let threats: Vec<_> = after.threats(winner).map(|threat| threat.cell).collect();
        let is_near = score.plies_to_end(position) <= NEAR;
        if threats.is_empty() && !is_near {
            return None;
        }
        let line = guide.line_with(position, column, score).ok()?;
        let finish = Finish::of(*position, &line)?;
        let is_on_board = finish.cells().iter().all(|cell| threats.contains(cell));
        let is_certain = (is_on_board || is_near) && always_ends_in(finish, after, -score, guide).ok()?;
        is_certain.then_some(Self { line, finish, is_on_board })
    }
}

/// Whether the winner, who plays as in a line, wins by the cells of `finish` against each of the longest defences.
fn always_ends_in(finish: Finish, start: Position, score: Score, guide: Guide) -> Result<bool, Exhausted> {
    // A loser who cannot wait any longer may as well let the threat become half of a pair.
    let agrees = |other: Finish| finish.cells().iter().all(|cell| other.cells().contains(cell));
    let mut seen = BTreeSet::new();
    let mut open = vec![(start, score)];
    while let Some((position, score)) = open.pop() {
        let tried = if score.outcome() == Outcome::Win { 1 } else { usize::MAX };
        let is_last_defence = score.plies_to_end(&position) == 2;
        for column in guide.best_moves(position, score).take(tried) {
            let (column, child) = (column?, played(&position, column?));
            if seen.len() > MOST_POSITIONS || is_last_defence && !agrees(Finish::at(&position, column)) {
                return Ok(false);
            }
            if !is_last_defence && seen.insert(child) {
                open.push((child, -score));
            }
        }
    }
    Ok(true)
}
