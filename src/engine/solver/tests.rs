use super::*;
use crate::engine::oracle::{Exhaustive, Random, game, size};
use crate::engine::rules::bitboard::{Bitboard, Narrow};
use crate::engine::rules::{Game, Size};

/// No book, and the smallest table.
fn solver() -> Solver {
    Solver::new(Settings { table_mb: 1, book: false }).unwrap()
}

fn built_in() -> Shelf {
    Shelf { books: Vec::new(), has_built_in: true }
}

fn score(solver: &Solver, game: &Game) -> Score {
    solver.score(game.position(), &Budget::unlimited()).unwrap()
}

/// Unfinished games on boards that can be searched whole: even and odd heights, even and odd numbers of cells.
fn small_games(seed: u64) -> Vec<Game> {
    let mut random = Random::new(seed);
    let boards =
        [("4x4", 1, 1500), ("5x4", 8, 600), ("4x5", 8, 600), ("5x5", 14, 600), ("4x6", 12, 600), ("7x6", 31, 600)];
    let mut games = Vec::new();
    for (text, fewest, count) in boards {
        for _ in 0..count {
            let discs = fewest + random.below(size(text).cells() - 1 - fewest);
            games.push(random.quiet_game(size(text), discs));
        }
    }
    games
}

#[test]
fn late_positions_of_every_size_agree_with_minimax_on_every_processor() {
    let (mut random, mut oracle) = (Random::new(7), Exhaustive::default());
    // One solver serves all the sizes, so that keys which collided would show.
    let solvers: Vec<_> = Cpu::available().into_iter().map(|cpu| Solver { cpu, ..solver() }).collect();
    for (size, empty) in Size::all().flat_map(|size| (2..=13).map(move |empty| (size, empty))) {
        let game = random.quiet_game(size, size.cells() - empty);
        let expected = oracle.score(&game);
        for solver in &solvers {
            assert_eq!(solver.outcome(game.position(), &Budget::unlimited()), Ok(expected.outcome()));
            assert_eq!(score(solver, &game), expected, "{:?}, {game:?}", solver.cpu);
        }
    }
}

#[test]
fn every_target_gets_the_answer_of_minimax() {
    let (solver, mut oracle) = (solver(), Exhaustive::default());
    for game in small_games(8) {
        let expected = oracle.score(&game);
        for target in (-7..=7).map(Score::new) {
            assert_eq!(
                solver.reaches(game.position(), target, &Budget::unlimited()),
                Ok(expected >= target),
                "{game:?}"
            );
        }
    }
}

#[test]
fn only_losing_moves_are_left_out_and_mirror_images_share_a_key() {
    let mut losing = 0;
    for game in small_games(9) {
        let (position, board) = (game.position(), Board::<Narrow<7>>::new(game.size()));
        let (geometry, discs) = (board.geometry, position.discs::<Narrow<7>>());
        let threats = discs.opponent_threats(&geometry);

        // The moves that are never tried are exactly those that lose at once.
        let safe = geometry.safe_moves(discs.occupied, threats);
        for (column, child) in position.successors() {
            assert_eq!((safe & geometry.column(column.index())).is_empty(), child.can_win_now(), "{game:?}");
            losing += usize::from(child.can_win_now());
        }

        // A mirror image has the same key, and so must have the same score.
        let mut mirror = Game::new(game.size());
        let flip = |column: &crate::engine::rules::Column| game.size().each_column().rev().nth(column.index()).unwrap();
        game.moves().iter().for_each(|column| mirror.play(flip(column)).unwrap());
        for cell in geometry.playable(discs.occupied).singles() {
            let key = discs.after(cell).key(&geometry);
            let mirrored = board.mirror_keys(mirror.position().discs())(cell.mirror(game.size().columns()));
            assert_eq!([board.mirror_keys(discs)(cell), mirrored], [key.min(key.mirror(game.size().columns())); 2]);
        }
    }
    assert!(losing > 10);
}

#[test]
fn the_small_boards_have_their_published_results() {
    let solver = Solver::new(Settings { table_mb: 16, book: false }).unwrap();
    for text in ["4x4", "5x4", "5x5", "6x5"] {
        assert_eq!(score(&solver, &Game::new(size(text))), Score::DRAW, "{text}");
    }
    for (text, last_disc) in [("6x4", 24), ("6x6", 36)] {
        let empty = Game::new(size(text));
        let score = score(&solver, &empty);
        assert_eq!((score.outcome(), score.plies_to_end(empty.position())), (Outcome::Loss, last_disc), "{text}");
    }
}

