//! What every column of a position is worth.

use std::cmp::Ordering;
use std::ops::Neg;

use super::coach::Forecast;
use super::coach::line::Guide;
use super::level::EXPERT;
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::lookahead::{self, Plan, Value};
use crate::engine::rules::{Column, Outcome, Position, Score};
use crate::engine::solver::{Bounds, Solver};

/// The share of the time that goes to proofs. The rest is kept for estimating what they leave open.
pub(super) const PROOF_SHARE: f64 = 0.85;

/// The worth of a move, to the side that makes it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Worth {
    /// The exact score.
    Proved(Score),
    /// There was no time to prove the score.
    #[non_exhaustive]
    Estimated {
        /// From -1, lost, to 1, won.
        estimate: f64,
        /// The outcome, if that much was proved.
        outcome: Option<Outcome>,
    },
}

impl Worth {
    fn new(known: Bounds, value: Value, position: &Position) -> Self {
        if let Some(score) = known.exact().or(value.score(position.size())) {
            return Self::Proved(score);
        }
        // A guess never contradicts a proof.
        let (least, most) = match (known.lower.outcome(), known.upper.outcome()) {
            (Outcome::Win, _) => (0.9, 0.99),
            (_, Outcome::Loss) => (-0.99, -0.9),
            (lower, upper) => {
                (if lower == Outcome::Draw { 0.0 } else { -0.89 }, if upper == Outcome::Draw { 0.0 } else { 0.89 })
            }
        };
        Self::Estimated { estimate: value.estimate().clamp(least, most), outcome: known.outcome() }
    }

    /// The score, if it is proved.
    pub const fn score(self) -> Option<Score> {
        match self {
            Self::Proved(score) => Some(score),
            Self::Estimated { .. } => None,
        }
    }

    /// The outcome, if it is proved.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Proved(score) => Some(score.outcome()),
            Self::Estimated { outcome, .. } => outcome,
        }
    }

    /// The worth from -1, lost, to 1, won.
    pub fn estimate(self) -> f64 {
        match self {
            Self::Proved(score) => score.value().signum().into(),
            Self::Estimated { estimate, .. } => estimate,
        }
    }

    /// What is proved.
    pub(super) fn bounds(self) -> Bounds {
        match (self.score(), self.outcome()) {
            (Some(score), _) => Bounds::exactly(score),
            (None, Some(Outcome::Win)) => Bounds { lower: Score::LAST_WIN, ..Bounds::UNKNOWN },
            (None, Some(Outcome::Loss)) => Bounds { upper: -Score::LAST_WIN, ..Bounds::UNKNOWN },
            (None, _) => Bounds::UNKNOWN,
        }
    }

    pub(super) fn for_opponent(self) -> Self {
        match self {
            Self::Proved(score) => Self::Proved(-score),
            Self::Estimated { estimate, outcome } => {
                Self::Estimated { estimate: -estimate, outcome: outcome.map(Neg::neg) }
            }
        }
    }

    fn compare(self, other: Self) -> Ordering {
        self.estimate().partial_cmp(&other.estimate()).unwrap_or(Ordering::Equal).then(self.score().cmp(&other.score()))
    }
}

/// The worth of each legal column of a position, from the left.
///
/// ```
/// use fourinarow::{Engine, rules::{Game, Outcome}};
///
/// let analysis = Engine::new().analyse("4455".parse::<Game>()?);
/// assert_eq!(analysis.worth.outcome(), Some(Outcome::Win));
/// assert_eq!(analysis.best_columns(), ["3".parse()?, "6".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Each legal column, from the left.
    pub columns: Vec<(Column, Worth)>,
    /// The position's own worth. It may be proved although some column's is not.
    pub worth: Worth,
    /// Best play to the end for each proved column, beginning with it. Only an analysis with lines has any.
    pub lines: Vec<Vec<Column>>,
    position: Position,
    /// How the game ends after the hint.
    pub(super) forecast: Option<Forecast>,
}

