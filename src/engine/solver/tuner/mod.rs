//! Fits the ordering weights to one size of board, by simultaneous perturbation.
//!
//! All the weights are nudged at random. One position is proved with the nudge and again with its opposite, and the
//! weights take a step towards whichever took fewer nodes. Only whole proofs will do, since a move may pay only later,
//! when other branches find its proof in the table.
//!
//! Everything is seeded and counted in nodes, so a run gives the same weights on any machine.

mod trial;

use std::array;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use self::trial::Trial;
use super::layout::with_layout;
use super::node::Board;
use super::ordering::{self, TERMS};
use super::table::Key;
use super::weights::{Role, Weights};
use crate::engine::rules::Size;

/// How often each position is used.
const ROUNDS: usize = 8;

/// The first step, in nudges, towards a proof that takes no nodes at all. It shrinks to nothing by the end.
const RATE: f64 = 0.06;

/// Something for each role and term.
type PerWeight = [[f64; TERMS]; Role::COUNT];

/// Fitted weights, and the share of the built-in weights' nodes that they take on positions that they have not seen.
pub(crate) struct Tuned {
    pub(crate) weights: Weights,
    pub(crate) share_of_nodes: f64,
}

/// `on_step` is called after each of the steps.
pub(crate) fn tune(size: Size, steps: usize, on_step: impl FnMut()) -> Tuned {
    with_layout!(size, |B| tune_on(&Board::<B>::new(size), steps, on_step))
}

fn tune_on<B: Key>(board: &Board<B>, steps: usize, mut on_step: impl FnMut()) -> Tuned {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut weights = Weights::rough().0.map(|role| role.map(|weight| weight as f64));
    let mut trials = Vec::new();
    let positions = steps.div_ceil(ROUNDS);
    for step in 0..steps {
        if step < positions {
            trials.push(Trial::find(board, &rounded(&weights), &mut random));
        }
        let nudges = nudges(&mut random);
        let nodes = |distance| trials[step % positions].nodes(&rounded(&moved(&weights, &nudges, distance)));
        let (with, against) = (nodes(1.0) as f64, nodes(-1.0) as f64);
        // A rare wild result says little about the weights.
        let gain = ((against - with) / (against + with)).clamp(-0.3, 0.3);
        weights = moved(&weights, &nudges, gain * RATE * (1.0 - step as f64 / steps as f64));
        on_step();
    }

    let weights = rounded(&weights);
    // A position is kept only if it is solved soon enough, which favours the weights that found it. So both take turns.
    let finders = [&weights, Weights::built_in()].into_iter().cycle().take(positions.div_ceil(4));
    let unseen: Vec<_> = finders.map(|finder| Trial::find(board, finder, &mut random)).collect();
    let nodes = |weights| unseen.iter().map(|trial| trial.nodes(weights)).sum::<u64>() as f64;
    Tuned { share_of_nodes: nodes(&weights) / nodes(Weights::built_in()), weights }
}

fn nudges(random: &mut ChaCha8Rng) -> PerWeight {
    // A term that counts differs more from move to move than one that is 0 or 1.
    let length = |name: &str| match name {
        "history" => 4.0,
        "room_above" | "replies" | "half_made_lines" | "their_open_lines" => 10.0,
        _ => 30.0,
    };
    let lengths = ordering::names().map(length);
    array::from_fn(|role| {
        array::from_fn(|term| match (term < Role::terms(role), random.next_u32().is_multiple_of(2)) {
            (false, _) => 0.0,
            (true, true) => lengths[term],
            (true, false) => -lengths[term],
        })
    })
}

fn moved(weights: &PerWeight, nudges: &PerWeight, distance: f64) -> PerWeight {
    array::from_fn(|role| array::from_fn(|term| weights[role][term] + distance * nudges[role][term]))
}

fn rounded(weights: &PerWeight) -> Weights {
    Weights(weights.map(|role| role.map(|weight| (weight.round() as i16).into())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::oracle::size;

    #[test]
    fn a_run_moves_the_weights_and_can_be_repeated() {
        let [first, second] = [(); 2].map(|()| tune(size("6x5"), 40, || ()).weights);
        assert!(first == second && first != Weights::rough());
    }
}
