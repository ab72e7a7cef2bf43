//! What there is to say about a move that was played.

use super::finish::Finish;
use super::forecast::Forecast;
use super::four::Four;
use super::line::{Guide, played};
use super::tactics::{threat_above, trap, trap_to_set};
use crate::engine::analysis::{Grade, GradedMove};
use crate::engine::language::Message;
use crate::engine::rules::{Cell, Column, Outcome, Position, Score};

/// What a move did on the board, whatever its [`Grade`](crate::engine::analysis::Grade). If several of these apply, the
/// move gets the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motif {
    /// It made a line.
    Won,
    /// Another column would have made a line.
    MissedWin,
    /// It took a cell where the opponent would have made a line.
    Blocked,
    /// It left the opponent's one threat open, where a block would have kept the game going.
    MissedBlock,
    /// It left that threat open, but the opponent would have won on top of the block.
    IgnoredStackedThreats,
    /// The opponent can make a line directly on top of it.
    PlayedUnderThreat,
    /// It threatens to win in two columns.
    DoubleThreat,
    /// The opponent can now make a double threat.
    AllowedDoubleThreat,
    /// Another column forced a win, and this one does not.
    MissedForcedWin,
    /// It made two threats, one on top of the other, which win the game.
    StackedThreats,
    /// The opponent can now make such a pair, with the lower cell playable.
    AllowedStackedThreats,
    /// It made a threat in an odd row, which wins when the opponent runs out of other moves.
    OddThreat,
    /// The same, in an even row.
    EvenThreat,
    /// It blocked neither half of a double threat.
    IgnoredDoubleThreat,
    /// Another column held the draw, and now the opponent can force a win.
    AllowedForcedWin,
}

impl Motif {
    /// The name in the API, such as `"missed_block"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::MissedWin => "missed_win",
            Self::Blocked => "blocked",
            Self::MissedBlock => "missed_block",
            Self::IgnoredStackedThreats => "ignored_stacked_threats",
            Self::PlayedUnderThreat => "played_under_threat",
            Self::DoubleThreat => "double_threat",
            Self::AllowedDoubleThreat => "allowed_double_threat",
            Self::MissedForcedWin => "missed_forced_win",
            Self::StackedThreats => "stacked_threats",
            Self::AllowedStackedThreats => "allowed_stacked_threats",
            Self::OddThreat => "odd_threat",
            Self::EvenThreat => "even_threat",
            Self::IgnoredDoubleThreat => "ignored_double_threat",
            Self::AllowedForcedWin => "allowed_forced_win",
        }
    }
}

/// What a coach would say about a move.
///
/// ```
/// use fourinarow::{Engine, analysis::Motif};
///
/// let remark = Engine::new().review(&"414147".parse()?).moves.remove(5).remark.ok_or("nothing to say")?;
/// assert_eq!(remark.motif, Motif::MissedBlock);
/// assert_eq!(remark.text, "Red had three discs on top of each other. Blue could have blocked that three in column 4.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// What the move did.
    pub motif: Motif,
    /// The same, for a player.
    pub message: Message,
    /// The message in English.
    pub text: String,
    /// The cells that the message speaks of.
    pub cells: Vec<Cell>,
}

/// A motif, its message, and the cells.
type Finding = Option<(Motif, Message, Vec<Cell>)>;

impl Remark {
    pub(in crate::engine::analysis) fn on(position: &Position, graded: &GradedMove, guide: Guide) -> Option<Self> {
        let column = graded.column;
        let (motif, mut message, cells) = about_lines(position, column)
            .or_else(|| match about_traps(position, column) {
                double @ Some((Motif::DoubleThreat | Motif::AllowedDoubleThreat, ..)) => double,
                stacked => missed_forced_win(position, graded).or(stacked),
            })
            .or_else(|| deciding_threat(position, graded, guide))
            .or_else(|| lost_by_force(position, graded))?;
        // Without this, a move that is graded `best` or `good` would seem to be blamed.
        let sounds_like_blame = matches!(
            motif,
            Motif::PlayedUnderThreat
                | Motif::AllowedDoubleThreat
                | Motif::AllowedStackedThreats
                | Motif::IgnoredDoubleThreat
        );
        let is_excused =
            matches!(graded.grade, Grade::Best | Grade::Good) && graded.before.outcome() == Some(Outcome::Loss);
        if sounds_like_blame && is_excused {
            message = message.then("remark-lost-already".into());
        }
        let message = message.about(graded.side);
        Some(Self { motif, text: message.to_string(), message, cells })
    }
}

