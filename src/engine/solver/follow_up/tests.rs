use super::*;
use crate::engine::cpu::Portable;
use crate::engine::oracle::{Exhaustive, Random, game, size};
use crate::engine::rules::Game;

/// Every score that is promised to the side that has just moved, by a defence and by a zugzwang.
fn promises(game: &Game) -> [Vec<Score>; 2] {
    let board = Board::<u128>::new(game.size());
    let Some(node) = board.node(game.position()) else { return Default::default() };
    let stand = Stand { discs: node.discs_in_lanes(Portable), threats: Lanes::all(Portable, node.opponent_threats) };
    let is_odd = board.has_last_disc(&node);
    let is_held = |&target: &Score| defence::holds(Portable, &board, &Deadline::new(&board, is_odd, target), &stand, 1);
    let is_forced = |&target: &Score| Zugzwang::new(&board, is_odd, target).holds(Portable, &stand, 1);
    [(-8..=0).map(Score::new).filter(is_held).collect(), (0..=8).map(Score::new).filter(is_forced).collect()]
}

#[test]
fn what_a_plan_promises_is_never_more_than_minimax_gives() {
    let (mut random, mut oracle, mut tight) = (Random::new(21), Exhaustive::default(), [[[0; 4]; 2]; 2]);
    let boards =
        [("4x4", 14), ("5x4", 14), ("4x5", 14), ("5x5", 13), ("4x7", 14), ("7x4", 11), ("7x7", 12), ("9x9", 10)];
    for (text, most_empty) in boards {
        for empty in (6..=most_empty).cycle().take(if text == "9x9" { 20 } else { 400 }) {
            let game = random.quiet_game(size(text), size(text).cells() - empty);
            for (promised, tight) in promises(&game).into_iter().zip(&mut tight) {
                let Some(&floor) = promised.iter().max() else { continue };
                let score = -oracle.score(&game);
                assert!(score >= floor, "{floor} for {game:?}");
                tight[empty % 2][floor.value().abs().min(3) as usize] += usize::from(score == floor);
            }
        }
    }
    // A promise that is met exactly would show an error of one point. With an odd number of empty cells, a zugzwang
    // always claims a threat, and so is never a mere draw.
    let met = tight.map(|kind| kind.map(|parity| parity.map(|count| count > 0)));
    assert_eq!(met, [[[true; 4]; 2], [[true; 4], [false, true, true, true]]], "{tight:?}");
}

#[test]
fn no_plan_stops_two_in_a_row_with_room_on_both_sides() {
    assert_eq!(promises(&game("4455")), [[], []]);
}
