//! Finding a grid's cells among whatever was printed around them.
//!
//! Decoration is dropped only where it cannot be cells. Whatever is in doubt stays, and is then refused by name.

use std::collections::HashSet;

use super::line::{self, is_bar};
use super::symbols::{Alphabet, Mark};
use super::{Flaw, Layout};
use crate::notation::typing::plain_untrimmed;
use crate::rules::Size;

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

/// Cells, and nothing else.
pub(super) enum Sheet<T> {
    Lines(Vec<Vec<T>>),
    Run(Vec<T>),
}

impl<T> Sheet<T> {
    pub(super) fn cells(&self) -> impl Iterator<Item = &T> {
        match self {
            Self::Lines(lines) => lines.as_slice(),
            Self::Run(cells) => std::slice::from_ref(cells),
        }
        .iter()
        .flatten()
    }

    pub(super) fn try_map<U>(&self, read: impl Fn(&T) -> Result<U, Flaw>) -> Result<Sheet<U>, Flaw> {
        let read_all = |cells: &Vec<T>| cells.iter().map(&read).collect();
        match self {
            Self::Lines(lines) => lines.iter().map(read_all).collect::<Result<_, _>>().map(Sheet::Lines),
            Self::Run(cells) => read_all(cells).map(Sheet::Run),
        }
    }
}

impl Sheet<String> {
    pub(super) fn find(drawn: &Drawn, alphabet: &Alphabet, layout: Layout) -> Result<Self, Flaw> {
        let items =
            |items: &Vec<String>| items.iter().map(|it| line::item(&plain_untrimmed(it), alphabet)).collect::<Vec<_>>();
        let is_cell = |item: &String| item.chars().count() <= 2 || alphabet.mark(item).is_some();
        match drawn {
            Drawn::Nested(lines) => Ok(Self::Lines(lines.iter().map(items).collect())),
            // No board has fewer cells than this.
            Drawn::List(cells)
                if cells.len() >= 16 && items(cells).iter().filter(|it| is_cell(it)).count() > cells.len() / 2 =>
            {
                Ok(Self::Run(items(cells)))
            }
            Drawn::List(lines) if lines.iter().any(|line| !line.is_empty() && line.trim().is_empty()) => {
                Err(Flaw::BlankRow)
            }
            Drawn::List(lines) => from_text(&lines.join("\n"), alphabet, layout),
            Drawn::Text(text) => from_text(text, alphabet, layout),
        }
    }
}

fn from_text(text: &str, alphabet: &Alphabet, layout: Layout) -> Result<Sheet<String>, Flaw> {
    let text = plain_untrimmed(text).replace("\r\n", "\n");
    let lines = lines_of(&text, alphabet);
    if lines.len() > MOST_LINES
        || lines.iter().map(|line| line::symbols(line, alphabet).len()).sum::<usize>() > MOST_SYMBOLS
    {
        return Err(Flaw::TooLarge);
    }
    Ok(from_lines(&lines, alphabet, layout))
}

