//! Which move to try first: not the best, but the one whose proof is likely to be smallest.
//!
//! A priority is a weighted sum of terms. The weights can change how long a proof takes, never its result.

use super::lanes::Lanes;
use super::node::{Board, Node};
use crate::engine::cpu::{Isa, Numbers, Portable};
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::{Discs, Geometry};
use crate::engine::rules::{Size, lines};

/// How many terms a priority has, and how many of them are cheap enough for every node.
pub(super) const TERMS: usize = 31;
pub(super) const QUICK_TERMS: usize = 17;

/// More than the negative weights can take away, so that a priority is always positive.
const BASE: u64 = 1 << 27;

/// Moves, with what is already known about the position after each.
#[derive(Clone, Copy)]
pub(super) struct Moves<C> {
    pub(super) cell: C,
    pub(super) threats: C,
    pub(super) replies: C,
}

/// Counts what tells the moves of one node apart.
pub(super) struct Terms<I: Isa, B> {
    geometry: Geometry<Lanes<I, B>>,
    inner_columns: [Lanes<I, B>; 2],
    discs: Discs<Lanes<I, B>>,
    last: Lanes<I, B>,
    opponent_threats: Lanes<I, B>,
    /// The rows that fall to the mover if the board fills up quietly.
    rows: Lanes<I, B>,
}

impl<I: Isa, B: Bitboard> Terms<I, B> {
    #[inline(always)]
    pub(super) fn new(isa: I, board: &Board<B>, node: &Node<B>) -> Self {
        let rows = if board.has_last_disc(node) { board.follower_rows } else { !board.follower_rows };
        Self {
            geometry: board.geometry_in_lanes(isa),
            inner_columns: [Lanes::all(isa, board.inner_columns[0]), Lanes::all(isa, board.inner_columns[1])],
            discs: node.discs_in_lanes(isa),
            last: Lanes::all(isa, node.last),
            opponent_threats: Lanes::all(isa, node.opponent_threats),
            rows: Lanes::all(isa, rows),
        }
    }

    #[inline(always)]
    pub(super) fn priority<const THOROUGH: bool>(
        &self,
        isa: I,
        moves: Moves<Lanes<I, B>>,
        merit: Numbers<I>,
        weights: &[i64; TERMS],
    ) -> Numbers<I> {
        let mut priority = Numbers::all(isa, BASE);
        let mut index = 0;
        self.count::<THOROUGH>(
            moves,
            merit,
            #[inline(always)]
            |_, count| {
                priority = priority + count * weights[index].cast_unsigned();
                index += 1;
            },
        );
        priority
    }

