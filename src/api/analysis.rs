use serde::Serialize;
use utoipa::ToSchema;

use super::game::{Cell, cells, numbers};
use super::request::request;
use super::{GameReply, Result, names};
use crate::api::query::{Answer, Query, Time, task};
use crate::engine::analysis::{Analysis, Worth};
use crate::engine::notation;
use crate::engine::rules::{Column, Outcome, Position, Score, Side};

request! {
    /// A position to analyse.
    #[example({"moves": "4453"})]
    AnalysisRequest + position {
        /// Whether to give each proved column its `line`. If absent, false.
        lines: Option<bool>,
        /// The most milliseconds for the whole request. If absent, 1000. What is not proved by then is estimated.
        time_ms: Time,
    }
}

impl AnalysisRequest {
    pub(crate) fn read(self) -> Result<Query<task::Analyse>> {
        let position = self.position()?;
        Ok(Query { position, time: self.time_ms, task: task::Analyse { with_lines: self.lines == Some(true) } })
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
    /// With `lines`: best play by both sides to the end, starting with this column. Absent if time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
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
    /// `win_now`, `block`, `double_threat`, `stacked_threats`, `only_safe_move`, `forcing_moves`,
    /// `double_threat_coming`, `stacked_threats_coming`, `odd_threat`, `even_threat`, `longest_defence`,
    /// `stops_double_threat`, `leave_column_alone`, `only_winning_move`, `only_drawing_move` or `best_by_search`. More
    /// may be added.
    reason: &'static str,
    /// The reason, as a sentence in English.
    text: String,
    /// The cells that the reason speaks of, if any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    cells: Vec<Cell>,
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
            line: None,
        }
    }
}

impl From<&Answer<Analysis>> for AnalysisReply {
    fn from(Answer { refereed, found: analysis }: &Answer<Analysis>) -> Self {
        let position = refereed.game.position();
        let ColumnWorth { outcome, score, plies_to_end, estimate, .. } = ColumnWorth::new(0, analysis.worth, position);
        let threats = Side::ALL.into_iter().flat_map(|side| position.threats(side)).map(|threat| Threat {
            side: threat.side.name(),
            column: threat.cell.column.number(),
            row: threat.cell.row,
            parity: if threat.cell.is_odd() { "odd" } else { "even" },
            playable: threat.playable,
            stacked: threat.stacked,
        });
        let column = |&(column, worth): &(Column, _)| ColumnWorth {
            line: analysis
                .lines
                .iter()
                .find(|line| line.first() == Some(&column))
                .map(|line| notation::write_columns(line)),
            ..ColumnWorth::new(column.number(), worth, position)
        };
        Self {
            game: refereed.into(),
            exact: analysis.is_exact(),
            outcome,
            score,
            plies_to_end,
            estimate,
            best_columns: numbers(analysis.best_columns()),
            columns: analysis.columns.iter().map(column).collect(),
            threats: threats.collect(),
            hint: analysis.hint().map(|hint| Hint {
                column: hint.column.number(),
                reason: hint.reason.name(),
                text: hint.text,
                cells: cells(hint.cells),
            }),
        }
    }
}
