use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::kind::{Field, Kind, Seed, clash, integer};
use super::position::Play;
use super::request::request;
use super::{Code, GameReply, Result};
use crate::api::query::task::{self, Moved};
use crate::api::query::{Answer, ENGINE_VERSION, Query, Time};
use crate::engine::analysis::{Level, Opponent, Strength};
use crate::engine::lookahead::Evaluation;
use crate::engine::rules::Size;

request! {
    /// A position, and how strongly to answer it.
    #[example({"moves": "4453", "difficulty": "hard"})]
    MoveRequest + position {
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
        time_ms: Time,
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
    pub(crate) fn read(self) -> Result<Query<task::Move>> {
        let position = self.position()?.then(self.play.map(|play| play.0));
        let opponent = match (self.difficulty, self.strength, self.depth) {
            (Some(_), Some(_), _) => return Err(clash("difficulty", "strength")),
            (Some(_), _, Some(_)) => return Err(clash("difficulty", "depth")),
            (_, Some(_), Some(_)) => return Err(clash("strength", "depth")),
            (None, None, Some(Depth(depth))) => {
                let depth = depth.integer(1, position.given.size().cells() as u32)?;
                Opponent::Depth(depth as usize, self.evaluation.unwrap_or(Evaluation::OpenLines))
            }
            (_, _, None) if self.evaluation.is_some() => {
                return Err(Code::InvalidRequest.because("`evaluation` works only with `depth`: send both or neither"));
            }
            (None, Some(strength), None) => strength.into(),
            (level, None, None) => level.unwrap_or_default().into(),
        };
        Ok(Query { position, time: self.time_ms, task: task::Move::new(opponent, self.seed.map(|seed| seed.0)) })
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

impl From<&Answer<Moved>> for MoveReply {
    fn from(Answer { refereed, found: moved }: &Answer<Moved>) -> Self {
        let opponent = moved.asked_for.opponent;
        let search = moved.choice.map(|choice| SearchInfo {
            difficulty: if let Opponent::Level(level) = opponent { Some(level.name()) } else { None },
            strength: if let Opponent::Strength(strength) = opponent { Some(strength.get()) } else { None },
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
    /// The `strength` that is nearest to it.
    strength: u8,
    /// Whether it plays when no level is named.
    is_default: bool,
}

impl LevelsReply {
    pub(crate) fn all() -> Self {
        let describe = |&level: &Level| LevelInfo {
            name: level.name(),
            description: level.description(),
            depth: Opponent::Level(level).depth(),
            strength: level.strength().get(),
            is_default: level == Level::default(),
        };
        Self { levels: Level::ALL.iter().map(describe).collect() }
    }
}