/// Lines that were made, missed, blocked or given away.
fn about_lines(position: &Position, column: Column) -> Finding {
    let opponent = position.turn().opponent();
    let landing = position.landing(column);
    let after = played(position, column);
    let wins = position.winning_spots(position.turn());
    let blocks = position.winning_spots(opponent);
    Some(if wins.contains(&landing) {
        (Motif::Won, "remark-won".into(), after.winning_cells().collect())
    } else if !wins.is_empty() {
        (Motif::MissedWin, Message::new("remark-missed-win").with_columns_of(&wins), wins)
    } else if let Some(four) = Four::completed_by(position, opponent, landing) {
        let left = after.winning_spots(opponent).first().copied();
        let blocked = Message::new("remark-blocked").with_line(four).with("column", column);
        let but = left.map(|cell| Message::new("remark-can-still-win").with_spot(cell));
        (Motif::Blocked, but.into_iter().fold(blocked, Message::then), std::iter::once(landing).chain(left).collect())
    } else if let [block] = blocks[..] {
        if let Some(above) = threat_above(position, block.column) {
            let message = Message::new("remark-block-loses-too").with_spot(block);
            return Some((Motif::IgnoredStackedThreats, message, vec![block, above]));
        }
        let four = Four::completed_by(position, opponent, block)?;
        (Motif::MissedBlock, Message::new("remark-missed-block").with_line(four).with_spot(block), blocks)
    } else {
        let above = threat_above(position, column)?;
        (Motif::PlayedUnderThreat, Message::new("remark-played-under").with_spot(above), vec![above])
    })
}

/// Traps that were set or allowed.
fn about_traps(position: &Position, column: Column) -> Finding {
    let after = played(position, column);
    if let Some(trap) = trap(&after) {
        let motif = if let Finish::Double(_) = trap { Motif::DoubleThreat } else { Motif::StackedThreats };
        return Some((motif, Message::new("remark-trap").with_trap(trap, &after), trap.cells().into()));
    }
    let (reply, trap) = trap_to_set(&after)?;
    let motif = if let Finish::Double(_) = trap { Motif::AllowedDoubleThreat } else { Motif::AllowedStackedThreats };
    let message = Message::new("remark-allowed-trap").with("reply", reply).with_trap(trap, &played(&after, reply));
    Some((motif, message, [&[after.landing(reply)], trap.cells()].concat()))
}

fn missed_forced_win(position: &Position, graded: &GradedMove) -> Finding {
    if graded.before.outcome()? != Outcome::Win || graded.after.outcome()? == Outcome::Win {
        return None;
    }
    let keys = ["remark-missed-forced-win-within", "remark-missed-forced-win"];
    with_better(Motif::MissedForcedWin, Message::of_win(graded.before.score(), position, keys), position, graded)
}

/// A threat that the move made, and that the game is won with.
fn deciding_threat(position: &Position, graded: &GradedMove, guide: Guide) -> Finding {
    let (side, column) = (graded.side, graded.column);
    let is_new = |cell: &Cell| position.threats(side).all(|old| old.cell != *cell);
    let makes_threat = played(position, column).threats(side).any(|threat| is_new(&threat.cell));
    let score = graded.after.score().filter(|&score| makes_threat && score > Score::DRAW)?;
    let finish = Forecast::new(position, column, score, guide).filter(|forecast| forecast.is_on_board)?.finish;
    let (motif, message) = match finish {
        Finish::Waiting(cell) => (
            if cell.is_odd() { Motif::OddThreat } else { Motif::EvenThreat },
            Message::new("remark-waiting").then("runs-out-of-moves".into()),
        ),
        Finish::Stacked(_) => (Motif::StackedThreats, "remark-trap".into()),
        Finish::Double(_) => return None,
    };
    finish.cells().iter().any(is_new).then(|| (motif, message.with_finish(finish), finish.cells().into()))
}

fn lost_by_force(position: &Position, graded: &GradedMove) -> Finding {
    if let Some(trap @ Finish::Double(_)) = trap(position) {
        let message = Message::new("remark-ignored-trap").with_trap(trap, position);
        return Some((Motif::IgnoredDoubleThreat, message, trap.cells().into()));
    }
    if graded.before.outcome()? != Outcome::Draw || graded.after.outcome()? != Outcome::Loss {
        return None;
    }
    let keys = ["remark-allowed-forced-win-within", "remark-allowed-forced-win"];
    let message = Message::of_win(graded.after.score().map(|score| -score), &played(position, graded.column), keys);
    with_better(Motif::AllowedForcedWin, message, position, graded)
}

/// Adds the best columns and their cells, if they are proved.
fn with_better(motif: Motif, message: Message, position: &Position, graded: &GradedMove) -> Finding {
    if !graded.exact {
        return Some((motif, message, Vec::new()));
    }
    let cells = graded.best_columns.iter().map(|&column| position.landing(column)).collect();
    Some((motif, message.then(Message::new("remark-better").with("better", graded.best_columns.clone())), cells))
}
