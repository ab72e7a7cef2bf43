use std::collections::BTreeSet;

use super::{Motif, Reason, audit};
use crate::engine::Engine;
use crate::engine::analysis::Grade;
use crate::engine::budget::Budget;
use crate::engine::oracle::{Exhaustive, Random, game, size};
use crate::engine::rules::{Cell, Column, Game, Score, Size};

fn engine() -> Engine {
    Engine::new().within(&Budget::unlimited())
}

fn names(cells: &[Cell]) -> String {
    cells
        .iter()
        .map(|cell| format!("{}{} ", char::from(b'a' + cell.column.index() as u8), cell.row))
        .collect::<String>()
        .trim()
        .into()
}

#[test]
fn a_hint_names_its_reason_and_its_cells() {
    let engine = engine();
    for (moves, column, reason, cells) in [
        ("434343", 4, Reason::WinNow, "d1 d2 d3 d4"),
        ("43434", 4, Reason::Block, "d4"),
        ("4455", 3, Reason::DoubleThreat, "b1 f1"),
        ("445", 3, Reason::StopsDoubleThreat, "b1 f1"),
        ("", 4, Reason::OnlyWinningMove, ""),
        ("4", 4, Reason::BestBySearch, ""),
    ] {
        let hint = engine.analyse(game(moves)).hint().unwrap();
        assert_eq!((hint.column.number(), hint.reason, &*names(&hint.cells)), (column, reason, cells), "{moves}");
        assert!(hint.text.starts_with(&format!("Play column {column}. ")));
    }
    assert_eq!(engine.analyse(game("4343434")).hint(), None);
}

#[test]
fn every_reason_comes_up_and_the_solver_bears_it_out() {
    let (engine, mut random, mut seen) = (engine(), Random::new(15), BTreeSet::new());
    for round in 0..900 {
        let size = ["7x6", "7x6", "6x5", "5x7"].map(size)[round % 4];
        let mut game = random.quiet_game(size, size.cells() - 8 - round % 13);
        let legal: Vec<_> = game.position().legal_columns().collect();
        game.play(legal[random.below(legal.len())]).unwrap();
        let Some(hint) = engine.analyse(&game).hint() else { continue };
        assert!(audit::holds(game.position(), &hint, engine.solver()), "{game}: {hint:?}");
        seen.insert(hint.reason.name());
    }
    assert_eq!(seen.len(), 16, "{seen:?}");
}

#[test]
fn the_audit_refutes_a_wrong_column_reason_or_cell() {
    let (engine, game) = (engine(), game("4455"));
    let right = engine.analyse(&game).hint().unwrap();
    let mut wrong = [right.clone(), right.clone(), right];
    wrong[0].column = Column::new(1).unwrap();
    wrong[1].reason = Reason::StackedThreats;
    wrong[2].cells[0].row = 2;
    assert!(wrong.iter().all(|hint| !audit::holds(game.position(), hint, engine.solver())));
}

#[test]
fn a_move_gets_the_first_remark_that_applies() {
    let engine = engine();
    for (moves, motif, cells) in [
        ("4343434", Motif::Won, "d1 d2 d3 d4"),
        ("4343431", Motif::MissedWin, "d4"),
        ("434344", Motif::Blocked, "d4"),
        ("445532", Motif::Blocked, "b1 f1"),
        ("252647433545", Motif::MissedBlock, "d4"),
        ("44553", Motif::DoubleThreat, "b1 f1"),
        ("4455", Motif::AllowedDoubleThreat, "c1 b1 f1"),
        ("3", Motif::MissedForcedWin, "d1"),
        ("445531", Motif::IgnoredDoubleThreat, "b1 f1"),
    ] {
        let remark = engine.review(&game(moves)).moves.pop().unwrap().remark.unwrap();
        assert_eq!((remark.motif, &*names(&remark.cells)), (motif, cells), "{moves}: {}", remark.text);
    }
    assert_eq!(engine.review(&game("4")).moves[0].remark, None);
}

#[test]
fn every_remark_comes_up_and_agrees_with_the_scores() {
    let (engine, mut random, mut seen) = (engine(), Random::new(17), BTreeSet::new());
    for round in 0..300 {
        let mut game = random.quiet_game(size("6x5"), 8 + round % 14);
        while !game.position().is_over() {
            let legal: Vec<_> = game.position().legal_columns().collect();
            game.play(legal[random.below(legal.len())]).unwrap();
        }
        for ((position, _), graded) in game.plies().zip(engine.review(&game).moves) {
            let Some(remark) = graded.remark else {
                assert!(!matches!(graded.grade, Grade::Mistake | Grade::Blunder), "{game}");
                continue;
            };
            // The plies until the mover wins, or their negative until it loses.
            let [before, after] = [graded.before, graded.after].map(|worth| {
                let score = worth.score().unwrap();
                score.value().signum() * score.plies_to_end(&position) as i32
            });
            let holds = match remark.motif {
                Motif::Won => after == 1,
                Motif::MissedWin => before == 1 && after != 1,
                Motif::Blocked => after == before,
                Motif::MissedBlock => after == -2 && before != -2 && graded.grade.is_error(),
                Motif::IgnoredStackedThreats => before == -2,
                Motif::PlayedUnderThreat | Motif::IgnoredDoubleThreat => after == -2,
                Motif::DoubleThreat => after == 3,
                Motif::AllowedDoubleThreat | Motif::AllowedStackedThreats => after == -4,
                Motif::MissedForcedWin => before > 0 && after <= 0,
                Motif::StackedThreats | Motif::OddThreat | Motif::EvenThreat => after > 0,
                Motif::AllowedForcedWin => before == 0 && after < 0,
            };
            assert!(holds && !remark.cells.is_empty(), "{game}, after {}: {remark:?}", position.disc_count());
            seen.insert(remark.motif.name());
        }
    }
    assert_eq!(seen.len(), 15, "{seen:?}");
}

#[test]
fn each_move_of_a_line_keeps_the_score_that_minimax_gives() {
    let (engine, mut random, mut oracle) = (engine(), Random::new(18), Exhaustive::default());
    for size in Size::all() {
        let start = random.quiet_game(size, size.cells() - 9);
        let analysis = engine.analyse_with_lines(&start);
        assert_eq!(analysis.lines.len(), analysis.columns.len());
        for (line, &(column, worth)) in analysis.lines.iter().zip(&analysis.columns) {
            let (mut game, mut score): (Game, _) = (start.clone(), worth.score().unwrap());
            for &column in line {
                game.play(column).unwrap();
                score = -score;
                assert_eq!(Score::of_finished(game.position()).unwrap_or_else(|| oracle.score(&game)), score, "{game}");
            }
            assert!(line[0] == column && game.position().is_over(), "{game}");
        }
    }
}
