//! Finding a puzzle, trying it, and its solution.

use std::time::SystemTime;

use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{KnownFormat, RefOr, Schema, SchemaFormat};

use super::make_move::seed_or_random;
use crate::api::wording::Args;
use crate::api::{Between, Code, Cost, Field, GameReply, Kind, Lang, Methods, Moves, Operation, Result, Route, Seed};
use crate::api::{request, string};
use crate::engine::Engine;
use crate::engine::notation::{self, quoted};
use crate::engine::puzzles::{Collection, Date, Fault, Puzzle, Theme, Verdict};

/// A position in which the side to move wins with its `win_in`-th disc and no sooner. Until the last, exactly one
/// column does so at each step.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub(crate) struct PuzzleReply {
    /// It never changes.
    #[schema(examples("35"))]
    pub(crate) id: String,
    pub(crate) game: GameReply,
    /// From 2 to 8.
    pub(crate) win_in: usize,
    /// What the solution turns on, in the words of a hint's `reason`. More may be added.
    themes: Vec<&'static str>,
}

impl From<Puzzle> for PuzzleReply {
    fn from(puzzle: Puzzle) -> Self {
        let themes = puzzle.themes().into_iter().map(Theme::name).collect();
        Self { id: puzzle.id().to_string(), game: puzzle.game().into(), win_in: puzzle.win_in(), themes }
    }
}

fn puzzles(engine: &Engine) -> Result<&Collection> {
    engine.puzzles().ok_or_else(|| Code::NotFound.because("this engine has no puzzles yet: load them first"))
}

