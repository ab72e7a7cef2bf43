//! Checking a book: each entry against its successors where the book has them all, and otherwise by a fresh search.

use super::file::BookError;
use super::section::Section;
use super::walk::{self, obvious_score};
use super::{key, ribbon};
use crate::engine::budget::Budget;
use crate::engine::notation::{Grid, ORDER_NODES};
use crate::engine::rules::{Column, Outcome, Position, Score, Side, Size};
use crate::engine::solver::Solver;

/// How many distinct 7x6 positions with each number of discs are won by red, drawn, and won by blue, finished games
/// included and mirror images counted apart. From Markus Böck, "Strongly Solving 7x6 Connect-Four on Consumer Grade
/// Hardware" (2025).
pub(super) const PUBLISHED: [[usize; 3]; 13] = [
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
    [1_734_122, 255_780, 2_578_781],
    [8_191_645, 541_825, 3_502_631],
];

/// What a check of one size found.
#[derive(Debug, Default)]
pub(crate) struct Audit {
    /// For each full layer, how many positions red wins, draws and loses, counted as in [`PUBLISHED`].
    pub(crate) outcomes: Vec<[usize; 3]>,
    /// How many entries were compared with their successors.
    pub(crate) derived: usize,
    /// The entries that nothing in the book vouches for, and how many of them were searched.
    pub(crate) deepest: Vec<(Position, Score)>,
    pub(crate) searched: usize,
    pub(crate) faults: Vec<Fault>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// An entry is not the best of its successors, or is not what a search finds.
    Score {
        position: Position,
        found: Option<Score>,
        expected: Score,
    },
    Outcomes {
        discs: usize,
        published: [usize; 3],
    },
}

impl Audit {
    /// Everything that needs no search.
    pub(crate) fn new(section: Section) -> Result<Self, BookError> {
        let mut audit = Self { outcomes: vec![[0; 3]; section.layers.count.into()], ..Self::default() };
        let score_of =
            |position: &Position| obvious_score(position).or_else(|| section.score(position.discs::<u128>()));
        each_position(section, |position, _| {
            let found = score_of(position);
            audit.count(position, found);
            if obvious_score(position).is_some() {
                return;
            }
            match (walk::minimax(position, score_of), found) {
                (Some(expected), _) => {
                    audit.derived += 1;
                    audit.compare(position, found, expected);
                }
                (None, found) => audit.deepest.push((*position, found.unwrap_or(Score::INFINITE))),
            }
        })?;
        let published = PUBLISHED.into_iter().enumerate().filter(|_| section.size() == Size::STANDARD);
        let differing = published.zip(&audit.outcomes).filter(|((_, published), found)| published != *found);
        audit.faults.extend(differing.map(|((discs, published), _)| Fault::Outcomes { discs, published }));
        Ok(audit)
    }

    /// Searches the deepest entries in the seed's order, until all are done or the budget ends.
    pub(crate) fn search(&mut self, without_books: &Solver, seed: u64, budget: &Budget) {
        self.deepest
            .sort_by_cached_key(|(position, _)| key::of(position).map(|key| ribbon::mix(key ^ ribbon::mix(seed))));
        while let Some(&(position, found)) = self.deepest.get(self.searched)
            && let Ok(expected) = without_books.score(&position, budget)
        {
            self.compare(&position, Some(found), expected);
            self.searched += 1;
        }
    }

    fn compare(&mut self, &position: &Position, found: Option<Score>, expected: Score) {
        self.faults.extend((found != Some(expected)).then_some(Fault::Score { position, found, expected }));
    }

    fn count(&mut self, position: &Position, score: Option<Score>) {
        let (Some(outcomes), Some(score)) = (self.outcomes.get_mut(position.disc_count()), score) else { return };
        let for_red = if position.turn() == Side::Red { score.outcome() } else { -score.outcome() };
        let images = if position.is_symmetric() { 1 } else { 2 };
        for (count, outcome) in outcomes.iter_mut().zip(Outcome::ALL) {
            *count += images * usize::from(outcome == for_red);
        }
    }
}

/// Visits each entry, with moves that lead to it.
pub(crate) fn each_entry(section: Section, mut visit: impl FnMut(&[Column], Score)) -> Result<(), BookError> {
    each_position(section, |position, moves| {
        if obvious_score(position).is_none()
            && let Some(score) = section.score(position.discs::<u128>())
        {
            visit(moves, score);
        }
    })
}

/// Every position as deep as the layers, whether it needs an entry or not, and then that of each keyed entry.
fn each_position(section: Section, mut visit: impl FnMut(&Position, &[Column])) -> Result<(), BookError> {
    let size = section.size();
    if let Some(discs) = section.layers.count.checked_sub(1) {
        walk::each_position(size, discs.into(), &mut visit);
    }
    for (key, _) in section.keyed.entries() {
        let grid = Grid::from_columns(size, Side::Red, key::decode(key, size)).ok();
        let game = grid.and_then(|grid| grid.game(&Budget::unlimited().with_nodes(ORDER_NODES)).ok()?);
        let game = game.ok_or(BookError::Malformed("a key is no position"))?;
        visit(game.position(), game.moves());
    }
    Ok(())
}
