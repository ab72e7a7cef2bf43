use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{KnownFormat, RefOr, Schema, SchemaFormat};

use super::kind::{Between, Field, Kind, Seed, string};
use super::position::Moves;
use super::request::request;
use super::{GameReply, Result, names};
use crate::api::query::task::{self, Pick};
use crate::api::query::{Answer, Query, Time};
use crate::engine::notation;
use crate::engine::puzzles::{Attempt, Date, Puzzle, Theme};
use crate::engine::rules::Game;

request! {
    /// A day.
    #[example({"date": "2027-01-31"})]
    DailyPuzzleRequest {
        /// Such as `2027-01-31`. If absent, today in UTC.
        date: Option<Date>,
    }
}

request! {
    /// What kind of puzzle to pick.
    #[example({"win_in": 3, "theme": "double_threat"})]
    RandomPuzzleRequest {
        /// From 0 to 4294967295; random if absent. The same request and seed give the same puzzle, until a release adds more.
        seed: Option<Seed>,
        /// How many moves the win takes. If absent, any.
        win_in: Option<Between<{ *Puzzle::WIN_IN.start() as u32 }, { *Puzzle::WIN_IN.end() as u32 }>>,
        /// `double_threat`, `stacked_threats`, `odd_threat`, `even_threat` or `forcing_moves`. If absent, any.
        theme: Option<Theme>,
    }
}

request! {
    /// A try at a puzzle.
    #[example({"columns": "1"})]
    AttemptRequest {
        /// All of your own columns so far, without the defence's, in any spelling of `moves`.
        columns: Option<Moves>,
    }
}

impl Kind for Date {
    fn schema() -> RefOr<Schema> {
        string().format(Some(SchemaFormat::KnownFormat(KnownFormat::Date))).into()
    }

    fn read(field: Field) -> Result<Self> {
        field.text()?.parse().map_err(|error| field.invalid(error))
    }
}

impl Kind for Theme {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        field.one_of(Self::ALL, Self::name)
    }
}

fn query<T>(task: T) -> Query<T> {
    Query { position: Game::default().into(), time: Time::Default, task }
}

/// The query of a route that takes nothing but a puzzle's id.
pub(crate) fn puzzle_by_id(id: &str) -> Query<Pick> {
    query(Pick::Id(id.to_owned()))
}

impl DailyPuzzleRequest {
    pub(crate) fn read(self) -> Query<Pick> {
        query(Pick::Daily(self.date))
    }
}

impl RandomPuzzleRequest {
    pub(crate) fn read(self) -> Query<Pick> {
        let (seed, win_in) = (self.seed.map(|seed| seed.0), self.win_in.map(|moves| moves.0 as usize));
        query(Pick::Random { seed, win_in, theme: self.theme })
    }
}

impl AttemptRequest {
    pub(crate) fn read(self, id: &str) -> Query<task::Attempt> {
        let columns = self.columns.map(Moves::into_text).unwrap_or_default();
        query(task::Attempt { id: id.to_owned(), columns })
    }
}

/// A position in which the side to move wins with its `win_in`-th disc and no sooner. Until the last, exactly one column
/// does so at each step.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub(crate) struct PuzzleReply {
    /// It never changes.
    #[schema(examples("35"))]
    id: String,
    game: GameReply,
    /// From 2 to 8.
    win_in: usize,
    /// What the solution turns on, in the words of a hint's `reason`. More may be added.
    themes: Vec<&'static str>,
}

impl From<&Answer<Puzzle>> for PuzzleReply {
    fn from(Answer { refereed, found: puzzle }: &Answer<Puzzle>) -> Self {
        let themes = puzzle.themes().into_iter().map(Theme::name).collect();
        Self { id: puzzle.id().to_string(), game: refereed.into(), win_in: puzzle.win_in(), themes }
    }
}

/// How a try at a puzzle stands.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct AttemptReply {
    #[schema(value_type = names::AttemptResult)]
    result: &'static str,
    /// After the defence's reply, or else after the winning or the wrong disc.
    game: GameReply,
    /// The result, as a sentence in English.
    text: String,
}

impl From<&Answer<Attempt>> for AttemptReply {
    fn from(Answer { refereed, found: attempt }: &Answer<Attempt>) -> Self {
        Self { result: attempt.verdict.name(), game: refereed.into(), text: attempt.text.clone() }
    }
}

/// A puzzle's solution.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct SolutionReply {
    /// The columns of both sides, from the puzzle's position to the win.
    line: String,
}

impl From<&Answer<Puzzle>> for SolutionReply {
    fn from(answer: &Answer<Puzzle>) -> Self {
        Self { line: notation::write_columns(answer.found.solution()) }
    }
}
