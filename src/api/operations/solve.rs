//! Exact scores, in the shape that clients of the well-known online solver read.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::{Code, Cost, Methods, Moves, Operation, Result, Route, TimeLimit, read_game, request};
use crate::engine::rules::Size;
use crate::engine::{Engine, notation};

request! {
    /// A 7x6 position to solve.
    #[example({"pos": "4453"})]
    SolveRequest {
        /// The columns played, in order. If absent, the board is empty.
        pos: Option<Moves>,
    }
}

/// The exact score of each column.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct SolveReply {
    pos: String,
    /// Seven scores from the left, as in `/v1/analysis`, with 100 for a column that is full, or once the game is over.
    score: Vec<i32>,
}

pub(crate) struct Solve;

impl Operation for Solve {
    type Request = SolveRequest;
    type Reply = SolveReply;

    const ROUTE: Route = Route {
        methods: Methods::Get,
        path: "/solve",
        id: "solve",
        tag: "play",
        summary: "Solve a 7x6 position",
        description: "Exact scores in the shape that existing clients of the well-known online solver read. New \
            clients are better served by `/v1/analysis`.",
        errors: &[Code::OF_MOVES, &[Code::NotSolved]],
    };

    fn run(request: SolveRequest, engine: &Engine) -> Result<SolveReply> {
        let game = read_game(request.pos.as_ref(), Some(Size::STANDARD), None)?;
        let scores = engine.solve_columns(&game).map_err(|_| {
            Code::NotSolved
                .because("the position was not solved in time: /v1/analysis gives estimates where it has no proof")
        })?;
        let score =
            |column| scores.iter().find(|(scored, _)| *scored == column).map_or(100, |(_, score)| score.value());
        Ok(SolveReply { pos: notation::write_moves(&game), score: game.size().each_column().map(score).collect() })
    }

    fn cost(_: &SolveRequest) -> Cost {
        Cost::Medium
    }

    fn time(_: &SolveRequest) -> TimeLimit {
        TimeLimit::Most
    }
}
