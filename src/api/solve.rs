use serde::Serialize;
use utoipa::ToSchema;

use super::Result;
use super::position::{Moves, read_game};
use super::request::request;
use crate::api::query::{Answer, Query, Time, task};
use crate::engine::notation;
use crate::engine::rules::{Column, Score, Size};

request! {
    /// A 7x6 position to solve.
    #[example({"pos": "4453"})]
    SolveRequest {
        /// The columns played, in order. If absent, the board is empty.
        pos: Option<Moves>,
    }
}

impl SolveRequest {
    pub(crate) fn read(self) -> Result<Query<task::Solve>> {
        // Its clients cannot ask for time.
        Ok(Query {
            position: read_game(self.pos.as_ref(), Some(Size::STANDARD), None)?.into(),
            time: Time::Most,
            task: task::Solve,
        })
    }
}

/// The exact score of each column.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct SolveReply {
    pos: String,
    /// Seven scores from the left, as in `/v1/analysis`, with 100 for a column that is full, or once the game is over.
    score: Vec<i32>,
}

impl From<&Answer<Vec<(Column, Score)>>> for SolveReply {
    fn from(Answer { refereed, found: scores }: &Answer<Vec<(Column, Score)>>) -> Self {
        let game = &refereed.game;
        let score =
            |column| scores.iter().find(|(scored, _)| *scored == column).map_or(100, |(_, score)| score.value());
        Self { pos: notation::write_moves(game), score: game.size().each_column().map(score).collect() }
    }
}
