use std::collections::BTreeSet;

use super::file::HEADER_BYTES;
use super::*;
use crate::engine::budget::Budget;
use crate::engine::oracle::{Exhaustive, Random, size};
use crate::engine::rules::{Game, Outcome, Position, Score, Size};
use crate::engine::solver::Solver;

fn run(job: &impl Job, book: &Book, budget: &Budget) -> Book {
    job.work(&Solver::with_books(1, Shelf::of(book.clone())).unwrap(), budget);
    Book::from_bytes(job.snapshot().bytes().into()).unwrap()
}

fn build(book: &Book, text: &str, discs: usize, budget: &Budget) -> Book {
    run(&Build::new(Draft::new(book), size(text), discs), book, budget)
}

fn built(text: &str, discs: usize) -> Book {
    build(&Book::empty(), text, discs, &Budget::unlimited())
}

fn entries(book: &Book, size: Size) -> Vec<(Game, Score)> {
    let mut entries = Vec::new();
    each_entry(book.section(size).unwrap(), |moves, score| {
        let mut game = Game::new(size);
        moves.iter().for_each(|&column| game.play(column).unwrap());
        entries.push((game, score));
    })
    .unwrap();
    entries
}

fn audit(book: &Book, size: Size, nodes: u64) -> Audit {
    let mut audit = Audit::new(book.section(size).unwrap()).unwrap();
    audit.search(&Solver::with_books(64, Shelf::default()).unwrap(), 0, &Budget::unlimited().with_nodes(nodes));
    audit
}

#[test]
fn the_built_in_books_are_whole_and_within_their_size() {
    let books: Vec<_> = Size::all().filter_map(|size| Some((size, built_in(size)?))).collect();
    assert!(books.iter().map(|(_, book)| book.bytes().len()).sum::<usize>() <= 8_000_000);
    let (mut layered, mut bytes) = (0, 0);
    for (size, book) in books {
        let book = Book::from_bytes(book.bytes().into()).unwrap();
        assert_eq!(book.sections().map(|section| section.size()).collect::<Vec<_>>(), [size]);
        layered += book.section(size).unwrap().layered().0;
        bytes += book.section(size).unwrap().layered().1;
    }
    assert!(8 * bytes <= 6 * layered);
}

#[test]
fn the_built_in_books_follow_from_their_deepest_entries_and_have_the_published_outcomes() {
    for (size, book) in Size::all().filter_map(|size| Some((size, built_in(size)?))) {
        let audit = audit(book, size, 1_000_000);
        assert_eq!(audit.faults, [], "{size}");
        if size == Size::STANDARD {
            assert_eq!(audit.outcomes, check::PUBLISHED);
        }
    }
}

/// The results are John Tromp's and Christophe Steininger's.
#[test]
fn the_built_in_books_give_each_empty_board_its_published_result() {
    let shelf = Shelf { books: Vec::new(), has_built_in: true };
    let sizes: Vec<_> = Size::all().filter(|&size| built_in(size).is_some()).collect();
    assert_eq!(sizes.len(), 25);
    for empty in sizes.into_iter().map(Position::new) {
        let expected = match &*empty.size().to_string() {
            "6x4" | "6x6" | "6x8" | "8x4" | "9x4" => (Outcome::Loss, empty.size().cells()),
            "8x5" => (Outcome::Win, 39),
            "6x9" => (Outcome::Win, 53),
            "6x7" | "7x6" => (Outcome::Win, 41),
            _ => (Outcome::Draw, empty.size().cells()),
        };
        let score = shelf.score(&empty).unwrap();
        assert_eq!((score.outcome(), score.plies_to_end(&empty)), expected, "{}", empty.size());
    }
}

#[test]
fn the_check_notices_any_one_wrong_score() {
    let five_by_four = size("5x4");
    let right = entries(&built("5x4", 3), five_by_four);
    for (wrong, is_sealed) in (0..right.len()).zip([true, false].into_iter().cycle()) {
        let mut draft = Draft::default();
        for (index, (game, score)) in right.iter().enumerate() {
            draft.insert(game.position(), if index == wrong { score.next() } else { *score });
        }
        if is_sealed {
            draft.seal(five_by_four, 3);
        }
        let (game, expected) = &right[wrong];
        let names_it = |fault: &Fault| {
            matches!(fault, Fault::Score { position, expected: named, .. }
                if position.canonical() == game.position().canonical() && named == expected)
        };
        assert!(audit(&draft.to_book(), five_by_four, u64::MAX).faults.iter().any(names_it), "{game:?}");
    }
}

