//! A best move, with a reason that a beginner can learn from.

use super::Point;
use super::finish::{Finish, is_forcing};
use super::forecast::Forecast;
use super::four::Four;
use super::line::played;
use super::tactics::{columns_to_avoid, stopped_trap, threat_above, trap};
use crate::engine::analysis::profile::prefer_blocks;
use crate::engine::analysis::{Analysis, Worth};
use crate::engine::language::Message;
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
    /// The reason, for a player. It calls the side to move "you".
    pub message: Message,
    /// The message in English.
    pub text: String,
    /// The cells that the reason speaks of.
    pub cells: Vec<Cell>,
    /// What the move does on the board, with the most telling first.
    pub points: Vec<Point>,
    /// Every column after which the opponent can force a win within two moves. It is empty if that holds for all.
    pub avoid: Vec<Column>,
}

/// A reason, what to say after naming the column, and the cells.
type Cause = (Reason, Message, Vec<Cell>);

impl Analysis {
    /// The most central of the best moves; `None` if the game is over.
    pub fn hint(&self) -> Option<Hint> {
        let position = self.position();
        let column = self.hinted_column()?;
        let worth = self.best_worth()?;
        let (side, avoid) = (position.turn(), columns_to_avoid(position));
        let mut points = Point::all_about(position, column);
        points.iter_mut().for_each(|point| point.message = point.message.clone().addressed_to(side));
        let (verdict, outlook) = self.outlook(worth);
        let on_the_board = tactic(position, column)
            .or_else(|| self.forecast.as_ref().map(|forecast| foretold(position, forecast, worth)))
            .or_else(|| stops_trap(position, column));
        let (reason, mut why, cells) = match on_the_board {
            Some(cause @ (Reason::WinNow | Reason::Block | Reason::OnlySafeMove, ..)) => cause,
            Some(cause) if verdict == Reason::BestBySearch => cause,
            Some((reason, why, cells)) if verdict == Reason::OnlyWinningMove => {
                (reason, why.then("hint-only-winning".into()), cells)
            }
            Some((reason, why, cells)) => (reason, why.then(outlook), cells),
            None => match self.column_to_leave(column, worth) {
                Some((reason, warning, cells)) => (reason, outlook.then(warning), cells),
                None => (
                    verdict,
                    points.iter().take(1).rfold(outlook, |rest, it| it.message.clone().then(rest)),
                    Vec::new(),
                ),
            },
        };
        // A warning adds nothing where the move wins by itself or is forced, or where its one column was just named.
        let is_told = reason == Reason::LeaveColumnAlone && avoid == [cells[0].column];
        let is_plain = matches!(reason, Reason::WinNow | Reason::Block | Reason::OnlySafeMove | Reason::DoubleThreat);
        if !avoid.is_empty() && !is_told && !is_plain {
            why = why.then(Message::new("hint-avoid").with("avoid", avoid.clone()));
        }
        let message = Message::new("hint-play").with("column", column).then(why).about(side).addressed_to(side);
        Some(Hint { column, reason, text: message.to_string(), message, cells, points, avoid })
    }

    pub(in crate::engine::analysis) fn hinted_column(&self) -> Option<Column> {
        let mut best = self.best_columns();
        prefer_blocks(self.position(), &mut best);
        self.position().size().centre_first().find(|column| best.contains(column))
    }

    /// A column where a disc would land under the opponent's threat, or under one's own if that is proved to cost the
    /// outcome.
    fn column_to_leave(&self, column: Column, best: Worth) -> Option<Cause> {
        let position = self.position();
        if played(position, column).can_win_now() {
            return None;
        }
        self.columns.iter().find_map(|&(other, worth)| {
            let above = position.landing(other).above();
            let is_own_threat = position.threats(position.turn()).any(|threat| threat.cell == above);
            let key = match threat_above(position, other) {
                Some(_) => "hint-leave-their-threat",
                None if is_own_threat && is_proved_worse(worth, best) => "hint-leave-own-threat",
                None => return None,
            };
            Some((Reason::LeaveColumnAlone, Message::new(key).with_spot(above), vec![above]))
        })
    }

