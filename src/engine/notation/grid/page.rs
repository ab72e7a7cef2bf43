//! Finding a grid's cells among whatever was printed around them.
//!
//! Decoration is dropped only where it cannot be cells. Whatever is in doubt stays, and is then refused by name.

use std::collections::HashSet;

use super::line::{self, Line, is_bar};
use super::sheet::Sheet;
use super::symbols::{Alphabet, Mark};
use super::{Flaw, Layout};
use crate::engine::notation::typing::plain_untrimmed;
use crate::engine::rules::Size;

/// Several times what the largest grid needs with all its decoration. They bound the work on text that is no grid.
const MOST_LINES: usize = 100;
const MOST_SYMBOLS: usize = 2_000;

/// A grid as a client holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Drawn {
    Text(String),
    /// Lines of text, or else all the cells.
    List(Vec<String>),
    /// Lines of cells.
    Nested(Vec<Vec<String>>),
}

/// What was read of a grid, before it is known which way it lies.
pub(super) struct Page {
    sheet: Result<Sheet<Mark>, Flaw>,
    /// The lines, if they hold only discs. An empty stack is a blank line, which anywhere else is no part of the grid.
    stacks: Option<Sheet<Mark>>,
}

impl Page {
    pub(super) fn read(drawn: &Drawn, alphabet: &Alphabet) -> Result<Self, Flaw> {
        let items = |items: &Vec<String>| -> Vec<_> {
            items.iter().map(|it| line::item(&plain_untrimmed(it), alphabet)).collect()
        };
        let of_items = |sheet| Ok(Self { sheet: alphabet.read(&sheet), stacks: None });
        match drawn {
            Drawn::Text(text) => Self::from_text(text, alphabet),
            Drawn::Nested(lines) => {
                at_most(MOST_LINES, lines.len())?;
                at_most(MOST_SYMBOLS, lines.iter().map(Vec::len).sum())?;
                of_items(Sheet::Lines(lines.iter().map(items).collect()))
            }
            Drawn::List(list) => {
                at_most(MOST_SYMBOLS, list.len())?;
                let cells = items(list);
                let is_cell = |item: &&String| item.chars().count() <= 2 || alphabet.mark(item).is_some();
                // No board has fewer cells than this.
                if cells.len() >= 16 && cells.iter().filter(is_cell).count() > cells.len() / 2 {
                    of_items(Sheet::Run(cells))
                } else if list.iter().any(|line| !line.is_empty() && line.trim().is_empty()) {
                    Err(Flaw::BlankRow)
                } else {
                    Self::from_text(&list.join("\n"), alphabet)
                }
            }
        }
    }

    pub(super) fn sheet(&self, layout: Layout) -> Result<&Sheet<Mark>, Flaw> {
        match &self.stacks {
            Some(stacks) if layout == Layout::ColumnsUp => Ok(stacks),
            _ => self.sheet.as_ref().map_err(Flaw::clone),
        }
    }

    fn from_text(text: &str, alphabet: &Alphabet) -> Result<Self, Flaw> {
        let text = without_own_caption(&plain_untrimmed(text).replace("\r\n", "\n"));
        let lines = lines_of(&text, alphabet);
        at_most(MOST_LINES, lines.len())?;
        let lines: Vec<_> = lines.into_iter().map(|text| Line::new(text, alphabet)).collect();
        at_most(MOST_SYMBOLS, lines.iter().map(|line| line.symbols.len()).sum())?;
        let disc = |symbol: &String| alphabet.mark(symbol).filter(|&mark| mark != Mark::Empty);
        let stacks: Option<_> = lines.iter().map(|line| line.symbols.iter().map(disc).collect()).collect();
        Ok(Self {
            sheet: alphabet.read(&cells_of(&lines, alphabet)),
            stacks: stacks.filter(|_| lines.len() > 1).map(Sheet::Lines),
        })
    }
}

const fn at_most(most: usize, count: usize) -> Result<(), Flaw> {
    if count > most { Err(Flaw::TooLarge) } else { Ok(()) }
}

fn cells_of(lines: &[Line], alphabet: &Alphabet) -> Sheet<String> {
    let printed = without_decoration(lines, alphabet);
    if let [only] = printed[..] {
        // An array of rows in a query string arrives with commas between them.
        let groups = only.text.split(|c: char| c.is_whitespace() || c == ',' || is_bar(c));
        let groups: Vec<_> = groups.map(|it| line::symbols(it, alphabet)).filter(|it| !it.is_empty()).collect();
        let is_board =
            groups.iter().all(|row| row.len() == groups[0].len() && Size::new(row.len(), groups.len()).is_ok());
        return if is_board && !groups.is_empty() { Sheet::Lines(groups) } else { Sheet::Run(only.symbols.clone()) };
    }
    let left_border = lines.iter().filter(|it| line::is_stroke(it.text)).map(|it| it.indent()).min();
    let rows = between_bars(&printed, left_border, alphabet);
    let rows = rows.unwrap_or_else(|| without_labels(printed.iter().map(|it| it.symbols.clone()).collect()));
    if rows.is_empty() { Sheet::Run(Vec::new()) } else { Sheet::Lines(rows) }
}

/// Players' names can make the caption that we print look like anything, so it is known by its place and its words.
fn without_own_caption(text: &str) -> String {
    let mut lines: Vec<_> = text.split('\n').collect();
    // At least four rows come before the columns' numbers.
    let caption = (5..lines.len()).find(|&at| {
        ["to move.", "wins, ", "a draw."].iter().any(|words| lines[at].contains(words))
            && line::are_labels(lines[at - 1].matches(|it: char| !it.is_whitespace()))
    });
    if let Some(at) = caption {
        lines.remove(at);
    }
    lines.join("\n")
}

