//! Checks of a book's contents that need no search.

use std::collections::HashSet;

use super::{Book, BookError, Section};
use crate::budget::Budget;
use crate::notation::Grid;
use crate::rules::{Game, Outcome, Position, Score, Side, Size};

/// How many distinct 7x6 positions with each number of discs are won by red, drawn, and won by blue, finished games
/// included and mirror images counted apart. From Markus Böck, "Strongly Solving 7x6 Connect-Four on Consumer Grade
/// Hardware" (2025).
pub(crate) const PUBLISHED: [[usize; 3]; 11] = [
    [1, 0, 0],
    [1, 2, 4],
    [27, 12, 10],
    [35, 58, 145],
    [690, 200, 230],
    [1_080, 697, 2_486],
    [10_889, 1_943, 3_590],
    [17_507, 5_944, 31_408],
    [124_624, 14_676, 44_975],
    [197_749, 42_896, 317_541],
    [1_122_696, 97_532, 442_395],
];

/// What a book says of all the positions with one number of discs.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    /// Won by red, drawn, won by blue.
    pub(crate) outcomes: [usize; 3],
    pub(crate) missing: usize,
    /// Those whose score is not the best of their successors'.
    pub(crate) inconsistent: usize,
}

impl Book {
    /// A census for each number of discs, from 0.
    pub(crate) fn census(&self, size: Size) -> impl Iterator<Item = Census> {
        let mut positions = HashSet::new();
        std::iter::repeat_with(move || {
            let successors = positions.iter().flat_map(Position::successors).map(|(_, child)| child);
            positions = if positions.is_empty() { HashSet::from([Position::new(size)]) } else { successors.collect() };
            positions.iter().fold(Census::default(), |census, position| self.count(census, position))
        })
    }

    fn count(&self, mut census: Census, position: &Position) -> Census {
        let Some(score) = self.score(position) else { return Census { missing: census.missing + 1, ..census } };
        let for_red = if position.turn() == Side::Red { score.outcome() } else { -score.outcome() };
        census
            .outcomes
            .iter_mut()
            .zip(Outcome::ALL)
            .for_each(|(count, outcome)| *count += usize::from(outcome == for_red));
        let derived = super::minimax(position, |child| self.score(child)).filter(|_| !position.is_over());
        census.inconsistent += usize::from(derived.is_some_and(|derived| derived != score));
        census
    }

    /// Every entry of one size, as a game that leads to it.
    pub(crate) fn games(&self, size: Size) -> impl Iterator<Item = Result<(Game, Score), BookError>> {
        let game = move |key| {
            let grid = Grid::from_columns(size, super::key::decode(key, size)).ok()?;
            grid.game(&Budget::unlimited().with_nodes(1_000_000)).ok()?
        };
        let entries = self.section(size).into_iter().flat_map(Section::entries);
        entries.map(move |(key, score)| Ok((game(key).ok_or(BookError::Malformed("a key is no position"))?, score)))
    }
}
