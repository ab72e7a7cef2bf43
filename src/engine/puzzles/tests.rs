use super::mine::{Mine, flawed};
use super::*;
use crate::engine::Engine;
use crate::engine::analysis::coach::line::Guide;
use crate::engine::budget::Budget;
use crate::engine::notation::write_moves;
use crate::engine::rules::{Column, IllegalMove, Status};

const FILE: &[u8] = include_bytes!("../../../book/7x6.puzzles");

fn all() -> Collection {
    Collection::from_bytes(FILE).unwrap()
}

fn own_moves(puzzle: &Puzzle) -> Vec<Column> {
    puzzle.solution().iter().copied().step_by(2).collect()
}

/// Ids and dates have been given out. A larger file must begin with these very puzzles.
#[test]
fn the_released_puzzles_keep_their_ids_and_dates() {
    let released: Vec<_> = all().iter().take(10_500).collect();
    assert_eq!((released.len(), const_crc32::crc32(&Collection::write(&released))), (10_500, 500910839));
    let twice = Collection::from_bytes(Collection::write(&[&released[..], &released].concat())).unwrap();
    for puzzles in [all(), twice] {
        let dates = ["2026-12-27", "2026-12-28", "2027-01-31", "2055-09-26", "2055-09-27"];
        let daily = dates.map(|date| puzzles.daily(date.parse().unwrap())).map(|it| (it.id(), it.win_in()));
        assert_eq!(daily, [(10_500, 8), (1, 2), (35, 8), (10_500, 8), (1, 2)]);
    }
}

#[test]
fn the_puzzles_are_small_varied_and_sound() {
    let (engine, puzzles) = (Engine::new().within(&Budget::unlimited()), all().iter().collect::<Vec<_>>());
    assert!(
        FILE.len() <= 300_000 && 2 * puzzles.iter().filter(|it| it.game().moves().len() <= 24).count() >= puzzles.len()
    );
    assert!(mine::repeats(&puzzles).is_empty());
    // `fourinarow puzzles check` proves them all. This sample takes another road, through each column's score.
    for puzzle in puzzles.iter().filter(|puzzle| puzzle.game().moves().len() >= 18).step_by(97) {
        let mut game = puzzle.game().clone();
        for (played, &column) in puzzle.solution().iter().enumerate() {
            let (analysis, left) = (engine.analyse(&game), puzzle.solution().len() - played);
            assert_eq!(analysis.worth.score().unwrap().plies_to_end(game.position()), left, "{game}");
            let best = analysis.best_columns();
            assert!(best.contains(&column) && (best.len() == 1 || played % 2 == 1 || left == 1), "{game}");
            game.play(column).unwrap();
        }
    }
}

#[test]
fn a_mine_adds_sound_puzzles_after_the_earlier_ones() {
    let engine = Engine::new();
    let guide = Guide { solver: engine.solver(), budget: &Budget::unlimited() };
    let first = Mine::new(Vec::new(), 1, guide).dig(|_| ()).unwrap();
    let mut both = Mine::new(first.clone(), 1, guide).dig(|_| ()).unwrap();
    assert!(both.starts_with(&first) && both.iter().map(Puzzle::win_in).eq((2..=8).chain(2..=8)));
    assert!(Collection::from_bytes(Collection::write(&both)).unwrap().iter().eq(both.clone()));
    assert_eq!(flawed(&both, guide), Ok(Vec::new()));
    both[1].solution.truncate(3);
    both[13] = Puzzle { id: 14, ..both[0].clone() };
    assert_eq!(flawed(&both, guide), Ok(vec![2, 14]));
}

#[test]
fn an_attempt_is_answered_until_it_is_solved_or_wrong() {
    for puzzle in all().iter().take(70) {
        let own = own_moves(&puzzle);
        for played in 0..own.len() {
            let so_far = puzzle.attempt(&own[..played]).unwrap();
            assert_eq!(
                (so_far.verdict, &so_far.game.moves()[puzzle.game().moves().len()..]),
                (Verdict::Continue, &puzzle.solution()[..2 * played])
            );
            for (column, child) in so_far.game.position().successors().filter(|&(column, _)| column != own[played]) {
                let tried = puzzle.attempt(&[&own[..played], &[column]].concat()).unwrap();
                let verdict = if child.winning_cells().next().is_some() { Verdict::Solved } else { Verdict::Wrong };
                assert_eq!((tried.verdict, tried.game.position()), (verdict, &child));
                assert!(
                    verdict == Verdict::Solved || puzzle.attempt(&[&own[..played], &[column; 9]].concat()) == Ok(tried)
                );
            }
        }
        assert_eq!(puzzle.attempt(&own).unwrap().verdict, Verdict::Solved);
        assert_eq!(puzzle.attempt(&[&own[..], &own[..1]].concat()), Err(IllegalMove::GameOver));
    }
}

