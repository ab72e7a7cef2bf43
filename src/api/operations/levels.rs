//! The list of levels.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::{Methods, NoFields, Operation, Result, Route};
use crate::engine::Engine;
use crate::engine::analysis::{Level, Opponent};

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

pub(crate) struct ListLevels;

impl Operation for ListLevels {
    type Request = NoFields;
    type Reply = LevelsReply;

    const ROUTE: Route = Route {
        methods: Methods::Get,
        path: "/v1/levels",
        id: "list_levels",
        tag: "play",
        summary: "List the levels",
        description: "The values of `difficulty`, weakest first, each with a description to show to a player.",
        errors: &[],
    };

    fn run(_: NoFields, _: &Engine) -> Result<LevelsReply> {
        let describe = |&level: &Level| LevelInfo {
            name: level.name(),
            description: level.description(),
            depth: Opponent::Level(level).depth(),
            strength: level.strength().get(),
            is_default: level == Level::default(),
        };
        Ok(LevelsReply { levels: Level::ALL.iter().map(describe).collect() })
    }
}
