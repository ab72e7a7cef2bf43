//! What the symbols of a grid stand for.

use std::cmp::Reverse;

use super::Flaw;
use super::sheet::Sheet;
use crate::engine::notation::{plain, quoted};
use crate::engine::rules::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    Disc(Side),
    /// A disc of a winning line, whose colour is not shown.
    Winning,
}

const MARKS: [Mark; 4] = [Mark::Empty, Mark::Disc(Side::Red), Mark::Disc(Side::Blue), Mark::Winning];

/// For empty, red and blue, in lower case.
const USUAL: [&[&str]; 3] = [
    &[
        "",
        ".",
        "_",
        "-",
        "0",
        "·",
        "⚪",
        "⚫",
        "⬜",
        "⬛",
        ":white_circle:",
        ":black_circle:",
        ":white_large_square:",
        ":black_large_square:",
    ],
    &["r", "x", "1", "🔴", "🟥", ":red_circle:", ":red_square:"],
    &[
        "b",
        "y",
        "o",
        "2",
        "-1",
        "🔵",
        "🟡",
        "🟦",
        "🟨",
        ":blue_circle:",
        ":large_blue_circle:",
        ":yellow_circle:",
        ":blue_square:",
        ":yellow_square:",
    ],
];

/// The usual symbols for empty that no program uses for a disc.
const NEVER_A_DISC: [&str; 5] = ["", ".", "_", "-", "·"];

/// The client's own symbols, or with none the usual ones. A blank is `""`.
pub(super) struct Alphabet(Vec<String>);

impl Alphabet {
    pub(super) fn new(symbols: &[String]) -> Result<Self, Flaw> {
        let symbols: Vec<_> = symbols.iter().map(|symbol| plain(symbol)).collect();
        let is_new =
            |(index, symbol): (usize, &String)| index == 0 || !symbol.is_empty() && !symbols[..index].contains(symbol);
        let is_whole = matches!(symbols.len(), 0 | 3 | 4) && symbols.iter().enumerate().all(is_new);
        if is_whole { Ok(Self(symbols)) } else { Err(Flaw::Symbols) }
    }

    /// The longest of the client's own symbols that `text` begins with.
    pub(super) fn own_at_start(&self, text: &str) -> Option<&str> {
        self.0
            .iter()
            .map(String::as_str)
            .filter(|own| !own.is_empty() && text.starts_with(own))
            .min_by_key(|own| Reverse(own.len()))
    }

    pub(super) const fn is_own(&self) -> bool {
        !self.0.is_empty()
    }

    /// The cells in a run of letters, if it is made only of cells.
    pub(super) fn spell(&self, mut letters: &str) -> Option<Vec<String>> {
        let mut cells = Vec::new();
        while let Some(first) = letters.chars().next() {
            let (cell, rest) = letters.split_at(self.own_at_start(letters).map_or(first.len_utf8(), str::len));
            self.mark(cell)?;
            cells.push(cell.to_owned());
            letters = rest;
        }
        Some(cells)
    }

    pub(super) fn has_own_with(&self, character: char) -> bool {
        self.0.iter().any(|own| own.contains(character))
    }

    pub(super) fn mark(&self, symbol: &str) -> Option<Mark> {
        let index = if self.0.is_empty() {
            USUAL.iter().position(|usual| usual.iter().any(|it| it.eq_ignore_ascii_case(symbol)))
        } else {
            // Two of them may differ only in case. A blank between bars is empty whatever else is.
            let exact = self.0.iter().position(|own| own == symbol);
            exact
                .or_else(|| self.0.iter().position(|own| own.eq_ignore_ascii_case(symbol)))
                .or(symbol.is_empty().then_some(0))
        };
        index.map(|index| MARKS[index])
    }

    fn refusal_of(&self, symbol: &str) -> Flaw {
        match symbol.as_bytes() {
            _ if self.is_own() => Flaw::NotAmongSymbols(symbol.to_owned()),
            [b'3'..=b'9'] => Flaw::Count(symbol.to_owned()),
            _ => Flaw::Symbol(symbol.to_owned()),
        }
    }

    /// A side, by its name or its symbol.
    pub(super) fn side(&self, text: &str) -> Result<Side, Flaw> {
        match self.mark(&plain(text)) {
            Some(Mark::Disc(side)) => Ok(side),
            _ => text.parse().map_err(|_| Flaw::Turn(text.to_owned())),
        }
    }

    pub(super) fn read(&self, sheet: &Sheet<String>) -> Result<Sheet<Mark>, Flaw> {
        let marks = sheet.try_map(|symbol| self.mark(symbol).ok_or_else(|| self.refusal_of(symbol)))?;
        for side in Side::ALL {
            let mut discs = sheet.cells().filter(|symbol| self.mark(symbol) == Some(Mark::Disc(side)));
            if let Some(one) = discs.next()
                && let Some(other) = discs.find(|other| !other.eq_ignore_ascii_case(one))
            {
                return Err(Flaw::TwoDiscs { one: one.clone(), other: other.clone(), side });
            }
        }
        let has_both_sides = Side::ALL.iter().all(|&side| marks.cells().any(|&mark| mark == Mark::Disc(side)));
        let empties = || sheet.cells().filter(|symbol| self.mark(symbol) == Some(Mark::Empty));
        if self.0.is_empty()
            && !has_both_sides
            && let Some(maybe_disc) = empties().find(|symbol| !NEVER_A_DISC.contains(&symbol.as_str()))
            && let Some(other) = empties().find(|&symbol| symbol != maybe_disc)
        {
            let other = if other.is_empty() { "null or a blank".to_owned() } else { quoted(other) };
            return Err(Flaw::TwoEmpties(other, quoted(maybe_disc)));
        }
        Ok(marks)
    }
}
