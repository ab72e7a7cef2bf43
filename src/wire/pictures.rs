use std::time::Duration;

use utoipa::openapi::{RefOr, Schema};

use super::Result;
use super::kind::{Between, Field, Kind, string};
use super::request::request;
use crate::query::{Query, Time, task};
use crate::render::{Look, Symbols, TextLook, TextStyle, Theme};

request! {
    /// A position to write out.
    #[example({"moves": "4453"})]
    TextRequest + position {
        /// If absent, `emoji`. `description` is sentences, for a screen reader.
        style: Option<TextStyle>,
        /// If absent, `light`. In emoji, `dark` makes the empty cells black.
        theme: Option<Theme>,
        /// Your own symbol for a red disc, of up to 64 characters.
        red: Option<Symbol>,
        /// Your own symbol for a blue disc.
        blue: Option<Symbol>,
        /// Your own symbol for an empty cell.
        empty: Option<Symbol>,
        /// A symbol for the discs of a winning line.
        winning: Option<Symbol>,
    }
}

/// What stands for a cell in text.
#[derive(Debug)]
struct Symbol(String);

impl Kind for Symbol {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        field.line_of_text(field.text()?).map(Self)
    }
}

impl TextRequest {
    pub(crate) fn read(self) -> Result<Query<task::Text>> {
        let position = self.position()?;
        let [red, blue, empty, winning] = [self.red, self.blue, self.empty, self.winning].map(|it| it.map(|it| it.0));
        let symbols = Symbols { red, blue, empty, winning };
        let look = TextLook { style: self.style.unwrap_or_default(), theme: self.theme.unwrap_or_default(), symbols };
        Ok(Query { position, time: Time::Default, task: task::Text(look) })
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
    }
}

impl PictureRequest {
    pub(crate) fn read<T>(self, task: fn(Look) -> T) -> Result<Query<T>> {
        let position = self.position()?;
        Ok(Query { position, time: Time::Most, task: task(look(self.theme, self.cell_px)) })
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
    }
}

impl ReplayRequest {
    pub(crate) fn read(self) -> Result<Query<task::Replay>> {
        let delay = Duration::from_millis(self.delay_ms.map_or(600, |delay| delay.0).into());
        let position = self.position()?;
        Ok(Query { position, time: Time::Most, task: task::Replay { look: look(self.theme, self.cell_px), delay } })
    }
}

type CellWidth = Between<{ *Look::CELL_PX.start() }, { *Look::CELL_PX.end() }>;

fn look(theme: Option<Theme>, cell_px: Option<CellWidth>) -> Look {
    Look { theme: theme.unwrap_or_default(), cell_px: cell_px.map_or(Look::default().cell_px, |width| width.0) }
}
