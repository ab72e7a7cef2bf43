use std::collections::BTreeSet;
use std::time::Duration;

use super::claim::{Doubt, DoubtReason, doubt};
use super::*;
use crate::api::ENGINE_VERSION;
use crate::engine::budget::{Budget, Exhausted};
use crate::engine::lookahead::Evaluation;
use crate::engine::notation::write_moves;
use crate::engine::oracle::{Exhaustive, Random, game, size};
use crate::engine::rules::{Column, Game, Score, Side, Size, Status};
use crate::engine::solver::{Bounds, Settings, Solver};

fn solver() -> Solver {
    Solver::new(Settings { table_mb: 8, book: true }).unwrap()
}

fn choices(opponent: Opponent, game: &Game, solver: &Solver) -> BTreeSet<usize> {
    let choose = |seed| opponent.choose(game.position(), seed, solver, &Budget::unlimited()).unwrap().column.number();
    (0..40).map(choose).collect()
}

fn play(levels: [Level; 2], size: Size, seed: u32, solver: &Solver) -> Game {
    let mut game = Game::new(size);
    while let Some(choice) = levels[game.moves().len() % 2].choose(game.position(), seed, solver, &Budget::unlimited())
    {
        game.play(choice.column).unwrap();
    }
    game
}

#[test]
fn faults_that_other_engines_shipped_are_absent_at_every_level_and_depth() {
    let solver = solver();
    let levels = Level::ALL[1..].iter().copied().map(Opponent::Level);
    let depths = [2, 3, 9, 42].map(|depth| Opponent::Depth(depth, Evaluation::WinsOnly));
    for opponent in levels.chain(depths) {
        for (moves, column) in [("4435444533216", 2), ("444435325555627226", 3), ("44434544325552525622666", 6)] {
            assert_eq!(choices(opponent, &game(moves), &solver), [column].into(), "{opponent:?} in {moves}");
        }
        // Both ends are open, so the game is lost; it still blocks one.
        assert_eq!(choices(opponent, &game("44553"), &solver), [2, 6].into(), "{opponent:?}");
    }
}

#[test]
fn a_beginner_takes_a_win_and_blocks_a_row_but_can_miss_a_diagonal() {
    let choices = |moves: &str| choices(Opponent::Level(Level::Beginner), &game(moves), &solver());
    assert_eq!((choices("4435444533216"), choices("11223")), ([2].into(), [4].into()));
    let mut random = Random::new(13);
    let threatened = std::iter::repeat_with(|| random.game(Size::STANDARD, 16))
        .filter(|game| !game.position().can_win_now() && game.position().winning_columns(Side::Blue).count() == 1);
    let can_miss = |game: &Game| {
        let block = game.position().winning_columns(Side::Blue).map(Column::number).collect();
        choices(&write_moves(game)) != block
    };
    assert!((1..25).contains(&threatened.take(50).filter(can_miss).count()));
}

/// Stored wins were checked against these moves. If this test fails, raise `ENGINE_VERSION` along with the games.
#[test]
fn the_moves_of_this_engine_version_are_fixed() {
    let solver = solver();
    let games: Vec<_> =
        Level::ALL.iter().map(|&level| write_moves(&play([level; 2], Size::STANDARD, 1, &solver))).collect();
    let expected = [
        "754455451554141176236333374663",
        "754455455441711646375772222223731116666",
        "246662444426647562275277757153353133135111",
        "2444442655525255674327277771331",
        "445344333643614372227776666555551117112722",
        "44444732222423757133775533127666661611155",
    ];
    assert_eq!((ENGINE_VERSION, games), ("1", expected.map(String::from).into()));
}

#[test]
fn each_level_plays_many_different_games() {
    let solver = solver();
    for level in [Level::Beginner, Level::Easy, Level::Medium] {
        let games: BTreeSet<_> =
            (0..20).map(|seed| write_moves(&play([level; 2], Size::STANDARD, seed, &solver))).collect();
        assert!(games.len() >= 15, "{level}");
    }
}

#[test]
fn perfect_analysis_and_review_agree_with_minimax() {
    let (solver, mut random, mut oracle) = (solver(), Random::new(14), Exhaustive::default());
    for size in Size::all() {
        let game = random.quiet_game(size, size.cells() - 10);
        let after = |column| {
            let mut game = game.clone();
            game.play(column).unwrap();
            game
        };
        let mut worth = |game: Game| -Score::of_finished(game.position()).unwrap_or_else(|| oracle.score(&game));
        let expected: Vec<_> = game.position().legal_columns().map(|column| (column, worth(after(column)))).collect();
        let best = expected.iter().map(|&(_, score)| score).max().unwrap();
        let mut best_columns: Vec<_> = expected.iter().filter(|it| it.1 == best).map(|it| it.0).collect();

        let analysis = Analysis::new(game.position(), &solver, &Budget::unlimited());
        assert!(
            analysis.columns.iter().copied().eq(expected.iter().map(|&(column, score)| (column, Worth::Proved(score))))
        );
        assert_eq!((analysis.worth, &analysis.best_columns()), (Worth::Proved(best), &best_columns));

        let (column, score) = expected[random.below(expected.len())];
        if size.cells() <= 25 {
            let graded = Review::new(&after(column), ReviewOptions::default(), &solver, &Budget::unlimited())
                .moves
                .pop()
                .unwrap();
            assert_eq!(
                (graded.before, graded.after, &graded.best_columns),
                (Worth::Proved(best), Worth::Proved(score), &best_columns)
            );
        }
        profile::prefer_blocks(game.position(), &mut best_columns);
        assert_eq!(
            choices(Opponent::Level(Level::Perfect), &game, &solver),
            best_columns.iter().map(|it| it.number()).collect()
        );
    }
}