#[test]
fn a_book_of_two_sizes_agrees_with_minimax() {
    let book = build(&built("4x4", 7), "4x5", 2, &Budget::unlimited());
    let (shelf, mut oracle) = (Shelf::of(book.clone()), Exhaustive::default());
    assert_eq!(entries(&book, size("4x4")).len() + entries(&book, size("4x5")).len(), book.entry_count());
    for (game, score) in entries(&book, size("4x4")) {
        assert_eq!((oracle.score(&game), shelf.score(game.position())), (score, Some(score)));
    }
    let mut random = Random::new(14);
    for discs in (0..=9).cycle().take(200) {
        let game = random.quiet_game(size("4x4"), discs);
        assert_eq!(shelf.score(game.position()), (discs <= 7).then(|| oracle.score(&game)));
    }
}

#[test]
fn a_build_that_is_interrupted_or_deepened_ends_in_the_same_book() {
    let whole = built("5x4", 4);
    let part = build(&Book::empty(), "5x4", 4, &Budget::unlimited().with_nodes(5_000));
    assert!((1..whole.entry_count()).contains(&part.entry_count()));
    for start in [part, built("5x4", 2), whole.clone()] {
        assert_eq!(build(&start, "5x4", 4, &Budget::unlimited()).bytes(), whole.bytes());
    }
    assert_eq!(build(&whole, "5x4", 2, &Budget::unlimited()).bytes(), whole.bytes());
}

#[test]
fn a_book_of_format_1_opens_whole_and_becomes_one_of_format_2() {
    let old = Book::from_bytes(include_bytes!("../../../../tests/fixtures/format-1.book").into()).unwrap();
    let (new, shelf) = (built("5x4", 4), Shelf::of(old.clone()));
    assert_eq!(old.entry_count(), new.entry_count());
    for (game, score) in entries(&new, size("5x4")) {
        assert_eq!(shelf.score(game.position()), Some(score));
    }
    assert_eq!(build(&old, "5x4", 4, &Budget::unlimited().with_nodes(0)).bytes(), new.bytes());
}

#[test]
fn a_further_book_comes_before_the_built_in_one() {
    let (mut draft, empty) = (Draft::default(), Position::default());
    draft.insert(&empty, Score::new(7));
    let shelf = Shelf { books: vec![draft.to_book()], has_built_in: true };
    let (_, at_the_edge) = empty.successors().next().unwrap();
    assert_eq!([empty, at_the_edge].map(|it| shelf.score(&it)), [Some(Score::new(7)), Some(Score::new(2))]);
}

#[test]
fn extending_adds_deeper_positions_with_their_true_scores() {
    let base = built("4x4", 1);
    let book = run(&Extend::new(Draft::new(&base), size("4x4"), 20), &base, &Budget::unlimited());
    let (mut oracle, games) = (Exhaustive::default(), entries(&book, size("4x4")));
    assert!(games.iter().any(|(game, _)| game.moves().len() > 2));
    games.iter().for_each(|(game, score)| assert_eq!(oracle.score(game), *score));
}

#[test]
fn keys_tell_positions_apart_on_every_size() {
    let mut random = Random::new(11);
    for size in Size::all() {
        let games: Vec<_> = (0..40).map(|discs| random.quiet_game(size, discs % 13)).collect();
        let mut draft = Draft::default();
        games.iter().for_each(|game| draft.insert(game.position(), Score::DRAW));
        let canonical = |game: &Game| game.position().canonical();
        let listed: BTreeSet<_> = entries(&draft.to_book(), size).iter().map(|(game, _)| canonical(game)).collect();
        assert_eq!(listed, games.iter().map(canonical).collect());
    }
}

#[test]
fn a_damaged_file_is_refused_by_its_fault() {
    let good = built("4x4", 4).bytes().to_vec();
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 1;
        Book::from_bytes(bytes).unwrap_err()
    };
    assert_eq!(
        [changed(0), changed(8), changed(40)],
        [BookError::NotABook, BookError::Version(3), BookError::Checksum]
    );
    assert!((0..good.len()).all(|length| Book::from_bytes(good[..length].into()).is_err()));
}

#[test]
fn damage_under_a_valid_checksum_never_panics() {
    let good = build(&built("4x4", 3), "4x4", 5, &Budget::unlimited().with_nodes(5_000));
    let mut random = Random::new(12);
    let refused = (0..2000).filter(|_| {
        let mut sections = good.bytes()[HEADER_BYTES..].to_vec();
        let at = random.below(sections.len());
        sections[at] = random.below(256) as u8;
        let book = Book::from_sections(&sections);
        let discs = random.below(6);
        Shelf::of(book.clone()).score(random.game(size("4x4"), discs).position());
        book.sections().for_each(|section| drop(each_entry(section, |_, _| ())));
        Book::from_bytes(book.bytes().into()).is_err()
    });
    assert!(refused.count() > 500);
}
