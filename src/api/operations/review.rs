//! A grade for every move of a game.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::game::{Cell, cells, numbers};
use crate::api::{Code, Cost, GameReply, Methods, Moves, Operation, Result, Route, Time, read_game, request};
use crate::engine::analysis::Grade;
use crate::engine::rules::{Outcome, Position, Side, Size};
use crate::engine::{Engine, notation};

request! {
    /// A game to review, finished or not.
    #[example({"moves": "4453623"})]
    ReviewRequest {
        /// The columns played, in order.
        moves: Option<Moves>,
        /// Columns by rows. If absent, `7x6`.
        size: Option<Size>,
        /// Who moved first. If absent, `red`.
        first: Option<Side>,
        /// Whether to give `best_line` and `refutation`. If absent, false.
        lines: Option<bool>,
        /// The most milliseconds for the whole request. If absent, 1000. What is not proved by then is estimated.
        time_ms: Time,
    }
}

/// A grade for every move of a game.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ReviewReply {
    pub(crate) game: GameReply,
    plies: Vec<GradedPly>,
    summary: ReviewSummary,
}

/// One move, seen by the side that made it. It is `good` if it keeps the outcome at a score 1 or 2 worse than the
/// best, an `inaccuracy` at 3 or more, a `mistake` if it turns a win into a draw, and a `blunder` if it goes into a loss.
#[derive(Debug, Serialize, ToSchema)]
struct GradedPly {
    /// From 1.
    ply: usize,
    side: Side,
    column: usize,
    #[schema(value_type = Grade)]
    grade: &'static str,
    /// Whether the grade is proved, and not estimated.
    exact: bool,
    best_columns: Vec<usize>,
    /// The outcome that the best move gives, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Outcome>)]
    outcome_before: Option<&'static str>,
    /// The outcome that this move gives, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Outcome>)]
    outcome_after: Option<&'static str>,
    /// What the move did on the board, whatever its grade, if there is something to say. The first that applies of
    /// `won`, `missed_win`, `blocked`, `missed_block`, `played_under_threat`, `double_threat`, `allowed_double_threat`,
    /// `missed_forced_win`, `stacked_threats`, `allowed_stacked_threats`, `odd_threat`, `even_threat`,
    /// `ignored_double_threat` and `allowed_forced_win`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    /// The reason, as a sentence in English.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The cells that `text` speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<Cell>>,
    /// With `lines`, for a proved move that was not best: best play to the end, from the position before it. Absent if
    /// time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_line: Option<String>,
    /// Likewise, from the position after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<String>,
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

pub(crate) struct Review;

impl Operation for Review {
    type Request = ReviewRequest;
    type Reply = ReviewReply;

    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/review",
        id: "review",
        tag: "play",
        summary: "Review a game",
        description: "Grades every move against perfect play, and finds the one that decided the game.",
        errors: &[Code::OF_MOVES, &[Code::InvalidSize, Code::InvalidValue]],
    };

    fn run(request: ReviewRequest, engine: &Engine) -> Result<ReviewReply> {
        let game = read_game(request.moves.as_ref(), request.size, request.first)?;
        let review = if request.lines == Some(true) { engine.review_with_lines(&game) } else { engine.review(&game) };
        let plies = review.moves.iter().zip(1..).map(|(graded, ply)| GradedPly {
            ply,
            side: graded.side,
            column: graded.column.number(),
            grade: graded.grade.name(),
            exact: graded.exact,
            best_columns: numbers(graded.best_columns.iter().copied()),
            outcome_before: graded.before.outcome().map(Outcome::name),
            outcome_after: graded.after.outcome().map(Outcome::name),
            reason: graded.remark.as_ref().map(|remark| remark.motif.name()),
            text: graded.remark.as_ref().map(|remark| remark.text.clone()),
            cells: graded.remark.as_ref().map(|remark| cells(remark.cells.iter().copied())),
            best_line: graded.best_line.as_deref().map(notation::write_columns),
            refutation: graded.refutation.as_deref().map(notation::write_columns),
        });
        let [red, blue] = Side::ALL.map(|side| {
            let count =
                |grade| review.moves.iter().filter(|graded| (graded.side, graded.grade) == (side, grade)).count();
            let [best, good, inaccuracy, mistake, blunder] = Grade::ALL.map(count);
            GradeCounts { best, good, inaccuracy, mistake, blunder }
        });
        let summary = ReviewSummary { exact: review.is_exact(), red, blue, decided_at_ply: review.deciding_ply() };
        Ok(ReviewReply { game: (&game).into(), plies: plies.collect(), summary })
    }

    fn cost(request: &ReviewRequest) -> Cost {
        Cost::of_solving(&Position::new(request.size.unwrap_or_default()))
    }

    fn time(request: &ReviewRequest) -> Time {
        request.time_ms
    }
}
