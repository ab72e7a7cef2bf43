use super::*;
use crate::cpu::Portable;
use crate::oracle::{Exhaustive, Random, game, size};
use crate::rules::bitboard::Bitboard;
use crate::rules::{Game, Score};
use crate::solver::lanes::{Lanes, Slots};
use crate::solver::node::Board;

/// The best score that is proved for the side that has just moved, with the sieve's claims or with none to start from.
fn proved(game: &Game, is_sifted: bool) -> Option<Score> {
    let board = Board::<u128>::new(game.size());
    let node = board.node(game.position())?;
    (-8..=0).rev().map(Score::new).find(|&target| {
        let deadline = Deadline::new(&board, board.has_last_disc(&node), target);
        let threats = Lanes::all(Portable, node.opponent_threats);
        let sifted = sift(Portable, &board, &deadline, node.discs_in_lanes(Portable), threats);
        let mut claims = Slots::empty();
        claims.store(0, sifted.claimed);
        let claimed = if is_sifted { claims.get(0) } else { u128::EMPTY };
        (sifted.hopeful == 1 || !is_sifted) && holds(Portable, &board, &deadline, &node, claimed)
    })
}

#[test]
fn what_a_plan_promises_is_never_more_than_minimax_gives() {
    let (mut random, mut oracle, mut tight) = (Random::new(21), Exhaustive::default(), [[0; 4]; 2]);
    let boards =
        [("4x4", 14), ("5x4", 14), ("4x5", 14), ("5x5", 13), ("4x7", 14), ("7x4", 11), ("7x7", 12), ("9x9", 10)];
    for (text, most_empty) in boards {
        for empty in (6..=most_empty).cycle().take(if text == "9x9" { 20 } else { 200 }) {
            let game = random.quiet_game(size(text), size(text).cells() - empty);
            for floor in [true, false].into_iter().filter_map(|is_sifted| proved(&game, is_sifted)) {
                let score = -oracle.score(&game);
                assert!(score >= floor, "{floor} for {game:?}");
                tight[empty % 2][(-floor.value()).min(3) as usize] += usize::from(score == floor);
            }
        }
    }
    // A promise that is met exactly would show an error of one point.
    assert!(tight.as_flattened().iter().all(|&count| count > 0), "{tight:?}");
}

#[test]
fn no_plan_stops_two_in_a_row_with_room_on_both_sides() {
    assert_eq!(proved(&game("4455"), false), None);
}
