//! A best move, with a reason that a beginner can learn from.

use super::finish::{Finish, is_forcing};
use super::forecast::Forecast;
use super::line::played;
use super::tactics::{threat_above, trap, trap_to_set};
use super::words::{any_of, place, threats, within};
use crate::engine::analysis::profile::prefer_blocks;
use crate::engine::analysis::{Analysis, Worth};
use crate::engine::rules::{Cell, Column, Outcome, Position};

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
    /// It begins a run of threats that must each be blocked, until one cannot be.
    ForcingMoves,
    /// It wins, and the longest defences all run into the same double threat.
    DoubleThreatComing,
    /// Likewise, into two threats on top of each other.
    StackedThreatsComing,
    /// It wins with a threat in an odd row, which the opponent will have to play under.
    OddThreat,
    /// The same, in an even row.
    EvenThreat,
    /// Most other moves let the opponent make a double or a stacked threat.
    StopsDoubleThreat,
    /// It keeps out of a column where a disc would lose the game, or waste a threat.
    LeaveColumnAlone,
    /// The game is lost to a threat that can be named, and this holds out longest.
    LongestDefence,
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
            Self::ForcingMoves => "forcing_moves",
            Self::DoubleThreatComing => "double_threat_coming",
            Self::StackedThreatsComing => "stacked_threats_coming",
            Self::OddThreat => "odd_threat",
            Self::EvenThreat => "even_threat",
            Self::StopsDoubleThreat => "stops_double_threat",
            Self::LeaveColumnAlone => "leave_column_alone",
            Self::LongestDefence => "longest_defence",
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
    /// The cells that the reason speaks of.
    pub cells: Vec<Cell>,
}

/// A reason, what the sentence says after the column, and the cells.
type Cause = (Reason, String, Vec<Cell>);

impl Analysis {
    /// The most central of the best moves; `None` if the game is over.
    pub fn hint(&self) -> Option<Hint> {
        let (position, column, worth) = (self.position(), self.hinted_column()?, self.best_worth()?);
        let (reason, why, cells) = tactic(position, column)
            .or_else(|| self.forecast.as_ref().map(|forecast| foretold(position, forecast, worth)))
            .or_else(|| stopped_trap(position, column))
            .or_else(|| column_to_leave(self, column, worth))
            .unwrap_or_else(|| {
                let (reason, why) = by_search(position, self, worth);
                (reason, why, Vec::new())
            });
        Some(Hint { column, reason, text: format!("Play column {column}: {why}."), cells })
    }

    pub(in crate::engine::analysis) fn hinted_column(&self) -> Option<Column> {
        let mut best = self.best_columns();
        prefer_blocks(self.position(), &mut best);
        self.position().size().centre_first().find(|column| best.contains(column))
    }
}

/// What the next two moves show.
fn tactic(position: &Position, column: Column) -> Option<Cause> {
    let (opponent, landing, after) = (position.turn().opponent(), position.landing(column), played(position, column));
    let blocks = position.winning_spots(opponent);
    let poisoned: Vec<_> = position.legal_columns().filter_map(|other| threat_above(position, other)).collect();
    Some(if position.can_win_now() {
        (Reason::WinNow, "it makes four in a row and wins the game".into(), after.winning_cells().collect())
    } else if blocks.len() > 1 {
        let why = format!("{opponent} can win in two places, so block one and hope that the other is missed");
        (Reason::Block, why, blocks)
    } else if blocks.contains(&landing) {
        (Reason::Block, format!("{opponent} has three in a line and would win there next, so block it"), blocks)
    } else if let Some(trap) = trap(&after) {
        let reason = if let Finish::Double(_) = trap { Reason::DoubleThreat } else { Reason::StackedThreats };
        (reason, format!("you then have {}, and {opponent} can block only one", threats(trap)), trap.cells().into())
    } else if !poisoned.is_empty() && poisoned.len() + 1 == position.legal_columns().count() {
        (Reason::OnlySafeMove, format!("any other disc lets {opponent} win by playing directly on top of it"), poisoned)
    } else {
        return None;
    })
}

