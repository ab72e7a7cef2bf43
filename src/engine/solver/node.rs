//! A position as the proof search holds it.

use super::lanes::Lanes;
use crate::engine::cpu::Isa;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::{Discs, Geometry};
use crate::engine::rules::{Position, Score, Size};

/// A position in which the side to move cannot win at once, and has a move that does not lose at once.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node<B> {
    pub(super) discs: Discs<B>,
    /// The moves that do not lose at once. No other is ever tried.
    pub(super) moves: B,
    pub(super) opponent_threats: B,
    /// Where the last disc landed, if that is known.
    pub(super) last: B,
    pub(super) disc_count: usize,
}

impl<B: Bitboard> Node<B> {
    #[inline(always)]
    pub(super) fn discs_in_lanes<I: Isa>(&self, isa: I) -> Discs<Lanes<I, B>> {
        Discs { mover: Lanes::all(isa, self.discs.mover), occupied: Lanes::all(isa, self.discs.occupied) }
    }
}

/// What is the same for every node of one size.
#[derive(Debug, Clone, Copy)]
pub(super) struct Board<B> {
    pub(super) geometry: Geometry<B>,
    pub(super) follower_rows: B,
    /// The columns that are not at an edge, and those that are not next to one either.
    pub(super) inner_columns: [B; 2],
    /// The middle column, or the middle two.
    pub(super) centre: B,
    cells: usize,
}

impl<B: Bitboard> Board<B> {
    pub(super) fn new(size: Size) -> Self {
        let geometry = Geometry::new(size);
        let within = |margin| (margin..size.columns() - margin).fold(B::EMPTY, |all, it| all | geometry.column(it));
        Self {
            geometry,
            follower_rows: geometry.follower_rows(),
            inner_columns: [1, 2].map(within),
            centre: within((size.columns() - 1) / 2),
            cells: size.cells(),
        }
    }

    #[inline(always)]
    pub(super) const fn size(&self) -> Size {
        self.geometry.size
    }

    /// The node of a position that cannot be won at once; `None` if every move loses at once.
    pub(super) fn node(&self, position: &Position) -> Option<Node<B>> {
        let discs = position.discs::<B>();
        let opponent_threats = discs.opponent_threats(&self.geometry);
        let moves = self.geometry.safe_moves(discs.occupied, opponent_threats);
        moves.any().then_some(Node {
            discs,
            moves,
            opponent_threats,
            last: B::EMPTY,
            disc_count: position.disc_count(),
        })
    }

    #[inline(always)]
    pub(super) fn geometry_in_lanes<I: Isa>(&self, isa: I) -> Geometry<Lanes<I, B>> {
        self.geometry.map(
            #[inline(always)]
            |cells| Lanes::all(isa, cells),
        )
    }

    /// Whether the side to move would play the last disc of a full board.
    #[inline(always)]
    pub(super) const fn has_last_disc(&self, node: &Node<B>) -> bool {
        self.empty_cells(node) % 2 == 1
    }

    #[inline(always)]
    pub(super) const fn empty_cells(&self, node: &Node<B>) -> usize {
        self.cells - node.disc_count
    }

    /// The score of a win by whichever side plays the disc this many plies on.
    #[inline(always)]
    pub(super) const fn win_in(&self, node: &Node<B>, plies: usize) -> Score {
        Score::new(((self.empty_cells(node) + 2).saturating_sub(plies) / 2) as i32)
    }

    /// How many plies the attacker has in which to win. The side to move attacks if its target is a win.
    #[inline(always)]
    pub(super) fn horizon(&self, node: &Node<B>, target: Score) -> usize {
        let attacker_needs = target.max((-target).next()).value() as usize;
        (self.empty_cells(node) + 2).saturating_sub(2 * attacker_needs)
    }

    /// A key that a position shares with its mirror image and with no other.
    pub(super) fn mirror_key(&self, discs: Discs<B>) -> B {
        let key = discs.key(&self.geometry);
        key.min(key.mirror(self.size().columns()))
    }

    /// For each move, the [`mirror_key`](Self::mirror_key) of the position after it.
    #[inline(always)]
    pub(super) fn mirror_keys(&self, discs: Discs<B>) -> impl Fn(B) -> B + use<B> {
        let geometry = self.geometry;
        let columns = self.size().columns();
        // A move adds its cell to this key once, since it only raises a column's marker.
        let passed = discs.after(B::EMPTY).key(&geometry);
        let mirrored = passed.mirror(columns);
        #[inline(always)]
        move |cell: B| {
            let column = cell.first_index() / B::STRIDE;
            let row = cell.first_index() % B::STRIDE;
            (passed + cell).min(mirrored + (B::ONE << ((columns - 1 - column) * B::STRIDE + row)))
        }
    }
}
