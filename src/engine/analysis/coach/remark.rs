//! What there is to say about a move that was played.

use super::finish::Finish;
use super::forecast::Forecast;
use super::line::{Guide, played};
use super::tactics::{threat_above, trap, trap_to_set};
use super::words::{any_of, place, threats, within};
use crate::engine::analysis::GradedMove;
use crate::engine::rules::{Cell, Column, Outcome, Position, Score};

/// What a move did on the board, whatever its [`Grade`](crate::engine::analysis::Grade). The first that applies is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motif {
    /// It made a line.
    Won,
    /// Another column would have made a line.
    MissedWin,
    /// It took a cell where the opponent would have made a line.
    Blocked,
    /// It left the opponent's one threat open.
    MissedBlock,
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
/// assert_eq!(remark.text, "Blue had to block in column 4, where red can now make four in a row.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// What the move did.
    pub motif: Motif,
    /// The same, as a sentence in English.
    pub text: String,
    /// The cells that the sentence speaks of.
    pub cells: Vec<Cell>,
}

/// A motif, what the sentence says after the mover's name, and the cells.
type Said = Option<(Motif, String, Vec<Cell>)>;

impl Remark {
    pub(in crate::engine::analysis) fn on(position: &Position, graded: &GradedMove, guide: Guide) -> Option<Self> {
        let column = graded.column;
        let (motif, predicate, cells) = about_lines(position, column)
            .or_else(|| match about_traps(position, column) {
                double @ Some((Motif::DoubleThreat | Motif::AllowedDoubleThreat, ..)) => double,
                stacked => missed_forced_win(position, graded).or(stacked),
            })
            .or_else(|| deciding_threat(position, graded, guide))
            .or_else(|| lost_by_force(position, graded))?;
        let mut text = format!("{} {predicate}.", graded.side);
        text[..1].make_ascii_uppercase();
        Some(Self { motif, text, cells })
    }
}

/// Lines that were made, missed, blocked or given away.
fn about_lines(position: &Position, column: Column) -> Said {
    let (opponent, landing, after) = (position.turn().opponent(), position.landing(column), played(position, column));
    let (wins, blocks) = (position.winning_spots(position.turn()), position.winning_spots(opponent));
    Some(if wins.contains(&landing) {
        (Motif::Won, "made four in a row, and won".into(), after.winning_cells().collect())
    } else if !wins.is_empty() {
        let columns: Vec<_> = wins.iter().map(|cell| cell.column).collect();
        (Motif::MissedWin, format!("could have won at once, in {}", any_of(&columns)), wins)
    } else if blocks.contains(&landing) {
        let left = after.winning_spots(opponent).first().copied();
        let but = left.map(|cell| format!(", but {opponent} can still win in {}", place(cell))).unwrap_or_default();
        let cells = std::iter::once(landing).chain(left).collect();
        (Motif::Blocked, format!("blocked {opponent}'s three in column {column}{but}"), cells)
    } else if let [block] = blocks[..] {
        let text = format!("had to block in column {}, where {opponent} can now make four in a row", block.column);
        (Motif::MissedBlock, text, blocks)
    } else {
        let above = threat_above(position, column)?;
        let had_choice = position.successors().any(|(_, child)| !child.can_win_now());
        let excuse = if had_choice { "" } else { "had no safe move, and " };
        let text = format!("{excuse}played directly under {opponent}'s winning cell in {}", place(above));
        (Motif::PlayedUnderThreat, text, vec![above])
    })
}

/// Traps that were set or allowed.
fn about_traps(position: &Position, column: Column) -> Said {
    let (opponent, after) = (position.turn().opponent(), played(position, column));
    if let Some(trap) = trap(&after) {
        let motif = if let Finish::Double(_) = trap { Motif::DoubleThreat } else { Motif::StackedThreats };
        return Some((motif, format!("has {}, and {opponent} can block only one", threats(trap)), trap.cells().into()));
    }
    let (reply, trap) = trap_to_set(&after)?;
    let motif = if let Finish::Double(_) = trap { Motif::AllowedDoubleThreat } else { Motif::AllowedStackedThreats };
    let had_choice = position.successors().any(|(_, child)| !child.can_win_now() && trap_to_set(&child).is_none());
    let how = if had_choice { "lets" } else { "had nothing better, but this lets" };
    let text = format!("{how} {opponent} play column {reply} and make {}", threats(trap));
    Some((motif, text, [&[after.landing(reply)], trap.cells()].concat()))
}

fn missed_forced_win(position: &Position, graded: &GradedMove) -> Said {
    (graded.before.outcome()? == Outcome::Win && graded.after.outcome()? != Outcome::Win).then(|| {
        let (with, cells) = better(position, graded);
        let text = format!("could have forced a win{}{with}", within(graded.before.score(), position));
        (Motif::MissedForcedWin, text, cells)
    })
}

/// A threat that the move made, and that the game is won with.
fn deciding_threat(position: &Position, graded: &GradedMove, guide: Guide) -> Said {
    let (side, column) = (graded.side, graded.column);
    let is_new = |cell: &Cell| position.threats(side).all(|old| old.cell != *cell);
    let makes_threat = played(position, column).threats(side).any(|threat| is_new(&threat.cell));
    let score = graded.after.score().filter(|&score| makes_threat && score > Score::DRAW)?;
    let finish = Forecast::new(position, column, score, guide).filter(|forecast| forecast.is_on_board)?.finish;
    let (motif, why) = match finish {
        Finish::Waiting(cell) => (
            if cell.is_odd() { Motif::OddThreat } else { Motif::EvenThreat },
            "will run out of other moves, and have to play under it",
        ),
        Finish::Stacked(_) => (Motif::StackedThreats, "can block only the lower"),
        Finish::Double(_) => return None,
    };
    let text = format!("has {}: with best play, {} {why}", threats(finish), side.opponent());
    finish.cells().iter().any(is_new).then(|| (motif, text, finish.cells().into()))
}

fn lost_by_force(position: &Position, graded: &GradedMove) -> Said {
    let opponent = graded.side.opponent();
    if let Some(trap @ Finish::Double(_)) = trap(position) {
        let text = format!("faced {}, and blocked neither", threats(trap));
        return Some((Motif::IgnoredDoubleThreat, text, trap.cells().into()));
    }
    (graded.before.outcome()? == Outcome::Draw && graded.after.outcome()? == Outcome::Loss).then(|| {
        let (with, cells) = better(position, graded);
        let within = within(graded.after.score().map(|score| -score), &played(position, graded.column));
        let text = format!("could have held the draw{with}, but now {opponent} can force a win{within}");
        (Motif::AllowedForcedWin, text, cells)
    })
}

/// The best columns as a phrase, and their cells, if they are proved.
fn better(position: &Position, graded: &GradedMove) -> (String, Vec<Cell>) {
    if !graded.exact {
        return Default::default();
    }
    let cells = graded.best_columns.iter().map(|&column| position.landing(column)).collect();
    (format!(" with {}", any_of(&graded.best_columns)), cells)
}
