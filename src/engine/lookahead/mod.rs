//! Depth-limited play. A search is a pure function of its position and plan, unless its budget cuts it short.

pub(crate) mod evaluation;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod value;

use std::cmp::Reverse;

pub use self::evaluation::Evaluation;
use self::search::Search;
pub(crate) use self::value::Value;
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::cpu::{Cpu, Isa, with_isa};
use crate::engine::rules::bitboard::{Bitboard, Narrow};
use crate::engine::rules::{Column, Position, Size};

/// How far to look, and what to report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Plan {
    /// The most plies, counting the move itself.
    pub(crate) depth: usize,
    /// No deeper search is begun once this many nodes are spent.
    pub(crate) nodes: u64,
    pub(crate) evaluation: Evaluation,
    /// Report the moves within this many points of the best, or with `None` every move.
    pub(crate) margin: Option<i16>,
}

impl Plan {
    /// Whether only the value at the full depth matters, so that any shortcut to it will do. A shortcut would change
    /// how deep a plan that counts its nodes gets, and so its moves.
    fn takes_shortcuts(self) -> bool {
        self.evaluation == Evaluation::OpenLines && self.nodes == u64::MAX
    }

    /// A depth that ends on the other side's move is a poor guide to the order of moves, so it is skipped if allowed.
    fn depth_after(self, depth: usize) -> usize {
        let skips = self.takes_shortcuts() && depth >= 4 && (self.depth - depth).is_multiple_of(2);
        depth + 1 + usize::from(skips)
    }
}

/// The result of the deepest search that was finished.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Report {
    /// The moves that the plan asks for, best first, each with its exact value at this depth.
    pub(crate) moves: Vec<(Column, Value)>,
    /// The moves as the depth before rated them.
    earlier: Vec<(Column, Value)>,
    pub(crate) depth: usize,
    /// Whether no deeper search could change the choice of move.
    pub(crate) proved: bool,
    /// Whether the budget ended before the plan did.
    pub(crate) cut_short: bool,
}

impl Report {
    /// For a plan that reports every move: their values, best first, as the mean of the last two depths. A search
    /// flatters the side that moves last in it, so the value at one depth swings with the depth that was reached.
    pub(crate) fn steady_values(&self) -> Vec<(Column, Value)> {
        let steady = |&(column, value): &(Column, Value)| match self.earlier.iter().find(|earlier| earlier.0 == column)
        {
            Some(&(_, earlier)) if !value.is_decided() && !self.proved => (column, Value(value.0.midpoint(earlier.0))),
            _ => (column, value),
        };
        best_first(self.moves.iter().map(steady).collect())
    }
}

/// Moves of equal value keep their order.
fn best_first(mut moves: Vec<(Column, Value)>) -> Vec<(Column, Value)> {
    moves.sort_by_key(|&(_, value)| Reverse(value));
    moves
}

/// Deepens a ply or two at a time. The first two plies take too few nodes to consult the budget, so they always finish.
pub(crate) fn search(position: &Position, plan: Plan, budget: &Budget) -> Report {
    search_among(position, &position.legal_columns().collect::<Vec<_>>(), plan, budget)
}

/// The same search, as if these were the only legal columns at its root.
pub(crate) fn search_among(position: &Position, columns: &[Column], plan: Plan, budget: &Budget) -> Report {
    search_on(Cpu::chosen(), position, columns, plan, budget)
}

/// Whether a size is searched in 64 bits. More sizes would fit, but the layout decides what collides in the table, so
/// how many nodes a depth takes, and so the moves of a plan that counts them.
pub(crate) const fn is_quick(size: Size) -> bool {
    size.columns() <= 7 && size.rows() <= 7
}

fn search_on(cpu: Cpu, position: &Position, columns: &[Column], plan: Plan, budget: &Budget) -> Report {
    with_isa!(cpu, |isa| if is_quick(position.size()) {
        deepen(Search::<_, Narrow<8>, 8>::new(isa, position, plan, budget), position, columns, plan)
    } else {
        deepen(Search::<_, u128, 9>::new(isa, position, plan, budget), position, columns, plan)
    })
}

fn deepen<I: Isa, B: Bitboard, const N: usize>(
    mut search: Search<I, B, N>,
    position: &Position,
    columns: &[Column],
    plan: Plan,
) -> Report {
    let legal = position.size().centre_first().filter(|column| columns.contains(column));
    let mut moves: Vec<_> = legal.map(|column| (column, Value::EVEN)).collect();
    let empty_cells = position.size().cells() - position.disc_count();
    let mut depth = 0;
    let mut earlier = Vec::new();
    let mut proved = moves.is_empty();
    let mut cut_short = false;
    while depth < plan.depth && search.nodes() < plan.nodes && !proved && !cut_short {
        let next = plan.depth_after(depth).min(empty_cells);
        match rate(&mut search, &moves, next, plan.margin) {
            Ok(rated) => {
                earlier = std::mem::replace(&mut moves, rated);
                depth = next;
            }
            Err(_) => cut_short = true,
        }
        let undecided = moves.iter().filter(|(_, value)| !value.is_decided()).count();
        let has_choice = !moves[0].1.is_decided() && undecided > 1;
        proved = depth == empty_cells || if plan.margin.is_some() { !has_choice } else { undecided == 0 };
    }
    if let (Some(margin), Some(&(_, best))) = (plan.margin, moves.first()) {
        moves.retain(|&(_, value)| value >= best.less(margin));
    }
    Report { moves, earlier, depth, proved, cut_short }
}

/// The moves sorted by their value at one depth. A value outside the margin is only an upper bound.
fn rate<I: Isa, B: Bitboard, const N: usize>(
    search: &mut Search<I, B, N>,
    moves: &[(Column, Value)],
    depth: usize,
    margin: Option<i16>,
) -> Result<Vec<(Column, Value)>, Exhausted> {
    let mut least = -Value::INFINITE;
    let mut rated = Vec::with_capacity(moves.len());
    for &(column, _) in moves {
        let value = search.column(column, depth, least)?;
        least = margin.map_or(least, |margin| least.max(value.less(margin)));
        rated.push((column, value));
    }
    Ok(best_first(rated))
}
