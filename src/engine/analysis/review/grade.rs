use crate::engine::analysis::Worth;
use crate::engine::rules::{Column, Outcome, Position};

/// How good a move was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// No move was better.
    Best,
    /// It kept the outcome, at a score 1 or 2 worse than the best.
    Good,
    /// It kept the outcome, at a score 3 or more worse. A move is never graded better than this if it misses a win in
    /// one, or a block that would have kept the game going.
    Inaccuracy,
    /// It turned a win into a draw.
    Mistake,
    /// It turned a win or a draw into a loss.
    Blunder,
}

impl Grade {
    pub(crate) const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The name in lower case, such as `"blunder"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    pub(super) const fn changes_outcome(self) -> bool {
        matches!(self, Self::Mistake | Self::Blunder)
    }

    pub(in crate::engine::analysis) const fn is_error(self) -> bool {
        !matches!(self, Self::Best | Self::Good)
    }

    /// This grade, or `Inaccuracy` if that is worse and the move overlooks a line. The score may hardly show such an
    /// oversight in a game that is decided anyway, but a player would not call it a good move.
    pub(super) fn with_oversights(self, position: &Position, column: Column) -> Self {
        let Ok(after) = position.after(column) else { return self };
        let missed_win = position.can_win_now() && after.winning_cells().next().is_none();
        let mut blocks = position.winning_columns(position.turn().opponent());
        let saves = |block| block != column && position.after(block).is_ok_and(|it| !it.can_win_now());
        let missed_block = after.can_win_now() && blocks.any(saves);
        if (missed_win || missed_block) && !self.is_error() { Self::Inaccuracy } else { self }
    }

    /// The grade of a move, from the worth of its position, of the best column, and of its own.
    pub(super) fn new(position: Worth, best: Worth, played: Worth) -> Self {
        match (position.outcome(), played.outcome()) {
            (Some(Outcome::Win), Some(Outcome::Draw)) => Self::Mistake,
            // However bad the position looks, it is not lost until that is proved.
            (None | Some(Outcome::Win | Outcome::Draw), Some(Outcome::Loss)) => Self::Blunder,
            _ => Self::by_comparison(best, played),
        }
    }

    fn by_comparison(best: Worth, played: Worth) -> Self {
        // An estimate beyond this is taken for a win or a loss.
        const CLEAR: f64 = 0.6;
        let likely = |worth: Worth| match worth.estimate() {
            CLEAR.. => Outcome::Win,
            estimate if estimate <= -CLEAR => Outcome::Loss,
            _ => Outcome::Draw,
        };
        let given_up = best.estimate() - played.estimate();
        match (best.score().zip(played.score()), likely(played)) {
            (_, Outcome::Loss) if likely(best) > Outcome::Loss && given_up > 0.4 => Self::Blunder,
            (_, Outcome::Draw) if likely(best) == Outcome::Win && given_up > 0.4 => Self::Mistake,
            (Some((best, played)), _) => match best.value() - played.value() {
                0 => Self::Best,
                1 | 2 => Self::Good,
                _ => Self::Inaccuracy,
            },
            (None, _) if given_up <= 0.0 => Self::Best,
            (None, _) if given_up <= 0.15 => Self::Good,
            (None, _) => Self::Inaccuracy,
        }
    }
}