/// How the game ends, with best play.
fn foretold(position: &Position, forecast: &Forecast, worth: Worth) -> Cause {
    let Forecast { line, finish, is_on_board } = forecast;
    let (opponent, threats, within) = (position.turn().opponent(), threats(*finish), within(worth.score(), position));
    let has = if *is_on_board { "have" } else { "will get" };
    let (reason, why) = match finish {
        _ if worth.outcome() == Some(Outcome::Loss) => (
            Reason::LongestDefence,
            format!("with best play {opponent} wins through {threats}, but this holds out longest"),
        ),
        _ if is_forcing(*position, line) => (
            Reason::ForcingMoves,
            format!("{opponent} has to block one threat after another, until you have {threats}"),
        ),
        Finish::Waiting(cell) => (
            if cell.is_odd() { Reason::OddThreat } else { Reason::EvenThreat },
            format!(
                "you {has} {threats}, and with best play {opponent} runs out of other moves and has to play under it"
            ),
        ),
        Finish::Double(_) | Finish::Stacked(_) => (
            match finish {
                Finish::Double(_) => Reason::DoubleThreatComing,
                _ if *is_on_board => Reason::StackedThreats,
                _ => Reason::StackedThreatsComing,
            },
            format!("it forces a win{within}, and the longest defence runs into {threats}"),
        ),
    };
    (reason, why, finish.cells().into())
}

/// The trap that the opponent could set after most other moves. A threat would only put it off, and does not count.
fn stopped_trap(position: &Position, column: Column) -> Option<Cause> {
    let after = played(position, column);
    if after.can_win_now() || trap_to_set(&after).is_some() || !after.winning_spots(position.turn()).is_empty() {
        return None;
    }
    let traps: Vec<_> =
        position.successors().filter_map(|(other, child)| Some((other, trap_to_set(&child)?))).collect();
    let allowing = |wanted| traps.iter().filter(|(_, set)| *set == wanted).map(|&(other, _)| other).collect::<Vec<_>>();
    let ((reply, trap), columns) =
        traps.iter().map(|&(_, set)| (set, allowing(set))).max_by_key(|(_, all)| all.len())?;
    (2 * traps.len() >= position.legal_columns().count()).then(|| {
        let (opponent, after, threats) = (position.turn().opponent(), any_of(&columns), threats(trap));
        let why = format!("it stops a trap. After {after}, {opponent} would play column {reply} and have {threats}");
        (Reason::StopsDoubleThreat, why, trap.cells().into())
    })
}

/// A column where a disc would land under a threat: the opponent's, or one's own if that is proved to cost the outcome.
fn column_to_leave(analysis: &Analysis, column: Column, best: Worth) -> Option<Cause> {
    let position = analysis.position();
    let (side, opponent) = (position.turn(), position.turn().opponent());
    if played(position, column).can_win_now() {
        return None;
    }
    analysis.columns.iter().find_map(|&(other, worth)| {
        let above = position.landing(other).above();
        let is_worse = worth.outcome().is_some() && worth.outcome() < best.outcome();
        let harm = match threat_above(position, other) {
            Some(_) => "win",
            None if is_worse && position.threats(side).any(|threat| threat.cell == above) => "block your threat",
            None => return None,
        };
        let (_, result) = by_search(position, analysis, best);
        let why = format!("{result}. Leave column {other} alone, or {opponent} will {harm} in {}", place(above));
        Some((Reason::LeaveColumnAlone, why, vec![above]))
    })
}

/// A reason that takes a search to see.
fn by_search(position: &Position, analysis: &Analysis, worth: Worth) -> (Reason, String) {
    let opponent = position.turn().opponent();
    let is_worse = |other: Worth| other.outcome().is_some() && other.outcome() < worth.outcome();
    let worse = analysis.columns.iter().filter(|(_, other)| is_worse(*other)).count();
    let is_only = worse > 0 && worse + 1 == analysis.columns.len();
    let within = within(worth.score(), position);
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