/// Positions of 10 discs whose scores the book holds, so a search without the book can be checked.
fn booked(count: usize) -> Vec<(Game, Score)> {
    let mut random = Random::new(10);
    let games = std::iter::repeat_with(|| random.quiet_game(Size::STANDARD, 10));
    games
        .map(|game| (built_in().score(game.position()).unwrap(), game))
        .map(|(score, game)| (game, score))
        .take(count)
        .collect()
}

#[test]
fn threads_that_share_a_tiny_table_prove_the_same_scores() {
    let (solver, cases) = (solver(), booked(8));
    thread::scope(|scope| {
        for cases in cases.chunks(2) {
            let solver = &solver;
            scope.spawn(move || {
                for (game, expected) in cases {
                    let three = NonZeroUsize::new(3).unwrap();
                    assert_eq!(solver.score_in_parallel(game.position(), three, &Budget::unlimited()), Ok(*expected));
                }
            });
        }
    });
}

#[test]
fn a_search_that_is_interrupted_again_and_again_leaves_nothing_false_behind() {
    let (solver, mut interruptions) = (solver(), 0);
    for (game, expected) in booked(6) {
        let attempt = |round: u64| solver.score(game.position(), &Budget::unlimited().with_nodes(1000 * round));
        assert_eq!(
            (1..).map(attempt).inspect(|it| interruptions += u32::from(it.is_err())).find_map(Result::ok),
            Some(expected)
        );
    }
    assert!(interruptions > 20);
}

#[test]
fn each_limit_ends_a_search_by_its_own_name() {
    let (solver, huge, stopped) = (solver(), Position::new(size("9x9")), Budget::unlimited());
    stopped.stop();
    let two = NonZeroUsize::new(2).unwrap();
    for (budget, expected) in [
        (Budget::unlimited().with_time(std::time::Duration::from_millis(20)), Exhausted::Time),
        (Budget::unlimited().with_nodes(30_000), Exhausted::Nodes),
        (stopped, Exhausted::Stopped),
    ] {
        assert_eq!(solver.score_in_parallel(&huge, two, &budget), Err(expected));
        assert_eq!(solver.score(&huge, &budget), Err(expected));
    }
}

#[test]
fn a_finished_game_has_the_score_of_its_result() {
    assert_eq!(score(&solver(), &game("4343434")), Score::new(-18));
}

#[test]
fn a_wide_board_is_searched_as_a_narrow_one_is() {
    fn prove<B: table::Key>(cpu: Cpu, position: &Position, target: Score) -> bool {
        let (board, notes, weights) = (Board::<B>::new(position.size()), &mut Notes::new(), Weights::built_in());
        let mut with = Resources { cpu, shared: None, notes, books: &[], in_progress: None, weights };
        let proved = search::test_node(&mut with, board, &board.node(position).unwrap(), target, &Budget::unlimited());
        proved.unwrap().lower >= target
    }
    // These sizes reach into the second register of a wide board.
    let (solver, mut random) = (solver(), Random::new(13));
    for (text, cpu) in
        ["9x4", "9x5", "8x6", "7x7"].into_iter().flat_map(|it| Cpu::available().into_iter().map(move |cpu| (it, cpu)))
    {
        let games = std::iter::repeat_with(|| random.quiet_game(size(text), size(text).cells() - 24));
        for game in games.filter(|game| Board::<u128>::new(game.size()).node(game.position()).is_some()).take(10) {
            let score = score(&solver, &game);
            assert_eq!([score, score.next()].map(|target| prove::<u128>(cpu, game.position(), target)), [true, false]);
        }
    }
}

/// A change that is meant to leave the search as it is must leave this number as it is.
#[test]
fn the_count_of_nodes_is_the_same_on_every_processor() {
    for cpu in Cpu::available() {
        let (solver, budget) = (Solver { cpu, ..solver() }, Budget::unlimited());
        solver.score(game("4444433323").position(), &budget).unwrap();
        assert_eq!(budget.nodes(), 13_885, "{cpu:?}");
    }
}

#[test]
fn the_search_consults_the_book_below_its_root() {
    let (mut draft, root) = (book::Draft::default(), *game("444").position());
    for (_, child) in root.successors() {
        child.successors().for_each(|(_, reply)| draft.insert(&reply, built_in().score(&reply).unwrap()));
    }
    let solver = Solver::with_books(1, Shelf::of(draft.to_book())).unwrap();
    assert_eq!(solver.score(&root, &Budget::unlimited().with_nodes(300_000)), Ok(Score::new(-1)));
}
