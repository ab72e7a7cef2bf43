//! A position as the follower sees it, and the lines that the leader may make in it.

use crate::engine::cpu::Isa;
use crate::engine::rules::bitboard::{Bitboard, Cells};
use crate::engine::rules::geometry::{Discs, Geometry};
use crate::engine::rules::lines::{self, holding_two, spread, starts};
use crate::engine::solver::lanes::Lanes;

/// The leader is to move, and cannot win at once.
#[derive(Clone, Copy)]
pub(in crate::engine::solver) struct Stand<C> {
    pub(in crate::engine::solver) discs: Discs<C>,
    /// The follower's.
    pub(in crate::engine::solver) threats: C,
}

impl<I: Isa, B: Bitboard> Stand<Lanes<I, B>> {
    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Stand<B> {
        let discs = Discs { mover: self.discs.mover.lane(lane), occupied: self.discs.occupied.lane(lane) };
        Stand { discs, threats: self.threats.lane(lane) }
    }
}

impl<C: Cells> Stand<C> {
    /// The empty cells that are not playable yet. Only these can be claimed.
    #[inline(always)]
    pub(super) fn buried(&self, geometry: &Geometry<C>) -> C {
        geometry.cells ^ self.discs.occupied ^ geometry.playable(self.discs.occupied)
    }

    /// What is left to the leader if the follower never plays under `claimed`, and does not answer on top of `loose`.
    #[inline(always)]
    pub(super) fn reach(&self, geometry: &Geometry<C>, claimed: C, loose: C) -> Reach<C> {
        let beneath = geometry.cells ^ self.discs.mover ^ loose;
        // The game ends at a claimed threat, so nothing above one is ever played.
        let lost = claimed | geometry.upwards(self.threats & claimed) | ((self.threats & beneath) << 1);
        Reach { cells: (geometry.cells ^ self.discs.opponent()) & !lost, beneath }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reach<C> {
    /// What the leader holds or may get.
    cells: C,
    /// The leader gets the cell above one of these only if the follower holds it.
    beneath: C,
}

impl<C: Cells> Reach<C> {
    /// The first cells of the lines in one direction that the leader may make.
    #[inline(always)]
    pub(super) fn lines(&self, step: usize) -> C {
        starts(self.cells, step) & !(starts(self.beneath, step) << 1)
    }

    /// Looks at each line as if it were the only one. Gives the first cells of those that neither a pair nor a claim
    /// can stop, and the claims that are the only one to stop some line.
    #[inline(always)]
    pub(super) fn demands(&self, playable: C, claimable: C) -> (C, C) {
        let [row, rising, falling] = lines::sideways::<C>();
        let row = self.demands_along(row, playable, claimable);
        let rising = self.demands_along(rising, playable, claimable);
        let falling = self.demands_along(falling, playable, claimable);
        (row.0 | rising.0 | falling.0, row.1 | rising.1 | falling.1)
    }

    #[inline(always)]
    fn demands_along(&self, step: usize, playable: C, claimable: C) -> (C, C) {
        let open = self.lines(step) & !holding_two(playable, step);
        (open & starts(!claimable, step), spread(open & !holding_two(claimable, step), step) & claimable)
    }
}
