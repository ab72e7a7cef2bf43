//! The requests for a board as text or as a picture.

mod kinds;

use std::time::Duration;

use self::kinds::{Label, Line, Marks};
use super::kind::Between;
use super::request::request;
use super::{Code, Result};
use crate::api::query::task::{self, Pointers};
use crate::api::query::{Given, PositionQuery, Query, Time};
use crate::engine::notation;
use crate::engine::render::{Colour, Look, Symbols, TextLook, TextStyle, Theme};
use crate::engine::rules::Size;

request! {
    /// A position to write out.
    #[example({"moves": "4453"})]
    TextRequest + position {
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
    }
}

impl TextRequest {
    pub(crate) fn read(self) -> Result<Query<task::Text>> {
        let position = self.position()?;
        let pointers = pointers(self.mark, self.line, &position)?;
        let text = |label: Option<Label>| label.map(|label| label.0);
        let [red, blue, empty, winning] = [self.red, self.blue, self.empty, self.winning].map(text);
        let look = TextLook {
            style: self.style.unwrap_or_default(),
            theme: self.theme.unwrap_or_default(),
            symbols: Symbols { red, blue, empty, winning },
            red_name: text(self.red_name),
            blue_name: text(self.blue_name),
        };
        Ok(Query { position, time: Time::Default, task: task::Text(look, pointers) })
    }
}

request! {
    /// A position to draw.
    #[example({"moves": "4453"})]
    PictureRequest + position {
        /// If absent, `light`.
        theme: Option<Theme>,
        /// The width of a cell in pixels. If absent, 64.
        cell_px: Option<CellWidth>,
        /// Your own colour for red's discs, as 6 or 3 hex digits, such as `ffcc00`. A `#` may come first; in a URL it is `%23`.
        red_color: Option<Colour>,
        /// Your own colour for blue's discs.
        blue_color: Option<Colour>,
        /// Cells to ring, such as `d3,e4`: a column's letter, and a row from 1 at the bottom. Also read: an array of
        /// those, or of objects with `column` and `row`, as replies give cells.
        mark: Option<Marks>,
        /// Columns that continue the game, in any spelling of `moves`. They are drawn as faint discs, numbered from 1.
        line: Option<Line>,
    }
}

impl PictureRequest {
    pub(crate) fn read<T>(self, task: fn(Look, Pointers) -> T) -> Result<Query<T>> {
        let position = self.position()?;
        let look = look(self.theme, self.cell_px, self.red_color, self.blue_color);
        let task = task(look, pointers(self.mark, self.line, &position)?);
        Ok(Query { position, time: Time::Most, task })
    }
}

request! {
    /// A game to animate.
    #[example({"moves": "4453623"})]
    ReplayRequest + position {
        /// If absent, `light`.
        theme: Option<Theme>,
        /// The width of a cell in pixels. If absent, 64.
        cell_px: Option<CellWidth>,
        /// The milliseconds between moves. If absent, 600.
        delay_ms: Option<Between<20, 10_000>>,
        /// Your own colour for red's discs, as 6 or 3 hex digits, such as `ffcc00`. A `#` may come first; in a URL it is `%23`.
        red_color: Option<Colour>,
        /// Your own colour for blue's discs.
        blue_color: Option<Colour>,
        /// Cells to ring in the last frame, such as `d3,e4`: a column's letter, and a row from 1 at the bottom.
        mark: Option<Marks>,
        /// Columns that continue the game, in any spelling of `moves`. The last frame has them as faint, numbered discs.
        line: Option<Line>,
        /// How many moves have been played in the first frame. If absent, 0: the empty board.
        from_ply: Option<Ply>,
    }
}

impl ReplayRequest {
    pub(crate) fn read(self) -> Result<Query<task::Replay>> {
        let position = self.position()?;
        let task = task::Replay {
            look: look(self.theme, self.cell_px, self.red_color, self.blue_color),
            pointers: pointers(self.mark, self.line, &position)?,
            delay: Duration::from_millis(self.delay_ms.map_or(600, |delay| delay.0).into()),
            from_ply: self.from_ply.map_or(0, |ply| ply.0 as usize),
        };
        let plies = match &position.given {
            Given::Moves(game) => game.moves().len(),
            Given::Grid(grid) => grid.disc_count(),
        };
        if task.from_ply > plies {
            return Err(
                Code::InvalidValue.because(format!("`from_ply` must be from 0 to {plies}, where this game ends"))
            );
        }
        Ok(Query { position, time: Time::Most, task })
    }
}

type CellWidth = Between<{ *Look::CELL_PX.start() }, { *Look::CELL_PX.end() }>;
type Ply = Between<0, { Size::MAX_CELLS as u32 }>;

fn look(theme: Option<Theme>, cell_px: Option<CellWidth>, red: Option<Colour>, blue: Option<Colour>) -> Look {
    let cell_px = cell_px.map_or(Look::default().cell_px, |width| width.0);
    Look { theme: theme.unwrap_or_default(), cell_px, red, blue }
}

fn pointers(marks: Option<Marks>, line: Option<Line>, position: &PositionQuery) -> Result<Pointers> {
    let marks = notation::read_cells(&marks.unwrap_or_default().0, position.given.size())
        .map_err(|error| Code::InvalidValue.because(format!("`mark` {error}")))?;
    Ok(Pointers { marks, line: line.unwrap_or_default().0 })
}
