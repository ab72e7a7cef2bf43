use std::ops::RangeInclusive;

use super::Theme;
use crate::engine::rules::{Column, Game};

/// A position in which the side to move wins with its [`win_in`](Self::win_in)-th disc and no sooner. Until the last,
/// exactly one column does so at each step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) id: u32,
    pub(super) game: Game,
    pub(super) solution: Vec<Column>,
}

impl Puzzle {
    /// The lengths that puzzles come in.
    pub const WIN_IN: RangeInclusive<usize> = 2..=8;

    /// Its number, from 1, which stays the same in every release.
    pub const fn id(&self) -> u32 {
        self.id
    }

    /// The game so far.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// How many discs the side to move needs.
    pub const fn win_in(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// The moves of both sides, against the longest defence.
    pub fn solution(&self) -> &[Column] {
        &self.solution
    }

    /// What the solution turns on.
    pub fn themes(&self) -> Vec<Theme> {
        Theme::of(*self.game.position(), &self.solution)
    }
}
