use serde::Serialize;
use utoipa::ToSchema;

use super::position::Play;
use super::request::request;
use super::{Result, names};
use crate::api::query::{Query, Refereed, Time, task};
use crate::engine::notation;
use crate::engine::rules::{self, Column, Side, Status};

request! {
    /// A position to referee.
    #[example({"moves": "445", "play": "3"})]
    GameRequest + position {
        /// Exactly one more column, played first. It may be what a person typed: `4`, `d` or a keycap.
        play: Option<Play>,
    }
}

impl GameRequest {
    pub(crate) fn read(self) -> Result<Query<task::Referee>> {
        let position = self.position()?.then(self.play.map(|play| play.0));
        Ok(Query { position, time: Time::Default, task: task::Referee })
    }
}

/// The state of a game.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Game)]
pub(crate) struct GameReply {
    /// Columns by rows.
    #[schema(examples("7x6"))]
    size: String,
    /// The columns played, as plain digits. Send this back to go on.
    #[schema(examples("4453"))]
    moves: String,
    /// Present, and `blue`, when blue moved first. Send it back with `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Side>)]
    first: Option<&'static str>,
    /// Present, and true, when `moves` was worked out from `board`. The real order may have been another.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_inferred: Option<bool>,
    #[schema(value_type = names::GameStatus)]
    status: &'static str,
    /// The side to move, while the game is in progress.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Side>)]
    turn: Option<&'static str>,
    /// The winner, once the game is won.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Side>)]
    winner: Option<&'static str>,
    /// Every cell of every line that the last disc made; empty unless the game is won.
    winning_cells: Vec<Cell>,
    /// Absent on an empty board.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_move: Option<LastMove>,
    /// The columns that can be played; empty once the game is over.
    legal_columns: Vec<usize>,
    /// The rows from the top: `.` is empty, `R` red and `B` blue.
    #[schema(examples(json!([".......", ".......", ".......", ".......", "...B...", "..BRR.."])))]
    board: Vec<String>,
}

/// A place on the board.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Cell {
    /// From 1 at the left.
    column: usize,
    /// From 1 at the bottom.
    row: usize,
}

/// The disc that was played last.
#[derive(Debug, Serialize, ToSchema)]
struct LastMove {
    /// From 1 at the left.
    column: usize,
    /// From 1 at the bottom.
    row: usize,
    #[schema(value_type = names::Side)]
    side: &'static str,
}

impl From<&Refereed> for GameReply {
    fn from(Refereed { game, inferred }: &Refereed) -> Self {
        let position = game.position();
        let (status, turn, winner) = match position.status() {
            Status::InProgress { turn } => ("in_progress", Some(turn.name()), None),
            Status::Won { winner } => ("won", None, Some(winner.name())),
            Status::Draw => ("draw", None, None),
        };
        let side = position.turn().opponent().name();
        Self {
            size: game.size().to_string(),
            moves: notation::write_moves(game),
            first: unusual_first(position.first()),
            moves_inferred: inferred.then_some(true),
            status,
            turn,
            winner,
            winning_cells: cells(position.winning_cells()),
            last_move: game.last_cell().map(|rules::Cell { column, row }| LastMove {
                column: column.number(),
                row,
                side,
            }),
            legal_columns: numbers(position.legal_columns()),
            board: notation::write_grid(position),
        }
    }
}

pub(crate) fn numbers(columns: impl IntoIterator<Item = Column>) -> Vec<usize> {
    columns.into_iter().map(Column::number).collect()
}

pub(crate) fn cells(cells: impl IntoIterator<Item = rules::Cell>) -> Vec<Cell> {
    cells.into_iter().map(|cell| Cell { column: cell.column.number(), row: cell.row }).collect()
}

pub(crate) fn unusual_first(first: Side) -> Option<&'static str> {
    (first == Side::Blue).then_some(first.name())
}
