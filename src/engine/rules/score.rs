use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::{Position, Size, Status};

/// How a game ends for one side. A better outcome compares greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// The other side makes a line.
    Loss,
    /// The board fills with no line.
    Draw,
    /// This side makes a line.
    Win,
}

impl Outcome {
    pub(crate) const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];

    /// `"loss"`, `"draw"` or `"win"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

impl Neg for Outcome {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// The proved worth of a position to the side to move, under perfect play.
///
/// A draw is 0. A win is `(cells + 1 - discs before the winning disc) / 2`, so a faster win scores more, and a loss is
/// the negative of the opponent's win.
///
/// ```
/// use fourinarow::{Engine, rules::{Game, Outcome}};
///
/// let game: Game = "4455".parse()?;
/// let score = Engine::new().solve(&game)?;
/// assert_eq!((score.value(), score.outcome(), score.plies_to_end(game.position())), (18, Outcome::Win, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Score(i8);

impl Score {
    /// The score of a draw.
    pub const DRAW: Self = Self(0);

    /// The slowest win.
    pub(crate) const LAST_WIN: Self = Self(1);

    /// Better than any win.
    pub(crate) const INFINITE: Self = Self(63);

    #[inline(always)]
    pub(crate) const fn new(value: i32) -> Self {
        Self(value as i8)
    }

    /// The score of a win by the disc that follows `discs_before` others; a draw if the board is full by then.
    #[inline(always)]
    pub(crate) const fn win_after(discs_before: usize, size: Size) -> Self {
        Self(((size.cells() + 1).saturating_sub(discs_before) / 2) as i8)
    }

    /// The score of a position in which the game is over.
    pub(crate) fn of_finished(position: &Position) -> Option<Self> {
        match position.status() {
            Status::InProgress { .. } => None,
            Status::Won { .. } => Some(-Self::win_after(position.disc_count() - 1, position.size())),
            Status::Draw => Some(Self::DRAW),
        }
    }

    /// The score as a number.
    #[inline(always)]
    pub const fn value(self) -> i32 {
        self.0 as i32
    }

    /// The next better score.
    #[inline(always)]
    pub(crate) const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Who wins.
    pub fn outcome(self) -> Outcome {
        match self.cmp(&Self::DRAW) {
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Win,
        }
    }

    /// How many more discs are played, if this is the score of `position`.
    pub fn plies_to_end(self, position: &Position) -> usize {
        let empty = position.size().cells() - position.disc_count();
        let winner_parity = match self.outcome() {
            Outcome::Draw => return empty,
            Outcome::Win => 1,
            Outcome::Loss => 0,
        };
        // Two discs share each score, and only one of them is the winner's.
        let latest = (empty + 2).saturating_sub(2 * usize::from(self.0.unsigned_abs()));
        if latest % 2 == winner_parity { latest } else { latest.saturating_sub(1) }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
