//! The engine's move.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::api::{Between, TimeLimit, Timing, clash, integer, request};
use crate::api::{Code, Cost, Field, GameReply, Given, Kind, Methods, Operation, Play, Problem, Result, Route, Seed};
use crate::engine::analysis::{Level, Opponent, Strength};
use crate::engine::lookahead::Evaluation;
use crate::engine::rules::{Game, Size};
use crate::engine::{Engine, clock};

/// Changes whenever the same request and seed might give another move. A test pins the levels' moves to this number.
pub(crate) const ENGINE_VERSION: &str = "1";

/// `perfect` and `depth` use any time that they are given, so this much search counts as a full answer from them.
const ENOUGH_TIME: Duration = Duration::from_millis(250);

request! {
    /// A position, and how strongly to answer it.
    #[example({"moves": "4453", "difficulty": "hard"})]
    MoveRequest {
        ..position: Given,
        /// Exactly one more column, played before the engine answers. It may be what a person typed: `4`, `d` or a
        /// keycap.
        play: Option<Play>,
        /// The level. If none of this, `strength` and `depth` is sent, `medium`.
        difficulty: Option<Level>,
        /// In place of `difficulty`: an opponent that errs as people do, from 1, little better than random play, to
        /// 100, stronger than `expert`.
        strength: Option<Strength>,
        /// From 0 to 4294967295; random if absent. The same request and seed give the same column, unless time cut the
        /// search short. Send one if you may retry.
        seed: Option<Seed>,
        /// In place of `difficulty`: search this many plies, from 1 to the number of cells.
        depth: Option<Depth>,
        /// Only with `depth`. If absent, `open_lines`; with `wins_only` nothing counts but a forced result.
        evaluation: Option<Evaluation>,
        /// The most milliseconds for the whole request. If absent, 1000; at most 10000, unless the server sets another
        /// limit.
        time_ms: TimeLimit,
    }
}

/// A number of plies, whose limit is not known until the size is.
#[derive(Debug)]
struct Depth(Field);

impl Kind for Depth {
    fn schema() -> RefOr<Schema> {
        integer(1).maximum(Some(Size::MAX_CELLS)).into()
    }

    fn read(field: Field) -> Result<Self> {
        Ok(Self(field))
    }
}

impl MoveRequest {
    /// Asks for the move of a level or of a strength, within the default time.
    pub(crate) fn new(game: Game, difficulty: Option<Level>, strength: Option<Strength>, seed: u32) -> Self {
        let (position, seed) = (Given::Moves(game), Some(Between(seed)));
        Self {
            position,
            play: None,
            difficulty,
            strength,
            seed,
            depth: None,
            evaluation: None,
            time_ms: TimeLimit::Default,
        }
    }

    fn opponent(&self, size: Size) -> Result<Opponent> {
        match (self.difficulty, self.strength, &self.depth) {
            (Some(_), Some(_), _) => Err(clash("difficulty", "strength")),
            (Some(_), _, Some(_)) => Err(clash("difficulty", "depth")),
            (_, Some(_), Some(_)) => Err(clash("strength", "depth")),
            (None, None, Some(Depth(depth))) => {
                let depth = depth.integer(1, size.cells() as u32)?;
                Ok(Opponent::Depth(depth as usize, self.evaluation.unwrap_or(Evaluation::OpenLines)))
            }
            (_, _, None) if self.evaluation.is_some() => {
                Err(Code::InvalidRequest.because("`evaluation` works only with `depth`: send both or neither"))
            }
            (None, Some(strength), None) => Ok(strength.into()),
            (level, None, None) => Ok(level.unwrap_or_default().into()),
        }
    }
}

/// The engine's move, and the game after it.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct MoveReply {
    /// The engine's move. Absent if the game was over already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) column: Option<usize>,
    pub(crate) game: GameReply,
    /// Absent if the game was over already.
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<SearchInfo>,
}

/// How a move was found.
#[derive(Debug, Serialize, ToSchema)]
struct SearchInfo {
    /// The level that played, unless `strength` or `depth` was sent. More levels may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<&'static str>,
    /// The strength that played, if one was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    /// The seed that was used.
    seed: i64,
    /// How many plies ahead the search saw. It stops early once the choice is settled.
    depth: usize,
    /// How many positions were searched.
    nodes: u64,
    /// The time taken, queueing included.
    elapsed_ms: u64,
    /// Whether the move is proved best.
    exact: bool,
    /// Whether time ended the search early.
    cut_short: bool,
    /// Changes whenever the same request and seed might give another move.
    engine_version: &'static str,
}

