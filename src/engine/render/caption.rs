//! The sentences under a board.

use super::{MatchState, View};
use crate::engine::language::{Language, Message};
use crate::engine::rules::{Cell, Side, Status};

/// The names and the language of a picture's caption.
///
/// An image shows a caption only for a [match](View::with_match_state). An SVG also has it as its title.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Caption {
    /// What to call red, such as a player's name.
    pub red_name: Option<String>,
    /// What to call blue.
    pub blue_name: Option<String>,
    /// The language of the sentences.
    pub language: Language,
}

impl Caption {
    /// The name that was given for a side, kept to one line. A blank name counts as none.
    pub(super) fn given_name(&self, side: Side) -> Option<String> {
        let given = if side == Side::Red { &self.red_name } else { &self.blue_name };
        given.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(|name| name.replace(char::is_control, " "))
    }

    /// The given name, or else the side's colour.
    pub(super) fn name(&self, side: Side) -> String {
        let colour = Message::new(if side == Side::Red { "caption-red" } else { "caption-blue" });
        self.given_name(side).unwrap_or_else(|| self.language.say(&colour))
    }

    /// Who plays a match, the last move, whose turn it is or how the game ended, and what the view points out.
    pub(super) fn in_full(&self, view: &View) -> String {
        let player =
            |side| self.naming(side, if side == Side::Red { "caption-red-player" } else { "caption-blue-player" });
        let named = Side::ALL.into_iter().filter(|&side| view.match_state.is_some() && self.given_name(side).is_some());
        let last_mover = view.position.turn().opponent();
        let last_move = view.last.map(|cell| self.naming(last_mover, "caption-played").with("column", cell.column));
        let state = self.winning_line(view).map_or_else(|| self.state(view), |line| vec![line]);
        let marks = list("caption-marked", view.marks().map(|cell| self.cell(cell)).collect());
        let line = list("caption-continuation", view.line().map(|column| column.to_string()).collect());
        self.say(named.map(player).chain(last_move).chain(state).chain(marks).chain(line).collect())
    }

    /// Only whose turn it is, or how the game ended.
    #[cfg(feature = "images")]
    pub(super) fn in_brief(&self, view: &View) -> String {
        self.say(self.state(view))
    }

    fn state(&self, view: &View) -> Vec<Message> {
        let lost = |loser: Side, how| vec![self.naming(loser, how), self.naming(loser.opponent(), "caption-wins")];
        match (view.position.status(), view.match_state.unwrap_or(MatchState::OnTheBoard)) {
            (Status::Won { winner }, _) => vec![self.naming(winner, "caption-wins")],
            (Status::Draw, _) => vec![Message::new("caption-draw")],
            (Status::InProgress { turn }, MatchState::OnTheBoard) => vec![self.naming(turn, "caption-to-move")],
            (_, MatchState::Waiting) => vec![Message::new("caption-waiting")],
            (_, MatchState::Resigned(loser)) => lost(loser, "caption-resigned"),
            (_, MatchState::OutOfTime(loser)) => lost(loser, "caption-out-of-time"),
            (_, MatchState::CalledOff) => vec![Message::new("caption-called-off")],
        }
    }

    fn winning_line(&self, view: &View) -> Option<Message> {
        let Status::Won { winner } = view.position.status() else { return None };
        Some(match &view.position.winning_cells().map(|cell| self.cell(cell)).collect::<Vec<_>>()[..] {
            [from, _, _, to] => self.naming(winner, "caption-wins-from-to").with("from", &**from).with("to", &**to),
            cells => self.naming(winner, "caption-wins-with").with("list", &*cells.join(", ")),
        })
    }

    fn naming(&self, side: Side, key: &'static str) -> Message {
        Message::new(key).with("name", &*self.name(side))
    }

    fn cell(&self, cell: Cell) -> String {
        self.language.say(&Message::new("caption-cell").with("column", cell.column).with("row", cell.row))
    }

    fn say(&self, sentences: Vec<Message>) -> String {
        sentences.iter().map(|sentence| self.language.say(sentence)).collect::<Vec<_>>().join(" ")
    }
}

/// A sentence that lists the items, unless there are none.
fn list(key: &'static str, items: Vec<String>) -> Option<Message> {
    (!items.is_empty()).then(|| Message::new(key).with("list", &*items.join(", ")))
}
