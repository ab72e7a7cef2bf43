//! Judging a try at a puzzle. The solution holds the defence, so this takes no search.

use super::Puzzle;
use crate::engine::notation::{self, MoveError};
use crate::engine::rules::{Column, Game, IllegalMove};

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

/// A try at a puzzle, judged.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// How it stands.
    pub verdict: Verdict,
    /// The game after the defence's reply, or else after the winning or the wrong disc.
    pub game: Game,
    /// The verdict, as a sentence in English.
    pub text: String,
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
                _ => {
                    wrong =
                        Some(Attempt { verdict: Verdict::Wrong, game: game.clone(), text: self.objection(game, left) })
                }
            }
        });
        wrong.map_or_else(|| played.map(|()| self.right_so_far(game, steps.len())), Ok)
    }

    fn right_so_far(&self, game: Game, left: usize) -> Attempt {
        let (side, opponent) = (self.game.position().turn(), self.game.position().turn().opponent());
        let (verdict, text) = match (left, game.moves()[self.game.moves().len()..].last()) {
            (0, _) => (Verdict::Solved, "Solved: that is four in a row.".into()),
            (left, None) => (Verdict::Continue, format!("You are {side}: win in {left} moves.")),
            (left, Some(reply)) => {
                (Verdict::Continue, format!("Right, and {opponent} answers in column {reply}. Now win in {left}."))
            }
        };
        Attempt { verdict, game, text }
    }

    /// What is wrong with the last move of `game`, which was to win in `left`.
    fn objection(&self, game: &Game, left: usize) -> String {
        let opponent = self.game.position().turn().opponent();
        match game.position().winning_columns(opponent).next() {
            _ if left == 1 => "Not that one: another column wins at once.".into(),
            Some(column) => format!("Not that one: {opponent} now wins in column {column}."),
            None => format!("Not that one: it does not force a win in {left} moves."),
        }
    }
}
