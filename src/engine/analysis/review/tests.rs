use super::weigh::reconcile;
use super::{Grade, GradedMove};
use crate::engine::Engine;
use crate::engine::analysis::Worth;
use crate::engine::budget::Budget;
use crate::engine::oracle::game;
use crate::engine::rules::{Game, Outcome, Score};
use crate::engine::solver::{Settings, Solver};

#[test]
fn a_review_gives_each_grade_and_finds_the_deciding_move() {
    let engine = Engine::new().within(&Budget::unlimited());
    let review = |moves| engine.review(&game(moves));
    let grades = ["4", "3", "1", "42"].map(|moves| review(moves).moves.pop().unwrap().grade);
    assert_eq!(grades, [Grade::Best, Grade::Mistake, Grade::Blunder, Grade::Good]);
    assert_eq!(review("41").moves[1].grade, Grade::Inaccuracy);
    assert_eq!(["44", "14", "44553"].map(|moves| review(moves).deciding_ply()), [None, Some(1), Some(4)]);
}

#[test]
fn a_review_agrees_with_its_own_proofs_however_little_it_can_prove() {
    for (moves, nodes) in
        [("7x7 434444337365655", 300_000), ("9x9 4141414", 3000), ("9x9 4141414", 300_000), ("8x8 4455361", 50_000)]
    {
        let without_books = Engine::from(Solver::new(Settings { book: false, ..Settings::default() }).unwrap());
        let review = without_books.within(&Budget::unlimited().with_nodes(nodes)).review(&moves.parse().unwrap());
        assert!(!review.is_exact() && review.deciding_ply().is_some(), "{moves}");
        for [graded, next] in review.moves.array_windows() {
            assert_eq!(graded.after.outcome(), next.before.outcome().map(|outcome| -outcome), "{moves}");
            let threw_away =
                graded.after.outcome() == Some(Outcome::Loss) && graded.before.outcome() != Some(Outcome::Loss);
            assert!(!threw_away || graded.grade == Grade::Blunder, "{moves}");
        }
    }
}

#[test]
fn a_win_that_became_a_draw_out_of_sight_is_blamed_on_the_worst_move_between() {
    let guess = |estimate| Worth::Estimated { estimate, outcome: None };
    let (won, drawn) = (Worth::Proved(Score::new(1)), Worth::Proved(Score::DRAW));
    let worths = [[won, guess(0.8)], [guess(-0.5), guess(-0.8)], [guess(0.5), guess(0.2)], [guess(0.0), drawn]];
    let game: Game = "9x9 5555".parse().unwrap();
    let graded = |((position, column), worths)| GradedMove::new(&position, column, Grade::Good, Vec::new(), worths);
    let mut moves: Vec<_> = game.plies().zip(worths).map(graded).collect();
    reconcile(&mut moves);
    assert!(moves.iter().map(|graded| graded.grade).eq([Grade::Good, Grade::Good, Grade::Mistake, Grade::Good]));
}
