//! Accounting for every line of a printed grid.
//!
//! A line is a row, a rule, the columns' labels, a caption or blank. One that is none of these, or could be two of
//! them, is refused.

use super::caption::Captions;
use super::line::{self, Line};
use super::sheet::Sheet;
use super::symbols::{Alphabet, Mark};
use super::{Flaw, planes, rows};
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
    /// A plane of 0 and 1 for each player.
    #[cfg_attr(not(feature = "json"), allow(dead_code))]
    Planes(Vec<Vec<Vec<String>>>),
}

/// What was read of a grid, before it is known which way it lies.
pub(super) struct Page {
    pub(super) sheet: Sheet<Mark>,
    /// Each line of labels above or below the grid, such as `1234567`.
    pub(super) labels_across: Vec<String>,
    /// The same for the labels beside it.
    pub(super) labels_down: Vec<String>,
    pub(super) captions: Captions,
}

impl Page {
    /// With `as_stacks`, lines that hold only discs are columns, and a blank line is an empty one.
    pub(super) fn read(drawn: &Drawn, alphabet: &Alphabet, size: Option<Size>, as_stacks: bool) -> Result<Self, Flaw> {
        let items = |items: &Vec<String>| -> Vec<_> {
            items.iter().map(|it| line::item(&plain_untrimmed(it), alphabet)).collect()
        };
        let text = match drawn {
            Drawn::Text(text) => text,
            Drawn::Planes(arrays) => return planes::merge(arrays).map(Self::bare),
            Drawn::Nested(lines) => {
                at_most(MOST_LINES, lines.len())?;
                at_most(MOST_SYMBOLS, lines.iter().map(Vec::len).sum())?;
                return alphabet.read(&Sheet::Lines(lines.iter().map(items).collect())).map(Self::bare);
            }
            Drawn::List(list) => {
                at_most(MOST_SYMBOLS, list.len())?;
                let cells = items(list);
                let is_cell = |item: &&String| item.chars().count() <= 2 || alphabet.mark(item).is_some();
                // No board has fewer cells than this.
                if cells.len() >= 16 && cells.iter().filter(is_cell).count() > cells.len() / 2 {
                    return alphabet.read(&Sheet::Run(cells)).map(Self::bare);
                } else if list.iter().any(|line| !line.is_empty() && line.trim().is_empty()) {
                    return Err(Flaw::Spaces);
                }
                &list.join("\n")
            }
        };
        let text = plain_untrimmed(text).replace("\r\n", "\n");
        let (text, footnote) = split_off_footnote(&text, alphabet);
        let lines = lines_of(text, alphabet)?;
        at_most(MOST_LINES, lines.len())?;
        let lines: Vec<_> = lines.into_iter().map(|text| Line::new(text, alphabet)).collect();
        at_most(MOST_SYMBOLS, lines.iter().map(|line| line.symbols.len()).sum())?;
        let is_disc = |symbol: &String| alphabet.mark(symbol).is_some_and(|mark| mark != Mark::Empty);
        if as_stacks && lines.len() > 1 && lines.iter().flat_map(|line| &line.symbols).all(is_disc) {
            return alphabet.read(&Sheet::Lines(lines.into_iter().map(|line| line.symbols).collect())).map(Self::bare);
        }
        Self::from_lines(&lines, footnote.as_ref(), alphabet, size)
    }

    fn bare(sheet: Sheet<Mark>) -> Self {
        Self { sheet, labels_across: Vec::new(), labels_down: Vec::new(), captions: Captions::default() }
    }

    fn from_lines(
        lines: &[Line],
        footnote: Option<&Line>,
        alphabet: &Alphabet,
        size: Option<Size>,
    ) -> Result<Self, Flaw> {
        let labels_across: Vec<_> = lines.iter().filter_map(Line::labels).collect();
        let (worded, drawn): (Vec<_>, Vec<_>) = (0..lines.len())
            .filter(|&at| !lines[at].is_blank() && lines[at].labels().is_none())
            .partition(|&at| lines[at].has_word(alphabet));
        let mut rows = rows::without_rules(lines, &drawn, alphabet);
        let refuse = |&at: &usize| Err(Flaw::Line(lines[at].text.trim().to_owned()));
        worded.iter().filter(|&at| rows.first() < Some(at) && Some(at) < rows.last()).try_for_each(refuse)?;
        check_gaps(lines, &mut rows, size)?;
        let left_border = lines.iter().filter(|it| line::is_stroke(&it.text)).map(Line::indent).min();
        let (cells, labels_down) =
            rows::cells(&Vec::from_iter(rows.iter().map(|&at| &lines[at])), left_border, alphabet);

        let width = match &cells {
            Sheet::Lines(lines) => lines[0].len().max(4),
            Sheet::Run(_) => size.unwrap_or_default().columns(),
        };
        worded.iter().filter(|&&at| lines[at].may_be_row(width, alphabet)).try_for_each(refuse)?;
        let sheet = alphabet.read(&cells)?;

        // Beside another symbol for empty, a row of blanks may be a table's header or a gap.
        let is_drawn_empty = |cell: &String| !cell.is_empty() && alphabet.mark(cell) == Some(Mark::Empty);
        if rows.iter().any(|&at| lines[at].symbols.is_empty()) && cells.cells().any(is_drawn_empty) {
            return Err(Flaw::Spaces);
        }
        // A grid that shows no empty cell is either full, or drawn with spaces.
        let is_spaced =
            |line: &Line| line.text.contains(' ') && line.text.trim().chars().count() <= Size::MAX_COLUMNS + 2;
        let is_under_blank = rows.first().is_some_and(|&top| top > 0 && lines[top - 1].text.trim().is_empty());
        let shows_empty = sheet.cells().any(|&mark| mark == Mark::Empty);
        let is_measured = size.is_some() || !labels_across.is_empty();
        if !shows_empty && !is_measured && (is_under_blank || rows.iter().any(|&at| is_spaced(&lines[at]))) {
            return Err(Flaw::Spaces);
        }

        let discs: Vec<_> = cells.cells().filter(|it| alphabet.mark(it) != Some(Mark::Empty)).collect();
        let captions: Vec<_> = worded.iter().map(|&at| &lines[at]).chain(footnote).collect();
        Ok(Self { sheet, labels_across, labels_down, captions: Captions::read(&captions, &discs, alphabet) })
    }
}

