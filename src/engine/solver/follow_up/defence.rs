//! Proving that the leader cannot win in time.

use super::plan::{self, Limit, Means};
use super::{Deadline, Stand};
use crate::engine::cpu::{Isa, Numbers};
use crate::engine::rules::bitboard::{Bitboard, Cells};
use crate::engine::solver::lanes::{Lanes, each_lane};
use crate::engine::solver::node::Board;

/// Whether, in a lane that has a bit in `lanes`, a plan holds the leader off until the deadline.
#[inline(always)]
pub(super) fn holds<I: Isa, B: Bitboard>(
    isa: I,
    board: &Board<B>,
    deadline: &Deadline<B>,
    stands: &Stand<Lanes<I, B>>,
    lanes: u32,
) -> bool {
    let (hopeful, claimed) = isa.aside(
        #[inline(always)]
        || sift(isa, board, deadline, stands),
    );
    for lane in each_lane(lanes & hopeful) {
        let stand = stands.lane(lane);
        let claimable = stand.buried(&board.geometry) & deadline.rows;
        let means = Means { claimed: claimed.lane(lane), claimable, tempo: B::EMPTY, limit: Limit::Deadline(deadline) };
        if plan::exists(isa, board, stand, means) {
            return true;
        }
    }
    false
}

/// A bit for each lane in which a plan is worth seeking, and the claims that it has to start with: those that are the
/// only one to stop some line.
#[inline(always)]
fn sift<I: Isa, B: Bitboard>(
    isa: I,
    board: &Board<B>,
    deadline: &Deadline<B>,
    stands: &Stand<Lanes<I, B>>,
) -> (u32, Lanes<I, B>) {
    let geometry = board.geometry_in_lanes(isa);
    let playable = geometry.playable(stands.discs.occupied);
    let claimable = stands.buried(&geometry) & Lanes::all(isa, deadline.rows);
    let none = Lanes::all(isa, B::EMPTY);
    let (unstoppable, forced) = stands.reach(&geometry, none, none).demands(playable, claimable);

    // A column's reserve is even if its claims reach the top row, and odd if not.
    let rows = Lanes::all(isa, board.follower_rows);
    let even = geometry.upwards(forced & rows);
    let odd = geometry.upwards(forced & !rows);
    let claimed = (even & rows) | (odd & !rows);
    let reserve = geometry.upwards(claimed >> 1);

    // This is `Deadline::allows` for up to one odd column, and an estimate for more.
    let lowest = odd & !(odd << 1);
    let first = geometry.upwards(lowest.first() >> 1);
    let others = lowest.without_first();
    let excused =
        if deadline.is_odd { first.unless(others) } else { reserve.unless(lowest) | (first ^ first.unless(others)) };
    let most_left = Numbers::all(isa, deadline.most_left.into());
    let excess = (reserve ^ excused).count().max(most_left) - most_left;

    (((unstoppable | (even & odd)).presence() | excess).zero_lanes(), claimed)
}
