//! Telling the rows of a printed grid from its rules, and cutting them into cells.

use std::collections::HashSet;

use super::line::{self, Line, is_bar};
use super::sheet::Sheet;
use super::symbols::{Alphabet, Mark};
use crate::engine::rules::Size;

/// The indexes of the `candidates` that are not rules. A line of dashes is a row only where the other rows use dashes
/// for empty cells, and it has their shape.
pub(super) fn without_rules(lines: &[Line], candidates: &[usize], alphabet: &Alphabet) -> Vec<usize> {
    let all = || candidates.iter().map(|&at| &lines[at]);
    let shape = |line: &Line| (line.bars(), line.symbols.len());
    let is_empty = |symbol: &&str| alphabet.mark(symbol) == Some(Mark::Empty);
    let rows: Vec<_> = all().filter(|it| !line::is_stroke(&it.text)).collect();
    let mut empties: HashSet<_> = rows.iter().flat_map(|it| &it.symbols).map(String::as_str).filter(is_empty).collect();
    empties.extend(rows.iter().any(|row| row.has_blank_cell()).then_some(""));
    let has_only_empties = |line: &&Line| {
        line.symbols.iter().map(String::as_str).all(|it| is_empty(&it) && (empties.is_empty() || empties.contains(it)))
    };

    // An empty board of dashes has no other rows to go by, so there the commonest shape counts.
    let dashes: Vec<_> = all().filter(has_only_empties).map(shape).collect();
    let commonest = dashes.iter().copied().max_by_key(|shape| dashes.iter().filter(|&other| other == shape).count());
    let row_shape = rows.last().map(|row| shape(row)).or(commonest);
    let is_row = |it: &Line| !line::is_stroke(&it.text) || has_only_empties(&it) && Some(shape(it)) == row_shape;
    candidates.iter().copied().filter(|&at| is_row(&lines[at])).collect()
}

/// The cells of these rows, and the labels that the rows had. `left_border` is the least indent of any rule.
pub(super) fn cells(rows: &[&Line], left_border: Option<usize>, alphabet: &Alphabet) -> (Sheet<String>, Vec<String>) {
    if let [only] = rows {
        // An array of rows in a query string arrives with commas between them.
        let groups = only.text.split(|c: char| c.is_whitespace() || c == ',' || is_bar(c));
        let groups: Vec<_> = groups.map(|it| line::symbols(it, alphabet)).filter(|it| !it.is_empty()).collect();
        let is_row = |row: &Vec<_>| row.len() == groups[0].len() && Size::new(row.len(), groups.len()).is_ok();
        let is_board = !groups.is_empty() && groups.iter().all(is_row);
        return (if is_board { Sheet::Lines(groups) } else { Sheet::Run(only.symbols.clone()) }, Vec::new());
    }
    let between_bars = between_bars(rows, left_border, alphabet);
    let mut rows = between_bars.unwrap_or_else(|| rows.iter().map(|row| row.symbols.clone()).collect());
    let left = line::labels(rows.iter().map(|row| row.first().map_or("", String::as_str)));
    rows.iter_mut().filter(|_| left.is_some()).for_each(|row| drop(row.remove(0)));
    let right = line::labels(rows.iter().map(|row| row.last().map_or("", String::as_str)));
    rows.iter_mut().filter(|_| right.is_some()).for_each(|row| drop(row.pop()));
    (if rows.is_empty() { Sheet::Run(Vec::new()) } else { Sheet::Lines(rows) }, left.into_iter().chain(right).collect())
}

/// The cells of rows that have a bar between every two cells. There a blank is a cell too.
fn between_bars(lines: &[&Line], left_border: Option<usize>, alphabet: &Alphabet) -> Option<Vec<Vec<String>>> {
    let cell = |part: &str| match line::symbols(part, alphabet) {
        symbols if symbols.len() <= 1 => Some(symbols.concat()),
        _ => Some(line::item(part, alphabet)).filter(|item| alphabet.mark(item).is_some() || item.len() == 1),
    };
    let parts: Vec<Vec<_>> = lines.iter().map(|line| line.text.split(is_bar).collect()).collect();
    if parts.is_empty() || parts.iter().any(|parts| parts.len() < 4) {
        return None;
    }
    let left: Vec<_> = parts.iter().map(|parts| parts[0]).collect();
    let right: Vec<_> = parts.iter().map(|parts| parts[parts.len() - 1]).collect();
    let has_text = |side: &[&str]| side.iter().any(|part| !part.trim().is_empty());
    let has_cells = |side: &[&str]| {
        has_text(side) && line::labels(side.iter().map(|part| part.trim().trim_end_matches('.'))).is_none()
    };
    // With blank cells and no outer border, an empty first column looks like an indent. But then a rule reaches further
    // left than the first bar, or the last column has no bar after it either.
    let has_blanks = lines.iter().any(|line| line.has_blank_cell());
    let is_spaces = |side: &[&str]| side.iter().all(|part| !part.is_empty() && part.trim().is_empty());
    let overhangs = left_border.is_some_and(|border| border < lines[0].indent());
    let opens_left =
        has_cells(&left) || has_blanks && is_spaces(&left) && (overhangs || has_cells(&right) || is_spaces(&right));
    let keeps_left = opens_left || has_text(&left);
    let keeps_right = has_blanks && opens_left || has_text(&right);
    // Text after only some rows is a note, unless blanks are cells here.
    if keeps_right && !has_blanks && right.iter().any(|part| part.trim().is_empty()) && has_cells(&right) {
        return None;
    }
    let cells = |parts: &Vec<&str>| {
        let (first, last) = (parts[0], parts[parts.len() - 1]);
        // Two bars with nothing between them are one thick one.
        let inside = parts[1..parts.len() - 1].iter().copied().filter(|part| !part.is_empty());
        keeps_left.then_some(first).into_iter().chain(inside).chain(keeps_right.then_some(last)).map(cell).collect()
    };
    parts.iter().map(cells).collect()
}
