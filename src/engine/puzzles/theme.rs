use crate::engine::analysis::Reason;
use crate::engine::analysis::coach::finish::{Finish, is_forcing};
use crate::engine::rules::{Column, Position};

/// What a puzzle's solution turns on. Each is also the [`Reason`] of a hint.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// It ends with threats in two columns.
    DoubleThreat,
    /// It ends with two threats, one on top of the other.
    StackedThreats,
    /// The defender runs out of moves, and has to play under a threat in an odd row.
    OddThreat,
    /// The same, in an even row.
    EvenThreat,
    /// It takes three moves or more, and the defender can do nothing but block.
    ForcingMoves,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] =
        &[Self::DoubleThreat, Self::StackedThreats, Self::OddThreat, Self::EvenThreat, Self::ForcingMoves];

    /// The name in the API, such as `"double_threat"`.
    pub const fn name(self) -> &'static str {
        let reason = match self {
            Self::DoubleThreat => Reason::DoubleThreat,
            Self::StackedThreats => Reason::StackedThreats,
            Self::OddThreat => Reason::OddThreat,
            Self::EvenThreat => Reason::EvenThreat,
            Self::ForcingMoves => Reason::ForcingMoves,
        };
        reason.name()
    }

    pub(super) fn of(start: Position, solution: &[Column]) -> Vec<Self> {
        let finish = Finish::of(start, solution).map(|finish| match finish {
            Finish::Double(_) => Self::DoubleThreat,
            Finish::Stacked(_) => Self::StackedThreats,
            Finish::Waiting(cell) if cell.is_odd() => Self::OddThreat,
            Finish::Waiting(_) => Self::EvenThreat,
        });
        let forcing = (solution.len() > 3 && is_forcing(start, solution)).then_some(Self::ForcingMoves);
        finish.into_iter().chain(forcing).collect()
    }

    /// Its bit in a file, which is why new themes go last.
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }
}
