use std::collections::BTreeSet;

use super::Strength;
use crate::api::ENGINE_VERSION;
use crate::engine::Engine;
use crate::engine::analysis::claim::{Doubt, DoubtReason, doubt_strength};
use crate::engine::analysis::{Choice, Opponent};
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::oracle::{Random, game, size};
use crate::engine::rules::{Game, Position, Side, Size, Status};

fn choose(engine: &Engine, position: &Position, number: u8, seed: u32) -> Option<Choice> {
    Opponent::Strength(Strength(number)).choose(position, seed, engine.solver(), &Budget::unlimited())
}

fn play(engine: &Engine, numbers: [u8; 2], size: Size, seed: u32) -> Game {
    let mut game = Game::new(size);
    while let Some(choice) = choose(engine, game.position(), numbers[game.moves().len() % 2], seed) {
        game.play(choice.column).unwrap();
    }
    game
}

/// Stored wins were checked against these moves. If this test fails, raise `ENGINE_VERSION` along with the checksum.
#[test]
fn the_moves_of_this_engine_version_are_fixed() {
    let engine = Engine::new();
    let sizes = ["7x6", "7x7", "5x4", "9x8"].map(size).into_iter().cycle();
    let cheap = (1..=80).zip(sizes).map(|(number, size)| play(&engine, [number; 2], size, number.into()));
    let dear = [[85, 90], [95, 100]].map(|numbers| play(&engine, numbers, Size::STANDARD, 1));
    let games: Vec<_> = cheap.chain(dear).map(|game| game.to_string()).collect();
    assert_eq!((ENGINE_VERSION, const_crc32::crc32(games.join("\n").as_bytes())), ("1", 217277200));
}

#[test]
fn twenty_points_more_win_most_games() {
    let engine = Engine::new();
    for weak in [1, 20, 40] {
        let won = |&seed: &u32| {
            play(&engine, [weak, weak + 20], Size::STANDARD, seed).status() == Status::Won { winner: Side::Blue }
        };
        assert!((65..97).contains(&(0..100).filter(won).count()), "{weak}");
    }
}

#[test]
fn strength_40_overlooks_lines_as_casual_players_do_and_80_never_does() {
    let engine = Engine::new();
    for (moves, column, percent) in [
        ("434343", 4, 90),
        ("112233", 4, 94),
        ("1223433474", 4, 84),
        ("43434", 4, 80),
        ("11223", 4, 74),
        ("122343344", 4, 63),
    ] {
        let position = *game(moves).position();
        let plays = |number, seed| choose(&engine, &position, number, seed).unwrap().column.number() == column;
        let found = |number| (0..1000).filter(|&seed| plays(number, seed)).count() / 10;
        assert!(found(40).abs_diff(percent) <= 4, "{moves}: {}", found(40));
        assert!(found(10) < found(40) && found(40) < found(60) && found(80) == 100, "{moves}");
    }
}

#[test]
fn openings_vary_at_every_strength() {
    let engine = Engine::new();
    for (number, moves) in [1, 50, 100].into_iter().flat_map(|number| [(number, ""), (number, "4")]) {
        let column = |seed| choose(&engine, game(moves).position(), number, seed).unwrap().column.number();
        assert!((0..60).map(column).collect::<BTreeSet<_>>().is_superset(&[3, 4, 5].into()), "{number} {moves}");
    }
}

#[test]
fn a_move_that_is_called_exact_is_best() {
    let (engine, mut random, mut exact) = (Engine::new().within(&Budget::unlimited()), Random::new(40), 0);
    for seed in 0..1500 {
        let game = random.game(size("6x5"), 10 + seed as usize % 20);
        let choice = choose(&engine, game.position(), 1 + (seed % 100) as u8, seed);
        assert_eq!(choice.is_none(), game.position().is_over());
        if let Some(choice) = choice.filter(|choice| choice.exact) {
            assert!(engine.analyse(&game).best_columns().contains(&choice.column), "{game} {seed}");
            exact += 1;
        }
    }
    assert!(exact > 200, "{exact}");
}

#[test]
fn a_game_is_confirmed_by_its_own_seed_alone() {
    let (engine, unlimited, stopped) = (Engine::new(), Budget::unlimited(), Budget::unlimited());
    let check =
        |game, number, seed, budget| doubt_strength(game, Strength(number), seed, Side::Blue, engine.solver(), budget);
    let (weak, strong) = (play(&engine, [70, 20], Size::STANDARD, 5), play(&engine, [70, 90], Size::STANDARD, 5));
    assert_eq!([check(&weak, 20, Some(5), &unlimited), check(&strong, 90, Some(5), &unlimited)], [Ok(None); 2]);
    assert_eq!(check(&weak, 20, None, &unlimited), Ok(Some(Doubt { ply: 2, reason: DoubtReason::NoSeed })));
    for (number, seed) in [(20, 6), (70, 5)] {
        let doubt = check(&weak, number, Some(seed), &unlimited);
        assert!(matches!(doubt, Ok(Some(Doubt { reason: DoubtReason::NotTheLevelsMove, .. }))), "{number}");
    }
    stopped.stop();
    assert_eq!(check(&strong, 90, Some(5), &stopped), Err(Exhausted::Stopped));
}

#[test]
fn each_fifth_of_the_chances_is_within_five_points_of_what_happens() {
    let (engine, mut forecasts) = (Engine::new().within(&Budget::unlimited()), Vec::new());
    for seed in 0..3000 {
        let mut game = Game::default();
        while let Some(choice) = engine.choose(&game, Strength::CASUAL, seed) {
            game.play(choice.column).unwrap();
        }
        // One position in twenty, so that few come from the same game.
        for (position, _) in game.plies().skip(seed as usize % 20).step_by(20) {
            let result = match game.status() {
                Status::Won { winner } => f64::from(winner == position.turn()),
                _ => 0.5,
            };
            forecasts.push((Strength::CASUAL.chance(position), result));
        }
    }
    forecasts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let fifths = forecasts.chunks(forecasts.len().div_ceil(5));
    let mean =
        |fifth: &[(f64, f64)], of: fn(&(f64, f64)) -> f64| fifth.iter().map(of).sum::<f64>() / fifth.len() as f64;
    let means: Vec<_> = fifths.map(|fifth| (mean(fifth, |it| it.0), mean(fifth, |it| it.1))).collect();
    assert!(means.iter().all(|(chance, result)| (chance - result).abs() < 0.05), "{means:?}");
    assert!(means[0].1 < 0.3 && means[4].1 > 0.7, "the chances tell games apart: {means:?}");
}

#[test]
fn a_chance_is_the_same_in_a_mirror_and_certain_once_the_game_is_over() {
    let chance = |strength, moves: &str| Strength::new(strength).unwrap().chance(moves.parse::<Game>().unwrap());
    assert_eq!(chance(40, "733364"), chance(40, "155524"));
    assert_eq!(chance(40, "9x9 1234"), chance(40, "9x9 9876"));
    assert_eq!([chance(40, "4343434"), chance(100, "4455"), chance(100, "44553")], [0.0, 1.0, 0.0]);
    assert!(chance(10, "4455") < chance(40, "4455"));
}
