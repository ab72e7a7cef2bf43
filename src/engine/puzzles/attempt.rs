//! Judging a try at a puzzle. The solution holds the defence, so only explaining a wrong try takes a search.

use super::Puzzle;
use crate::engine::analysis::coach::line::Guide;
use crate::engine::language::Message;
use crate::engine::notation::{self, MoveError};
use crate::engine::rules::{Column, Game, IllegalMove, Outcome, Side};

/// How a try at a puzzle stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Right so far, and the defence has replied.
    Continue,
    /// The last disc made a line.
    Solved,
    /// The last disc does not win in time.
    Wrong,
}

impl Verdict {
    pub(crate) const ALL: [Self; 3] = [Self::Continue, Self::Solved, Self::Wrong];

    /// `"continue"`, `"solved"` or `"wrong"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Continue => "continue",
            Self::Solved => "solved",
            Self::Wrong => "wrong",
        }
    }
}

/// What a wrong move in a puzzle leads to, with best play on both sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// It wins too, but takes longer.
    SlowerWin,
    /// It draws.
    Draws,
    /// It loses.
    Loses,
}

impl Fault {
    /// `"slower_win"`, `"draws"` or `"loses"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::SlowerWin => "slower_win",
            Self::Draws => "draws",
            Self::Loses => "loses",
        }
    }
}

/// A try at a puzzle, judged.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// How it stands.
    pub verdict: Verdict,
    /// The game after the defence's reply, or else after the winning or the wrong disc.
    pub game: Game,
    /// The verdict, for the player.
    pub message: Message,
    /// The message in English.
    pub text: String,
    /// What the wrong move leads to. [`Engine::explain`](crate::Engine::explain) fills it in.
    pub why: Option<Fault>,
    /// With `why`: best play by both sides after the wrong move, to the end of the game.
    pub refutation: Option<Vec<Column>>,
    /// In how many moves the wrong one was to win.
    moves_left: usize,
}

impl Attempt {
    fn new(verdict: Verdict, game: Game, message: Message, solver: Side) -> Self {
        let message = message.about(solver).addressed_to(solver);
        Self { verdict, game, text: message.to_string(), message, why: None, refutation: None, moves_left: 0 }
    }

    pub(in crate::engine) fn explained(self, guide: Guide) -> Self {
        let after = *self.game.position();
        let solved = (self.verdict == Verdict::Wrong).then(|| guide.solver.score(&after, guide.budget));
        let Some(Ok(score)) = solved else { return self };
        let refutation = guide.line(after, score).ok();
        let reply = refutation.as_ref().and_then(|line| line.first().copied());
        let why = match score.outcome() {
            Outcome::Loss => Fault::SlowerWin,
            Outcome::Draw => Fault::Draws,
            Outcome::Win => Fault::Loses,
        };
        let message = match (why, reply) {
            (Fault::SlowerWin, _) => Message::new("puzzle-slower-win")
                .with("count", 1 + score.plies_to_end(&after) / 2)
                .with("moves", self.moves_left),
            (Fault::Draws, Some(reply)) if self.moves_left > 1 => Message::new("puzzle-draws").with("reply", reply),
            (Fault::Loses, Some(reply)) if self.moves_left > 1 && !after.can_win_now() => {
                Message::new("puzzle-loses").with("reply", reply)
            }
            _ => self.message,
        };
        let reworded = Self::new(self.verdict, self.game, message, after.turn().opponent());
        Self { why: Some(why), refutation, moves_left: self.moves_left, ..reworded }
    }
}

impl Puzzle {
    /// Judges all of the solver's own columns so far. Any after a wrong one are ignored.
    pub fn attempt(&self, columns: &[Column]) -> Result<Attempt, IllegalMove> {
        self.judge(|game, answer| columns.iter().try_for_each(|&column| game.play(column).map(|()| answer(game))))
    }

    /// The same, for columns in any spelling that [`read_moves`](notation::read_moves) takes.
    pub fn attempt_typed(&self, columns: &str) -> Result<Attempt, MoveError> {
        self.judge(|game, answer| notation::play_answered(game, columns, answer))
    }

    /// `play` makes the solver's moves, and has each of them answered.
    fn judge<E>(&self, play: impl FnOnce(&mut Game, &mut dyn FnMut(&mut Game)) -> Result<(), E>) -> Result<Attempt, E> {
        let mut game = self.game.clone();
        let mut steps = self.solution.chunks(2);
        let mut wrong = None;
        let played = play(&mut game, &mut |game| {
            let left = steps.len();
            match steps.next() {
                _ if wrong.is_some() => {}
                Some(&[right, reply]) if game.moves().last() == Some(&right) => {
                    game.play(reply).expect("a solution is legal");
                }
                Some([_]) if game.position().winning_cells().next().is_some() => {}
                _ => wrong = Some(self.objection(game, left)),
            }
        });
        wrong.map_or_else(|| played.map(|()| self.right_so_far(game, steps.len())), Ok)
    }

    fn right_so_far(&self, game: Game, left: usize) -> Attempt {
        let task = Message::new("puzzle-task").with("moves", left);
        let (verdict, message) = match game.moves()[self.game.moves().len()..].last() {
            _ if left == 0 => (Verdict::Solved, "puzzle-solved".into()),
            None => (Verdict::Continue, Message::new("puzzle-start").then(task)),
            Some(&reply) => (Verdict::Continue, Message::new("puzzle-right").with("reply", reply).then(task)),
        };
        Attempt::new(verdict, game, message, self.side())
    }

    /// What is wrong with the last move of `game`, which was to win in `left`.
    fn objection(&self, game: &Game, left: usize) -> Attempt {
        let message = match game.position().winning_columns(self.side().opponent()).next() {
            _ if left == 1 => "puzzle-missed-win".into(),
            Some(reply) => Message::new("puzzle-loses-at-once").with("reply", reply),
            None => Message::new("puzzle-not-in-time").with("moves", left),
        };
        Attempt { moves_left: left, ..Attempt::new(Verdict::Wrong, game.clone(), message, self.side()) }
    }

    const fn side(&self) -> Side {
        self.game.position().turn()
    }
}
