//! Choosing a move. A level gives a set of acceptable columns, which depends on the position alone; a seed picks one.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Level, perfect};
use crate::budget::Budget;
use crate::engine::{self, Evaluation, Plan, Value};
use crate::rules::geometry::{self, Geometry};
use crate::rules::{Column, Position, lines};
use crate::solver::Solver;

/// A move, and how it was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The column to play.
    pub column: Column,
    /// How many plies ahead the search saw.
    pub depth: usize,
    /// Whether the move is proved best.
    pub exact: bool,
    /// Whether the budget ended the search early, in which case the same seed may give another move next time.
    pub cut_short: bool,
}

/// A level, or a search of a chosen depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    Level(Level),
    Depth(usize, Evaluation),
}

impl Level {
    /// The level's move, or `None` if the game is over. Only [`Level::Perfect`] uses the solver.
    ///
    /// The same position and seed give the same column on every machine, unless the budget cuts the search short.
    pub fn choose(self, position: &Position, seed: u32, solver: &Solver, budget: &Budget) -> Option<Choice> {
        Strength::Level(self).choose(position, seed, solver, budget)
    }
}

impl Strength {
    pub(crate) fn choose(self, position: &Position, seed: u32, solver: &Solver, budget: &Budget) -> Option<Choice> {
        let order = shuffled(position, seed);
        match self {
            Self::Level(Level::Perfect) => perfect::choose(position, &order, solver, budget),
            Self::Level(level) => {
                let budget = level.time_limit().map_or_else(|| budget.clone(), |limit| budget.with_time(limit));
                Acceptable::to_level(level, position, &budget).first_of(&order)
            }
            Self::Depth(depth, evaluation) => {
                Acceptable::to_plan(super::level::plan_for_depth(depth, evaluation), position, budget).first_of(&order)
            }
        }
    }
}

/// The columns that a depth-limited player might choose.
#[derive(Debug)]
pub(super) struct Acceptable {
    pub(super) columns: Vec<Column>,
    depth: usize,
    exact: bool,
    pub(super) cut_short: bool,
}

impl Acceptable {
    pub(super) fn to_level(level: Level, position: &Position, budget: &Budget) -> Self {
        let acceptable = Self::to_plan(level.plan(), position, budget);
        if level == Level::Beginner && !position.can_win_now() {
            let columns = straight_blocks(position);
            if !columns.is_empty() {
                return Self { columns, ..acceptable };
            }
        }
        acceptable
    }

    pub(super) fn to_plan(plan: Plan, position: &Position, budget: &Budget) -> Self {
        let report = engine::search(position, plan, budget);
        let mut columns = leaning_to_centre(&report.moves, plan, position);
        if report.depth > 1 {
            prefer_blocks(position, &mut columns);
        }
        Self { columns, depth: report.depth, exact: report.proved, cut_short: report.cut_short }
    }

    pub(super) fn first_of(&self, order: &[Column]) -> Option<Choice> {
        let column = *order.iter().find(|column| self.columns.contains(column))?;
        Some(Choice { column, depth: self.depth, exact: self.exact, cut_short: self.cut_short })
    }
}

/// A search that ends on the opponent's move undervalues the centre, since the opponent always gets the cell above.
/// So of the moves that it finds nearly equal, those that stay so when each step from the centre costs a point are kept.
fn leaning_to_centre(moves: &[(Column, Value)], plan: Plan, position: &Position) -> Vec<Column> {
    let worth = |&(column, value): &(Column, Value)| match plan.evaluation {
        Evaluation::WinsOnly => value,
        _ => value.less((2 * column.index()).abs_diff(position.size().columns() - 1) as i16 / 2),
    };
    let least = moves.iter().map(worth).max().map(|best| best.less(plan.margin.unwrap_or(0)));
    moves.iter().filter(|rated| Some(worth(rated)) >= least).map(|&(column, _)| column).collect()
}

/// Against two threats every move loses equally fast, but one that blocks still gives the opponent a chance to err.
pub(super) fn prefer_blocks(position: &Position, columns: &mut Vec<Column>) {
    let blocks = |column: &Column| position.winning_columns(position.turn().opponent()).any(|block| block == *column);
    if columns.iter().any(blocks) {
        columns.retain(blocks);
    }
}

/// The blocks that a beginner notices: those of a line in a column or a row.
fn straight_blocks(position: &Position) -> Vec<Column> {
    let discs = position.discs::<u128>();
    let [row, ..] = lines::sideways::<u128>();
    let completes =
        |cell: u128| [lines::VERTICAL, row].iter().any(|&step| lines::starts(discs.opponent() | cell, step) != 0);
    let playable = geometry::cells_of(Geometry::new(position.size()).playable(discs.occupied));
    playable.filter(|&cell| completes(geometry::bit(cell))).map(|cell| cell.column).collect()
}

/// The legal columns in the seed's order of preference. The position is mixed in, so one seed serves a whole game.
pub(super) fn shuffled(position: &Position, seed: u32) -> Vec<Column> {
    let mut key = [0; 32];
    key[..16].copy_from_slice(&position.discs::<u128>().key(&Geometry::new(position.size())).to_le_bytes());
    key[16..20].copy_from_slice(&seed.to_le_bytes());
    // ChaCha's stream is fixed for ever, whereas a library's shuffle may change between versions.
    let mut stream = ChaCha8Rng::from_seed(key);
    let mut drawn: Vec<_> = position.legal_columns().map(|column| (stream.next_u32(), column)).collect();
    drawn.sort_unstable();
    drawn.into_iter().map(|(_, column)| column).collect()
}
