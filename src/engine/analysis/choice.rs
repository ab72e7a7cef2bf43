//! A chosen move. A level gives a set of acceptable columns, which depends on the position alone; a seed picks one.

use crate::engine::rules::Column;

/// A move, and how it was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The column to play.
    pub column: Column,
    /// How many plies ahead the search saw.
    pub depth: usize,
    /// Whether the move is proved best.
    pub exact: bool,
    /// Whether the budget ended the search early, in which case the same seed may give another move next time.
    pub cut_short: bool,
}