impl Analysis {
    pub(crate) fn new(position: &Position, solver: &Solver, budget: &Budget) -> Self {
        let mut children: Vec<_> =
            position.successors().map(|(_, child)| (child, solver.at_a_glance(&child))).collect();
        let proof = budget.with_share(PROOF_SHARE);
        // Every outcome comes before any score, since it says the most.
        share_out(&mut children, &proof, |child, known, slice| solver.narrow_to_outcome(child, known, slice).map(drop));
        share_out(&mut children, &proof, |child, known, slice| solver.narrow(child, known, slice).map(drop));
        let known: Vec<_> = children.iter().map(|&(_, known)| -known).collect();
        let mut analysis = Self::from_bounds(position, Bounds::UNKNOWN, &known, solver, &budget.with_share(0.8));
        let hinted = analysis.hinted_column().zip(analysis.best_worth().and_then(Worth::score));
        analysis.forecast =
            hinted.and_then(|(column, score)| Forecast::new(position, column, score, Guide { solver, budget }));
        analysis
    }

    /// Adds the lines that there is time for, the short ones first.
    pub(crate) fn add_lines(&mut self, guide: Guide) {
        let mut proved: Vec<_> =
            self.columns.iter().filter_map(|&(column, worth)| Some((column, worth.score()?))).collect();
        proved.sort_by_key(|&(_, score)| score.plies_to_end(&self.position));
        for (column, score) in proved {
            if let Ok(line) = guide.line_with(&self.position, column, score) {
                self.lines.insert(self.lines.partition_point(|other| other[0] < column), line);
            }
        }
    }

    /// Estimates whatever is left open by the position's `own` bounds, and by those that are `known` of each column.
    pub(super) fn from_bounds(
        position: &Position,
        own: Bounds,
        known: &[Bounds],
        solver: &Solver,
        budget: &Budget,
    ) -> Self {
        let is_exact = known.iter().all(|known| known.exact().is_some());
        let plan = Plan { margin: None, ..EXPERT.plan };
        let values = if is_exact { Vec::new() } else { lookahead::search(position, plan, budget).steady_values() };
        let value_of =
            |column| values.iter().find(|(rated, _)| *rated == column).map_or(Value::EVEN, |&(_, value)| value);
        let worth_of = |(column, &known)| (column, Worth::new(known, value_of(column), position));
        let columns: Vec<_> = position.legal_columns().zip(known).map(worth_of).collect();

        let proved = columns.iter().zip(known).map(|((_, worth), &known)| worth.score().map_or(known, Bounds::exactly));
        let best = proved.reduce(|a, b| Bounds { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) });
        let known = best.unwrap_or(Bounds::UNKNOWN).and(own).and(solver.at_a_glance(position));
        let best_value = values.first().map_or(Value::EVEN, |&(_, value)| value);
        Self {
            columns,
            worth: Worth::new(known, best_value, position),
            lines: Vec::new(),
            position: *position,
            forecast: None,
        }
    }

    /// Whether every column's score is proved.
    pub fn is_exact(&self) -> bool {
        self.columns.iter().all(|(_, worth)| worth.score().is_some())
    }

    /// The columns of greatest worth, proved or not.
    pub fn best_columns(&self) -> Vec<Column> {
        let best = self.best_worth();
        let is_best = |worth: Worth| best.is_some_and(|best| worth.compare(best).is_eq());
        self.contenders().filter(|(_, worth)| is_best(*worth)).map(|(column, _)| column).collect()
    }

    /// The columns that are not proved to give away the position's outcome.
    fn contenders(&self) -> impl Iterator<Item = (Column, Worth)> {
        let outcome = self.worth.outcome();
        self.columns.iter().copied().filter(move |(_, worth)| worth.outcome().is_none() || worth.outcome() >= outcome)
    }

    pub(super) const fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn best_worth(&self) -> Option<Worth> {
        self.contenders().map(|(_, worth)| worth).max_by(|a, b| a.compare(*b))
    }
}

/// Gives the children turns of growing length, so that a hard one does not starve the easy ones.
fn share_out(
    children: &mut [(Position, Bounds)],
    budget: &Budget,
    prove: impl Fn(&Position, &mut Bounds, &Budget) -> Result<(), Exhausted>,
) {
    let mut open: Vec<_> = children.iter_mut().collect();
    let mut slice: u64 = 100_000;
    while !open.is_empty() && budget.check().is_ok() {
        open.retain_mut(|(child, known)| prove(child, known, &budget.with_nodes(slice)).is_err());
        slice = slice.saturating_mul(2);
    }
}
