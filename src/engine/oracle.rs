//! For the tests: seeded random games, and plain minimax on the textbook's board.

use std::collections::HashMap;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::engine::notation;
use crate::engine::rules::{Game, Score, Size};
use crate::engine::textbook::{Board, WIN};

pub(crate) fn size(text: &str) -> Size {
    notation::read_size(text).unwrap()
}

pub(crate) fn game(moves: &str) -> Game {
    notation::read_moves(moves, Size::STANDARD).unwrap()
}

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// A game of random moves, of this many discs unless it ends sooner.
    pub(crate) fn game(&mut self, size: Size, discs: usize) -> Game {
        let mut game = Game::new(size);
        while game.moves().len() < discs && !game.position().is_over() {
            let legal: Vec<_> = game.position().legal_columns().collect();
            game.play(legal[self.below(legal.len())]).unwrap();
        }
        game
    }

    /// An unfinished game of this many discs, in which threats were left alone or blocked.
    pub(crate) fn quiet_game(&mut self, size: Size, discs: usize) -> Game {
        let mut game = Game::new(size);
        while game.moves().len() < discs {
            let quiet = game.position().successors().filter(|(_, child)| !child.is_over() && !child.can_win_now());
            match &quiet.map(|(column, _)| column).collect::<Vec<_>>()[..] {
                [] => {
                    let kept = game.moves().len().saturating_sub(1 + self.below(discs));
                    game = notation::read_moves(&notation::write_moves(&game)[..kept], size).unwrap();
                }
                quiet => game.play(quiet[self.below(quiet.len())]).unwrap(),
            }
        }
        game
    }
}

/// The value of each column that has room, looking `depth` plies ahead at every move.
pub(crate) fn minimax(board: &mut Board, depth: usize, points: [i64; 4]) -> Vec<(usize, i64)> {
    let value = |column| {
        board.has_room(column).then(|| {
            let win = WIN - board.discs as i64;
            let value = if board.play(column) {
                win
            } else {
                let replies = if depth == 1 { Vec::new() } else { minimax(board, depth - 1, points) };
                -replies.into_iter().map(|(_, value)| value).max().unwrap_or_else(|| board.evaluate(points))
            };
            board.undo(column);
            (column + 1, value)
        })
    };
    (0..9).filter_map(value).collect()
}

/// Minimax to the end of the game. It remembers positions, and prunes nothing.
#[derive(Default)]
pub(crate) struct Exhaustive(HashMap<(usize, usize, [u8; 81]), i32>);

impl Exhaustive {
    /// The score of an unfinished game.
    pub(crate) fn score(&mut self, game: &Game) -> Score {
        Score::new(self.visit(&mut Board::new(game)))
    }

    fn visit(&mut self, board: &mut Board) -> i32 {
        let (columns, rows) = (board.columns, board.rows);
        let mut key = (columns, rows, [0; 81]);
        for column in 0..columns {
            for row in 0..rows {
                key.2[9 * column + row] = board.at((column, row)).map_or(0, |side| 1 + side as u8);
            }
        }
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let mut best = None;
        for column in (0..columns).filter(|&column| board.has_room(column)).collect::<Vec<_>>() {
            let win = (columns * rows + 1 - board.discs) as i32 / 2;
            best = best.max(Some(if board.play(column) { win } else { -self.visit(board) }));
            board.undo(column);
        }
        *self.0.entry(key).or_insert(best.unwrap_or(0))
    }
}
