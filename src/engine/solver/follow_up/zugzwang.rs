//! Proving that the leader runs out of moves first, and so cannot win, or even has to play under a threat.
//!
//! From under a claimed threat to the top, a column is dead: the first disc there loses. If the other empty cells are
//! even in number, and so is each other column's reserve, then the follower always has a move.
//!
//! A claim in the follower's own rows keeps those numbers even, and so is free. A threat in one of the other rows, a
//! pivot, leaves an odd number of cells dead. So the follower claims one pivot if the number of empty cells is odd, and
//! otherwise none or two.
//!
//! ```text
//! c c c x c     c  free
//! F F F * .     *  a claimed pivot
//! L L F x c     x  dead, as the pivot is
//! F L L . .
//! ```
//!
//! A further pivot is a tempo: only the follower may play under it. That pays for one column with an odd reserve, which
//! the leader could otherwise use up to pass the move.

use super::Stand;
use super::plan::{self, Limit, Means};
use crate::engine::cpu::{Isa, Numbers};
use crate::engine::rules::Score;
use crate::engine::rules::bitboard::{Bitboard, Cells};
use crate::engine::rules::lines::{self, spread, starts};
use crate::engine::solver::lanes::{Lanes, each_lane};
use crate::engine::solver::node::Board;

/// The same for every position with one number of discs, in which the leader is to move.
pub(super) struct Zugzwang<'a, B> {
    board: &'a Board<B>,
    /// Whether the number of empty cells is odd.
    is_odd: bool,
    /// A draw, or a win. That scores a point for every two cells that are empty before the loser's last move.
    target: Score,
    /// The rows in which a claim comes soon enough whatever the other columns hold.
    early_rows: B,
}

impl<'a, B: Bitboard> Zugzwang<'a, B> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board<B>, is_odd: bool, target: Score) -> Self {
        let early = (board.size().rows() + 2).saturating_sub(2 * target.max(Score::LAST_WIN).value() as usize);
        let early_rows = (board.geometry.bottom << early) - board.geometry.bottom;
        Self { board, is_odd, target: target.max(Score::DRAW), early_rows }
    }

    /// Whether, in a lane that has a bit in `lanes`, a plan secures the target.
    #[inline(always)]
    pub(super) fn holds<I: Isa>(&self, isa: I, stands: &Stand<Lanes<I, B>>, lanes: u32) -> bool {
        let geometry = self.board.geometry_in_lanes(isa);
        let own_rows = Lanes::all(isa, self.board.follower_rows);
        let buried = stands.buried(&geometry);
        // With no threat to claim, a draw would have been found as a defence.
        let needs_threat = self.is_odd || self.target == Score::DRAW;
        let lanes = if needs_threat { lanes & (stands.threats & buried).occupied_lanes() } else { lanes };
        if lanes == 0 {
            return false;
        }
        let pivots = stands.threats & buried & !own_rows;
        let first = pivots.first();
        let second = geometry.beyond_first_column(pivots).first();
        let one = lanes & first.occupied_lanes();
        let two = lanes & second.occupied_lanes();
        let none = Lanes::all(isa, B::EMPTY);
        // The pivots that are claimed, the tempo, and the lanes that have them. The most widely possible come first.
        let schemes = if self.is_odd {
            [(first, none, one), (second, none, two), (first, second, two), (second, first, two)]
        } else {
            [(none, none, lanes), (none, first, one), (first | second, none, two), (none, second, two)]
        };
        for &(claimed, tempo, lanes) in schemes.iter().take_while(|&&(.., lanes)| lanes != 0) {
            let usable = buried & !geometry.columns_of(tempo);
            let free = usable & (own_rows ^ geometry.columns_of(claimed));
            let costly = (usable ^ free) ^ (usable ^ free).unless(tempo);
            let hopeful = isa.aside(
                #[inline(always)]
                || self.sift(isa, stands, free, costly, lanes),
            );
            for lane in each_lane(hopeful) {
                let stand = stands.lane(lane);
                let free = free.lane(lane);
                let costly = costly.lane(lane);
                let Some(finish) = self.finish(&stand, free) else { continue };
                let claimed = self.board.geometry.upwards(finish) & free;
                let limit = Limit::OneColumnOf(costly);
                let means = Means { claimed, claimable: free | costly, tempo: tempo.lane(lane), limit };
                if plan::exists(isa, self.board, stand, means) {
                    return true;
                }
            }
        }
        false
    }

    /// Those of `lanes` in which the follower would win soon enough, and could stop each line if it were the only one.
    #[inline(always)]
    fn sift<I: Isa>(
        &self,
        isa: I,
        stands: &Stand<Lanes<I, B>>,
        free: Lanes<I, B>,
        costly: Lanes<I, B>,
        lanes: u32,
    ) -> u32 {
        let geometry = self.board.geometry_in_lanes(isa);
        let soon = stands.discs.opponent() | (free & Lanes::all(isa, self.early_rows));
        let [row, rising, falling] = lines::sideways::<B>();
        let finished = starts(soon, row) | starts(soon, rising) | starts(soon, falling);
        let least_dead = Numbers::all(isa, 2 * self.target.value() as u64);
        let enough_dead = (geometry.upwards((stands.threats & free) >> 1).count() + 1).max(least_dead) - least_dead;
        let lanes = lanes & !(finished.presence() | enough_dead).zero_lanes();
        if lanes == 0 {
            return 0;
        }
        let none = Lanes::all(isa, B::EMPTY);
        let reach = stands.reach(&geometry, free, none);
        let playable = geometry.playable(stands.discs.occupied);
        // This is the usual case, and with a constant most of the work drops out.
        if costly.occupied_lanes() == 0 {
            return lanes & !reach.demands(playable, none).0.occupied_lanes();
        }
        let (unstoppable, forced) = reach.demands(playable, costly);
        lanes & !(unstoppable | geometry.beyond_first_column(forced)).occupied_lanes()
    }

    /// The free cells that reach the target: the threats or, if those come too late, the rest of a line lower down.
    #[inline(always)]
    fn finish(&self, stand: &Stand<B>, free: B) -> Option<B> {
        let threats = stand.threats & free;
        let by_threats = Score::new(self.board.geometry.upwards(threats >> 1).count().cast_signed() / 2);
        if by_threats >= self.target {
            return Some(threats);
        }
        let soon = stand.discs.opponent() | (free & self.early_rows);
        let mut line = B::EMPTY;
        for step in lines::sideways::<B>() {
            line |= spread(starts(soon, step).first(), step).unless(line);
        }
        line.any().then_some(threats | (line & free))
    }
}
