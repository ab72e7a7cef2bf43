//! Boards as two planes of 0 and 1, one for each player's discs, as in PettingZoo and AlphaZero.

use super::Flaw;
use super::sheet::Sheet;
use super::symbols::Mark;
use crate::engine::rules::Side;

/// Merges the planes, which may be the outermost or the innermost of the three arrays.
///
/// Some programs put the player who began in the first plane, and others the player to move. Both agree that the
/// player who began is the one with more discs, or else the first. That player is red.
pub(super) fn merge(arrays: &[Vec<Vec<String>>]) -> Result<Sheet<Mark>, Flaw> {
    let lines: Vec<Vec<Vec<&str>>> = match arrays {
        [one, other] if one.iter().map(Vec::len).eq(other.iter().map(Vec::len)) => {
            let lines = one.iter().zip(other);
            lines.map(|(one, other)| one.iter().zip(other).map(|(a, b)| vec![&**a, b]).collect()).collect()
        }
        _ => {
            arrays.iter().map(|line| line.iter().map(|cell| cell.iter().map(|it| &**it).collect()).collect()).collect()
        }
    };
    let count = |pair: [&str; 2]| lines.iter().flatten().filter(|cell| **cell == pair).count();
    let first_plane = if count(["0", "1"]) > count(["1", "0"]) { Side::Blue } else { Side::Red };
    Sheet::Lines(lines).try_map(|cell| match cell[..] {
        ["0", "0"] => Ok(Mark::Empty),
        ["1", "0"] => Ok(Mark::Disc(first_plane)),
        ["0", "1"] => Ok(Mark::Disc(first_plane.opponent())),
        _ => Err(Flaw::Planes),
    })
}
