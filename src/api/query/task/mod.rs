//! What can be asked about a position.

mod pictures;
mod puzzles;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use self::pictures::{Png, Pointers, Replay, Svg, Text};
pub(crate) use self::puzzles::{Attempt, Pick};
use super::{Answer, Error, Refereed, Result, seed_or_any};
use crate::engine::Engine;
use crate::engine::analysis::{self, Analysis, Choice, Level, Opponent};
use crate::engine::clock;
use crate::engine::lookahead;
use crate::engine::rules::{Column, Position, Score};

pub(crate) trait Task: Send + Sized + 'static {
    type Found: Send + 'static;

    fn cost(&self, _position: &Position) -> Cost {
        Cost::Long
    }

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<Self::Found>;

    /// Whether a task that had to wait for the processor, and then `had` it for only so long, is better refused than
    /// answered.
    fn is_weakened(_found: &Self::Found, _had: Duration) -> bool {
        false
    }

    fn answer(self, mut refereed: Refereed, engine: &Engine) -> Result<Answer<Self::Found>> {
        Ok(Answer { found: self.find(&mut refereed, engine)?, refereed })
    }
}

/// How long a piece of work can take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cost {
    /// Tens of microseconds: about what handing it to another thread would take.
    Trivial,
    /// Milliseconds.
    Short,
    /// Tens of milliseconds: a fixed number of nodes.
    Steady,
    /// Up to the whole budget.
    Long,
}

/// Nothing but the check of the position.
#[derive(Clone)]
pub(crate) struct Referee;

impl Task for Referee {
    type Found = ();

    fn cost(&self, _: &Position) -> Cost {
        Cost::Trivial
    }

    fn find(self, _: &mut Refereed, _: &Engine) -> Result<()> {
        Ok(())
    }
}

/// An opponent's move, which is then played.
#[derive(Clone)]
pub(crate) struct Move {
    pub(crate) opponent: Opponent,
    pub(crate) seed: u32,
    /// A reading of the clock.
    asked: Duration,
}

pub(crate) struct Moved {
    pub(crate) asked_for: Move,
    /// `None` if the game was over already.
    pub(crate) choice: Option<Choice>,
    pub(crate) nodes: u64,
    /// The time since the move was asked for, so queueing included.
    pub(crate) elapsed: Duration,
}

impl Move {
    /// Without a seed, it takes one at random.
    pub(crate) fn new(opponent: Opponent, seed: Option<u32>) -> Self {
        Self { opponent, seed: seed_or_any(seed), asked: clock::now() }
    }
}

impl Task for Move {
    type Found = Moved;

    fn cost(&self, position: &Position) -> Cost {
        let depth_of = |level| Opponent::Level(level).depth();
        let trivial = if lookahead::is_quick(position.size()) { Level::Medium } else { Level::Easy };
        // A strength rates more moves exactly than a level does, which costs about a ply.
        let surcharge = usize::from(matches!(self.opponent, Opponent::Strength(_)));
        match self.opponent.depth().map(|depth| depth + surcharge) {
            _ if position.is_over() => Cost::Trivial,
            depth @ Some(_) if depth <= depth_of(trivial) => Cost::Trivial,
            depth @ Some(_) if depth <= depth_of(Level::Hard) => Cost::Short,
            _ if self.opponent == Level::Expert.into() => Cost::Steady,
            _ => Cost::Long,
        }
    }

    fn find(self, Refereed { game, .. }: &mut Refereed, engine: &Engine) -> Result<Moved> {
        let budget = engine.budget();
        let nodes_before = budget.nodes();
        let choice = engine.choose(&*game, self.opponent, self.seed);
        if let Some(choice) = choice {
            game.play(choice.column).expect("an opponent chooses among the legal columns");
        }
        Ok(Moved {
            choice,
            nodes: budget.nodes() - nodes_before,
            elapsed: clock::now().saturating_sub(self.asked),
            asked_for: self,
        })
    }

    fn is_weakened(moved: &Moved, had: Duration) -> bool {
        const FAIR_TIME: Duration = Duration::from_millis(250);
        let uses_all_its_time =
            matches!(moved.asked_for.opponent, Opponent::Level(Level::Perfect) | Opponent::Depth(..));
        moved.choice.is_some_and(|choice| choice.cut_short) && (had < FAIR_TIME || !uses_all_its_time)
    }
}

#[derive(Clone)]
pub(crate) struct Analyse {
    pub(crate) with_lines: bool,
}

impl Task for Analyse {
    type Found = Analysis;

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<Analysis> {
        Ok(if self.with_lines { engine.analyse_with_lines(&refereed.game) } else { engine.analyse(&refereed.game) })
    }
}

#[derive(Clone)]
pub(crate) struct Review {
    pub(crate) with_lines: bool,
}

impl Task for Review {
    type Found = analysis::Review;

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<analysis::Review> {
        Ok(if self.with_lines { engine.review_with_lines(&refereed.game) } else { engine.review(&refereed.game) })
    }
}

/// The exact score of each legal column.
#[derive(Clone)]
pub(crate) struct Solve;

impl Task for Solve {
    type Found = Vec<(Column, Score)>;

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<Self::Found> {
        engine.solve_columns(&refereed.game).or(Err(Error::NotSolved))
    }
}