/// The inner lists of a printed list of lists, or else the lines of the text.
fn lines_of<'a>(text: &'a str, alphabet: &Alphabet) -> Vec<&'a str> {
    let opens_twice = |&(at, _): &(usize, &str)| text[at + 1..].trim_start().starts_with('[');
    if let Some((start, _)) = text.match_indices('[').find(opens_twice) {
        return text[start + 1..].split('[').skip(1).map(|list| list.split(']').next().unwrap_or(list)).collect();
    }
    // A slash parts rows, unless it is in a symbol or is the corner of a border.
    let parts_at_slashes = |line: &str| {
        let is_border = line::is_stroke(line) && line.matches('/').count() < 3;
        !is_border && !alphabet.has_own_with('/')
    };
    let parts = |line: &'a str| if parts_at_slashes(line) { line.split('/').collect() } else { vec![line] };
    text.split(['\n', '\r']).flat_map(parts).collect()
}

/// The lines that are rows: not blank, and no fence, rule, column labels or caption.
fn without_decoration<'a>(lines: &'a [Line<'a>], alphabet: &Alphabet) -> Vec<&'a Line<'a>> {
    let lines: Vec<_> = lines.iter().filter(|it| !it.is_blank() && !it.is_labels() && !it.is_fence()).collect();
    let is_drawn = |line: &&Line| !line.is_caption(alphabet);
    match (lines.iter().position(is_drawn), lines.iter().rposition(is_drawn)) {
        (Some(first), Some(last)) => without_rules(&lines[first..=last], alphabet),
        _ => without_rules(&lines, alphabet),
    }
}

/// A line of dashes is a row where dashes are what the other rows use for empty, and it has their shape.
fn without_rules<'a>(lines: &[&'a Line<'a>], alphabet: &Alphabet) -> Vec<&'a Line<'a>> {
    let shape = |line: &Line| (line.bars(), line.symbols.len());
    let is_empty = |symbol: &&str| alphabet.mark(symbol) == Some(Mark::Empty);
    let rows: Vec<_> = lines.iter().filter(|it| !line::is_stroke(it.text)).collect();
    let mut empties: HashSet<_> = rows.iter().flat_map(|it| &it.symbols).map(String::as_str).filter(is_empty).collect();
    empties.extend(rows.iter().any(|row| row.has_blank_cell()).then_some(""));
    let has_only_empties = |line: &&Line| {
        line.symbols.iter().map(String::as_str).all(|it| is_empty(&it) && (empties.is_empty() || empties.contains(it)))
    };

    // An empty board of dashes has no other rows to go by, so there the commonest shape counts.
    let dashes: Vec<_> = lines.iter().copied().filter(has_only_empties).map(shape).collect();
    let commonest = dashes.iter().copied().max_by_key(|shape| dashes.iter().filter(|&other| other == shape).count());
    let row_shape = rows.first().map(|row| shape(row)).or(commonest);
    lines
        .iter()
        .copied()
        .filter(|it| !line::is_stroke(it.text) || has_only_empties(it) && Some(shape(it)) == row_shape)
        .collect()
}

/// The cells of rows that have a bar between every two, in which a blank is a cell too.
fn between_bars(lines: &[&Line], left_border: Option<usize>, alphabet: &Alphabet) -> Option<Vec<Vec<String>>> {
    let cell = |part: &str| match line::symbols(part, alphabet) {
        symbols if symbols.len() <= 1 => Some(symbols.concat()),
        _ => Some(line::item(part, alphabet)).filter(|item| alphabet.mark(item).is_some()),
    };
    let parts: Vec<Vec<_>> = lines.iter().map(|line| line.text.split(is_bar).collect()).collect();
    if parts.is_empty() || parts.iter().any(|parts| parts.len() < 4) {
        return None;
    }
    let left: Vec<_> = parts.iter().map(|parts| parts[0]).collect();
    let right: Vec<_> = parts.iter().map(|parts| parts[parts.len() - 1]).collect();
    let has_cells = |side: &[&str]| {
        let labels = side.iter().map(|part| part.trim().trim_end_matches([':', '.', ')']));
        side.iter().any(|part| !part.trim().is_empty()) && !line::are_labels(labels)
    };
    // With blank cells and no outer border, an empty first column looks like an indent. But then a rule reaches further
    // left than the first bar, or the last column has no bar after it either.
    let has_blanks = lines.iter().any(|line| line.has_blank_cell());
    let is_spaces = |side: &[&str]| side.iter().all(|part| !part.is_empty() && part.trim().is_empty());
    let overhangs = left_border.is_some_and(|border| border < lines[0].indent());
    let opens_left =
        has_cells(&left) || has_blanks && is_spaces(&left) && (overhangs || has_cells(&right) || is_spaces(&right));
    let opens_right = has_cells(&right) || has_blanks && opens_left;
    let cells = |parts: &Vec<&str>| {
        let (first, last) = (parts[0], parts[parts.len() - 1]);
        // Two bars with nothing between them are one thick one.
        let inside = parts[1..parts.len() - 1].iter().copied().filter(|part| !part.is_empty());
        opens_left.then_some(first).into_iter().chain(inside).chain(opens_right.then_some(last)).map(cell).collect()
    };
    parts.iter().map(cells).collect()
}

/// Rows without the label that each begins or ends with.
fn without_labels(mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    if line::are_labels(rows.iter().map(|row| row.first().map_or("", String::as_str))) {
        let has_colon = rows.iter().all(|row| row.get(1).is_some_and(|it| it == ":"));
        rows.iter_mut().for_each(|row| drop(row.drain(..=usize::from(has_colon))));
    }
    if line::are_labels(rows.iter().map(|row| row.last().map_or("", String::as_str))) {
        rows.iter_mut().for_each(|row| drop(row.pop()));
    }
    rows
}