#[test]
fn what_is_not_proved_is_not_called_exact() {
    let (solver, empty) = (solver(), Game::new(size("9x9")));
    let budget = || Budget::unlimited().with_nodes(20_000);
    let choice = Level::Perfect.choose(empty.position(), 0, &solver, &budget()).unwrap();
    assert_eq!((choice.exact, choice.cut_short), (false, true));
    let analysis = Analysis::new(empty.position(), &solver, &budget());
    let is_guess = |worth: Worth| matches!(worth, Worth::Estimated { estimate: -1.0..1.0, outcome: None });
    assert!(is_guess(analysis.worth) && analysis.columns.iter().all(|&(_, worth)| is_guess(worth)));
    let review = Review::new(
        &crate::engine::notation::read_moves("55667", size("9x9")).unwrap(),
        ReviewOptions::default(),
        &solver,
        &budget(),
    );
    assert!(!review.moves[0].exact && !review.is_exact());
}

#[test]
fn an_unfinished_proof_still_rules_columns_out() {
    let standing = |bounds: &[(i32, i32)]| -> Vec<_> {
        let known = bounds.iter().map(|&(lower, upper)| Bounds { lower: Score::new(lower), upper: Score::new(upper) });
        let columns: Vec<_> = Size::STANDARD.each_column().zip(known).collect();
        perfect::standing(&columns).into_iter().map(Column::number).collect()
    };
    assert_eq!(standing(&[(-9, 9), (1, 9), (3, 4), (0, 0)]), [3], "the fastest win that is secured");
    assert_eq!(standing(&[(-9, 9), (0, 9), (-9, -1), (0, 0)]), [2, 4], "a secured draw");
    assert_eq!(standing(&[(-9, 9), (-9, 0), (-1, -1)]), [1, 2], "any hope");
    assert_eq!(standing(&[(-9, -1), (-9, -4), (-3, -2)]), [1, 3], "the slowest losses");
}

#[test]
fn perfect_keeps_an_outcome_that_it_has_proved_however_soon_it_is_stopped() {
    let (mut random, unlimited, mut unfinished) = (Random::new(16), Budget::unlimited(), 0);
    for seed in 0..40 {
        let position = *random.quiet_game(size("7x7"), 18).position();
        let solver = Solver::new(Settings { table_mb: 8, book: false }).unwrap();
        let outcome = solver.outcome(&position, &unlimited).unwrap();
        let budget = Budget::unlimited().with_time(Duration::ZERO);
        let choice = Level::Perfect.choose(&position, seed, &solver, &budget).unwrap();
        if solver.recall(&position).outcome().is_some() {
            assert_eq!(-solver.outcome(&position.after(choice.column).unwrap(), &unlimited).unwrap(), outcome);
            unfinished += usize::from(!choice.exact);
        }
    }
    assert!(unfinished > 10, "{unfinished}");
}

/// Columns 2 and 6 lose by force, and the others draw.
#[test]
fn perfect_opens_7x7_with_a_proved_draw_and_no_time_to_search() {
    let (solver, empty) = (solver(), Game::new(size("7x7")));
    for seed in 0..20 {
        let no_time = Budget::unlimited().with_time(Duration::ZERO);
        let choice = Level::Perfect.choose(empty.position(), seed, &solver, &no_time).unwrap();
        assert!(choice.exact && ![2, 6].contains(&choice.column.number()), "{choice:?}");
    }
}

#[test]
fn perfect_opens_near_the_centre_of_a_large_board_with_any_budget() {
    let solver = solver();
    let no_time = || Budget::unlimited().with_time(Duration::ZERO);
    for empty in ["8x7", "8x8", "9x9"].map(|text| Game::new(size(text))) {
        // The nodes that are left after the first try at a proof end the later steps at different points.
        let short_of_nodes = (10..19).map(|bits| Budget::unlimited().with_nodes(400_000 + (1 << bits)));
        for (seed, budget) in (0..).zip(short_of_nodes.chain([no_time(), no_time(), no_time()])) {
            let choice = Level::Perfect.choose(empty.position(), seed, &solver, &budget).unwrap();
            let from_edge = choice.column.index().min(empty.size().columns() - choice.column.number());
            assert!(from_edge >= 2 && choice.depth >= 5, "{} {choice:?}", empty.size());
        }
    }
}

#[test]
fn a_real_win_is_confirmed_and_a_forged_one_is_not() {
    let (solver, unlimited) = (solver(), Budget::unlimited());
    for &level in Level::ALL {
        let won = play([Level::Perfect, level], Size::STANDARD, 3, &solver);
        assert_eq!(
            (won.status(), doubt(&won, level, Side::Blue, &solver, &unlimited)),
            (Status::Won { winner: Side::Red }, Ok(None))
        );
        let forged = doubt(&game("4747474"), level, Side::Blue, &solver, &unlimited);
        assert!(matches!(forged, Ok(Some(Doubt { ply: 2 | 4 | 6, reason: DoubtReason::NotTheLevelsMove }))), "{level}");
    }
}

#[test]
fn a_check_that_is_cut_short_blames_the_game_only_for_its_nodes() {
    let (solver, mut game, stopped) = (solver(), Game::new(size("9x9")), Budget::unlimited());
    game.play(Column::new(5).unwrap()).unwrap();
    stopped.stop();
    let costly = doubt(&game, Level::Perfect, Side::Red, &solver, &Budget::unlimited().with_nodes(5_000));
    assert_eq!(costly, Ok(Some(Doubt { ply: 1, reason: DoubtReason::TooCostly })));
    assert_eq!(doubt(&game, Level::Hard, Side::Red, &solver, &stopped), Err(Exhausted::Stopped));
}
