//! Which question to ask next, on the way to an exact score.

use super::bounds::Bounds;
use crate::engine::rules::{Position, Score};

/// Wins within these numbers of plies are looked for first. That costs little, and finding one saves the far dearer
/// questions that reach to the end of the game.
const SHORT_WINS: [usize; 2] = [9, 15];

/// Nearer to a draw than this, a short win is no cheaper to look for than any other.
const LEAST_SHORT_WIN: Score = Score::new(4);

/// A target that splits `known`, which must not be exact yet.
pub(super) fn next(position: &Position, known: Bounds) -> Score {
    let splits = |target: &Score| known.answer(*target).is_none();
    let short_wins = SHORT_WINS.iter().map(|plies| Score::win_after(position.disc_count() + plies, position.size()));
    let mut far_targets = short_wins.filter(|&win| win >= LEAST_SHORT_WIN).flat_map(|win| [win, (-win).next()]);
    let undecided = known.outcome().is_none();
    // After those, outwards from a draw: most scores are small, and each proof reuses much of the one before.
    far_targets.find(|target| undecided && splits(target)).unwrap_or_else(|| towards_outcome(known))
}

/// The target nearest to a draw that splits `known`.
fn towards_outcome(known: Bounds) -> Score {
    Score::LAST_WIN.clamp(known.lower.next(), known.upper)
}
