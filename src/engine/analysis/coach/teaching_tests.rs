//! What a person is told: lessons, points and warnings, in every language.

use std::collections::BTreeSet;

use super::{Hint, Motif, Point, Reason, audit_points};
use crate::engine::Engine;
use crate::engine::analysis::{Grade, GradedMove, Review, Strength};
use crate::engine::budget::Budget;
use crate::engine::language::Message;
use crate::engine::oracle::{Random, size};
use crate::engine::rules::{Column, Game, Outcome, Side, Size, Status};

fn engine() -> Engine {
    Engine::new().within(&Budget::unlimited())
}

fn review(moves: &str) -> Review {
    engine().review(&moves.parse().unwrap())
}

fn ply(moves: &str, number: usize) -> (GradedMove, String) {
    let graded = review(moves).moves.remove(number - 1);
    let text = graded.remark.as_ref().unwrap().message.clone().addressed_to(graded.side).to_string();
    (graded, text)
}

fn hint(moves: &str) -> Hint {
    engine().analyse(moves.parse::<Game>().unwrap()).hint().unwrap()
}

fn novices_game(size: Size, seed: u32, engine: &Engine) -> Game {
    let mut game = Game::new(size);
    while let Some(choice) = engine.choose(&game, Strength::new(35).unwrap(), seed) {
        game.play(choice.column).unwrap();
    }
    game
}

#[test]
fn the_turning_point_is_the_open_three_and_not_the_opening() {
    for (moves, ply) in [("14255637", 5), ("7333644251", 7)] {
        let review = review(moves);
        assert_eq!(review.turning_point(), Some(ply), "{moves}");
        assert!(review.deciding_ply() < Some(ply), "{moves}");
        let lessons = review.lessons(Some(Side::Red));
        assert!(lessons.iter().all(|lesson| lesson.side == Side::Red));
        let lesson = lessons.iter().find(|lesson| lesson.ply == ply).unwrap().message.to_string();
        assert!(lesson.contains("three in a row with both ends open"), "{lesson}");
    }
}

#[test]
fn a_novices_loss_gets_a_few_lessons_and_none_cites_a_forced_win() {
    let engine = engine();
    for seed in 0..50 {
        let game = novices_game(size("6x5"), seed, &engine);
        let Status::Won { winner } = game.status() else { continue };
        let review = engine.review(&game);
        let (lessons, turning_point) = (review.lessons(Some(winner.opponent())), review.turning_point().unwrap());
        assert!(lessons.len() <= 3 && lessons.iter().any(|lesson| lesson.ply == turning_point), "{game}");
        assert!(lessons.iter().flat_map(|lesson| lesson.message.args()).all(|(name, _)| *name != "moves"), "{game}");
    }
}

#[test]
fn a_missed_win_or_block_is_never_praised() {
    let (graded, text) = ply("4466354513", 9);
    assert_eq!((graded.remark.unwrap().motif, graded.grade), (Motif::MissedBlock, Grade::Inaccuracy));
    assert!(text.contains("You could have blocked that three in column"), "{text}");
    // Red still wins with its next disc.
    assert_eq!(ply("4455371", 7).0.grade, Grade::Inaccuracy);
}

#[test]
fn a_block_that_would_have_lost_too_is_not_asked_for() {
    let (graded, text) = ply("4735543364212566", 15);
    assert_eq!((graded.remark.unwrap().motif, graded.grade), (Motif::IgnoredStackedThreats, Grade::Best));
    assert!(
        text.starts_with("Blocking in column 2 would have lost as well") && text.ends_with("came earlier."),
        "{text}"
    );
}

#[test]
fn a_block_names_the_three_and_the_column() {
    assert_eq!(ply("435467", 6).1, "Red had three discs in row 1. You blocked that three in column 7.");
}

#[test]
fn a_hint_warns_of_every_fatal_column() {
    for moves in ["445", "3445553"] {
        let (analysis, hint) = (engine().analyse(moves.parse::<Game>().unwrap()), hint(moves));
        let is_fatal = |score: crate::engine::rules::Score| {
            score.outcome() == Outcome::Loss && score.plies_to_end(analysis.position()) <= 4
        };
        let fatal: Vec<_> =
            analysis.columns.iter().filter(|it| is_fatal(it.1.score().unwrap())).map(|it| it.0).collect();
        assert_eq!(hint.avoid, fatal, "{moves}");
        let warning = hint.text.rsplit(". ").next().unwrap();
        assert!(fatal.len() > 1 && fatal.iter().all(|column| warning.contains(&column.to_string())), "{}", hint.text);
    }
    assert_eq!(hint("44553").avoid, []);
}

