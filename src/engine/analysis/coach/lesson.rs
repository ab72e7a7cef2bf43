//! The few moves of a game that are worth showing to a person.
//!
//! A perfect player decides most games within the first moves, for reasons that nobody can see. So moves are chosen
//! here by how much they changed the chances of ordinary players, and by whether such a player could have seen the
//! error.

use super::line::played;
use super::tactics::{loses_soon, trap_to_set};
use super::{Motif, Point};
use crate::engine::analysis::{Grade, GradedMove, Review};
use crate::engine::language::Message;
use crate::engine::rules::{Cell, Outcome, Position, Side, Status};

const MOST_LESSONS: usize = 3;

/// An error that takes a search to see counts for this share of the chance that it lost.
const HIDDEN_ERROR: f64 = 0.4;

/// A move that weighs less than this is not worth a lesson.
const LEAST_WEIGHT: f64 = 0.05;

/// Casual players rarely find a forced win of this many plies, so whoever faces it still has a real chance.
const FAR_OFF: usize = 12;

/// Something to learn from one move.
///
/// ```
/// use fourinarow::{Engine, rules::Side};
///
/// let engine = Engine::new();
/// let review = engine.review(&"14255637".parse()?);
/// assert_eq!(review.turning_point(), Some(5));
/// for lesson in review.lessons(Some(Side::Red)) {
///     println!("{}", engine.language("es").say(&lesson.message.addressed_to(Side::Red)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// Which move it was, from 1.
    pub ply: usize,
    /// Who made it.
    pub side: Side,
    /// What went wrong, and what to do instead.
    pub message: Message,
    /// The cells that the message speaks of, on the board before the move.
    pub cells: Vec<Cell>,
}

impl Review {
    /// The move to show a person as the reason for the result, from 1.
    ///
    /// In a won game it is a move of the loser's, most often their last real chance. In any other game it is the
    /// costliest error. There is none if no move qualifies.
    pub fn turning_point(&self) -> Option<usize> {
        let plies = self.plies();
        let Status::Won { winner } = self.game.status() else {
            return heaviest(plies.iter().filter(|ply| ply.is_worth_a_lesson()));
        };
        let losers: Vec<_> = plies.iter().filter(|ply| ply.graded.side != winner).collect();
        // An error that the winner gave back did not lose the game.
        let last_not_lost = losers.iter().rposition(|ply| ply.graded.before.outcome() > Some(Outcome::Loss));
        let since = || losers[last_not_lost.unwrap_or(0)..].iter().copied();
        let last_real_chance = since().rfind(|ply| ply.is_plain_error && ply.had_a_real_chance());
        (last_real_chance.map(|ply| ply.number))
            .or_else(|| heaviest(since().filter(|ply| ply.graded.grade.is_error())))
            .or_else(|| heaviest(since().filter(|ply| ply.graded.grade != Grade::Best)))
    }

    /// Up to three lessons from the moves of one side or of both, in the order of the game.
    pub fn lessons(&self, side: Option<Side>) -> Vec<Lesson> {
        let turning_point = self.turning_point();
        let is_turning_point = |ply: &Ply| Some(ply.number) == turning_point;
        let mut plies = self.plies();
        plies.retain(|ply| side.is_none_or(|side| side == ply.graded.side));
        plies.retain(|ply| is_turning_point(ply) || ply.is_worth_a_lesson());
        plies.sort_by(|a, b| is_turning_point(b).cmp(&is_turning_point(a)).then(b.weight().total_cmp(&a.weight())));
        let mut lessons: Vec<Lesson> = Vec::new();
        for lesson in plies.iter().filter_map(Ply::lesson) {
            // A player who overlooks something often does so for several moves, and needs telling only once.
            let is_repeat = lessons.iter().any(|told| (told.side, &told.cells) == (lesson.side, &lesson.cells));
            if !is_repeat && lessons.len() < MOST_LESSONS {
                lessons.push(lesson);
            }
        }
        lessons.sort_by_key(|lesson| lesson.ply);
        lessons
    }

