//! What each column of a position is worth, and a hint.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::game::{Cell, cells, numbers, rounded};
use crate::api::wording::{Args, Point, Voice};
use crate::api::{Code, Cost, GameReply, Given, Lang, Methods, Operation, Play, Result, Route, TimeLimit, request};
use crate::engine::analysis::{self, Strength, Worth};
use crate::engine::rules::{Column, Outcome, Position, Score, Side};
use crate::engine::{Engine, notation};

request! {
    /// A position to analyse.
    #[example({"moves": "4453"})]
    AnalysisRequest {
        ..position: Given,
        /// Exactly one more column, played first. The analysis is then of the other side's answer.
        play: Option<Play>,
        /// Whether to give each proved column its `line`. If absent, false.
        lines: Option<bool>,
        /// Whether to give the position and each column a `chance`. If absent, false.
        chances: Option<bool>,
        /// The strength of the two players that chances are estimated for, from 1 to 100. If absent, 40: a casual
        /// player.
        strength: Option<Strength>,
        /// The side that every `text` calls "you". If absent, the side to move.
        you: Option<Side>,
        /// The language of every `text`: `en`, `es`, `de`, `fr` or `pt`. `pt-BR` gives `pt`, and any other tag English.
        lang: Lang,
        /// The most milliseconds for the whole request. If absent, 1000. What is not proved by then is estimated.
        time_ms: TimeLimit,
    }
}

/// What a position is worth to the side to move.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct AnalysisReply {
    pub(crate) game: GameReply,
    /// Whether every column is proved.
    exact: bool,
    /// The outcome under perfect play, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Outcome>)]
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
    /// With `chances`: the expected score of the side to move, from 0 to 1, if two players of `strength` went on from
    /// here. A draw counts half. Absent if time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    /// The columns of greatest worth; by estimate, unless `exact`.
    best_columns: Vec<usize>,
    /// Each legal column, from the left.
    columns: Vec<ColumnWorth>,
    /// The threats of both sides.
    threats: Vec<Threat>,
    /// Absent once the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<Hint>,
    /// The language that was used.
    lang: String,
}

/// What playing a column is worth to the side to move.
#[derive(Debug, Serialize, ToSchema)]
struct ColumnWorth {
    column: usize,
    /// Whether `score` is proved.
    exact: bool,
    /// The outcome under perfect play, if proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Outcome>)]
    outcome: Option<&'static str>,
    /// 0 for a draw. For a win, (cells + 1 - discs before the winning disc) / 2, rounded down; for a loss, its
    /// negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    /// How many more discs are played, this one included. A column can have a proved `outcome` without this, since the
    /// outcome is quicker to prove.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies_to_end: Option<usize>,
    /// In place of `score`: from -1, lost, to 1, won.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
    /// With `chances`: the same side's expected score after this column.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    /// With `lines`: best play by both sides to the end, starting with this column. Absent if time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
}

/// An empty cell that would complete a line.
#[derive(Debug, Serialize, ToSchema)]
struct Threat {
    side: Side,
    column: usize,
    row: usize,
    parity: Parity,
    /// Whether the next disc in the column lands there. Two of these for one side are a double threat.
    playable: bool,
    /// Whether the same side has another threat directly above or below.
    stacked: bool,
}

/// Whether a row is odd or even, counted from 1 at the bottom.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Parity {
    Odd,
    Even,
}

/// A best move, and why.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Hint {
    column: usize,
    /// `win_now`, `block`, `double_threat`, `stacked_threats`, `only_safe_move`, `forcing_moves`,
    /// `double_threat_coming`, `stacked_threats_coming`, `odd_threat`, `even_threat`, `longest_defence`,
    /// `stops_double_threat`, `leave_column_alone`, `only_winning_move`, `only_drawing_move` or `best_by_search`. More
    /// may be added.
    reason: &'static str,
    /// The reason, for a player.
    pub(crate) text: String,
    args: Args,
    /// The cells that the reason speaks of, if any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    cells: Vec<Cell>,
    /// What the move does on the board, with the most telling first.
    points: Vec<Point>,
    /// Every column that loses within 4 plies. Empty if all of them do.
    avoid: Vec<usize>,
}

impl Hint {
    fn new(hint: analysis::Hint, voice: &Voice) -> Self {
        let (text, args) = voice.say(&hint.message);
        Self {
            column: hint.column.number(),
            reason: hint.reason.name(),
            text,
            args,
            cells: cells(hint.cells),
            points: voice.points(&hint.points),
            avoid: numbers(hint.avoid),
        }
    }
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
            estimate: score.is_none().then(|| rounded(worth.estimate())),
            chance: None,
            line: None,
        }
    }
}

pub(crate) struct Analyse;

impl Operation for Analyse {
    type Request = AnalysisRequest;
    type Reply = AnalysisReply;

    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/analysis",
        id: "analyse",
        tag: "play",
        summary: "Analyse a position",
        description: "The worth of every column to the side to move, the threats on the board, and a hint. A column \
            that is not proved in time has `exact: false` and an `estimate`.",
        errors: &[Code::OF_MOVES, Code::OF_BOARDS, &[Code::InvalidValue]],
    };

    fn run(request: AnalysisRequest, engine: &Engine) -> Result<AnalysisReply> {
        let budget = engine.budget();
        let game = request.position.game(request.play.as_ref(), &budget)?;
        let position = game.position();
        let voice = request.lang.voice(request.you, engine);
        // Chances come first, because the search uses all the time that is left.
        let strength = (request.chances == Some(true)).then(|| request.strength.unwrap_or(Strength::CASUAL));
        let chance_in = |position: &Position| strength.filter(|_| budget.check().is_ok()).map(|it| it.chance(position));
        let chance = chance_in(position).map(rounded);
        let chances: Vec<_> = position.successors().map(|(_, child)| Some(rounded(1.0 - chance_in(&child)?))).collect();
        let analysis =
            if request.lines == Some(true) { engine.analyse_with_lines(&game) } else { engine.analyse(&game) };
        let ColumnWorth { outcome, score, plies_to_end, estimate, .. } = ColumnWorth::new(0, analysis.worth, position);
        let threats = Side::ALL.into_iter().flat_map(|side| position.threats(side)).map(|threat| Threat {
            side: threat.side,
            column: threat.cell.column.number(),
            row: threat.cell.row,
            parity: if threat.cell.is_odd() { Parity::Odd } else { Parity::Even },
            playable: threat.playable,
            stacked: threat.stacked,
        });
        let column = |(&(column, worth), chance): (&(Column, _), _)| ColumnWorth {
            chance,
            line: analysis
                .lines
                .iter()
                .find(|line| line.first() == Some(&column))
                .map(|line| notation::write_columns(line)),
            ..ColumnWorth::new(column.number(), worth, position)
        };
        Ok(AnalysisReply {
            game: request.position.reply(&game),
            exact: analysis.is_exact(),
            outcome,
            score,
            plies_to_end,
            estimate,
            chance,
            best_columns: numbers(analysis.best_columns()),
            columns: analysis.columns.iter().zip(chances).map(column).collect(),
            threats: threats.collect(),
            hint: analysis.hint().map(|hint| Hint::new(hint, &voice)),
            lang: voice.lang(),
        })
    }

    fn cost(request: &AnalysisRequest) -> Cost {
        request.position.cost(request.play.as_ref(), Cost::of_solving)
    }

    fn time(request: &AnalysisRequest) -> TimeLimit {
        request.time_ms
    }
}
