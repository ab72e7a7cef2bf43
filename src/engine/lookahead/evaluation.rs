//! What a position is worth when the search can look no further.

use std::hint::select_unpredictable;

use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::{Discs, Geometry};
use crate::engine::rules::lines;

/// How a search rates a position with no forced result in sight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// It is worth nothing.
    WinsOnly,
    /// By the lines that each side can still finish.
    OpenLines,
    /// By open lines, and by who would win the fight over odd and even threats.
    Threats,
}

impl Evaluation {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::WinsOnly => "wins_only",
            Self::OpenLines => "open_lines",
            Self::Threats => "threats",
        }
    }
}

/// The points for a line that holds none of the opponent's discs, by how many of one's own it holds.
pub(crate) const LINE_POINTS: [i64; 4] = [0, 1, 4, 10];

/// The lead in open lines of the side to move.
#[inline(always)]
pub(crate) fn open_lines<B: Bitboard>(geometry: &Geometry<B>, discs: Discs<B>) -> i64 {
    let empty = geometry.cells ^ discs.occupied;
    line_points(discs.mover, empty) - line_points(discs.opponent(), empty)
}

/// There are no loops here, since a build for size would not unroll them, and would search half as fast.
#[inline(always)]
fn line_points<B: Bitboard>(discs: B, empty: B) -> i64 {
    let [column, row, rising, falling] = lines::directions::<B>();
    points_along(discs, empty, column)
        + points_along(discs, empty, row)
        + points_along(discs, empty, rising)
        + points_along(discs, empty, falling)
}

#[inline(always)]
fn points_along<B: Bitboard>(discs: B, empty: B, step: usize) -> i64 {
    let open = lines::starts(discs | empty, step);
    let (both, either) = (discs & (discs >> step), discs | (discs >> step));
    let one = either | (either >> (2 * step));
    let three = (both & (either >> (2 * step))) | (either & (both >> (2 * step)));
    let gain =
        |held: usize, at_least: B| (LINE_POINTS[held] - LINE_POINTS[held - 1]) * i64::from((open & at_least).count());
    gain(1, one) + gain(2, lines::holding_two(discs, step)) + gain(3, three)
}

/// The lead in threats of the side that plays the last disc of a full board, the follower, over the leader.
///
/// When the board fills up quietly, `follower_rows` fall to the follower and the other rows to the leader. A threat on
/// one's own rows is therefore won by waiting, unless the opponent has such a threat lower in the column. Where both
/// sides have one, the leader's counts: it leaves the follower the first to run out of harmless moves.
#[inline(always)]
pub(crate) fn threat_lead<B: Bitboard>(geometry: &Geometry<B>, follower_rows: B, follower: B, leader: B) -> i64 {
    const ANY: i64 = 8;
    const STACKED: i64 = 60;
    const CONTROL: i64 = 70;
    let occupied = follower | leader;
    let buried = geometry.cells & !occupied & !geometry.playable(occupied);
    let (followers, leaders) = (lines::threats(follower, buried), lines::threats(leader, buried));

    // A threat directly above one of the opponent's is never reached in time.
    let (followers, leaders) = (followers & !(leaders << 1), leaders & !(followers << 1));
    let (own_row, leaders_own_row) = (followers & follower_rows, leaders & !follower_rows);
    let follower_waits = (own_row & !geometry.upwards(leaders_own_row)).any();
    let leader_waits = (leaders_own_row & !geometry.upwards(own_row)).any();

    // A threat of the follower's on the leader's rows, in another column, hands the waiting moves back.
    let parried = (followers & !follower_rows & !geometry.columns_of(leaders_own_row)).any();
    let control = select_unpredictable(leader_waits, -i64::from(!parried), i64::from(follower_waits));
    let points = |threats: B| ANY * i64::from(threats.count()) + STACKED * i64::from((threats & (threats >> 1)).any());
    CONTROL * control + points(followers) - points(leaders)
}
