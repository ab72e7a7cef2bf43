//! Analysis, review and `/solve`.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::fields::request;
use super::position::{read_game, read_position};
use super::{GameReply, Result, names};
use crate::analysis::{self, Analysis, Grade, Review, Worth};
use crate::notation;
use crate::rules::{Column, Game, Outcome, Position, Score, Side, Size};
use crate::service::{PositionQuery, Refereed};

request! {
    /// A position to analyse.
    #[schema(examples(json!({"moves": "4453"})))]
    AnalysisRequest + position {
        /// The most milliseconds for the whole request. If absent, 1000. What is not proved by then is estimated.
        #[schema(value_type = Option<i32>, minimum = 1)]
        time_ms,
    }
}

impl AnalysisRequest {
    pub(crate) fn read(self) -> Result<(PositionQuery, Option<Duration>)> {
        Ok((read_position(&self.moves, &self.board, &self.size, None)?, self.time_ms.milliseconds()?))
    }
}

/// What a position is worth to the side to move.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct AnalysisReply {
    game: GameReply,
    /// Whether every column is proved.
    exact: bool,
    /// The outcome under perfect play, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Outcome>)]
    outcome: Option<&'static str>,
    /// The best column's score, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    /// How many more discs are played under perfect play, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies_to_end: Option<usize>,
    /// In place of `score`: from -1, lost, to 1, won.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
    /// The columns of greatest worth; by estimate, unless `exact`.
    best_columns: Vec<usize>,
    /// Each legal column, from the left.
    columns: Vec<ColumnWorth>,
    /// The threats of both sides.
    threats: Vec<Threat>,
    /// Absent once the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Hint>,
}

/// What playing a column is worth to the side to move.
#[derive(Debug, Serialize, ToSchema)]
struct ColumnWorth {
    column: usize,
    /// Whether `score` is proved.
    exact: bool,
    /// The outcome under perfect play, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Outcome>)]
    outcome: Option<&'static str>,
    /// 0 for a draw. For a win, (cells + 1 - discs before the winning disc) / 2, rounded down; for a loss, its negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    /// How many more discs are played, this one included.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies_to_end: Option<usize>,
    /// In place of `score`: from -1, lost, to 1, won.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
}

/// An empty cell that would complete a line.
#[derive(Debug, Serialize, ToSchema)]
struct Threat {
    #[schema(value_type = names::Side)]
    side: &'static str,
    column: usize,
    row: usize,
    #[schema(value_type = names::Parity)]
    parity: &'static str,
    /// Whether the next disc in the column lands there. Two of these for one side are a double threat.
    playable: bool,
    /// Whether the same side has another threat directly above or below.
    stacked: bool,
}

/// A best move, and why.
#[derive(Debug, Serialize, ToSchema)]
struct Hint {
    column: usize,
    /// `win_now`, `block`, `double_threat`, `stacked_threats`, `only_safe_move`, `only_winning_move`,
    /// `only_drawing_move` or `best_by_search`. More may be added.
    reason: &'static str,
    /// The reason, as a sentence in English.
    text: String,
}

impl ColumnWorth {
    fn new(column: usize, worth: Worth, position: &Position) -> Self {
        let score = worth.score();
        Self {
            column,
            exact: score.is_some(),
            outcome: worth.outcome().map(Outcome::name),
            score: score.map(Score::value),
            plies_to_end: score.map(|score| score.plies_to_end(position)),
            estimate: score.is_none().then(|| (worth.estimate() * 1000.0).round() / 1000.0),
        }
    }
}

