//! What the side that has just moved, the follower, can secure with no search, by answering the leader.
//!
//! The follower answers each disc directly on top of it, and where it cannot, plays any spare cell. So the leader gets
//! a cell only if it is playable now, or the follower holds the one below. That alone stops every line that lies
//! directly over one that the follower could still make, since the lower is finished first.
//!
//! ```text
//! . . . . .
//! l l l l .     L, F  the leader's and the follower's discs
//! F . . F L     l     never all the leader's
//! ```
//!
//! Each other line needs a claim: a cell that the follower gets by never playing under it. The cells from under a claim
//! to the top are then its reserve, and no longer spare.
//!
//! ```text
//! . . c . .     c  claimed, and so is every second cell above it
//! . . r . .     r  the rest of the reserve
//! . . c . .     ?  loose: if the leader takes it, the answer on top would give up the claim
//! . . r . .
//! . . ? . .
//! L . F L .
//! ```
//!
//! A line through two playable cells needs no claim if they are paired: when the leader takes one, the follower takes
//! the other. Both are then loose too.
//!
//! A plan stops every line, and holds until the spare cells run out. If they run out for the follower, the leader's win
//! may still come too late: that is a [`defence`]. If they run out for the leader, it may have to play under a threat:
//! that is a [`zugzwang`]. Victor Allis's rules of claimeven, baseinverse and before ("A Knowledge-based Approach of
//! Connect-Four", 1988) are special cases.
//!
//! Both first look at several positions at once, a position to a lane, and so rule most out before any plan is sought.

mod deadline;
mod defence;
mod plan;
mod stand;
#[cfg(test)]
mod tests;
mod zugzwang;

use self::deadline::Deadline;
pub(super) use self::stand::Stand;
use self::zugzwang::Zugzwang;
use super::lanes::Lanes;
use super::node::Board;
use crate::engine::cpu::Isa;
use crate::engine::rules::Score;
use crate::engine::rules::bitboard::Bitboard;

/// Whether the follower scores at least `target` in a lane that has a bit in `lanes`. `is_odd` is said of the number of
/// empty cells.
///
/// A plan may prove more, but the first one found depends on the number of lanes, and all processors must agree.
#[inline(always)]
pub(super) fn secures<I: Isa, B: Bitboard>(
    isa: I,
    board: &Board<B>,
    is_odd: bool,
    target: Score,
    stands: &Stand<Lanes<I, B>>,
    lanes: u32,
) -> bool {
    target <= Score::DRAW && defence::holds(isa, board, &Deadline::new(board, is_odd, target), stands, lanes)
        || Zugzwang::new(board, is_odd, target).holds(isa, stands, lanes)
}
