//! The chance in a move, which follows from the position and the seed alone. So one seed serves a whole game.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::engine::rules::geometry::Geometry;
use crate::engine::rules::{Column, Position};

/// ChaCha's stream is fixed for ever, whereas a library's shuffles and ranges may change between versions.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(position: &Position, seed: u32) -> Self {
        let mut key = [0; 32];
        key[..16].copy_from_slice(&position.discs::<u128>().key(&Geometry::new(position.size())).to_le_bytes());
        key[16..20].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The legal columns, in an order of preference.
    pub(super) fn shuffle(&mut self, position: &Position) -> Vec<Column> {
        let mut drawn: Vec<_> = position.legal_columns().map(|column| (self.0.next_u32(), column)).collect();
        drawn.sort_unstable();
        drawn.into_iter().map(|(_, column)| column).collect()
    }

    /// A number from 0 up to, but not including, `bound`.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> u32::BITS) as u32
    }

    /// Whether something happens that has these odds.
    pub(super) fn odds(&mut self, on: u32, against: u32) -> bool {
        self.below(on + against) < on
    }
}
