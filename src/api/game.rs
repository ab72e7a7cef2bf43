//! The state of a game, which is part of most replies.

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::notation;
use crate::engine::render::View;
use crate::engine::rules::{self, Column, Game, Side, Status};

/// The state of a game.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Game)]
pub(crate) struct GameReply {
    /// Columns by rows.
    #[schema(examples("7x6"))]
    size: String,
    /// The columns played, as plain digits. Send this back to go on.
    #[schema(examples("4453"))]
    pub(crate) moves: String,
    /// Present, and `blue`, when blue moved first. Send it back with `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<Side>,
    /// Present, and true, when `moves` was worked out from `board`. The real order may have been another.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_inferred: Option<bool>,
    status: GameStatus,
    /// The side to move, while the game is in progress.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Side>,
    /// The winner, once the game is won.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Side>,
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
    /// For a front end that draws the board too.
    #[serde(skip)]
    pub(crate) view: View,
}

/// Whether a game goes on, and if not, how it ended.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum GameStatus {
    InProgress,
    Won,
    Draw,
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
    side: Side,
}

impl GameReply {
    /// The last of the inferred moves may not be the real one, so a picture does not mark it.
    pub(super) fn with_moves_inferred(self) -> Self {
        Self { moves_inferred: Some(true), view: View::from(&self.view.position), ..self }
    }
}

impl From<&Game> for GameReply {
    fn from(game: &Game) -> Self {
        let position = game.position();
        let (status, turn, winner) = match position.status() {
            Status::InProgress { turn } => (GameStatus::InProgress, Some(turn), None),
            Status::Won { winner } => (GameStatus::Won, None, Some(winner)),
            Status::Draw => (GameStatus::Draw, None, None),
        };
        let side = position.turn().opponent();
        Self {
            size: game.size().to_string(),
            moves: notation::write_moves(game),
            first: Some(position.first()).filter(|&first| first == Side::Blue),
            moves_inferred: None,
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
            view: game.into(),
        }
    }
}

pub(crate) fn numbers(columns: impl IntoIterator<Item = Column>) -> Vec<usize> {
    columns.into_iter().map(Column::number).collect()
}

pub(crate) fn cells(cells: impl IntoIterator<Item = rules::Cell>) -> Vec<Cell> {
    cells.into_iter().map(|cell| Cell { column: cell.column.number(), row: cell.row }).collect()
}

/// An estimate or a chance, to three decimals.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
