//! The tasks of puzzles. Each brings its own position, in place of the query's empty board.

use std::time::SystemTime;

use super::{Cost, Task};
use crate::api::query::{Error, Refereed, Result, seed_or_any};
use crate::engine::Engine;
use crate::engine::notation::{self, quoted};
use crate::engine::puzzles::{self, Date, Puzzle, Theme};
use crate::engine::rules::Position;

/// Which puzzle is wanted.
#[derive(Clone)]
pub(crate) enum Pick {
    /// With no date, today's in UTC.
    Daily(Option<Date>),
    Random {
        seed: Option<u32>,
        win_in: Option<usize>,
        theme: Option<Theme>,
    },
    /// As it was sent.
    Id(String),
}

impl Task for Pick {
    type Found = Puzzle;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Trivial
    }

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<Puzzle> {
        let all = engine.puzzles().ok_or(Error::NoPuzzles)?;
        let puzzle = match self {
            Self::Daily(date) => all.daily(date.or_else(today).ok_or(Error::NoCalendar)?),
            Self::Random { seed, win_in, theme } => {
                all.random(seed_or_any(seed), win_in, theme).ok_or(Error::NoPuzzleFits)?
            }
            Self::Id(id) => {
                let found = notation::plain(&id).parse().ok().and_then(|id| all.get(id));
                found.ok_or_else(|| Error::NoSuchPuzzle(quoted(&id).to_string()))?
            }
        };
        refereed.game = puzzle.game().clone();
        Ok(puzzle)
    }
}

/// Bare WebAssembly has no calendar.
fn today() -> Option<Date> {
    let now = (!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(SystemTime::now)?;
    Some(Date::from_unix_time(now.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs() as i64))
}

#[derive(Clone)]
pub(crate) struct Attempt {
    pub(crate) id: String,
    /// The solver's own columns, in any spelling of moves.
    pub(crate) columns: String,
}

impl Task for Attempt {
    type Found = puzzles::Attempt;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Trivial
    }

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<puzzles::Attempt> {
        let attempt = Pick::Id(self.id).find(refereed, engine)?.attempt_typed(&self.columns)?;
        refereed.game = attempt.game.clone();
        Ok(attempt)
    }
}
