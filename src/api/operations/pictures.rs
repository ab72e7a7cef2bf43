//! A board as text, as a picture, or as an animation of its game.

use std::time::Duration;

use serde_json::Value;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::api::{Between, Body, Code, Cost, Field, GameReply, Given, Kind, Methods, Moves, Operation, Result, Route};
use crate::api::{Lang, TimeLimit, request, string};
use crate::engine::render::{self, Caption, Colour, Look, Replay, Symbols, TextLook, TextStyle, Theme, View};
use crate::engine::rules::{Cell, Column, Game, Size};
use crate::engine::{Engine, notation};

/// The bytes of a drawing, and the game that it shows.
pub(crate) struct Drawing {
    pub(crate) bytes: Vec<u8>,
    pub(crate) game: GameReply,
}

impl Body for Drawing {
    fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl PartialSchema for Drawing {
    fn schema() -> RefOr<Schema> {
        string().description(Some("The board.")).into()
    }
}

impl ToSchema for Drawing {}

/// What is to be drawn: a game, with cells to point at and a line of play that continues it.
struct Scene {
    game: Game,
    reply: GameReply,
    marks: Vec<Cell>,
    line: Vec<Column>,
}

const LINE_IS_LEGAL: &str = "a line is played as it is read";

impl Scene {
    fn read(position: &Given, marks: Option<Marks>, line: Option<Line>, engine: &Engine) -> Result<Self> {
        let game = position.game(None, &engine.budget())?;
        let marks = notation::read_cells(&marks.unwrap_or_default().0, game.size())
            .map_err(|error| Code::InvalidValue.because(format!("`mark` {error}")))?;
        let line = notation::read_line(&line.unwrap_or_default().0, &game)?;
        Ok(Self { reply: position.reply(&game), game, marks, line })
    }

    fn draw<T: Into<Vec<u8>>>(self, draw: impl FnOnce(View) -> Result<T>) -> Result<Drawing> {
        let view = self.reply.view.with_marks(self.marks).with_line(self.line).expect(LINE_IS_LEGAL);
        Ok(Drawing { bytes: draw(view)?.into(), game: self.reply })
    }
}

request! {
    /// A position to write out.
    #[example({"moves": "4453"})]
    TextRequest {
        ..position: Given,
        /// If absent, `emoji`. `description` is sentences, for a screen reader.
        style: Option<TextStyle>,
        /// If absent, `light`. In emoji, `dark` makes the empty cells black.
        theme: Option<Theme>,
        /// Your own symbol for a red disc, of up to 64 characters.
        red: Option<Label>,
        /// Your own symbol for a blue disc.
        blue: Option<Label>,
        /// Your own symbol for an empty cell.
        empty: Option<Label>,
        /// A symbol for the discs of a winning line.
        winning: Option<Label>,
        /// What to call red in sentences, such as a player's name, of up to 64 characters.
        red_name: Option<Label>,
        /// What to call blue in sentences.
        blue_name: Option<Label>,
        /// Cells for the caption to name, such as `d3,e4`: a column's letter, and a row from 1 at the bottom.
        mark: Option<Marks>,
        /// Columns that continue the game, for the caption to name, in any spelling of `moves`.
        line: Option<Line>,
        /// The language of the caption: `en`, `es`, `de`, `fr` or `pt`. `pt-BR` gives `pt`, and any other tag English.
        lang: Lang,
    }
}

pub(crate) struct BoardText;

impl Operation for BoardText {
    type Request = TextRequest;
    type Reply = Drawing;

    const MEDIA_TYPE: &str = "text/plain; charset=utf-8";
    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/board.txt",
        id: "board_text",
        tag: "pictures",
        summary: "Write a board as text",
        description: "Emoji for a chat, ASCII for a terminal, or sentences for a screen reader. The last line tells \
            the last move, and whose turn it is or where the winning line lies.",
        errors: &[Code::OF_MOVES, Code::OF_BOARDS, &[Code::InvalidValue]],
    };

    fn run(request: TextRequest, engine: &Engine) -> Result<Drawing> {
        let text = |label: Option<Label>| label.map(|label| label.0);
        let [red, blue, empty, winning] = [request.red, request.blue, request.empty, request.winning].map(text);
        let look = TextLook {
            style: request.style.unwrap_or_default(),
            theme: request.theme.unwrap_or_default(),
            symbols: Symbols { red, blue, empty, winning },
            red_name: text(request.red_name),
            blue_name: text(request.blue_name),
            language: request.lang.language(engine),
        };
        Scene::read(&request.position, request.mark, request.line, engine)?.draw(|view| Ok(render::text(view, &look)))
    }

