//! How long the follower has to hold out, and so which claims it can afford.

use crate::engine::rules::Score;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::solver::node::Board;

/// The same for every position with one number of discs, in which the leader is to move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Deadline<B> {
    /// The most cells that may be empty when the follower runs out of spare ones.
    pub(super) most_left: u32,
    /// Whether the number of empty cells is odd.
    pub(super) is_odd: bool,
    /// The rows on which a claim is affordable if it is the only one.
    pub(super) rows: B,
}

impl<B: Bitboard> Deadline<B> {
    /// For a follower that has to score `target`, which is a draw or a loss.
    #[inline(always)]
    pub(super) fn new(board: &Board<B>, is_odd: bool, target: Score) -> Self {
        let (geometry, height) = (&board.geometry, board.size().rows());
        // A win scores a point for every two cells that are empty before the loser's last move.
        let most_left = (1 - 2 * target.value()).cast_unsigned();
        let lowest = (height + 1).saturating_sub(most_left as usize);
        let high = geometry.upwards((geometry.bottom << lowest) & geometry.cells);
        let free = if is_odd { !board.follower_rows } else { board.follower_rows };
        Self { most_left, is_odd, rows: high | free }
    }

    /// Whether the follower has spare cells for long enough, with these claims.
    ///
    /// It runs out when only the reserve is left and it is to move. Discs enter the reserve in pairs, except in a
    /// column that holds an odd number of its cells. So if the turn would be the leader's, such a column must be used
    /// up first.
    #[inline(always)]
    pub(super) fn allows(&self, board: &Board<B>, claimed: B) -> bool {
        let reserve = board.geometry.upwards(claimed >> 1);
        let mut left = reserve.count();
        if (left % 2 == 1) == self.is_odd {
            let lowest_of_odd_columns = claimed & !board.follower_rows & !(reserve << 2);
            let mut used_up = left;
            for claim in lowest_of_odd_columns.singles() {
                used_up = used_up.min(board.geometry.upwards(claim >> 1).count());
            }
            left -= used_up;
        }
        left <= self.most_left
    }
}
