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
    let [one, two, three] = holding(discs, step);
    let gain =
        |held: usize, at_least: B| (LINE_POINTS[held] - LINE_POINTS[held - 1]) * i64::from((open & at_least).count());
    gain(1, one) + gain(2, two) + gain(3, three)
}

/// The starts of the lines that hold at least one, two and three of these discs.
#[inline(always)]
fn holding<B: Bitboard>(discs: B, step: usize) -> [B; 3] {
    let both = discs & (discs >> step);
    let either = discs | (discs >> step);
    let three = (both & (either >> (2 * step))) | (either & (both >> (2 * step)));
    [either | (either >> (2 * step)), lines::holding_two(discs, step), three]
}

/// What the next disc would add to its side's lead in open lines. Only the lines through its cell change, so this is
/// much cheaper than rating each move's position afresh.
pub(super) struct Gains<B> {
    /// For each direction, the four binary digits of what a disc gains in each line, at the line's start.
    digits: [[B; 4]; 4],
}

impl<B: Bitboard> Gains<B> {
    #[inline(always)]
    pub(super) fn new(geometry: &Geometry<B>, discs: Discs<B>) -> Self {
        let [column, row, rising, falling] = lines::directions::<B>();
        let empty = geometry.cells ^ discs.occupied;
        let digits = [
            Self::along(discs, empty, column),
            Self::along(discs, empty, row),
            Self::along(discs, empty, rising),
            Self::along(discs, empty, falling),
        ];
        Self { digits }
    }

    /// By `LINE_POINTS`, a disc gains 1, 3 or 6 in a line with none, one or two of its own side's, and 1, 4 or 10 by
    /// closing a line with one, two or three of the other's.
    #[inline(always)]
    fn along(discs: Discs<B>, empty: B, step: usize) -> [B; 4] {
        let own = lines::starts(discs.mover | empty, step);
        let other = lines::starts(discs.opponent() | empty, step);
        let [one, two, three] = holding(discs.occupied, step);
        [(own | other) & !two, (own & one) | (other & three), (own | other) & two & !three, other & three]
    }

    /// The cell must not win the game.
    #[inline(always)]
    pub(super) fn of(&self, cell: B) -> i64 {
        let [column, row, rising, falling] = lines::directions::<B>();
        let [a, b, c, d] = self.digits;
        Self::sum(a, cell, column) + Self::sum(b, cell, row) + Self::sum(c, cell, rising) + Self::sum(d, cell, falling)
    }

    #[inline(always)]
    fn sum([ones, twos, fours, eights]: [B; 4], cell: B, step: usize) -> i64 {
        let pair = cell | (cell >> step);
        let starts = pair | (pair >> (2 * step));
        let count = |digit: B| i64::from((digit & starts).count());
        count(ones) + 2 * count(twos) + 4 * count(fours) + 8 * count(eights)
    }
}

/// The lead in threats of the side that plays the last disc of a full board, the follower, over the leader.
///
/// When the board fills up quietly, `follower_rows` fall to the follower and the other rows to the leader. A threat on
/// one's own rows is therefore won by waiting, unless the opponent has such a threat lower in the column. Where both
/// sides have one, the leader's counts: it leaves the follower the first to run out of harmless moves.
#[inline(always)]
pub(crate) fn threat_lead<B: Bitboard>(
    geometry: &Geometry<B>,
    follower_rows: B,
    discs: Discs<B>,
    mover_follows: bool,
) -> i64 {
    const ANY: i64 = 8;
    const STACKED: i64 = 60;
    const CONTROL: i64 = 70;
    let buried = geometry.cells & !discs.occupied & !geometry.playable(discs.occupied);
    let movers = lines::threats(discs.mover, buried);
    let others = lines::threats(discs.opponent(), buried);
    let (followers, leaders) = select_unpredictable(mover_follows, (movers, others), (others, movers));

    // A threat directly above one of the opponent's is never reached in time.
    let (followers, leaders) = (followers & !(leaders << 1), leaders & !(followers << 1));
    let own_row = followers & follower_rows;
    let leaders_own_row = leaders & !follower_rows;
    let follower_waits = (own_row & !geometry.upwards(leaders_own_row)).any();
    let leader_waits = (leaders_own_row & !geometry.upwards(own_row)).any();

    // A threat of the follower's on the leader's rows, in another column, hands the waiting moves back.
    let parried = (followers & !follower_rows & !geometry.columns_of(leaders_own_row)).any();
    let control = select_unpredictable(leader_waits, -i64::from(!parried), i64::from(follower_waits));
    let points = |threats: B| ANY * i64::from(threats.count()) + STACKED * i64::from((threats & (threats >> 1)).any());
    CONTROL * control + points(followers) - points(leaders)
}