    fn plies(&self) -> Vec<Ply<'_>> {
        let numbered = self.game.plies().zip(&self.moves).zip(1..);
        numbered.map(|(((position, _), graded), number)| Ply::new(number, position, graded)).collect()
    }
}

fn heaviest<'a>(plies: impl Iterator<Item = &'a Ply<'a>>) -> Option<usize> {
    plies.max_by(|a, b| a.weight().total_cmp(&b.weight())).map(|ply| ply.number)
}

struct Ply<'a> {
    number: usize,
    /// Before the move.
    position: Position,
    graded: &'a GradedMove,
    /// Whether looking two moves ahead for each side shows that the move is an error.
    is_plain_error: bool,
}

impl<'a> Ply<'a> {
    fn new(number: usize, position: Position, graded: &'a GradedMove) -> Self {
        let is_fatal = |column| loses_soon(&position, column);
        let is_plain = position.can_win_now()
            || trap_to_set(&position).is_some()
            || is_fatal(graded.column) && !position.legal_columns().all(is_fatal);
        Self { number, position, graded, is_plain_error: is_plain && graded.grade.is_error() }
    }

    fn weight(&self) -> f64 {
        // Where there was no time for chances, the search's opinion has to do.
        let by_search = || (self.graded.before.estimate() - self.graded.after.estimate()) / 2.0;
        let lost = self.graded.chance_lost.unwrap_or_else(by_search);
        if self.is_plain_error { lost } else { lost * HIDDEN_ERROR }
    }

    fn is_worth_a_lesson(&self) -> bool {
        self.graded.grade.is_error() && self.weight() >= LEAST_WEIGHT
            || self.is_plain_error && self.position.can_win_now()
    }

    fn had_a_real_chance(&self) -> bool {
        let lost = self.graded.before.score().filter(|score| score.outcome() == Outcome::Loss);
        lost.is_none_or(|score| score.plies_to_end(&self.position) >= FAR_OFF) || self.weight() >= 3.0 * LEAST_WEIGHT
    }

    fn lesson(&self) -> Option<Lesson> {
        let (message, cells) = self.oversight().or_else(|| self.missed_trap()).or_else(|| self.better_move())?;
        Some(Lesson { ply: self.number, side: self.graded.side, message: message.about(self.graded.side), cells })
    }

    /// The remark on something that was there to be seen, and a habit that would have found it.
    fn oversight(&self) -> Option<(Message, Vec<Cell>)> {
        let remark = self.graded.remark.as_ref().filter(|_| self.graded.grade.is_error())?;
        let better = || Message::new("remark-better").with("better", self.graded.best_columns.clone());
        let advice = match remark.motif {
            Motif::MissedWin => "lesson-look-for-wins".into(),
            Motif::MissedBlock => "lesson-look-for-threes".into(),
            Motif::PlayedUnderThreat => better().then("lesson-look-above".into()),
            Motif::AllowedDoubleThreat | Motif::AllowedStackedThreats => better().then("lesson-look-for-traps".into()),
            _ => return None,
        };
        Some((remark.message.clone().then(advice), remark.cells.clone()))
    }

    fn missed_trap(&self) -> Option<(Message, Vec<Cell>)> {
        let (column, trap) = trap_to_set(&self.position).filter(|&(column, _)| column != self.graded.column)?;
        let message = Message::new("lesson-missed-trap").with("better", vec![column]);
        let cells = [&[self.position.landing(column)], trap.cells()].concat();
        Some((message.with_trap(trap, &played(&self.position, column)), cells))
    }

    /// A better move, and what it does on the board. That teaches more than the length of a forced win.
    fn better_move(&self) -> Option<(Message, Vec<Cell>)> {
        let is_better = |column: &_| self.graded.best_columns.contains(column) && *column != self.graded.column;
        let better = self.position.size().centre_first().find(is_better)?;
        let message = Message::new("lesson-better").with("better", vec![better]).with("column", self.graded.column);
        Some(match Point::all_about(&self.position, better).into_iter().next() {
            Some(point) => (message.then(point.message), point.cells),
            None => (message, vec![self.position.landing(better)]),
        })
    }
}