    /// Gives `term` the name and the count of each term in turn.
    #[inline(always)]
    fn count<const THOROUGH: bool>(
        &self,
        moves: Moves<Lanes<I, B>>,
        merit: Numbers<I>,
        mut term: impl FnMut(&'static str, Numbers<I>),
    ) {
        let Moves { cell, threats, replies } = moves;
        let Self { geometry, rows, .. } = *self;
        let (own, opponent) = (self.discs.mover | cell, self.discs.opponent());
        let occupied = own | opponent;
        let playable = geometry.playable(occupied);
        let next = playable << 1;
        let opposed = self.opponent_threats & !cell;

        // No game gets past a threat that both sides share, or past two stacked threats. And a cell directly above an
        // opponent's threat is of no use: whoever plays under it has lost or blocked already.
        let decisive = (threats & opposed) | (threats & (threats << 1)) | (opposed & (opposed << 1));
        let in_play = geometry.cells & !occupied & !geometry.upwards((decisive << 1) & geometry.cells);
        let my_cells = in_play & !(opposed << 1);
        let their_cells = in_play & !(threats << 1);
        let (mine, theirs) = (threats & my_cells, opposed & their_cells);
        let above = geometry.upwards(cell);

        term("threats", mine.count());
        term("threat_on_own_row", (mine & rows & !playable).any());
        term("threat_below_theirs", (mine & !geometry.upwards(theirs)).any());
        term("threat_playable", (threats & playable).any());
        term("threat_next", (mine & next).any());
        term("threats_stacked", (mine & (mine >> 1)).any());
        term("their_threat_next", (theirs & next).any());
        term("their_threat_on_their_row", (theirs & !rows).any());
        term("replies", replies.count());
        term("off_the_edge", (cell & self.inner_columns[0]).any());
        term("in_the_centre", (cell & self.inner_columns[1]).any());
        term("on_own_row", (cell & rows).any());
        term("room_above", above.count());
        term("on_last_disc", (cell & (self.last << 1)).any());
        term("under_own_threat", (above & mine).any());
        term("under_their_threat", (above & theirs).any());
        term("two_in_a_column", ((own << 1) & (own << 2) & playable).any());
        if !THOROUGH {
            return;
        }

        term("history", merit);

        let hopes = Prospects::new(own, my_cells, rows);
        term("half_made_lines", hopes.half_made);
        term("half_made_on_own_rows", hopes.half_made_on_own_rows);
        term("gaps_playable", (hopes.gaps & playable).count());
        term("gaps_next", (hopes.gaps & next).count());
        term("gaps_on_own_rows", (hopes.gaps & rows).count());
        term("gap_by_a_threat", (hopes.gaps & ((mine << 1) | (mine >> 1))).any());
        term("fork_near", (hopes.forks & (playable | next)).any());

        let fears = Prospects::new(opponent, their_cells, !rows);
        term("their_open_lines", fears.open);
        term("their_gaps_playable", (fears.gaps & replies).count());
        term("their_gaps_next", (fears.gaps & next).count());
        term("their_gaps_on_their_rows", (fears.gaps & !rows).count());
        term("their_gap_by_a_threat", (fears.gaps & ((theirs << 1) | (theirs >> 1))).any());
        term("their_fork_playable", (fears.forks & replies).any());
    }
}

/// The names of the terms, in the order of their weights.
pub(super) fn names() -> [&'static str; TERMS] {
    let node = Node { discs: Discs::NONE, moves: 0, opponent_threats: 0, last: 0, disc_count: 0 };
    let terms = Terms::new(Portable, &Board::<u128>::new(Size::STANDARD), &node);
    let none = Lanes::all(Portable, 0);
    let mut names = Vec::new();
    terms.count::<true>(Moves { cell: none, threats: none, replies: none }, none.count(), |name, _| names.push(name));
    names.try_into().expect("TERMS is the number of terms")
}

/// The rows and diagonals in which one side can still make a line. Whatever no term reads is never worked out.
struct Prospects<I: Isa, B> {
    open: Numbers<I>,
    /// Those that hold two discs or more.
    half_made: Numbers<I>,
    /// Those of them whose empty cells all fall to this side.
    half_made_on_own_rows: Numbers<I>,
    /// The empty cells of the half-made lines, where a disc makes a threat.
    gaps: Lanes<I, B>,
    /// The gaps where it makes threats in two directions.
    forks: Lanes<I, B>,
}

impl<I: Isa, B: Bitboard> Prospects<I, B> {
    #[inline(always)]
    fn new(discs: Lanes<I, B>, empty: Lanes<I, B>, own_rows: Lanes<I, B>) -> Self {
        let [row, rising, falling] = lines::sideways::<B>();
        let along_row = Self::along(row, discs, empty, own_rows);
        along_row.and(Self::along(rising, discs, empty, own_rows)).and(Self::along(falling, discs, empty, own_rows))
    }

    #[inline(always)]
    fn along(step: usize, discs: Lanes<I, B>, empty: Lanes<I, B>, own_rows: Lanes<I, B>) -> Self {
        let open = lines::starts(discs | empty, step);
        let half_made = open & lines::holding_two(discs, step);
        Self {
            open: open.count(),
            half_made: half_made.count(),
            half_made_on_own_rows: (half_made & lines::starts(discs | (empty & own_rows), step)).count(),
            gaps: lines::spread(half_made, step) & empty,
            forks: discs & empty,
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            open: self.open + other.open,
            half_made: self.half_made + other.half_made,
            half_made_on_own_rows: self.half_made_on_own_rows + other.half_made_on_own_rows,
            gaps: self.gaps | other.gaps,
            forks: self.forks | other.forks | (self.gaps & other.gaps),
        }
    }
}