#[test]
fn a_hint_says_when_the_block_loses_too() {
    let hint = hint("32423141575");
    assert!(hint.reason == Reason::Block && hint.text.ends_with("so both ways lose."), "{}", hint.text);
}

#[test]
fn a_hint_says_when_it_is_the_only_winning_move() {
    let text = hint("654231544554443233").text;
    assert!(text.contains("It is the only move that forces a win"), "{text}");
}

#[test]
fn a_missed_block_gets_its_refutation_with_no_solver() {
    let engine = Engine::new().within(&Budget::unlimited().with_nodes(100));
    let missed = engine.review_with_lines(&"9x9 1212131".parse().unwrap()).moves.remove(5);
    assert!(!missed.exact);
    assert_eq!(missed.refutation, Some(vec![Column::new(1).unwrap()]));
}

#[test]
fn nine_hints_in_ten_have_a_point() {
    let engine = engine();
    let games: Vec<_> = (0..40).map(|seed| novices_game(size("6x5"), seed, &engine)).collect();
    let hints: Vec<_> = games.iter().flat_map(Game::plies).filter_map(|it| engine.analyse(it.0).hint()).collect();
    let explained = hints.iter().filter(|hint| !hint.points.is_empty()).count();
    assert!(10 * explained >= 9 * hints.len(), "{explained} of {}", hints.len());
}

#[test]
fn every_kind_of_point_comes_up_and_is_true() {
    let (engine, mut random, mut seen) = (engine(), Random::new(26), BTreeSet::new());
    for round in 0..1200 {
        let size = ["7x6", "5x5", "6x5", "4x7"].map(size)[round % 4];
        let game = random.quiet_game(size, size.cells() - 5 - round % 15);
        let position = &random.game(size, round % 20).position().clone();
        let position = if size.cells() <= 30 && round % 3 == 0 { position } else { game.position() };
        for column in position.legal_columns() {
            for point in Point::all_about(position, column) {
                assert!(
                    audit_points::holds(position, column, &point, engine.solver()),
                    "{position:?} {column}: {point:?}"
                );
                seen.insert(point.kind.name());
            }
        }
    }
    assert_eq!(seen.len(), 15, "{seen:?}");
}

#[test]
fn the_audit_refutes_a_point_about_another_move() {
    let (engine, game) = (engine(), "434343".parse::<Game>().unwrap());
    for column in [3, 4].map(|number| Column::new(number).unwrap()) {
        let point = Point::all_about(game.position(), column).remove(0);
        assert!(audit_points::holds(game.position(), column, &point, engine.solver()));
        assert!(!audit_points::holds(game.position(), Column::new(1).unwrap(), &point, engine.solver()));
    }
}

#[test]
fn every_language_can_say_every_sentence_to_either_side() {
    let (engine, mut messages) = (engine(), Vec::<Message>::new());
    for game in (0..60).map(|seed| novices_game(size("6x5"), seed, &engine)) {
        let review = engine.review(&game);
        messages.extend(review.lessons(None).into_iter().map(|lesson| lesson.message));
        for ((position, _), graded) in game.plies().zip(review.moves) {
            messages.extend(engine.analyse(position).hint().map(|hint| hint.message));
            messages.extend(graded.remark.map(|remark| remark.message));
            messages.extend(graded.points.into_iter().map(|point| point.message));
        }
    }
    for language in ["en", "es", "de", "fr", "pt"].map(|tag| engine.language(tag)) {
        for message in messages.iter().flat_map(|message| Side::ALL.map(|you| message.clone().addressed_to(you))) {
            for key in message.keys() {
                let sentence = language.sentence(key, &message).unwrap_or_else(|| panic!("{language:?}: {message:?}"));
                assert!(sentence.starts_with(char::is_uppercase) && sentence.ends_with('.'), "{sentence}");
            }
        }
    }
}