request! {
    /// A day.
    #[example({"date": "2027-01-31"})]
    DailyPuzzleRequest {
        /// Such as `2027-01-31`. If absent, today in UTC.
        date: Option<Date>,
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

pub(crate) struct DailyPuzzle;

impl Operation for DailyPuzzle {
    type Request = DailyPuzzleRequest;
    type Reply = PuzzleReply;

    const ROUTE: Route = Route {
        methods: Methods::Get,
        path: "/v1/puzzles/daily",
        id: "daily_puzzle",
        tag: "puzzles",
        summary: "Get the puzzle of the day",
        description: "A date's puzzle never changes, and none comes twice within 28 years. Monday's is a win in 2, and \
            each day's takes one move more, up to Sunday's 8.",
        errors: &[&[Code::InvalidValue]],
    };

    fn run(request: DailyPuzzleRequest, engine: &Engine) -> Result<PuzzleReply> {
        let no_date = || Code::InvalidRequest.because("this system does not know what day it is: send `date`");
        Ok(puzzles(engine)?.daily(request.date.or_else(today).ok_or_else(no_date)?).into())
    }
}

/// Bare WebAssembly has no calendar.
fn today() -> Option<Date> {
    let now = (!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(SystemTime::now)?;
    Some(Date::from_unix_time(now.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs() as i64))
}

request! {
    /// What kind of puzzle to pick.
    #[example({"win_in": 3, "theme": "double_threat"})]
    RandomPuzzleRequest {
        /// From 0 to 4294967295; random if absent. The same request and seed give the same puzzle, until a release adds
        /// more.
        seed: Option<Seed>,
        /// How many moves the win takes. If absent, any.
        win_in: Option<Between<{ *Puzzle::WIN_IN.start() as u32 }, { *Puzzle::WIN_IN.end() as u32 }>>,
        /// `double_threat`, `stacked_threats`, `odd_threat`, `even_threat` or `forcing_moves`. If absent, any.
        theme: Option<Theme>,
    }
}

impl Kind for Theme {
    fn read(field: Field) -> Result<Self> {
        field.one_of(Self::ALL, Self::name)
    }
}

pub(crate) struct RandomPuzzle;

impl Operation for RandomPuzzle {
    type Request = RandomPuzzleRequest;
    type Reply = PuzzleReply;

    const ROUTE: Route = Route {
        methods: Methods::Get,
        path: "/v1/puzzles/random",
        id: "random_puzzle",
        tag: "puzzles",
        summary: "Get a random puzzle",
        description: "Of any length and theme, unless you name them. If no puzzle has both, the reply is `not_found`.",
        errors: &[&[Code::InvalidValue, Code::NotFound]],
    };

    fn run(request: RandomPuzzleRequest, engine: &Engine) -> Result<PuzzleReply> {
        let win_in = request.win_in.map(|moves| moves.0 as usize);
        let puzzle = puzzles(engine)?.random(seed_or_random(request.seed), win_in, request.theme);
        let none_fits = || Code::NotFound.because("no puzzle has both this `win_in` and this `theme`: leave one out");
        puzzle.map(PuzzleReply::from).ok_or_else(none_fits)
    }
}

request! {
    /// One puzzle.
    #[example({"id": "35"})]
    PuzzleRequest {
        /// The puzzle's id.
        id: PuzzleId,
    }
}

#[derive(Debug)]
struct PuzzleId(String);

impl Kind for PuzzleId {
    fn read(field: Field) -> Result<Self> {
        Ok(Self(field.value.as_str().map_or_else(|| field.value.to_string(), String::from)))
    }
}

impl PuzzleId {
    fn find(&self, engine: &Engine) -> Result<Puzzle> {
        let all = puzzles(engine)?;
        notation::plain(&self.0).parse().ok().and_then(|id| all.get(id)).ok_or_else(|| {
            let id = quoted(&self.0);
            Code::NotFound.because(format!("there is no puzzle with the id {id}: /v1/puzzles/random gives one"))
        })
    }
}

pub(crate) struct GetPuzzle;

impl Operation for GetPuzzle {
    type Request = PuzzleRequest;
    type Reply = PuzzleReply;

    const ROUTE: Route = Route {
        methods: Methods::Get,
        path: "/v1/puzzles/{id}",
        id: "get_puzzle",
        tag: "puzzles",
        summary: "Get a puzzle by its id",
        description: "An id means the same puzzle on every server and in every release, so it can be shared.",
        errors: &[&[Code::NotFound]],
    };

    fn run(request: PuzzleRequest, engine: &Engine) -> Result<PuzzleReply> {
        request.id.find(engine).map(PuzzleReply::from)
    }
}

request! {
    /// A try at a puzzle.
    #[example({"id": "35", "columns": "1"})]
    AttemptRequest {
        /// The puzzle's id.
        id: PuzzleId,
        /// All of your own columns so far, without the defence's, in any spelling of `moves`.
        columns: Option<Moves>,
        /// The language of `text`: `en`, `es`, `de`, `fr` or `pt`. `pt-BR` gives `pt`, and any other tag English.
        lang: Lang,
    }
}

/// How a try at a puzzle stands.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct AttemptReply {
    #[schema(value_type = Verdict)]
    result: &'static str,
    /// After the defence's reply, or else after the winning or the wrong disc.
    pub(crate) game: GameReply,
    /// The result, for a player.
    pub(crate) text: String,
    args: Args,
    /// After `wrong`, what the move leads to with best play: `slower_win`, `draws` or `loses`. Absent if time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<&'static str>,
    /// With `why`: best play by both sides from `game` to the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<String>,
    /// The language that was used.
    lang: String,
}

pub(crate) struct AttemptPuzzle;

impl Operation for AttemptPuzzle {
    type Request = AttemptRequest;
    type Reply = AttemptReply;

    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/puzzles/{id}/attempt",
        id: "attempt_puzzle",
        tag: "puzzles",
        summary: "Try a puzzle",
        description: "Send all of your own columns so far. The defence is the longest there is, and always the same. \
            Nothing is stored, so to try again after `wrong`, send the columns without the wrong one.",
        errors: &[Code::OF_MOVES, &[Code::NotFound]],
    };

    fn run(request: AttemptRequest, engine: &Engine) -> Result<AttemptReply> {
        let columns = request.columns.map(Moves::into_text).unwrap_or_default();
        let attempt = engine.explain(request.id.find(engine)?.attempt_typed(&columns)?);
        let voice = request.lang.voice(None, engine);
        let (text, args) = voice.say(&attempt.message);
        Ok(AttemptReply {
            result: attempt.verdict.name(),
            game: (&attempt.game).into(),
            text,
            args,
            why: attempt.why.map(Fault::name),
            refutation: attempt.refutation.as_deref().map(notation::write_columns),
            lang: voice.lang(),
        })
    }

    /// A wrong move is solved, to say why it is wrong.
    fn cost(_: &AttemptRequest) -> Cost {
        Cost::Short
    }
}

/// A puzzle's solution.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct SolutionReply {
    /// The columns of both sides, from the puzzle's position to the win.
    pub(crate) line: String,
}

pub(crate) struct PuzzleSolution;

impl Operation for PuzzleSolution {
    type Request = PuzzleRequest;
    type Reply = SolutionReply;

    const ROUTE: Route = Route {
        methods: Methods::Get,
        path: "/v1/puzzles/{id}/solution",
        id: "puzzle_solution",
        tag: "puzzles",
        summary: "Get a puzzle's solution",
        description: "The moves of both sides. The pictures draw it as their `line`.",
        errors: &[&[Code::NotFound]],
    };

    fn run(request: PuzzleRequest, engine: &Engine) -> Result<SolutionReply> {
        Ok(SolutionReply { line: notation::write_columns(request.id.find(engine)?.solution()) })
    }
}
