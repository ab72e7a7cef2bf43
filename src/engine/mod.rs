//! The game itself: rules, notation, search, solver, opponents, coach, puzzles and pictures. [`Engine`] is the way in.

pub mod analysis;
pub mod budget;
pub(crate) mod clock;
pub(crate) mod cpu;
pub mod language;
pub(crate) mod lookahead;
pub mod notation;
#[cfg(test)]
pub(crate) mod oracle;
pub mod puzzles;
pub mod render;
pub mod rules;
#[cfg(feature = "serde")]
mod serde_impls;
pub mod solver;
#[cfg(any(test, feature = "server"))]
pub(crate) mod textbook;

use std::sync::Arc;
use std::time::Duration;

use crate::engine::analysis::coach::line::Guide;
use crate::engine::analysis::{Analysis, Choice, Lines, Opponent, Review, ReviewOptions};
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::language::{Language, Languages};
use crate::engine::puzzles::{Attempt, Collection};
use crate::engine::rules::{Column, Game, Position, Score};
use crate::engine::solver::{Book, Settings, Solver};

/// The share of the time that an analysis may take, if lines are to follow.
const SHARE_BEFORE_LINES: f64 = 0.85;

/// Plays, analyses, reviews and solves, on boards of every size.
///
/// Keep one and share it, since each call reuses what earlier ones proved. A clone is cheap, and so is a copy with
/// other limits; they all share one table. Every call blocks, for a second at most unless you say otherwise.
///
/// ```
/// use fourinarow::{Engine, analysis::Level, rules::Game};
///
/// let mut game: Game = "43434".parse()?;
/// let choice = Engine::new().choose(&game, Level::Easy, 7).ok_or("the game is over")?;
/// game.play(choice.column)?;
/// assert_eq!(game.to_string(), "434344");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Engine {
    solver: Arc<Solver>,
    puzzles: Option<Collection>,
    languages: Languages,
    /// What all calls may spend together.
    budget: Budget,
    time_for_a_call: Option<Duration>,
}

impl Engine {
    /// The time that a call may take, unless another limit is set.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// An engine with the default [`Settings`]. For others, make it [`from`](Self::from) a [`Solver`].
    ///
    /// # Panics
    ///
    /// If the system refuses to reserve the table's memory.
    pub fn new() -> Self {
        Solver::new(Settings::default()).expect("memory for the table").into()
    }

    /// This engine, with another limit on each call.
    #[must_use]
    pub fn with_time(&self, time: Duration) -> Self {
        Self { time_for_a_call: Some(time), ..self.clone() }
    }

    /// This engine, with no limit but `budget`, which its calls share and through which they can be stopped.
    #[must_use]
    pub fn within(&self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), time_for_a_call: None, ..self.clone() }
    }

    /// This engine, with a further opening book that it consults before the others.
    #[must_use]
    pub fn with_book(&self, book: Book) -> Self {
        Self { solver: Arc::new(self.solver.with_book(book)), ..self.clone() }
    }

    /// This engine, with these puzzles in place of the built-in ones.
    #[must_use]
    pub fn with_puzzles(&self, puzzles: Collection) -> Self {
        Self { puzzles: Some(puzzles), ..self.clone() }
    }

    /// The puzzles. Without the `books` feature, there are none until some are [given](Self::with_puzzles).
    pub const fn puzzles(&self) -> Option<&Collection> {
        self.puzzles.as_ref()
    }

    /// This engine, with these languages in place of the built-in ones alone.
    #[must_use]
    pub fn with_languages(&self, languages: Languages) -> Self {
        Self { languages, ..self.clone() }
    }

    /// The language for a tag such as `"es"` or `"pt-BR"`, or English if there is none for it.
    pub fn language(&self, tag: &str) -> Language {
        self.languages.get(tag)
    }

    /// The move of a level or another [`Opponent`], or `None` if the game is over.
    ///
    /// The same position and seed give the same column on every machine, unless a limit cuts the search short. One
    /// seed can serve a whole game.
    pub fn choose(&self, position: impl AsRef<Position>, opponent: impl Into<Opponent>, seed: u32) -> Option<Choice> {
        opponent.into().choose(position.as_ref(), seed, &self.solver, &self.budget())
    }

    /// What each column is worth. What is not proved in time is estimated.
    pub fn analyse(&self, position: impl AsRef<Position>) -> Analysis {
        Analysis::new(position.as_ref(), &self.solver, &self.budget())
    }

    /// A grade for every move of a game, finished or not.
    pub fn review(&self, game: &Game) -> Review {
        self.review_with(game, ReviewOptions::default())
    }

    /// The same as [`review`](Self::review), for players of another strength or with lines.
    pub fn review_with(&self, game: &Game, options: ReviewOptions) -> Review {
        Review::new(game, options, &self.solver, &self.budget())
    }

    /// The same as [`analyse`](Self::analyse), with the [`lines`](Analysis::lines) that there is time for.
    pub fn analyse_with_lines(&self, position: impl AsRef<Position>) -> Analysis {
        let budget = self.budget();
        let mut analysis = Analysis::new(position.as_ref(), &self.solver, &budget.with_share(SHARE_BEFORE_LINES));
        analysis.add_lines(Guide { solver: &self.solver, budget: &budget });
        analysis
    }

    /// The same as [`review`](Self::review), with the lines that show what was wrong with a move, as time allows.
    pub fn review_with_lines(&self, game: &Game) -> Review {
        self.review_with(game, ReviewOptions { lines: Lines::All, ..ReviewOptions::default() })
    }

    /// A try at a puzzle, with [`why`](Attempt::why) it fails if it is wrong and there is time to solve its position.
    pub fn explain(&self, attempt: Attempt) -> Attempt {
        attempt.explained(Guide { solver: &self.solver, budget: &self.budget() })
    }

    /// The exact score for the side to move.
    pub fn solve(&self, position: impl AsRef<Position>) -> Result<Score, Exhausted> {
        self.solver.score(position.as_ref(), &self.budget())
    }

    /// The exact score of each legal column, from the left.
    pub fn solve_columns(&self, position: impl AsRef<Position>) -> Result<Vec<(Column, Score)>, Exhausted> {
        let budget = self.budget();
        let solve = |(column, child)| self.solver.score(&child, &budget).map(|score| (column, -score));
        position.as_ref().successors().map(solve).collect()
    }

    /// The budget of a call that begins now.
    pub(crate) fn budget(&self) -> Budget {
        self.time_for_a_call.map_or_else(|| self.budget.clone(), |time| self.budget.with_time(time))
    }

    pub(crate) fn solver(&self) -> &Solver {
        &self.solver
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Solver> for Engine {
    fn from(solver: Solver) -> Self {
        Self {
            solver: Arc::new(solver),
            puzzles: Collection::built_in(),
            languages: Languages::default(),
            budget: Budget::unlimited(),
            time_for_a_call: Some(Self::DEFAULT_TIME),
        }
    }
}