pub(crate) struct MakeMove;

impl Operation for MakeMove {
    type Request = MoveRequest;
    type Reply = MoveReply;

    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/move",
        id: "make_move",
        tag: "play",
        summary: "Get the engine's move",
        description: "Send the last reply's `game.moves`, with your player's column as `play`. The reply has the \
            engine's `column` and the `game` after it. If the game is over before the engine's turn, there \
            is no `column`, so one loop handles every ending.",
        errors: &[Code::OF_MOVES, Code::OF_BOARDS, &[Code::UnknownDifficulty, Code::InvalidValue]],
    };

    fn run(request: MoveRequest, engine: &Engine) -> Result<MoveReply> {
        let (budget, started) = (engine.budget(), clock::now());
        let mut game = request.position.game(request.play.as_ref(), &budget)?;
        let opponent = request.opponent(game.size())?;
        let seed = seed_or_random(request.seed);
        let nodes_before = budget.nodes();
        let choice = engine.choose(&game, opponent, seed);
        if let Some(choice) = choice {
            game.play(choice.column).expect("an opponent chooses among the legal columns");
        }
        let search = choice.map(|choice| SearchInfo {
            difficulty: if let Opponent::Level(level) = opponent { Some(level.name()) } else { None },
            strength: request.strength.map(Strength::get),
            seed: seed.into(),
            depth: choice.depth,
            nodes: budget.nodes() - nodes_before,
            elapsed_ms: clock::now().saturating_sub(started).as_millis() as u64,
            exact: choice.exact,
            cut_short: choice.cut_short,
            engine_version: ENGINE_VERSION,
        });
        Ok(MoveReply {
            column: choice.map(|choice| choice.column.number()),
            game: request.position.reply(&game),
            search,
        })
    }

    fn cost(request: &MoveRequest) -> Cost {
        request.position.cost(request.play.as_ref(), |position| {
            request.opponent(position.size()).map_or(Cost::Trivial, |opponent| Cost::of_move(opponent, position))
        })
    }

    fn time(request: &MoveRequest) -> TimeLimit {
        request.time_ms
    }

    /// A busy server refuses a move rather than play a weaker one, since a retry will do better.
    fn after_queueing(mut reply: MoveReply, timing: Timing) -> Result<MoveReply> {
        let Some(search) = &mut reply.search else { return Ok(reply) };
        let uses_all_its_time =
            search.strength.is_none() && search.difficulty.is_none_or(|it| it == Level::Perfect.name());
        let had_enough = uses_all_its_time && timing.total.saturating_sub(timing.waited) >= ENOUGH_TIME;
        if search.cut_short && timing.was_held_up() && !had_enough {
            return Err(Problem::overloaded());
        }
        search.elapsed_ms = timing.total.as_millis() as u64;
        Ok(reply)
    }
}

pub(super) fn seed_or_random(seed: Option<Seed>) -> u32 {
    // In a browser the hasher has no randomness, but the time still varies.
    seed.map_or_else(|| RandomState::new().hash_one(clock::now()) as u32, |seed| seed.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Fields, Request};
    use crate::engine::budget::Budget;

    #[test]
    fn a_move_that_queueing_cut_short_is_refused_unless_it_always_uses_its_time_and_had_enough() {
        let engine = Engine::new();
        let refused = |opponent: &str| {
            [0, 500, 900].map(|waited| {
                let fields = Fields::read(&format!("moves=7117711726&seed=0&{opponent}"), b"").unwrap();
                let engine = engine.within(&Budget::unlimited().with_nodes(1));
                let reply = MakeMove::run(MoveRequest::from_fields(fields).unwrap(), &engine).unwrap();
                let timing = Timing { total: Duration::from_secs(1), waited: Duration::from_millis(waited) };
                MakeMove::after_queueing(reply, timing).is_err()
            })
        };
        assert_eq!(refused("difficulty=easy"), [false, false, false]);
        assert_eq!(refused("difficulty=expert"), [false, true, true]);
        assert_eq!(refused("strength=100"), [false, true, true]);
        assert_eq!(refused("depth=20"), [false, false, true]);
    }
}
