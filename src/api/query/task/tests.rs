use super::*;
use crate::engine::analysis::Strength;
use crate::engine::budget::Budget;
use crate::engine::oracle::{game, size};

fn strength(number: u8) -> Opponent {
    Strength::new(number).unwrap().into()
}

#[test]
fn a_strength_costs_what_a_level_of_its_work_does() {
    let costs =
        |board| [1, 60, 61, 80, 81, 100].map(|it| Move::new(strength(it), None).cost(&Position::new(size(board))));
    assert_eq!(costs("7x6"), [Cost::Trivial, Cost::Trivial, Cost::Short, Cost::Short, Cost::Long, Cost::Long]);
    assert_eq!(costs("9x9")[1], Cost::Short);
    assert_eq!(Move::new(Level::Expert.into(), None).cost(&Position::default()), Cost::Steady);
}

#[test]
fn a_move_that_was_cut_short_is_weakened_unless_it_would_be_anyway_and_had_fair_time() {
    let engine = Engine::new();
    let weakened = |opponent, nodes| {
        let mut refereed = Refereed { game: game("7117711726"), inferred: false };
        let engine = engine.within(&Budget::unlimited().with_nodes(nodes));
        let moved = Move::new(opponent, Some(0)).find(&mut refereed, &engine).unwrap();
        [100, 500].map(|had| Move::is_weakened(&moved, Duration::from_millis(had)))
    };
    assert_eq!(weakened(Level::Easy.into(), 1), [false, false]);
    assert_eq!(weakened(Level::Expert.into(), 1), [true, true]);
    assert_eq!(weakened(strength(100), 1), [true, true]);
    assert_eq!(weakened(Opponent::Depth(20, lookahead::Evaluation::OpenLines), 1), [true, false]);
}
