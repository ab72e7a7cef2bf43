use super::*;
use crate::budget::Budget;
use crate::oracle::{Exhaustive, Random, size};
use crate::solver::Solver;

fn run(job: &impl Job, book: &Book, budget: &Budget) -> Book {
    job.work(&Solver::with_book(1, book.clone()).unwrap(), budget);
    job.snapshot()
}

fn build(book: &Book, text: &str, discs: usize, budget: &Budget) -> Book {
    run(&Build::new(Draft::new(book), size(text), discs), book, budget)
}

#[test]
fn the_embedded_book_is_whole_and_within_its_size() {
    let bytes = Book::embedded().bytes().to_vec();
    assert!(bytes.len() <= 6_000_000);
    Book::from_bytes(bytes).unwrap();
}

#[test]
fn the_embedded_book_has_the_published_outcomes_at_every_ply() {
    for (outcomes, census) in PUBLISHED.into_iter().zip(Book::embedded().census(Size::STANDARD)) {
        assert_eq!(census, Census { outcomes, missing: 0, inconsistent: 0 });
    }
}

#[test]
fn the_census_notices_a_wrong_entry() {
    let mut draft = Draft::new(&build(&Book::empty(), "4x4", 3, &Budget::unlimited()));
    draft.insert(&Position::new(size("4x4")), Score::new(2));
    assert_eq!(
        draft.to_book().census(size("4x4")).next(),
        Some(Census { outcomes: [1, 0, 0], missing: 0, inconsistent: 1 })
    );
}

#[test]
fn a_book_of_two_sizes_agrees_with_minimax() {
    let book = build(&build(&Book::empty(), "4x4", 6, &Budget::unlimited()), "4x5", 2, &Budget::unlimited());
    let (book, mut oracle) = (Book::from_bytes(book.bytes().into()).unwrap(), Exhaustive::default());
    assert!(book.census(size("4x4")).take(7).chain(book.census(size("4x5")).take(3)).all(|census| census.missing == 0));
    for (game, score) in book.games(size("4x4")).map(Result::unwrap) {
        assert_eq!((oracle.score(&game), book.score(game.position())), (score, Some(score)));
    }
}

#[test]
fn a_build_that_is_interrupted_resumes_to_the_same_book() {
    let whole = build(&Book::empty(), "5x4", 4, &Budget::unlimited());
    let part = build(&Book::empty(), "5x4", 4, &Budget::unlimited().with_nodes(5_000));
    assert!((1..whole.entry_count()).contains(&part.entry_count()));
    let part = Book::from_bytes(part.bytes().into()).unwrap();
    assert_eq!(build(&part, "5x4", 4, &Budget::unlimited()).bytes(), whole.bytes());
}

#[test]
fn extending_adds_deeper_positions_with_their_true_scores() {
    let base = build(&Book::empty(), "4x4", 1, &Budget::unlimited());
    let book = run(&Extend::new(Draft::new(&base), size("4x4"), 20), &base, &Budget::unlimited());
    let (mut oracle, games) = (Exhaustive::default(), book.games(size("4x4")).map(Result::unwrap).collect::<Vec<_>>());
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
        let canonical = |game: &crate::rules::Game| game.position().canonical();
        let listed: std::collections::BTreeSet<_> =
            draft.to_book().games(size).map(|it| canonical(&it.unwrap().0)).collect();
        assert_eq!(listed, games.iter().map(canonical).collect());
    }
}

#[test]
fn a_damaged_file_is_refused_by_its_fault() {
    let good = build(&Book::empty(), "4x4", 4, &Budget::unlimited()).bytes().to_vec();
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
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
    let (good, mut random) = (build(&Book::empty(), "4x4", 4, &Budget::unlimited()), Random::new(12));
    let refused = (0..2000).filter(|_| {
        let mut sections = good.bytes()[HEADER_BYTES..].to_vec();
        let at = random.below(sections.len());
        sections[at] = random.below(256) as u8;
        let book = Book::from_sections(&sections);
        book.score(random.game(size("4x4"), 4).position());
        book.games(size("4x4")).for_each(drop);
        Book::from_bytes(book.bytes().into()).is_err()
    });
    assert!(refused.count() > 500);
}
