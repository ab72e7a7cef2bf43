//! What the side that has just moved can secure by only answering, without any search.
//!
//! The follower answers each disc directly on top of it, and so claims every second cell of each column. Where one of
//! its cells is playable already, there is nothing to answer; those loose cells are paired off, and when the leader
//! takes one, the follower takes the other. If the leader can make no line from what is left, it cannot win.

use std::hint::select_unpredictable;

use crate::rules::Score;
use crate::rules::bitboard::Bitboard;
use crate::rules::geometry::{Discs, Geometry};
use crate::rules::lines::{self, starts};

/// The follower's prospects in the positions of one ply.
#[derive(Debug, Clone, Copy)]
pub(super) struct FollowUp<B> {
    /// The rows that answering claims when every column is filled to the top.
    rows: B,
    /// Whether the number of empty cells is odd, which leaves one loose cell without a partner.
    odd: bool,
}

impl<B: Bitboard> FollowUp<B> {
    #[inline(always)]
    pub(super) fn new(follower_rows: B, empty_cells: usize) -> Self {
        Self { rows: follower_rows, odd: empty_cells % 2 == 1 }
    }

    /// The least that the follower scores; minus infinity if this strategy proves nothing. The leader is to move.
    #[inline(always)]
    pub(super) fn floor(self, geometry: &Geometry<B>, discs: Discs<B>, follower_threats: B) -> i64 {
        let playable = geometry.playable(discs.occupied);
        let buried = geometry.cells & !discs.occupied & !playable;

        // With an odd number of empty cells, answering works only if one column is never filled to the top. A threat
        // on the leader's rows does that: in its column the follower claims the other rows, up to the threat.
        let pivot = select_unpredictable(self.odd, (follower_threats & buried & !self.rows).first(), B::EMPTY);
        let workable = !self.odd | pivot.any();
        let rows = self.rows ^ geometry.columns_of(pivot);
        let claimed = select_unpredictable(workable, buried & rows, B::EMPTY);
        let loose = select_unpredictable(workable, playable & rows, B::EMPTY);

        // The game ends at a claimed threat, so nothing above one is ever played.
        let secured = discs.opponent() | claimed;
        let never_played = geometry.upwards(follower_threats & claimed);
        let reach = geometry.cells & !secured & !never_played;

        // Likewise a secured line along a row is finished before any line directly above it.
        let [row, rising, falling] = lines::sideways::<B>();
        let secured_rows = starts(secured, row);
        let undercut = geometry.upwards(secured_rows);
        let sideways = |cells| (starts(cells, row) & !undercut) | starts(cells, rising) | starts(cells, falling);

        // Of the first pair of loose cells the leader gets only one. Granting it all the others is merely cautious.
        let leader_lines = sideways(reach & !loose.first())
            | sideways(reach & !loose.without_first().first())
            | starts(reach, lines::VERTICAL);

        // A win scores a point for every two cells that are still empty when it comes, counting its own.
        let any_line = (secured_rows | starts(secured, rising) | starts(secured, falling)).any();
        let spare = never_played.count().max(geometry.upwards(secured_rows.first()).count()).max(any_line.into());
        select_unpredictable(leader_lines.is_empty(), (i64::from(spare) + 1) >> 1, (-Score::INFINITE).value().into())
    }
}