const fn at_most(most: usize, count: usize) -> Result<(), Flaw> {
    if count > most { Err(Flaw::TooLarge) } else { Ok(()) }
}

/// Checks that every two rows are separated alike, since otherwise a cell may be several lines tall. The header of a
/// Markdown table is the exception, and is dropped if it is not a row.
fn check_gaps(lines: &[Line], rows: &mut Vec<usize>, size: Option<Size>) -> Result<(), Flaw> {
    let gap = |pair: &[usize]| pair[1] - pair[0] - 1;
    let gaps: Vec<_> = rows.windows(2).map(gap).collect();
    match &gaps[..] {
        [1, others @ ..] if !others.is_empty() && others.iter().all(|&gap| gap == 0) => {
            let (header, rule) = (&lines[rows[0]], &lines[rows[0] + 1]);
            if rule.bars() < 3 || !rule.text.chars().all(|it| "|-: ".contains(it)) {
                return Err(Flaw::UnevenRows);
            }
            let has_blank_cells = rows[1..].iter().any(|&at| lines[at].has_blank_cell());
            match size {
                _ if !header.symbols.is_empty() => {}
                None if has_blank_cells => return Err(Flaw::BlankHeader),
                Some(size) if size.rows() == rows.len() && has_blank_cells => {}
                _ => _ = rows.remove(0),
            }
            Ok(())
        }
        [first, others @ ..] if others.iter().any(|gap| gap != first) => Err(Flaw::UnevenRows),
        _ => Ok(()),
    }
}

/// Splits off a last line of words that stands under the columns' labels, as our own caption does. It cannot be a row
/// there, whatever the players' names in it look like.
fn split_off_footnote<'a>(text: &'a str, alphabet: &Alphabet) -> (&'a str, Option<Line>) {
    let split = || {
        let (before, last) = text.trim_end().trim_end_matches("```").trim_end().rsplit_once('\n')?;
        let (rows, labels) = before.rsplit_once('\n')?;
        let last = Line::new(last, alphabet);
        let is_footnote = rows.split(['\n', '/']).count() >= 4 && last.text.ends_with('.') && last.has_word(alphabet);
        (is_footnote && Line::new(labels, alphabet).labels().is_some()).then_some((before, Some(last)))
    };
    split().unwrap_or((text, None))
}

/// The lines of the text. In a printed list of lists, each inner list is a line, and so is any text around them.
fn lines_of<'a>(text: &'a str, alphabet: &Alphabet) -> Result<Vec<&'a str>, Flaw> {
    let opens_again = |at: usize| text[at + 1..].trim_start().starts_with('[');
    let mut outer = text.match_indices('[').map(|(at, _)| at).filter(|&at| opens_again(at));
    if let Some(start) = outer.next() {
        if outer.next().is_some() {
            return Err(Flaw::Planes);
        }
        let around = |text: &'a str| text.lines().filter(|it| !line::symbols(it, alphabet).is_empty());
        let lists = text[start + 1..].split('[').skip(1).map(|list| list.split_once(']').unwrap_or((list, "")));
        let lines = lists.flat_map(|(list, after)| std::iter::once(list).chain(around(after)));
        return Ok(around(&text[..start]).chain(lines).collect());
    }
    // A slash separates rows, unless it is in a symbol or is the corner of a border.
    let has_rows =
        |line: &str| !alphabet.has_own_with('/') && (!line::is_stroke(line) || line.matches('/').count() >= 3);
    let parts = |line: &'a str| if has_rows(line) { line.split('/').collect() } else { vec![line] };
    Ok(text.split(['\n', '\r']).flat_map(parts).collect())
}