fn from_lines(lines: &[&str], alphabet: &Alphabet, layout: Layout) -> Sheet<String> {
    if layout == Layout::ColumnsUp {
        // An empty stack is a blank line, which anywhere else is no part of the grid.
        let stacks: Vec<_> = lines.iter().map(|line| line::symbols(line, alphabet)).collect();
        if stacks.len() > 1
            && stacks.iter().flatten().all(|it| alphabet.mark(it).is_some_and(|mark| mark != Mark::Empty))
        {
            return Sheet::Lines(stacks);
        }
    }
    let printed = without_decoration(lines, alphabet);
    if let [only] = printed[..] {
        // An array of rows in a query string arrives with commas between them.
        let groups = only.split(|c: char| c.is_whitespace() || c == ',' || is_bar(c));
        let groups: Vec<_> = groups.map(|it| line::symbols(it, alphabet)).filter(|it| !it.is_empty()).collect();
        let is_board =
            groups.iter().all(|row| row.len() == groups[0].len() && Size::new(row.len(), groups.len()).is_ok());
        return if is_board && !groups.is_empty() {
            Sheet::Lines(groups)
        } else {
            Sheet::Run(line::symbols(only, alphabet))
        };
    }
    let left_border = lines.iter().filter(|it| line::is_stroke(it)).map(|it| indent(it)).min();
    let rows = between_bars(&printed, left_border, alphabet);
    let rows = rows.unwrap_or_else(|| without_labels(printed.iter().map(|it| line::symbols(it, alphabet)).collect()));
    if rows.is_empty() { Sheet::Run(Vec::new()) } else { Sheet::Lines(rows) }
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
fn without_decoration<'a>(lines: &[&'a str], alphabet: &Alphabet) -> Vec<&'a str> {
    let symbols = |line: &str| line::symbols(line, alphabet);
    let is_blank = |line: &str| symbols(line).is_empty() && line.matches(is_bar).count() < 3;
    let is_labels = |line: &str| line::are_labels(symbols(line).iter().map(String::as_str).filter(|it| !it.is_empty()));
    let is_fence = |line: &str| {
        line.trim()
            .strip_prefix("```")
            .is_some_and(|rest| rest.is_empty() || rest.len() < 12 && rest.bytes().all(|it| it.is_ascii_lowercase()))
    };
    let mut lines: Vec<_> =
        lines.iter().copied().filter(|it| !is_blank(it) && !is_labels(it) && !is_fence(it)).collect();

    let is_drawn = |line: &&str| !line::is_caption(line, alphabet);
    if let (Some(first), Some(last)) = (lines.iter().position(is_drawn), lines.iter().rposition(is_drawn)) {
        lines = lines[first..=last].to_vec();
    }

    without_rules(&lines, alphabet)
}

/// A line of dashes is a row where dashes are what the other rows use for empty, and it has their shape.
fn without_rules<'a>(lines: &[&'a str], alphabet: &Alphabet) -> Vec<&'a str> {
    let symbols = |line: &str| line::symbols(line, alphabet);
    let shape = |line: &str| (line.matches(is_bar).count(), symbols(line).len());
    let is_empty = |symbol: &String| alphabet.mark(symbol) == Some(Mark::Empty);
    let rows: Vec<_> = lines.iter().copied().filter(|it| !line::is_stroke(it)).collect();
    let mut empties: HashSet<_> = rows.iter().flat_map(|it| symbols(it)).filter(is_empty).collect();
    empties.extend(rows.iter().any(|row| has_blank_cell(row)).then(String::new));
    let has_only_empties =
        |line: &&str| symbols(line).iter().all(|it| is_empty(it) && (empties.is_empty() || empties.contains(it)));

    // An empty board of dashes has no other rows to go by, so there the commonest shape counts.
    let dashes: Vec<_> = lines.iter().copied().filter(has_only_empties).map(shape).collect();
    let commonest = dashes.iter().copied().max_by_key(|shape| dashes.iter().filter(|&other| other == shape).count());
    let row_shape = rows.first().map(|row| shape(row)).or(commonest);
    lines
        .iter()
        .copied()
        .filter(|it| !line::is_stroke(it) || has_only_empties(it) && Some(shape(it)) == row_shape)
        .collect()
}

fn has_blank_cell(line: &str) -> bool {
    let parts: Vec<_> = line.split(is_bar).collect();
    parts.len() >= 4 && parts[1..parts.len() - 1].iter().any(|part| !part.is_empty() && part.trim().is_empty())
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|it| it.is_whitespace()).count()
}

/// The cells of rows that have a bar between every two, in which a blank is a cell too.
fn between_bars(lines: &[&str], left_border: Option<usize>, alphabet: &Alphabet) -> Option<Vec<Vec<String>>> {
    let cell = |part: &str| match &line::symbols(part, alphabet)[..] {
        [] | [_] => Some(line::symbols(part, alphabet).concat()),
        _ => Some(line::item(part, alphabet)).filter(|item| alphabet.mark(item).is_some()),
    };
    let parts: Vec<Vec<_>> = lines.iter().map(|line| line.split(is_bar).collect()).collect();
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
    let has_blanks = lines.iter().any(|line| has_blank_cell(line));
    let is_spaces = |side: &[&str]| side.iter().all(|part| !part.is_empty() && part.trim().is_empty());
    let overhangs = left_border.is_some_and(|border| border < indent(lines[0]));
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
