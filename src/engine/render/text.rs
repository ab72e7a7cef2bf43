//! Boards for chats, terminals and screen readers.

use super::{Theme, View};
use crate::engine::rules::{Cell, Column, Position, Side, Status};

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
}

impl TextLook {
    /// What to call red and blue. A name keeps to its line, and a blank one counts as none.
    fn names(&self, [red, blue]: [&str; 2]) -> [String; 2] {
        let name = |own: &Option<String>, usual: &str| {
            own.as_deref().map(str::trim).filter(|it| !it.is_empty()).unwrap_or(usual).replace(char::is_control, " ")
        };
        [name(&self.red_name, red), name(&self.blue_name, blue)]
    }
}

/// What a caption calls red and blue, unless they have names.
pub(super) const SIDES: [&str; 2] = ["Red", "Blue"];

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
    let TextLook { style, theme, symbols, .. } = look;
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
        TextStyle::Description => description(&view.position, &look.names(Side::ALL.map(Side::name))),
    };
    lines.push(caption(&view, look.names(SIDES).each_ref().map(String::as_str)));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// The last move, whose turn it is or how the game ended, and what the view points out.
///
/// The grid reader knows a caption by its words for the turn or the end, whatever the names in it look like.
pub(super) fn caption(view: &View, [red, blue]: [&str; 2]) -> String {
    let name = |side| if side == Side::Red { red } else { blue };
    let place = |cell: Cell| format!("column {} row {}", cell.column, cell.row);
    let last_mover = name(view.position.turn().opponent());
    let last_move = view.last.map(|cell| format!("{last_mover} played column {}. ", cell.column)).unwrap_or_default();
    let state = match view.position.status() {
        Status::InProgress { turn } => format!("{} to move.", name(turn)),
        Status::Draw => "The board is full: a draw.".to_owned(),
        Status::Won { winner } => match &view.position.winning_cells().map(place).collect::<Vec<_>>()[..] {
            [first, _, _, last] => format!("{} wins, from {first} to {last}.", name(winner)),
            cells => format!("{} wins, with {}.", name(winner), cells.join(", ")),
        },
    };
    let marks = list("Marked", &mut view.marks().map(place));
    let line = list("Continuation", &mut view.line().map(|column| column.to_string()));
    [last_move, state, marks, line].concat()
}

/// A further sentence, unless there are no items.
fn list(heading: &str, items: &mut dyn Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { String::new() } else { format!(" {heading}: {}.", items.join(", ")) }
}

fn grid(view: View, cell: impl Fn(Cell) -> String, number: impl Fn(Column) -> String) -> Vec<String> {
    let size = view.position.size();
    let rows = (1..=size.rows()).rev().map(|row| size.each_column().map(|column| cell(Cell { column, row })).collect());
    rows.chain([size.each_column().map(number).collect()]).collect()
}

fn description(position: &Position, [red, blue]: &[String; 2]) -> Vec<String> {
    let name = |side| if side == Side::Red { red.as_str() } else { blue };
    let size = position.size();
    let describe = |column| {
        let discs: Vec<_> = (1..).map_while(|row| position.disc_at(Cell { column, row })).map(name).collect();
        match discs.len() {
            0 => format!("Column {column} is empty."),
            height if height == size.rows() => {
                format!("Column {column} is full. From the bottom: {}.", discs.join(", "))
            }
            _ => format!("Column {column}, from the bottom: {}.", discs.join(", ")),
        }
    };
    let board = format!("The board has {} columns and {} rows.", size.columns(), size.rows());
    std::iter::once(board).chain(size.each_column().map(describe)).collect()
}
