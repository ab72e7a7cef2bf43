//! What the side that has just moved can secure by only answering, without any search.
//!
//! The follower answers each disc directly on top of it, and so claims every second cell of each column. Where one of
//! its cells is playable already, there is nothing to answer; those loose cells are paired off, and when the leader
//! takes one, the follower takes the other. If the leader can make no line from what is left, it cannot win.
//!
//! ```text
//! f f f f f     L, F  the leader's and the follower's discs
//! . . . . .     f     claimed: the leader has to play under it first
//! f ? f ? f     ?     loose: the follower gets one of each pair
//! . F . L .     .     the leader's, if it wants them
//! ```

use crate::cpu::{Isa, Numbers};
use crate::rules::bitboard::{Bitboard, Cells};
use crate::rules::geometry::{Discs, Geometry};
use crate::rules::lines::{self, starts};
use crate::solver::lanes::Lanes;

/// One more than the least that the follower scores, or 0 where this strategy proves nothing.
///
/// The leader is to move. `rows` are those that answering claims when every column is filled to the top, and `is_odd`
/// tells whether the number of empty cells is odd, which leaves one loose cell without a partner.
#[inline(always)]
pub(in crate::solver) fn floor<I: Isa, B: Bitboard>(
    geometry: &Geometry<Lanes<I, B>>,
    rows: Lanes<I, B>,
    discs: Discs<Lanes<I, B>>,
    follower_threats: Lanes<I, B>,
    is_odd: bool,
) -> Numbers<I> {
    let playable = geometry.playable(discs.occupied);
    let buried = geometry.cells & !discs.occupied & !playable;
    let (mut claimed, mut loose) = (buried & rows, playable & rows);

    // With an odd number of empty cells, answering works only if one column is never filled to the top. A threat on
    // the leader's rows does that: in its column the follower claims the other rows, up to the threat.
    //
    //   f f f . f
    //   F F F * .     * the pivot: a threat of the follower's, on a row of the leader's
    //   L L F . ?
    let pivot = (follower_threats & buried & !rows).first();
    if is_odd {
        if pivot.presence().are_all_zero() {
            return pivot.presence();
        }
        let rows = rows ^ geometry.columns_of(pivot);
        (claimed, loose) = (buried & rows, playable & rows);
    }

    // The game ends at a claimed threat, so nothing above one is ever played.
    let secured = discs.opponent() | claimed;
    let never_played = geometry.upwards(follower_threats & claimed);
    let reach = geometry.cells & !secured & !never_played;

    // Likewise a secured line along a row is finished before any line directly above it.
    //
    //   . . . .     the leader never gets all of these,
    //   F f f F     since it would have to let the follower finish these first
    let [row, rising, falling] = lines::sideways::<B>();
    let secured_rows = starts(secured, row);
    let undercut = geometry.upwards(secured_rows);

    // Of the first pair of loose cells the leader gets only one. Granting it all the others is merely cautious.
    let mut leader_lines = starts(reach, lines::VERTICAL);
    for given_up in [loose.first(), loose.without_first().first()] {
        let cells = reach & !given_up;
        leader_lines = leader_lines | (starts(cells, row) & !undercut) | starts(cells, rising) | starts(cells, falling);
    }

    // A win scores a point for every two cells that are still empty when it comes, counting its own.
    let any_line = (secured_rows | starts(secured, rising) | starts(secured, falling)).any();
    let spare = never_played.count().max(geometry.upwards(secured_rows.first()).count()).max(any_line);
    let floor = ((spare + 3) >> 1).unless(leader_lines.presence());
    if is_odd { floor ^ floor.unless(pivot.presence()) } else { floor }
}
