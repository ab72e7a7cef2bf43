//! A quick look at several positions at once, which rules out three in four before any plan is sought.

use super::Deadline;
use crate::cpu::{Isa, Numbers};
use crate::rules::bitboard::{Bitboard, Cells};
use crate::rules::geometry::Discs;
use crate::rules::lines::{self, holding_two, spread, starts};
use crate::solver::lanes::Lanes;
use crate::solver::node::Board;

pub(in crate::solver) struct Sifted<I: Isa, B> {
    /// A bit for each lane in which a plan is worth seeking.
    pub(in crate::solver) hopeful: u32,
    /// The claims that a plan has to start with, since each is the only one that stops some line.
    pub(in crate::solver) claimed: Lanes<I, B>,
}

/// The attacker is to move, and `threats` are the defender's.
#[inline(always)]
pub(in crate::solver) fn sift<I: Isa, B: Bitboard>(
    isa: I,
    board: &Board<B>,
    deadline: &Deadline<B>,
    discs: Discs<Lanes<I, B>>,
    threats: Lanes<I, B>,
) -> Sifted<I, B> {
    let geometry = board.geometry_in_lanes(isa);
    let empty = geometry.cells ^ discs.occupied;
    let playable = geometry.playable(discs.occupied);
    let claimable = empty & !playable & Lanes::all(isa, deadline.rows);
    let reach = (discs.mover | empty) & !(threats << 1);
    let beneath = geometry.cells ^ discs.mover;

    let none = Lanes::all(isa, B::EMPTY);
    let (mut unstoppable, mut forced) = (none, none);
    for step in lines::sideways::<B>() {
        let open = starts(reach, step) & !(starts(beneath, step) << 1) & !holding_two(playable, step);
        unstoppable = unstoppable | (open & starts(!claimable, step));
        forced = forced | (spread(open & !holding_two(claimable, step), step) & claimable);
    }

    // A column's reserve is even if its claims reach the top row, and odd if not.
    let rows = Lanes::all(isa, board.follower_rows);
    let (even, odd) = (geometry.upwards(forced & rows), geometry.upwards(forced & !rows));
    let claimed = (even & rows) | (odd & !rows);
    let reserve = geometry.upwards(claimed >> 1);

    // This is `Deadline::allows` for up to one odd column, and an estimate for more.
    let lowest = odd & !(odd << 1);
    let (first, others) = (geometry.upwards(lowest.first() >> 1), lowest.without_first());
    let excused =
        if deadline.is_odd { first.unless(others) } else { reserve.unless(lowest) | (first ^ first.unless(others)) };
    let most_left = Numbers::all(isa, deadline.most_left.into());
    let excess = (reserve ^ excused).count().max(most_left) - most_left;

    Sifted { hopeful: ((unstoppable | (even & odd)).presence() | excess).zero_lanes(), claimed }
}