    fn cost(request: &TextRequest) -> Cost {
        request.position.cost(None, |_| Cost::Trivial)
    }
}

request! {
    /// A position to draw.
    #[example({"moves": "4453"})]
    PictureRequest {
        ..position: Given,
        /// If absent, `light`.
        theme: Option<Theme>,
        /// The width of a cell in pixels. If absent, 64.
        cell_px: Option<CellWidth>,
        /// Your own colour for red's discs, as 6 or 3 hex digits, such as `ffcc00`. A `#` may come first; in a URL it
        /// is `%23`.
        red_color: Option<Colour>,
        /// Your own colour for blue's discs.
        blue_color: Option<Colour>,
        /// Cells to ring, such as `d3,e4`: a column's letter, and a row from 1 at the bottom. Also read: an array of
        /// those, or of objects with `column` and `row`, as replies give cells.
        mark: Option<Marks>,
        /// Columns that continue the game, in any spelling of `moves`. They are drawn as faint discs, numbered from 1.
        line: Option<Line>,
        /// The language of the caption: `en`, `es`, `de`, `fr` or `pt`. `pt-BR` gives `pt`, and any other tag English.
        lang: Lang,
    }
}

pub(crate) struct BoardSvg;

impl Operation for BoardSvg {
    type Request = PictureRequest;
    type Reply = Drawing;

    const MEDIA_TYPE: &str = "image/svg+xml";
    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/board.svg",
        id: "board_svg",
        tag: "pictures",
        summary: "Draw a board as SVG",
        description: "It shows the last move and the winning line, and needs no font.",
        errors: &[Code::OF_MOVES, Code::OF_BOARDS, &[Code::InvalidValue]],
    };

    fn run(request: PictureRequest, engine: &Engine) -> Result<Drawing> {
        let look = look(request.theme, request.cell_px, request.red_color, request.blue_color);
        let caption = Caption { language: request.lang.language(engine), ..Caption::default() };
        let scene = Scene::read(&request.position, request.mark, request.line, engine)?;
        scene.draw(|view| Ok(render::captioned_svg(view, look, &caption)))
    }

    fn cost(request: &PictureRequest) -> Cost {
        request.position.cost(None, |_| Cost::Trivial)
    }
}

pub(crate) struct BoardPng;

impl Operation for BoardPng {
    type Request = PictureRequest;
    type Reply = Drawing;

    const MEDIA_TYPE: &str = "image/png";
    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/board.png",
        id: "board_png",
        tag: "pictures",
        summary: "Draw a board as PNG",
        description: "The same picture as the SVG, in the format that chat apps embed.",
        errors: &[Code::OF_MOVES, Code::OF_BOARDS, &[Code::InvalidValue]],
    };

    fn run(request: PictureRequest, engine: &Engine) -> Result<Drawing> {
        let look = look(request.theme, request.cell_px, request.red_color, request.blue_color);
        Scene::read(&request.position, request.mark, request.line, engine)?.draw(|view| Ok(render::png(view, look)?))
    }

    fn cost(request: &PictureRequest) -> Cost {
        request.position.cost(None, |_| Cost::Short)
    }

    fn time(_: &PictureRequest) -> TimeLimit {
        TimeLimit::Most
    }
}

request! {
    /// A game to animate.
    #[example({"moves": "4453623"})]
    ReplayRequest {
        ..position: Given,
        /// If absent, `light`.
        theme: Option<Theme>,
        /// The width of a cell in pixels. If absent, 64.
        cell_px: Option<CellWidth>,
        /// The milliseconds between moves. If absent, 600.
        delay_ms: Option<Delay>,
        /// Your own colour for red's discs, as 6 or 3 hex digits, such as `ffcc00`. A `#` may come first; in a URL it
        /// is `%23`.
        red_color: Option<Colour>,
        /// Your own colour for blue's discs.
        blue_color: Option<Colour>,
        /// Cells to ring in the last frame, such as `d3,e4`: a column's letter, and a row from 1 at the bottom.
        mark: Option<Marks>,
        /// Columns that continue the game, in any spelling of `moves`. The last frame has them as faint, numbered
        /// discs.
        line: Option<Line>,
        /// How many moves have been played in the first frame. If absent, 0: the empty board.
        from_ply: Option<Ply>,
    }
}

