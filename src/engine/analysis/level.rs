use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::Strength;
use super::profile::Profile;
use crate::engine::language::Message;
use crate::engine::lookahead::{Evaluation, Plan};
use crate::engine::notation::{self, ParseError};
use crate::engine::rules::lines::Direction;

/// How strongly the engine plays. A stronger level compares greater.
///
/// ```
/// use fourinarow::analysis::Level;
///
/// assert_eq!(" Hard".parse(), Ok(Level::Hard));
/// assert!(Level::Hard > Level::default());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Takes a win that it sees, and misses some blocks.
    Beginner,
    /// Looks 2 plies ahead.
    Easy,
    /// Looks 6 plies ahead.
    #[default]
    Medium,
    /// Looks 10 plies ahead.
    Hard,
    /// Looks much deeper, and knows odd and even threats.
    Expert,
    /// Plays the fastest win, else a draw, else the slowest loss.
    Perfect,
}

/// Moves within this many points of the best count as nearly equal, unless a level says otherwise.
pub(super) const MARGIN: i16 = 2;

// The margins space the levels evenly on the ladder.
const BEGINNER: Profile =
    Profile { oversights: &[Direction::Rising, Direction::Falling], ..Profile::of_depth(1, Evaluation::OpenLines, 10) };
pub(super) const EASY: Profile = Profile::of_depth(2, Evaluation::OpenLines, 7);
const MEDIUM: Profile = Profile::of_depth(6, Evaluation::OpenLines, 5);
const HARD: Profile =
    Profile { time_limit: Some(Duration::from_secs(1)), ..Profile::of_depth(10, Evaluation::OpenLines, MARGIN) };
pub(super) const EXPERT: Profile = Profile {
    plan: Plan { depth: usize::MAX, nodes: 250_000, evaluation: Evaluation::Threats, margin: Some(1) },
    oversights: &[],
    time_limit: None,
};

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Perfect];

    /// The name in lower case, such as `"hard"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Perfect => "perfect",
        }
    }

    /// How the level plays, for a person who is choosing one.
    pub fn description(self) -> Message {
        Message::new(match self {
            Self::Beginner => "level-beginner",
            Self::Easy => "level-easy",
            Self::Medium => "level-medium",
            Self::Hard => "level-hard",
            Self::Expert => "level-expert",
            Self::Perfect => "level-perfect",
        })
    }

    /// The strength whose rating is nearest to the level's. None comes close to [`Level::Perfect`].
    pub const fn strength(self) -> Strength {
        let number = match self {
            Self::Beginner => 34,
            Self::Easy => 50,
            Self::Medium => 64,
            Self::Hard => 81,
            Self::Expert => 95,
            Self::Perfect => 100,
        };
        Strength::new(number).expect("each is in range")
    }

    /// How the level plays; `None` for the one that proves its moves.
    pub(super) const fn profile(self) -> Option<Profile> {
        match self {
            Self::Beginner => Some(BEGINNER),
            Self::Easy => Some(EASY),
            Self::Medium => Some(MEDIUM),
            Self::Hard => Some(HARD),
            Self::Expert => Some(EXPERT),
            Self::Perfect => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a level's name, in any letter case.
impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        notation::read_name(text, Self::ALL, Self::name).map_err(ParseError::new)
    }
}
