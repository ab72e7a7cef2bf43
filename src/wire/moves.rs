use serde::Serialize;
use utoipa::ToSchema;

use super::fields::request;
use super::position::read_position;
use super::{Code, GameReply, Result, names};
use crate::analysis::{Level, Opponent};
use crate::lookahead::Evaluation;
use crate::query::task::{self, Moved};
use crate::query::{Answer, ENGINE_VERSION, Query};

request! {
    /// A position, and how strongly to answer it.
    #[schema(examples(json!({"moves": "4453", "difficulty": "hard"})))]
    MoveRequest + position {
        /// Exactly one more column, played before the engine answers. It may be what a person typed: `4`, `d` or a
        /// keycap.
        #[schema(value_type = Option<String>)]
        play,
        /// The level. If neither this nor `depth` is sent, `medium`.
        #[schema(value_type = Option<names::Difficulty>)]
        difficulty,
        /// From 0 to 4294967295; random if absent. The same request and seed give the same column, unless time cut the
        /// search short. Send one if you may retry.
        #[schema(value_type = Option<i64>, minimum = 0)]
        seed,
        /// In place of `difficulty`: search this many plies, from 1 to the number of cells.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 81)]
        depth,
        /// Only with `depth`. If absent, `open_lines`; with `wins_only` nothing counts but a forced result.
        #[schema(value_type = Option<names::Evaluation>)]
        evaluation,
        /// The most milliseconds for the whole request. If absent, 1000; at most 10000, unless the server sets another
        /// limit.
        #[schema(value_type = Option<i32>, minimum = 1)]
        time_ms,
    }
}

impl MoveRequest {
    pub(crate) fn read(self) -> Result<Query<task::Move>> {
        self.difficulty.refuse_with(&self.depth)?;
        let position = read_position(&self.moves, &self.board, &self.size, Some(&self.play))?;
        let depth = self.depth.integer(1..=position.given.size().cells() as u32)?;
        let opponent = match (depth, self.evaluation.choice(&names::EVALUATIONS, Evaluation::name)?) {
            (Some(depth), evaluation) => Opponent::Depth(depth as usize, evaluation.unwrap_or(Evaluation::OpenLines)),
            (None, None) => Opponent::Level(self.difficulty.level()?.unwrap_or_default()),
            (None, Some(_)) => {
                return Err(Code::InvalidRequest.because("`evaluation` works only with `depth`: send both or neither"));
            }
        };
        let task = task::Move::new(opponent, self.seed.integer(0..=u32::MAX)?);
        Ok(Query { position, time: self.time_ms.milliseconds()?, task })
    }
}

/// The engine's move, and the game after it.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct MoveReply {
    /// The engine's move. Absent if the game was over already.
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    game: GameReply,
    /// Absent if the game was over already.
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<SearchInfo>,
}

/// How a move was found.
#[derive(Debug, Serialize, ToSchema)]
struct SearchInfo {
    /// The level that played, unless `depth` was sent. More levels may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<&'static str>,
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

impl From<&Answer<Moved>> for MoveReply {
    fn from(Answer { refereed, found: moved }: &Answer<Moved>) -> Self {
        let search = moved.choice.map(|choice| SearchInfo {
            difficulty: if let Opponent::Level(level) = moved.asked_for.opponent { Some(level.name()) } else { None },
            seed: moved.asked_for.seed.into(),
            depth: choice.depth,
            nodes: moved.nodes,
            elapsed_ms: moved.elapsed.as_millis() as u64,
            exact: choice.exact,
            cut_short: choice.cut_short,
            engine_version: ENGINE_VERSION,
        });
        Self { column: moved.choice.map(|choice| choice.column.number()), game: refereed.into(), search }
    }
}

/// The levels of play.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct LevelsReply {
    /// Weakest first.
    levels: Vec<LevelInfo>,
}

/// A level of play.
#[derive(Debug, Serialize, ToSchema)]
struct LevelInfo {
    /// What to send as `difficulty`. More levels may be added.
    name: &'static str,
    /// How it plays, for a person who is choosing.
    description: &'static str,
    /// How many plies it looks ahead, where that is fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<usize>,
    /// Whether it plays when no level is named.
    is_default: bool,
}

impl LevelsReply {
    pub(crate) fn all() -> Self {
        let describe = |&level: &Level| LevelInfo {
            name: level.name(),
            description: level.description(),
            depth: Opponent::Level(level).depth(),
            is_default: level == Level::default(),
        };
        Self { levels: Level::ALL.iter().map(describe).collect() }
    }
}