#[test]
fn an_attempt_is_read_in_every_spelling_of_moves() {
    let puzzle = all().get(3).unwrap();
    let solved = puzzle.attempt(&own_moves(&puzzle)).unwrap();
    let cells: Vec<_> = (solved.game.plies().skip(puzzle.game().moves().len()).step_by(2))
        .map(|(position, column)| format!("{}{}", char::from(b'a' + column.index() as u8), position.height(column) + 1))
        .collect();
    let numbered: String = (1..).zip(&cells).map(|(number, cell)| format!("{number}. {cell} ")).collect();
    let digits: String = write_moves(&solved.game).chars().skip(puzzle.game().moves().len()).step_by(2).collect();
    for text in [digits, cells.join(", "), cells.concat(), numbered] {
        assert_eq!(puzzle.attempt_typed(&text).as_ref(), Ok(&solved), "{text}");
    }
}

#[test]
fn a_random_puzzle_has_the_length_and_theme_that_were_asked_for() {
    let all = all();
    for (seed, &theme) in (0..).zip(Theme::ALL) {
        let puzzle = all.random(seed, Some(5), Some(theme)).unwrap();
        assert!(puzzle.win_in() == 5 && puzzle.themes().contains(&theme) && all.get(puzzle.id()) == Some(puzzle));
    }
    assert_eq!([all.random(0, Some(2), Some(Theme::ForcingMoves)), all.get(0), all.get(u32::MAX)], [None, None, None]);
}

#[test]
fn a_file_that_is_not_whole_is_refused() {
    let read = |bytes: &[u8]| Collection::from_bytes(bytes.to_vec()).err();
    assert_eq!([read(b""), read(&FILE[1..])], [Some(CollectionError::NotPuzzles); 2]);
    let mut unfinished = all().get(7).unwrap();
    unfinished.solution.truncate(3);
    for bytes in [&FILE[..FILE.len() - 18], &Collection::write(&[]), &Collection::write(&[unfinished])] {
        assert_eq!(read(bytes), Some(CollectionError::Damaged));
    }
}

#[test]
fn dates_follow_the_calendar() {
    for (text, seconds) in
        [("1969-12-31", -1), ("2000-02-29", 951_782_400), (" 2027-1-31 ", 1_801_353_600), ("2100-03-01", 4_107_542_400)]
    {
        assert_eq!(text.parse(), Ok(Date::from_unix_time(seconds)), "{text}");
    }
    for text in ["2100-02-29", "2027-13-01", "2027-00-10", "2027-04-31", "0000-01-01", "27-01-31", "2027-01", "today"] {
        assert!(text.parse::<Date>().is_err(), "{text}");
    }
}

#[test]
fn a_wrong_try_is_told_what_it_leads_to() {
    let (engine, mut seen) = (Engine::new().within(&Budget::unlimited()), std::collections::BTreeSet::new());
    let slower = engine.explain(all().get(3228).unwrap().attempt_typed("1").unwrap());
    assert!(slower.why == Some(Fault::SlowerWin) && slower.text.starts_with("That wins too, but more slowly"));
    for puzzle in all().iter().take(14) {
        let side = puzzle.game().position().turn();
        for column in puzzle.game().position().legal_columns().filter(|&column| column != puzzle.solution()[0]) {
            let Attempt { why, refutation, mut game, .. } = engine.explain(puzzle.attempt(&[column]).unwrap());
            refutation.unwrap().into_iter().for_each(|column| game.play(column).unwrap());
            let ending = match game.status() {
                Status::Won { winner } if winner == side => Fault::SlowerWin,
                Status::Won { .. } => Fault::Loses,
                _ => Fault::Draws,
            };
            assert!(why == Some(ending) && game.position().is_over(), "{game}");
            seen.insert(ending.name());
        }
    }
    assert_eq!(seen.len(), 3);
}
