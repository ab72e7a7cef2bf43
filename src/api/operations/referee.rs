//! Checking a position.

use crate::api::{Code, Cost, GameReply, Given, Methods, Operation, Play, Result, Route, request};
use crate::engine::Engine;

request! {
    /// A position to referee.
    #[example({"moves": "445", "play": "3"})]
    GameRequest {
        ..position: Given,
        /// Exactly one more column, played first. It may be what a person typed: `4`, `d` or a keycap.
        play: Option<Play>,
    }
}

pub(crate) struct Referee;

impl Operation for Referee {
    type Request = GameRequest;
    type Reply = GameReply;

    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/game",
        id: "referee",
        tag: "play",
        summary: "Referee a position",
        description: "Checks the moves, and tells whose turn it is or who has won. This is all that two people playing \
            each other need.",
        errors: &[Code::OF_MOVES, Code::OF_BOARDS],
    };

    fn run(request: GameRequest, engine: &Engine) -> Result<GameReply> {
        Ok(request.position.reply(&request.position.game(request.play.as_ref(), &engine.budget())?))
    }

    fn cost(request: &GameRequest) -> Cost {
        request.position.cost(None, |_| Cost::Trivial)
    }
}