impl AnalysisReply {
    pub(crate) fn new(refereed: &Refereed, analysis: &Analysis, hint: Option<analysis::Hint>) -> Self {
        let position = refereed.game.position();
        let ColumnWorth { outcome, score, plies_to_end, estimate, .. } = ColumnWorth::new(0, analysis.worth, position);
        let threats = Side::ALL.into_iter().flat_map(|side| position.threats(side)).map(|threat| Threat {
            side: threat.side.name(),
            column: threat.cell.column.number(),
            row: threat.cell.row,
            parity: if threat.cell.row % 2 == 1 { "odd" } else { "even" },
            playable: threat.playable,
            stacked: threat.stacked,
        });
        let column = |&(column, worth): &(Column, _)| ColumnWorth::new(column.number(), worth, position);
        Self {
            game: refereed.into(),
            exact: analysis.is_exact(),
            outcome,
            score,
            plies_to_end,
            estimate,
            best_columns: numbers(&analysis.best_columns()),
            columns: analysis.columns.iter().map(column).collect(),
            threats: threats.collect(),
            hint: hint.map(|hint| Hint { column: hint.column.number(), reason: hint.reason.name(), text: hint.text }),
        }
    }
}

request! {
    /// A game to review, finished or not.
    #[schema(examples(json!({"moves": "4453623"})))]
    ReviewRequest {
        /// The columns played, in order.
        #[schema(value_type = Option<String>)]
        moves,
        /// Columns by rows. If absent, `7x6`.
        #[schema(value_type = Option<String>)]
        size,
        /// The most milliseconds for the whole request. If absent, 1000. What is not proved by then is estimated.
        #[schema(value_type = Option<i32>, minimum = 1)]
        time_ms,
    }
}

impl ReviewRequest {
    pub(crate) fn read(self) -> Result<(Game, Option<Duration>)> {
        Ok((read_game(&self.moves, self.size.size()?.unwrap_or_default())?, self.time_ms.milliseconds()?))
    }
}

/// A grade for every move of a game.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ReviewReply {
    game: GameReply,
    plies: Vec<GradedPly>,
    summary: ReviewSummary,
}

/// One move, seen by the side that made it. It is `good` if it keeps the outcome at a score 1 or 2 worse than the
/// best, an `inaccuracy` at 3 or more, a `mistake` if it turns a win into a draw, and a `blunder` if it goes into a loss.
#[derive(Debug, Serialize, ToSchema)]
struct GradedPly {
    /// From 1.
    ply: usize,
    #[schema(value_type = names::Side)]
    side: &'static str,
    column: usize,
    #[schema(value_type = names::Grade)]
    grade: &'static str,
    /// Whether the grade is proved, and not estimated.
    exact: bool,
    best_columns: Vec<usize>,
    /// The outcome that the best move gives, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Outcome>)]
    outcome_before: Option<&'static str>,
    /// The outcome that this move gives, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Outcome>)]
    outcome_after: Option<&'static str>,
}

/// A review in short.
#[derive(Debug, Serialize, ToSchema)]
struct ReviewSummary {
    /// Whether every grade is proved.
    exact: bool,
    red: GradeCounts,
    blue: GradeCounts,
    /// The last move that changed the outcome. Absent if none did.
    #[serde(skip_serializing_if = "Option::is_none")]
    decided_at_ply: Option<usize>,
}

/// How many of one side's moves got each grade.
#[derive(Debug, Serialize, ToSchema)]
struct GradeCounts {
    best: usize,
    good: usize,
    inaccuracy: usize,
    mistake: usize,
    blunder: usize,
}

impl ReviewReply {
    pub(crate) fn new(refereed: &Refereed, review: &Review) -> Self {
        let plies = review.moves.iter().zip(1..).map(|(graded, ply)| GradedPly {
            ply,
            side: graded.side.name(),
            column: graded.column.number(),
            grade: graded.grade.name(),
            exact: graded.exact,
            best_columns: numbers(&graded.best_columns),
            outcome_before: graded.before.outcome().map(Outcome::name),
            outcome_after: graded.after.outcome().map(Outcome::name),
        });
        let [red, blue] = Side::ALL.map(|side| {
            let count =
                |grade| review.moves.iter().filter(|graded| (graded.side, graded.grade) == (side, grade)).count();
            let [best, good, inaccuracy, mistake, blunder] = Grade::ALL.map(count);
            GradeCounts { best, good, inaccuracy, mistake, blunder }
        });
        let summary = ReviewSummary { exact: review.is_exact(), red, blue, decided_at_ply: review.deciding_ply() };
        Self { game: refereed.into(), plies: plies.collect(), summary }
    }
}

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

fn numbers(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|column| column.number()).collect()
}