    /// What the search found out about the best move.
    fn outlook(&self, best: Worth) -> (Reason, Message) {
        let worse = self.columns.iter().filter(|&&(_, other)| is_proved_worse(other, best)).count();
        let is_only = worse > 0 && worse + 1 == self.columns.len();
        let win = |keys| Message::of_win(best.score(), self.position(), keys);
        match (best.outcome(), is_only) {
            (Some(Outcome::Win), true) => {
                (Reason::OnlyWinningMove, win(["hint-only-winning-within", "hint-only-winning"]))
            }
            (Some(Outcome::Win), false) => (Reason::BestBySearch, win(["hint-wins-within", "hint-wins"])),
            (Some(Outcome::Draw), true) => (Reason::OnlyDrawingMove, "hint-only-drawing".into()),
            (Some(Outcome::Draw), false) => (Reason::BestBySearch, "hint-draws".into()),
            (Some(Outcome::Loss), _) => (Reason::BestBySearch, "hint-holds-out".into()),
            (None, _) => (Reason::BestBySearch, "hint-looks-best".into()),
        }
    }
}

fn is_proved_worse(worth: Worth, best: Worth) -> bool {
    worth.outcome().is_some() && worth.outcome() < best.outcome()
}

/// What the next two moves show.
fn tactic(position: &Position, column: Column) -> Option<Cause> {
    let opponent = position.turn().opponent();
    let landing = position.landing(column);
    let after = played(position, column);
    let blocks = position.winning_spots(opponent);
    let fatal: Vec<_> = position.legal_columns().filter_map(|other| threat_above(position, other)).collect();
    Some(if position.can_win_now() {
        (Reason::WinNow, "point-wins".into(), after.winning_cells().collect())
    } else if blocks.len() > 1 {
        (Reason::Block, Message::new("hint-block-one").with_columns_of(&blocks), blocks)
    } else if let Some(four) = Four::completed_by(position, opponent, landing) {
        let block = Message::new("hint-block").with_line(four);
        match threat_above(position, column) {
            Some(above) => (Reason::Block, block.then("hint-block-loses-too".into()), vec![landing, above]),
            None => (Reason::Block, block, blocks),
        }
    } else if let Some(trap) = trap(&after) {
        let reason = if let Finish::Double(_) = trap { Reason::DoubleThreat } else { Reason::StackedThreats };
        (reason, Message::new("hint-trap").with_trap(trap, &after), trap.cells().into())
    } else if !fatal.is_empty() && fatal.len() + 1 == position.legal_columns().count() {
        (Reason::OnlySafeMove, "hint-only-safe".into(), fatal)
    } else {
        return None;
    })
}

/// How the game ends, with best play.
fn foretold(position: &Position, forecast: &Forecast, worth: Worth) -> Cause {
    let Forecast { line, finish, is_on_board } = forecast;
    let wins_with =
        || Message::of_win(worth.score(), position, ["hint-wins-within", "hint-wins"]).then("hint-trap-coming".into());
    let (reason, why) = match finish {
        _ if worth.outcome() == Some(Outcome::Loss) => (Reason::LongestDefence, "hint-longest-defence".into()),
        _ if is_forcing(*position, line) => (Reason::ForcingMoves, "hint-forcing".into()),
        Finish::Waiting(cell) => (
            if cell.is_odd() { Reason::OddThreat } else { Reason::EvenThreat },
            Message::new("hint-waiting").then("runs-out-of-moves".into()),
        ),
        Finish::Double(_) => (Reason::DoubleThreatComing, wins_with()),
        Finish::Stacked(_) if *is_on_board => (Reason::StackedThreats, wins_with()),
        Finish::Stacked(_) => (Reason::StackedThreatsComing, wins_with()),
    };
    (reason, why.with_finish(*finish), finish.cells().into())
}

fn stops_trap(position: &Position, column: Column) -> Option<Cause> {
    let stopped = stopped_trap(position, column)?;
    let why = Message::new("hint-stops-trap").with("instead", stopped.instead).with("reply", stopped.reply);
    Some((Reason::StopsDoubleThreat, why.with_trap(stopped.trap, &stopped.position), stopped.trap.cells().into()))
}
