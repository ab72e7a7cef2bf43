use std::ops::Neg;

use crate::engine::rules::{Score, Size};

/// What a depth-limited search makes of a position, for the side to move: a forced result, or an estimate in points.
///
/// A forced win is counted by the disc that makes it, so a nearer one always beats a later one, at any depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(pub(super) i16);

impl Value {
    pub(crate) const EVEN: Self = Self(0);
    pub(super) const INFINITE: Self = Self(30_001);
    const WIN: i16 = 30_000;

    /// No estimate is this large, and no forced result smaller.
    const DECIDED: i16 = Self::WIN - Size::MAX_CELLS as i16;

    /// A win by the disc that follows `discs_before` others.
    #[inline(always)]
    pub(crate) const fn win_after(discs_before: usize) -> Self {
        Self(Self::WIN - discs_before as i16)
    }

    pub(crate) const fn points(points: i16) -> Self {
        Self(points)
    }

    /// Whether one side can force a win.
    pub(crate) const fn is_decided(self) -> bool {
        self.0.abs() >= Self::DECIDED
    }

    /// The score, if one side can force a win. A search that sees a win has seen every faster one, so this is exact.
    pub(crate) fn score(self, size: Size) -> Option<Score> {
        let win = self.is_decided().then(|| Score::win_after((Self::WIN - self.0.abs()) as usize, size))?;
        Some(if self.0 > 0 { win } else { -win })
    }

    /// The value on a scale from -1, lost, to 1, won.
    pub(crate) fn estimate(self) -> f64 {
        const CLEAR_LEAD: f64 = 80.0;
        (f64::from(self.0) / CLEAR_LEAD).tanh()
    }

    #[inline(always)]
    pub(super) const fn plus(self, points: i16) -> Self {
        Self(self.0.saturating_add(points))
    }

    /// The least value that is nearly as good as this. Nothing is nearly as good as a faster win or a slower loss.
    pub(crate) const fn less(self, margin: i16) -> Self {
        if self.is_decided() { self } else { self.plus(-margin) }
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
