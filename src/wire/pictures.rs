use std::time::Duration;

use super::field::Field;
use super::fields::request;
use super::position::read_position;
use super::{Result, names};
use crate::query::{Query, Time, task};
use crate::render::{Look, Symbols, TextLook, TextStyle, Theme};

request! {
    /// A position to write out.
    #[schema(examples(json!({"moves": "4453"})))]
    TextRequest + position {
        /// If absent, `emoji`. `description` is sentences, for a screen reader.
        #[schema(value_type = Option<names::TextStyle>)]
        style,
        /// If absent, `light`. In emoji, `dark` makes the empty cells black.
        #[schema(value_type = Option<names::Theme>)]
        theme,
        /// Your own symbol for a red disc, of up to 64 characters.
        #[schema(value_type = Option<String>)]
        red,
        /// Your own symbol for a blue disc.
        #[schema(value_type = Option<String>)]
        blue,
        /// Your own symbol for an empty cell.
        #[schema(value_type = Option<String>)]
        empty,
        /// A symbol for the discs of a winning line.
        #[schema(value_type = Option<String>)]
        winning,
    }
}

impl TextRequest {
    pub(crate) fn read(self) -> Result<Query<task::Text>> {
        let [red, blue, empty, winning] = [&self.red, &self.blue, &self.empty, &self.winning].map(read_symbol);
        let look = TextLook {
            style: self.style.choice(&TextStyle::ALL, TextStyle::name)?.unwrap_or_default(),
            theme: self.theme.choice(&Theme::ALL, Theme::name)?.unwrap_or_default(),
            symbols: Symbols { red: red?, blue: blue?, empty: empty?, winning: winning? },
        };
        let position = read_position(&self.moves, &self.board, &self.size, None)?;
        Ok(Query { position, time: Time::Default, task: task::Text(look) })
    }
}

request! {
    /// A position to draw.
    #[schema(examples(json!({"moves": "4453"})))]
    PictureRequest + position {
        /// If absent, `light`.
        #[schema(value_type = Option<names::Theme>)]
        theme,
        /// The width of a cell in pixels. If absent, 64.
        #[schema(value_type = Option<i32>, minimum = 16, maximum = 128)]
        cell_px,
    }
}

impl PictureRequest {
    pub(crate) fn read<T>(self, task: fn(Look) -> T) -> Result<Query<T>> {
        let position = read_position(&self.moves, &self.board, &self.size, None)?;
        Ok(Query { position, time: Time::Most, task: task(read_look(&self.theme, &self.cell_px)?) })
    }
}

request! {
    /// A game to animate.
    #[schema(examples(json!({"moves": "4453623"})))]
    ReplayRequest + position {
        /// If absent, `light`.
        #[schema(value_type = Option<names::Theme>)]
        theme,
        /// The width of a cell in pixels. If absent, 64.
        #[schema(value_type = Option<i32>, minimum = 16, maximum = 128)]
        cell_px,
        /// The milliseconds between moves. If absent, 600.
        #[schema(value_type = Option<i32>, minimum = 20, maximum = 10000)]
        delay_ms,
    }
}

impl ReplayRequest {
    pub(crate) fn read(self) -> Result<Query<task::Replay>> {
        let delay = Duration::from_millis(self.delay_ms.integer(20..=10_000)?.unwrap_or(600).into());
        let position = read_position(&self.moves, &self.board, &self.size, None)?;
        Ok(Query {
            position,
            time: Time::Most,
            task: task::Replay { look: read_look(&self.theme, &self.cell_px)?, delay },
        })
    }
}

fn read_look(theme: &Field, cell_px: &Field) -> Result<Look> {
    let theme = theme.choice(&Theme::ALL, Theme::name)?.unwrap_or_default();
    Ok(Look { theme, cell_px: cell_px.integer(Look::CELL_PX)?.unwrap_or(Look::default().cell_px) })
}

fn read_symbol(field: &Field) -> Result<Option<String>> {
    field.text()?.map(|symbol| field.line_of_text(symbol)).transpose()
}
