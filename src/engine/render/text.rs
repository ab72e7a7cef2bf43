//! Boards for chats, terminals and screen readers.

use super::{Caption, Theme, View};
use crate::engine::language::{Language, Message};
use crate::engine::rules::{Cell, Column, Position, Side};

/// The form of a board in text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextStyle {
    /// For a chat.
    #[default]
    Emoji,
    /// For a terminal.
    Ascii,
    /// Sentences, for a screen reader.
    Description,
}

impl TextStyle {
    pub(crate) const ALL: [Self; 3] = [Self::Emoji, Self::Ascii, Self::Description];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Emoji => "emoji",
            Self::Ascii => "ascii",
            Self::Description => "description",
        }
    }
}

/// A caller's own symbols, each in place of the style's.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Symbols {
    /// For a red disc.
    pub red: Option<String>,
    /// For a blue disc.
    pub blue: Option<String>,
    /// For an empty cell.
    pub empty: Option<String>,
    /// For the discs of a winning line.
    pub winning: Option<String>,
}

/// How a board looks in text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct TextLook {
    /// Emoji, ASCII or sentences.
    pub style: TextStyle,
    /// In emoji, the dark theme makes the empty cells black.
    pub theme: Theme,
    /// Your own symbols.
    pub symbols: Symbols,
    /// What to call red in sentences, such as a player's name.
    pub red_name: Option<String>,
    /// What to call blue.
    pub blue_name: Option<String>,
    /// The language of the sentences.
    pub language: Language,
}

/// The board, and under it a caption. Every line ends with a line break.
///
/// ```
/// use fourinarow::{render::{self, TextLook, TextStyle}, rules::Game};
///
/// let mut look = TextLook::default();
/// look.style = TextStyle::Ascii;
/// let text = render::text(&"4x4 2".parse::<Game>()?, &look);
/// assert!(text.ends_with(" . (R) .  .\n 1  2  3  4\nRed played column 2. Blue to move.\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn text(view: impl Into<View>, look: &TextLook) -> String {
    let view = view.into();
    let TextLook { style, theme, symbols, red_name, blue_name, language } = look;
    let caption = Caption { red_name: red_name.clone(), blue_name: blue_name.clone(), language: language.clone() };
    let winning: Vec<_> = view.position.winning_cells().collect();
    let symbol = |cell: Cell, [empty, red, blue]: [&'static str; 3]| {
        let (own, standard) = match view.position.disc_at(cell) {
            None => (&symbols.empty, empty),
            Some(Side::Red) => (&symbols.red, red),
            Some(Side::Blue) => (&symbols.blue, blue),
        };
        symbols.winning.as_deref().filter(|_| winning.contains(&cell)).or(own.as_deref()).unwrap_or(standard)
    };
    let mut lines = match style {
        TextStyle::Emoji => {
            let standard = [if *theme == Theme::Dark { "⚫" } else { "⚪" }, "🔴", "🔵"];
            grid(view, |cell| symbol(cell, standard).to_owned(), |column| format!("{column}\u{fe0f}\u{20e3}"))
        }
        TextStyle::Ascii => {
            let marked = |cell| match symbol(cell, [".", "R", "B"]) {
                symbol if winning.contains(&cell) => format!("[{symbol}]"),
                symbol if view.last == Some(cell) => format!("({symbol})"),
                symbol => format!(" {symbol} "),
            };
            grid(view, marked, |column| format!(" {column} "))
        }
        TextStyle::Description => description(&view.position, &caption),
    };
    lines.push(caption.in_full(&view));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn grid(view: View, cell: impl Fn(Cell) -> String, number: impl Fn(Column) -> String) -> Vec<String> {
    let size = view.position.size();
    let rows = (1..=size.rows()).rev().map(|row| size.each_column().map(|column| cell(Cell { column, row })).collect());
    rows.chain([size.each_column().map(number).collect()]).collect()
}

fn description(position: &Position, caption: &Caption) -> Vec<String> {
    let (size, language) = (position.size(), &caption.language);
    let [red, blue] = [(Side::Red, "board-red"), (Side::Blue, "board-blue")]
        .map(|(side, colour)| caption.given_name(side).unwrap_or_else(|| language.say(&Message::new(colour))));
    let name = |side| if side == Side::Red { red.as_str() } else { &blue };
    let describe = |column| {
        let discs: Vec<_> = (1..).map_while(|row| position.disc_at(Cell { column, row })).map(name).collect();
        let key = match discs.len() {
            0 => "board-empty-column",
            height if height == size.rows() => "board-full-column",
            _ => "board-column",
        };
        Message::new(key).with("column", column).with("list", &*discs.join(", "))
    };
    let board = Message::new("board-size").with("width", size.columns()).with("height", size.rows());
    std::iter::once(board).chain(size.each_column().map(describe)).map(|sentence| language.say(&sentence)).collect()
}
