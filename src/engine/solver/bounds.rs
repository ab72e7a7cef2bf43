use crate::engine::rules::{Outcome, Position, Score};

/// What has been proved about a score: it is at least `lower` and at most `upper`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) lower: Score,
    pub(crate) upper: Score,
}

impl Bounds {
    pub(crate) const UNKNOWN: Self = Self { lower: Score::new(-Score::INFINITE.value()), upper: Score::INFINITE };

    pub(crate) const fn exactly(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    /// What holds for any position that is neither over nor about to be won.
    pub(super) fn by_the_rules(position: &Position) -> Self {
        let win_in = |plies| Score::win_after(position.disc_count() + plies - 1, position.size());
        Self { lower: -win_in(2), upper: win_in(3) }
    }

    /// What a search for `target` has proved when it returns `bound`.
    #[inline(always)]
    pub(crate) fn from_search(target: Score, bound: Score) -> Self {
        if bound >= target { Self { lower: bound, ..Self::UNKNOWN } } else { Self { upper: bound, ..Self::UNKNOWN } }
    }

    /// What a search for `target` would return, if these bounds make one needless.
    #[inline(always)]
    pub(crate) fn answer(self, target: Score) -> Option<Score> {
        if self.lower >= target { Some(self.lower) } else { (self.upper < target).then_some(self.upper) }
    }

    /// What both prove together.
    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The score, if only one is left.
    pub(crate) fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// The outcome, if only one is left.
    pub(crate) fn outcome(self) -> Option<Outcome> {
        Some(self.lower.outcome()).filter(|&outcome| outcome == self.upper.outcome())
    }
}

impl std::ops::Neg for Bounds {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}
