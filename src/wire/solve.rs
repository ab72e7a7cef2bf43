use serde::Serialize;
use utoipa::ToSchema;

use super::Result;
use super::fields::request;
use super::position::read_game;
use crate::notation;
use crate::rules::{Column, Game, Score, Size};

request! {
    /// A 7x6 position to solve.
    #[schema(examples(json!({"pos": "4453"})))]
    SolveRequest {
        /// The columns played, in order. If absent, the board is empty.
        #[schema(value_type = Option<String>)]
        pos,
    }
}

impl SolveRequest {
    pub(crate) fn read(self) -> Result<Game> {
        read_game(&self.pos, Size::STANDARD)
    }
}

/// The exact score of each column.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct SolveReply {
    pos: String,
    /// Seven scores from the left, as in `/v1/analysis`, with 100 for a column that is full, or once the game is over.
    score: Vec<i32>,
}

impl SolveReply {
    pub(crate) fn new(game: &Game, scores: &[(Column, Score)]) -> Self {
        let score =
            |column| scores.iter().find(|(scored, _)| *scored == column).map_or(100, |(_, score)| score.value());
        Self { pos: notation::write_moves(game), score: game.size().each_column().map(score).collect() }
    }
}
