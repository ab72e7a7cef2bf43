//! Phrases that hints and remarks share.

use super::finish::Finish;
use crate::engine::rules::{Cell, Column, Position, Score};

pub(super) fn place(cell: Cell) -> String {
    format!("column {}, row {}", cell.column, cell.row)
}

/// Such as "column 1, 2 or 7".
pub(super) fn any_of(columns: &[Column]) -> String {
    let mut text = String::from("column");
    for (index, column) in columns.iter().enumerate() {
        let joint = match index {
            0 => "",
            _ if index + 1 == columns.len() => " or",
            _ => ",",
        };
        text += &format!("{joint} {column}");
    }
    text
}

/// The threats of a finish, such as "a double threat, in columns 2 and 6".
pub(super) fn threats(finish: Finish) -> String {
    match finish {
        Finish::Double([one, other]) => format!("a double threat, in columns {} and {}", one.column, other.column),
        Finish::Stacked([lower, _]) => format!("two threats, one on top of the other, in column {}", lower.column),
        Finish::Waiting(cell) => format!("an {} threat in {}", if cell.is_odd() { "odd" } else { "even" }, place(cell)),
    }
}

/// How soon the side to move wins, such as " within 3 moves"; nothing if that is not known.
pub(super) fn within(score: Option<Score>, position: &Position) -> String {
    score.map(|score| format!(" within {} moves", score.plies_to_end(position).div_ceil(2))).unwrap_or_default()
}
