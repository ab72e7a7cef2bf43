//! A chosen move. A level gives a set of acceptable columns, which depends on the position alone; a seed picks one.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::rules::geometry::Geometry;
use crate::rules::{Column, Position};

/// A move, and how it was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The column to play.
    pub column: Column,
    /// How many plies ahead the search saw.
    pub depth: usize,
    /// Whether the move is proved best.
    pub exact: bool,
    /// Whether the budget ended the search early, in which case the same seed may give another move next time.
    pub cut_short: bool,
}

/// The legal columns in the seed's order of preference. The position is mixed in, so one seed serves a whole game.
pub(super) fn shuffled(position: &Position, seed: u32) -> Vec<Column> {
    let mut key = [0; 32];
    key[..16].copy_from_slice(&position.discs::<u128>().key(&Geometry::new(position.size())).to_le_bytes());
    key[16..20].copy_from_slice(&seed.to_le_bytes());
    // ChaCha's stream is fixed for ever, whereas a library's shuffle may change between versions.
    let mut stream = ChaCha8Rng::from_seed(key);
    let mut drawn: Vec<_> = position.legal_columns().map(|column| (stream.next_u32(), column)).collect();
    drawn.sort_unstable();
    drawn.into_iter().map(|(_, column)| column).collect()
}
