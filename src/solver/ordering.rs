//! Which move to try first: not the best, but the one whose proof is likely to be smallest.
//!
//! A priority is a weighted sum of counts. The weights were fitted to the number of nodes that generated positions
//! take; docs/solver.md gives the method. They can change how long a proof takes, never its result.

use crate::rules::bitboard::Bitboard;
use crate::rules::geometry::{Discs, Geometry};
use crate::rules::lines;

/// A count's weight in each of four roles: the opponent would play the last disc of a full board, and the mover is
/// defending, or attacking; then the same two where the mover would.
type Weights = [i32; 4];

/// More than the negative weights can take away, so that a priority is always positive.
const BASE: i64 = 1 << 20;

/// A move, with what is already known about the position after it.
pub(super) struct Move<B> {
    pub(super) cell: B,
    pub(super) threats: B,
    pub(super) replies: B,
    pub(super) centrality: i64,
}

/// Rates the moves of one position.
pub(super) struct Priorities<'a, B> {
    geometry: &'a Geometry<B>,
    discs: Discs<B>,
    last: B,
    opponent_threats: B,
    /// The rows that fall to the mover if the board fills up quietly.
    rows: B,
    role: usize,
}

impl<'a, B: Bitboard> Priorities<'a, B> {
    #[inline(always)]
    pub(super) fn new(
        geometry: &'a Geometry<B>,
        follower_rows: B,
        discs: Discs<B>,
        last: B,
        has_last_disc: bool,
        attacking: bool,
    ) -> Self {
        let rows = if has_last_disc { follower_rows } else { !follower_rows };
        let role = 2 * usize::from(!has_last_disc) + usize::from(attacking);
        Self { geometry, discs, last, opponent_threats: discs.opponent_threats(geometry), rows, role }
    }

    #[inline(always)]
    pub(super) fn of(&self, Move { cell, threats, replies, centrality }: Move<B>) -> i64 {
        let geometry = self.geometry;
        let (own, occupied) = (self.discs.mover | cell, self.discs.occupied | cell);
        let playable = geometry.playable(occupied);
        let next = playable << 1;
        let opposed = self.opponent_threats & !cell;

        // No game gets past a threat that both sides share, or past two stacked threats. And a cell directly above an
        // opponent's threat is of no use: whoever plays under it has lost or blocked already.
        let decisive = (threats & opposed) | (threats & (threats << 1)) | (opposed & (opposed << 1));
        let in_play = geometry.cells & !occupied & !geometry.upwards((decisive << 1) & geometry.cells);
        let (my_cells, their_cells) = (in_play & !(opposed << 1), in_play & !(threats << 1));
        let (mine, theirs) = (threats & my_cells, opposed & their_cells);
        let hopes = Prospects::new(own, my_cells, self.rows);
        let fears = Prospects::new(self.discs.opponent(), their_cells, !self.rows);

        let mut priority = BASE;
        // Narrowing the count first lets the product be one vector instruction.
        let mut add =
            |weights: &Weights, count: i64| priority += i64::from(weights[self.role % 4]) * i64::from(count as i32);
        // Threats.
        add(&[97, 110, 122, 83], count(mine));
        add(&[39, 55, 86, -35], count(mine & self.rows & !playable));
        add(&[21, 39, 26, 14], count(mine & !geometry.upwards(theirs)));
        add(&[55, -226, 128, -166], count(threats & playable));
        add(&[120, 73, 127, 70], count(mine & next));
        add(&[65, 219, 76, 271], count(mine & (mine >> 1)));
        add(&[62, -9, 32, -94], count(theirs & next));
        add(&[-103, -14, 7, 61], count(theirs & !self.rows));
        add(&[-46, -65, -30, -61], count(replies));
        // The cell itself.
        add(&[23, 6, 23, 1], centrality);
        add(&[55, 66, -25, -39], count(cell & self.rows));
        add(&[-11, -15, -21, -15], count(geometry.upwards(cell)));
        add(&[65, 37, 35, 41], count(cell & (self.last << 1)));
        add(&[-24, 41, -40, 71], count(geometry.columns_of(cell) & (mine | theirs)));
        add(&[1, 57, 22, 44], count((own << 1) & (own << 2) & playable));
        // The mover's lines.
        add(&[26, -5, 3, -19], hopes.open);
        add(&[7, 12, 17, 39], hopes.half_made);
        add(&[-21, -27, -17, 27], hopes.on_own_rows);
        add(&[34, 45, 23, -12], hopes.half_made_on_own_rows);
        add(&[50, 20, 46, 27], count(hopes.gaps & playable));
        add(&[36, 61, 48, 73], count(hopes.gaps & next));
        add(&[15, 21, 15, 0], count(hopes.gaps & self.rows));
        add(&[32, 138, 41, 123], count(hopes.gaps & ((mine << 1) | (mine >> 1))));
        // The opponent's lines.
        add(&[-39, -24, -36, -26], fears.open);
        add(&[14, 20, -4, 0], fears.half_made);
        add(&[-14, -10, 10, 11], fears.on_own_rows);
        add(&[13, 10, -21, -3], fears.half_made_on_own_rows);
        add(&[-8, 10, 0, 0], count(fears.gaps));
        add(&[-63, -30, -51, -35], count(fears.gaps & replies));
        add(&[-18, -10, -20, -17], count(fears.gaps & next));
        add(&[-65, -27, -23, 9], count(fears.gaps & !self.rows));
        add(&[20, 3, -2, -16], count(fears.gaps & (cell << 1)));
        priority
    }
}

/// The rows and diagonals in which one side can still make a line.
struct Prospects<B> {
    open: i64,
    /// Those that hold two discs or more.
    half_made: i64,
    /// Those whose empty cells all fall to this side.
    on_own_rows: i64,
    half_made_on_own_rows: i64,
    /// The empty cells of the half-made lines, where a disc makes a threat.
    gaps: B,
}

impl<B: Bitboard> Prospects<B> {
    #[inline(always)]
    fn new(discs: B, empty: B, own_rows: B) -> Self {
        let mut sum = Self { open: 0, half_made: 0, on_own_rows: 0, half_made_on_own_rows: 0, gaps: B::EMPTY };
        for step in lines::sideways::<B>() {
            let open = lines::starts(discs | empty, step);
            let half_made = open & lines::holding_two(discs, step);
            let on_own_rows = lines::starts(discs | (empty & own_rows), step);
            sum.open += count(open);
            sum.half_made += count(half_made);
            sum.on_own_rows += count(on_own_rows);
            sum.half_made_on_own_rows += count(half_made & on_own_rows);
            sum.gaps |= lines::spread(half_made, step) & empty;
        }
        sum
    }
}

#[inline(always)]
fn count<B: Bitboard>(cells: B) -> i64 {
    cells.count().into()
}
