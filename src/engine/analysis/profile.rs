//! How a player of limited sight plays, as data.

use std::time::Duration;

use super::Choice;
use crate::engine::budget::Budget;
use crate::engine::lookahead::{self, Evaluation, Plan, Value};
use crate::engine::rules::lines::Direction;
use crate::engine::rules::{Column, Position};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Profile {
    /// How far it looks, how it rates what it sees, and how near the best a move must be.
    pub(super) plan: Plan,
    /// The directions in which it does not see that the opponent is about to make a line. It blocks any other.
    pub(super) oversights: &'static [Direction],
    /// The most time that it takes, however much it is offered.
    pub(super) time_limit: Option<Duration>,
}

impl Profile {
    /// A player who sees just what a search of this depth sees.
    pub(super) const fn of_depth(depth: usize, evaluation: Evaluation, margin: i16) -> Self {
        let plan = Plan { depth, nodes: u64::MAX, evaluation, margin: Some(margin) };
        Self { plan, oversights: if depth < 2 { &Direction::ALL } else { &[] }, time_limit: None }
    }

    /// The first acceptable column of `order`.
    pub(super) fn choose(self, position: &Position, order: &[Column], budget: &Budget) -> Option<Choice> {
        let budget = self.time_limit.map_or_else(|| budget.clone(), |limit| budget.with_time(limit));
        self.acceptable(position, &budget).first_of(order)
    }

    pub(super) fn acceptable(self, position: &Position, budget: &Budget) -> Acceptable {
        let report = lookahead::search(position, self.plan, budget);
        let blocks = self.noticed_blocks(position);
        let columns = if blocks.is_empty() { leaning_to_centre(&report.moves, self.plan, position) } else { blocks };
        Acceptable { columns, depth: report.depth, exact: report.proved, cut_short: report.cut_short }
    }

    /// It blocks even where that loses as fast as any other move, since the opponent may still err.
    fn noticed_blocks(self, position: &Position) -> Vec<Column> {
        if position.can_win_now() {
            return Vec::new();
        }
        let opponent = position.turn().opponent();
        let noticed = Direction::ALL.into_iter().filter(|direction| !self.oversights.contains(direction));
        let is_noticed = |&column: &Column| noticed.clone().any(|it| position.completes_line(opponent, column, it));
        position.winning_columns(opponent).filter(is_noticed).collect()
    }
}

/// The columns that a player might choose.
#[derive(Debug)]
pub(super) struct Acceptable {
    pub(super) columns: Vec<Column>,
    pub(super) depth: usize,
    pub(super) exact: bool,
    pub(super) cut_short: bool,
}

impl Acceptable {
    pub(super) fn first_of(&self, order: &[Column]) -> Option<Choice> {
        let column = *order.iter().find(|column| self.columns.contains(column))?;
        Some(Choice { column, depth: self.depth, exact: self.exact, cut_short: self.cut_short })
    }
}

/// A search that ends on the opponent's move undervalues the centre, since the opponent always gets the cell above. So
/// of the moves that it finds nearly equal, those that stay so when each step from the centre costs a point are kept.
fn leaning_to_centre(moves: &[(Column, Value)], plan: Plan, position: &Position) -> Vec<Column> {
    let worth = |&(column, value): &(Column, Value)| match plan.evaluation {
        Evaluation::WinsOnly => value,
        _ => value.less(position.size().steps_from_centre(column) as i16),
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
