//! A best move, with a reason that a beginner can learn from.

use super::profile::prefer_blocks;
use super::{Analysis, Worth};
use crate::rules::{Column, Outcome, Position};

/// Why a [`Hint`]'s column is best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It makes a line.
    WinNow,
    /// It stops the opponent from making a line.
    Block,
    /// It threatens to win in two columns.
    DoubleThreat,
    /// It makes two threats, one on top of the other.
    StackedThreats,
    /// Any other move loses at once.
    OnlySafeMove,
    /// No other move forces a win.
    OnlyWinningMove,
    /// Any other move loses.
    OnlyDrawingMove,
    /// Only a search shows why.
    BestBySearch,
}

impl Reason {
    /// The name in the API, such as `"double_threat"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WinNow => "win_now",
            Self::Block => "block",
            Self::DoubleThreat => "double_threat",
            Self::StackedThreats => "stacked_threats",
            Self::OnlySafeMove => "only_safe_move",
            Self::OnlyWinningMove => "only_winning_move",
            Self::OnlyDrawingMove => "only_drawing_move",
            Self::BestBySearch => "best_by_search",
        }
    }
}

/// A best move, and why.
///
/// ```
/// use fourinarow::{Engine, analysis::Reason, rules::Game};
///
/// let hint = Engine::new().analyse("434343".parse::<Game>()?).hint().ok_or("the game is over")?;
/// assert_eq!((hint.column.number(), hint.reason), (4, Reason::WinNow));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The column to play.
    pub column: Column,
    /// Why.
    pub reason: Reason,
    /// The reason, as a sentence in English.
    pub text: String,
}

impl Analysis {
    /// The most central of the best moves; `None` if the game is over.
    pub fn hint(&self) -> Option<Hint> {
        let position = self.position();
        let mut best = self.best_columns();
        prefer_blocks(position, &mut best);
        let column = position.size().centre_first().find(|column| best.contains(column))?;
        let worth = self.best_worth()?;
        let (reason, why) = tactic(position, column, worth).unwrap_or_else(|| by_search(position, self, worth));
        Some(Hint { column, reason, text: format!("Play column {column}: {why}.") })
    }
}

/// A reason that can be seen on the board.
fn tactic(position: &Position, column: Column, worth: Worth) -> Option<(Reason, String)> {
    let (side, opponent) = (position.turn(), position.turn().opponent());
    let after = position.after(column).ok()?;
    let must_block: Vec<_> = position.winning_columns(opponent).collect();
    let wins_next: Vec<_> = after.winning_columns(side).collect();
    let is_winning = worth.outcome() == Some(Outcome::Win);
    let is_new = |threat: &_| !position.threats(side).any(|old| old == *threat);
    let stacked = after.threats(side).find(|threat| threat.stacked && is_new(threat));
    let safe_moves = position.successors().filter(|(_, child)| !child.can_win_now()).count();

    if position.can_win_now() {
        Some((Reason::WinNow, "it makes four in a row and wins the game".into()))
    } else if must_block.len() > 1 {
        Some((
            Reason::Block,
            format!("{opponent} can win in two places, so block one and hope that the other is missed"),
        ))
    } else if must_block.contains(&column) {
        Some((Reason::Block, format!("{opponent} has three in a line and would win there next, so block it")))
    } else if let ([first, second, ..], true) = (&wins_next[..], is_winning) {
        let why =
            format!("you then threaten to win in columns {first} and {second}, and {opponent} can block only one");
        Some((Reason::DoubleThreat, why))
    } else if let (Some(threat), true) = (stacked, is_winning) {
        let why = format!(
            "you then have two winning cells, one on top of the other, in column {}. When {opponent} blocks the lower, \
             you win on the upper",
            threat.cell.column
        );
        Some((Reason::StackedThreats, why))
    } else if safe_moves == 1 && position.legal_columns().count() > 1 {
        Some((Reason::OnlySafeMove, format!("any other disc lets {opponent} win by playing directly on top of it")))
    } else {
        None
    }
}

/// A reason that takes a search to see.
fn by_search(position: &Position, analysis: &Analysis, worth: Worth) -> (Reason, String) {
    let opponent = position.turn().opponent();
    let is_worse = |other: Worth| other.outcome().is_some() && other.outcome() < worth.outcome();
    let worse = analysis.columns.iter().filter(|(_, other)| is_worse(*other)).count();
    let is_only = worse > 0 && worse + 1 == analysis.columns.len();
    let within = worth.score().map(|score| format!(" within {} moves", score.plies_to_end(position).div_ceil(2)));
    let within = within.unwrap_or_default();
    match (worth.outcome(), is_only) {
        (Some(Outcome::Win), true) => (
            Reason::OnlyWinningMove,
            format!("it is the only move that forces a win, which comes{within} with best play"),
        ),
        (Some(Outcome::Draw), true) => {
            (Reason::OnlyDrawingMove, format!("it holds the draw, and after any other move {opponent} can force a win"))
        }
        (Some(Outcome::Win), false) => {
            (Reason::BestBySearch, format!("it forces a win{within}, whatever {opponent} does"))
        }
        (Some(Outcome::Draw), false) => {
            (Reason::BestBySearch, "with best play on both sides it leads to a draw".into())
        }
        (Some(Outcome::Loss), _) => (
            Reason::BestBySearch,
            format!("{opponent} can force a win, but this holds out longest and leaves room for a slip"),
        ),
        (None, _) => (Reason::BestBySearch, "looking ahead, it leaves you the best lines and threats".into()),
    }
}
