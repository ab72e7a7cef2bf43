use crate::engine::analysis::Worth;
use crate::engine::rules::Outcome;

/// How good a move was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// No move was better.
    Best,
    /// It kept the outcome, at a score 1 or 2 worse than the best.
    Good,
    /// It kept the outcome, at a score 3 or more worse.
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
