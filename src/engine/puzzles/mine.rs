//! Finding puzzles in games between the strengths. The same start always gives the same puzzles.

use std::collections::BTreeSet;

use super::Puzzle;
use crate::engine::analysis::coach::line::{Guide, played, steps};
use crate::engine::analysis::{Opponent, Strength};
use crate::engine::budget::Exhausted;
use crate::engine::rules::{Column, Game, Position, Score, Size};

/// The strengths that play: from a casual player to a good one.
const STRENGTHS: [u8; 4] = [45, 55, 60, 65];

const DISCS: std::ops::RangeInclusive<usize> = 8..=30;

/// With more discs than this a board offers little choice, so only two puzzles in five may have them.
const CROWDED: usize = 24;

/// With fewer columns than this that do not lose at once, the first move would be a guess too easily made.
const LEAST_CHOICES: usize = 4;

pub(crate) struct Mine<'a> {
    guide: Guide<'a>,
    earlier: Vec<Puzzle>,
    /// How many of each length are wanted.
    each: usize,
    /// The new puzzles of each length.
    found: Vec<Stock>,
    /// Every step of every solution, without regard to mirroring.
    taken: BTreeSet<Position>,
}

#[derive(Default)]
struct Stock {
    puzzles: Vec<Puzzle>,
    crowded: usize,
}

impl<'a> Mine<'a> {
    /// A mine for `each` more puzzles of every length, none of which repeats an `earlier` one.
    pub(crate) fn new(earlier: Vec<Puzzle>, each: usize, guide: Guide<'a>) -> Self {
        let taken = earlier.iter().flat_map(own_steps).collect();
        Self { guide, earlier, each, found: Puzzle::WIN_IN.map(|_| Stock::default()).collect(), taken }
    }

    /// All the puzzles: the earlier ones, and then one of each length in turn. `report` is told of each new one.
    pub(crate) fn dig(mut self, mut report: impl FnMut(&Puzzle)) -> Result<Vec<Puzzle>, Exhausted> {
        for seed in 0.. {
            if self.found.iter().all(|stock| stock.puzzles.len() == self.each) {
                break;
            }
            if let Some(puzzle) = self.first_in_game(seed)? {
                report(&puzzle);
                self.taken.extend(own_steps(&puzzle));
                let stock = &mut self.found[puzzle.win_in() - Puzzle::WIN_IN.start()];
                stock.crowded += usize::from(puzzle.game.moves().len() > CROWDED);
                stock.puzzles.push(puzzle);
            }
        }
        let in_turn = (0..self.each).flat_map(|round| self.found.iter().map(move |stock| stock.puzzles[round].clone()));
        Ok(self.earlier.into_iter().chain(in_turn).zip(1..).map(|(puzzle, id)| Puzzle { id, ..puzzle }).collect())
    }

    /// A game gives one puzzle at most, so that no two look alike.
    fn first_in_game(&self, seed: u32) -> Result<Option<Puzzle>, Exhausted> {
        let players = [seed as usize, seed as usize / STRENGTHS.len()].map(|index| STRENGTHS[index % STRENGTHS.len()]);
        let mut game = Game::default();
        for strength in players.into_iter().filter_map(Strength::new).cycle().take(DISCS.end() + 1) {
            if let Some(puzzle) = self.puzzle_at(&game)? {
                return Ok(Some(puzzle));
            }
            let choice =
                Opponent::Strength(strength).choose(game.position(), seed, self.guide.solver, self.guide.budget);
            if choice.is_none_or(|choice| game.play(choice.column).is_err()) {
                break;
            }
        }
        Ok(None)
    }

    fn puzzle_at(&self, game: &Game) -> Result<Option<Puzzle>, Exhausted> {
        let position = *game.position();
        let choices = position.successors().filter(|(_, child)| !child.can_win_now()).count();
        if !DISCS.contains(&position.disc_count()) || position.can_win_now() || choices < LEAST_CHOICES {
            return Ok(None);
        }
        let Some(score) = self.wanted_win(&position)? else { return Ok(None) };
        let puzzle =
            only_line(position, score, self.guide)?.map(|solution| Puzzle { id: 0, game: game.clone(), solution });
        Ok(puzzle.filter(|puzzle| own_steps(puzzle).all(|step| !self.taken.contains(&step))))
    }

    /// The position's score, if that is a win of a length that there is still room for.
    fn wanted_win(&self, position: &Position) -> Result<Option<Score>, Exhausted> {
        let has_room = |&win_in: &usize| {
            let Stock { puzzles, crowded } = &self.found[win_in - Puzzle::WIN_IN.start()];
            // A long win on an emptier board is too dear to look for.
            let suits = position.disc_count() >= 2 * win_in;
            suits && puzzles.len() < self.each && (position.disc_count() <= CROWDED || 5 * crowded < 2 * puzzles.len())
        };
        let Some(longest) = Puzzle::WIN_IN.rev().find(has_room) else { return Ok(None) };
        let score = |win_in: usize| Score::win_after(position.disc_count() + 2 * (win_in - 1), Size::STANDARD);
        let mut shortest = None;
        for win_in in (*Puzzle::WIN_IN.start()..=longest).rev().filter(|&win_in| score(win_in) > Score::DRAW) {
            if !self.guide.solver.reaches(position, score(win_in), self.guide.budget)? {
                break;
            }
            shortest = Some(win_in);
        }
        Ok(shortest.filter(has_room).map(score))
    }
}

/// The ids of the puzzles that the solver does not bear out, or that repeat an earlier one.
pub(crate) fn flawed(puzzles: &[Puzzle], guide: Guide) -> Result<Vec<u32>, Exhausted> {
    let mut flawed = repeats(puzzles);
    for Puzzle { id, game, solution } in puzzles {
        let score = Score::win_after(game.moves().len() + solution.len() - 1, Size::STANDARD);
        let reaches = |score| guide.solver.reaches(game.position(), score, guide.budget);
        if !reaches(score)?
            || reaches(score.next())?
            || only_line(*game.position(), score, guide)?.as_ref() != Some(solution)
        {
            flawed.push(*id);
        }
    }
    flawed.sort_unstable();
    Ok(flawed)
}

/// The ids of the puzzles that share a step with an earlier one, mirrored or not.
pub(super) fn repeats(puzzles: &[Puzzle]) -> Vec<u32> {
    let mut taken = BTreeSet::new();
    puzzles.iter().filter(|puzzle| !own_steps(puzzle).all(|step| taken.insert(step))).map(Puzzle::id).collect()
}

/// The line of a position that wins with `score`, if until the last move the winner never has a choice.
fn only_line(mut position: Position, mut score: Score, guide: Guide) -> Result<Option<Vec<Column>>, Exhausted> {
    let mut line = Vec::new();
    while !position.is_over() {
        let wanted = if score > Score::DRAW && !position.can_win_now() { 2 } else { 1 };
        let [column] = guide.best_moves(position, score).take(wanted).collect::<Result<Vec<_>, _>>()?[..] else {
            return Ok(None);
        };
        line.push(column);
        (position, score) = (played(&position, column), -score);
    }
    Ok(Some(line))
}

/// The positions in which the solver is to move.
fn own_steps(puzzle: &Puzzle) -> impl Iterator<Item = Position> {
    steps(*puzzle.game.position(), &puzzle.solution).step_by(2).map(|step| step.canonical())
}
