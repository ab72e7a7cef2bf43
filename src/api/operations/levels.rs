//! The list of levels.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::{Lang, Methods, Operation, Result, Route, request};
use crate::engine::Engine;
use crate::engine::analysis::{Level, Opponent};

request! {
    /// How to describe the levels.
    LevelsRequest {
        /// The language of every `description`: `en`, `es`, `de`, `fr` or `pt`. `pt-BR` gives `pt`, and any other tag
        /// English.
        lang: Lang,
    }
}

/// The levels of play.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct LevelsReply {
    /// Weakest first.
    levels: Vec<LevelInfo>,
    /// The language that was used.
    lang: String,
}

/// A level of play.
#[derive(Debug, Serialize, ToSchema)]
struct LevelInfo {
    /// What to send as `difficulty`. More levels may be added.
    name: &'static str,
    /// How it plays, for a person who is choosing.
    description: String,
    /// How many plies it looks ahead, where that is fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<usize>,
    /// The `strength` that is nearest to it.
    strength: u8,
    /// Its Elo rating on 7x6, on the scale of a player's `solo.rating`. Random play has 0.
    rating: u32,
    /// Whether it plays when no level is named.
    is_default: bool,
}

pub(crate) struct ListLevels;

impl Operation for ListLevels {
    type Request = LevelsRequest;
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

    fn run(request: LevelsRequest, engine: &Engine) -> Result<LevelsReply> {
        let language = request.lang.language(engine);
        let describe = |&level: &Level| LevelInfo {
            name: level.name(),
            description: language.say(&level.description()),
            depth: Opponent::Level(level).depth(),
            strength: level.strength().get(),
            rating: level.rating(),
            is_default: level == Level::default(),
        };
        Ok(LevelsReply { levels: Level::ALL.iter().map(describe).collect(), lang: language.tag().to_owned() })
    }
}
