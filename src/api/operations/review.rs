//! A grade for every move of a game, and the lessons to take from it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::game::{Cell, cells, numbers, rounded};
use crate::api::wording::{Args, Point, Voice};
use crate::api::{
    Between, Code, Cost, GameReply, Lang, Methods, Moves, Operation, Result, Route, TimeLimit, read_game, request,
};
use crate::engine::analysis::{self, Grade, GradedMove, Lines, ReviewOptions, Strength};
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
        /// Explain only this move, counting from 1. `plies` then has one entry, with its lines.
        ply: Option<Between<1, { Size::MAX_CELLS as u32 }>>,
        /// Whether to give each ply its `red_chance`. If absent, false.
        chances: Option<bool>,
        /// The strength of the two players that chances and lessons are estimated for, from 1 to 100. If absent, 40: a
        /// casual player.
        strength: Option<Strength>,
        /// The side that every `text` calls "you". The lessons are then only about its moves.
        you: Option<Side>,
        /// The language of every `text`: `en`, `es`, `de`, `fr` or `pt`. `pt-BR` gives `pt`, and any other tag English.
        lang: Lang,
        /// The most milliseconds for the whole request. If absent, 1000. What is not proved by then is estimated.
        time_ms: TimeLimit,
    }
}

/// A grade for every move of a game.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ReviewReply {
    pub(crate) game: GameReply,
    pub(crate) plies: Vec<GradedPly>,
    pub(crate) summary: ReviewSummary,
    /// The language that was used.
    lang: String,
}

/// One move, seen by the side that made it. It is `good` if it keeps the outcome at a score 1 or 2 worse than the best,
/// an `inaccuracy` at 3 or more, a `mistake` if it turns a win into a draw, and a `blunder` if it goes into a loss.
/// Missing a win in one, or a block that would have kept the game going, is an `inaccuracy` at least.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct GradedPly {
    /// From 1.
    pub(crate) ply: usize,
    pub(crate) side: Side,
    pub(crate) column: usize,
    #[schema(value_type = Grade)]
    pub(crate) grade: &'static str,
    /// Whether the grade is proved, and not estimated.
    exact: bool,
    pub(crate) best_columns: Vec<usize>,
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
    /// `ignored_double_threat`, `ignored_stacked_threats` and `allowed_forced_win`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    /// The reason, for a player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Args>,
    /// The cells that `text` speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<Cell>>,
    /// What the move did on the board, with the most telling first.
    pub(crate) points: Vec<Point>,
    /// With `chances`: red's expected score after this move, from 0 to 1, if two players of `strength` went on. A draw
    /// counts half. Absent if time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    red_chance: Option<f64>,
    /// With `lines` or `ply`, for a move that was not best: best play to the end, from the position before it. Absent
    /// if that was not solved in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_line: Option<String>,
    /// Likewise, from the position after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) refutation: Option<String>,
}

impl GradedPly {
    fn new(ply: usize, graded: &GradedMove, voice: &Voice) -> Self {
        let remark = graded.remark.as_ref();
        let (text, args) = remark.map(|remark| voice.say(&remark.message)).unzip();
        Self {
            ply,
            side: graded.side,
            column: graded.column.number(),
            grade: graded.grade.name(),
            exact: graded.exact,
            best_columns: numbers(graded.best_columns.iter().copied()),
            outcome_before: graded.before.outcome().map(Outcome::name),
            outcome_after: graded.after.outcome().map(Outcome::name),
            reason: remark.map(|remark| remark.motif.name()),
            text,
            args,
            cells: remark.map(|remark| cells(remark.cells.iter().copied())),
            points: voice.points(&graded.points),
            red_chance: None,
            best_line: graded.best_line.as_deref().map(notation::write_columns),
            refutation: graded.refutation.as_deref().map(notation::write_columns),
        }
    }
}

/// A review in short.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ReviewSummary {
    /// Whether every grade is proved.
    exact: bool,
    red: GradeCounts,
    blue: GradeCounts,
    /// The last move that changed the outcome under perfect play. Absent if none did.
    #[serde(skip_serializing_if = "Option::is_none")]
    decided_at_ply: Option<usize>,
    /// The move to show a person as the reason for the result, such as the loser's last real chance. Absent if no move
    /// was to blame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) turning_point: Option<usize>,
    /// Up to three moves to learn from, in the order of the game.
    pub(crate) lessons: Vec<Lesson>,
}

impl ReviewSummary {
    fn new(review: &analysis::Review, voice: &Voice) -> Self {
        let [red, blue] = Side::ALL.map(|side| {
            let count =
                |grade| review.moves.iter().filter(|graded| (graded.side, graded.grade) == (side, grade)).count();
            let [best, good, inaccuracy, mistake, blunder] = Grade::ALL.map(count);
            GradeCounts { best, good, inaccuracy, mistake, blunder }
        });
        let lessons = review.lessons(voice.you).into_iter().map(|lesson| {
            let (text, args) = voice.say(&lesson.message);
            Lesson { ply: lesson.ply, side: lesson.side, text, args, cells: cells(lesson.cells) }
        });
        Self {
            exact: review.is_exact(),
            red,
            blue,
            decided_at_ply: review.deciding_ply(),
            turning_point: review.turning_point(),
            lessons: lessons.collect(),
        }
    }
}

/// Something to learn from one move.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Lesson {
    /// From 1.
    pub(crate) ply: usize,
    side: Side,
    /// What went wrong and what to do instead, for a player.
    pub(crate) text: String,
    args: Args,
    /// The cells that `text` speaks of.
    cells: Vec<Cell>,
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
        description: "Grades every move against perfect play, and picks the turning point and up to three lessons for a person.",
        errors: &[Code::OF_MOVES, &[Code::InvalidSize, Code::InvalidValue]],
    };

    fn run(request: ReviewRequest, engine: &Engine) -> Result<ReviewReply> {
        let game = read_game(request.moves.as_ref(), request.size, request.first)?;
        let lines = match request.ply.map(|ply| ply.0 as usize) {
            Some(ply) if ply > game.moves().len() => {
                let detail = format!("`ply` is {ply}, but this game has only {} moves", game.moves().len());
                return Err(Code::InvalidValue.because(detail));
            }
            Some(ply) => Lines::OfPly(ply),
            None if request.lines == Some(true) => Lines::All,
            None => Lines::None,
        };
        let strength = request.strength.unwrap_or(Strength::CASUAL);
        let review = engine.review_with(&game, ReviewOptions { strength, lines });
        let voice = request.lang.voice(request.you, engine);
        let wanted = (1..).zip(&review.moves).filter(|&(ply, _)| request.ply.is_none() || lines == Lines::OfPly(ply));
        let plies = wanted.map(|(ply, graded)| GradedPly {
            red_chance: graded.red_chance.filter(|_| request.chances == Some(true)).map(rounded),
            ..GradedPly::new(ply, graded, &voice)
        });
        let summary = ReviewSummary::new(&review, &voice);
        Ok(ReviewReply { game: (&game).into(), plies: plies.collect(), summary, lang: voice.lang() })
    }

    fn cost(request: &ReviewRequest) -> Cost {
        Cost::of_solving(&Position::new(request.size.unwrap_or_default()))
    }

    fn time(request: &ReviewRequest) -> TimeLimit {
        request.time_ms
    }
}