pub(crate) struct ReplayGif;

impl Operation for ReplayGif {
    type Request = ReplayRequest;
    type Reply = Drawing;

    const MEDIA_TYPE: &str = "image/gif";
    const ROUTE: Route = Route {
        methods: Methods::GetAndPost,
        path: "/v1/replay.gif",
        id: "replay_gif",
        tag: "pictures",
        summary: "Animate a game as GIF",
        description: "One frame for each move. It rests on the last, and then begins again.",
        errors: &[Code::OF_MOVES, Code::OF_BOARDS, &[Code::InvalidValue]],
    };

    fn run(request: ReplayRequest, engine: &Engine) -> Result<Drawing> {
        let scene = Scene::read(&request.position, request.mark, request.line, engine)?;
        let from_ply = request.from_ply.map_or(0, |ply| ply.0 as usize);
        let plies = scene.game.moves().len();
        if from_ply > plies {
            let detail = format!("`from_ply` must be from 0 to {plies}, where this game ends");
            return Err(Code::InvalidValue.because(detail));
        }
        let look = look(request.theme, request.cell_px, request.red_color, request.blue_color);
        let delay = delay(request.delay_ms);
        let replay = Replay::from(&scene.game).starting_at(from_ply).with_marks(scene.marks);
        let bytes = replay.with_line(scene.line).expect(LINE_IS_LEGAL).gif(look, delay, &engine.budget())?;
        Ok(Drawing { bytes, game: scene.reply })
    }

    fn cost(request: &ReplayRequest) -> Cost {
        request.position.cost(None, |_| Cost::Medium)
    }

    fn time(_: &ReplayRequest) -> TimeLimit {
        TimeLimit::Most
    }
}

pub(crate) type Delay = Between<20, 10_000>;
pub(crate) type CellWidth = Between<{ *Look::CELL_PX.start() }, { *Look::CELL_PX.end() }>;
type Ply = Between<0, { Size::MAX_CELLS as u32 }>;

pub(crate) fn delay(milliseconds: Option<Delay>) -> Duration {
    Duration::from_millis(milliseconds.map_or(600, |delay| delay.0).into())
}

pub(crate) fn look(
    theme: Option<Theme>,
    cell_px: Option<CellWidth>,
    red: Option<Colour>,
    blue: Option<Colour>,
) -> Look {
    let cell_px = cell_px.map_or(Look::default().cell_px, |width| width.0);
    Look { theme: theme.unwrap_or_default(), cell_px, red, blue }
}

/// A caller's own text for a cell or a side.
#[derive(Debug)]
struct Label(String);

impl Kind for Label {
    fn read(field: Field) -> Result<Self> {
        field.line_of_text(field.text()?).map(Self)
    }
}

impl Kind for Colour {
    fn read(field: Field) -> Result<Self> {
        field.text()?.parse().map_err(|error| field.invalid(error))
    }
}

/// Cells as text. They cannot be checked until the size is known.
#[derive(Debug, Default)]
struct Marks(String);

impl Kind for Marks {
    fn read(field: Field) -> Result<Self> {
        // JSON that has been through a query string.
        let decoded = field.value.as_str().and_then(|text| serde_json::from_str(text).ok()).filter(Value::is_array);
        let cells = match decoded.as_ref().unwrap_or(&field.value) {
            Value::Array(items) => items.iter().map(|item| Some(cell(item)? + ",")).collect(),
            value => cell(value),
        };
        cells
            .map(Self)
            .ok_or_else(|| field.wrong_type("cells such as d3,e4, or objects with a `column` from 1 to 9 and a `row`"))
    }
}

fn cell(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Object(cell) => {
            let column = cell.get("column")?.as_f64()?;
            let row = cell.get("row")?.as_f64()?;
            let (_, letter) = (1..).zip('a'..='i').find(|&(number, _)| f64::from(number) == column)?;
            Some(format!("{letter}{row}"))
        }
        _ => None,
    }
}

/// Columns as text. They cannot be played until the position is known.
#[derive(Debug, Default)]
struct Line(String);

impl Kind for Line {
    fn read(field: Field) -> Result<Self> {
        let wrong_type = field.wrong_type("a string of columns, or an array of them");
        Ok(Self(Moves::read(field).or(Err(wrong_type))?.into_text()))
    }
}
