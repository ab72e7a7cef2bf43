//! Monte Carlo tree search, for positions that are too early to prove.
//!
//! Such a game is mostly decided at its very end, by who runs out of harmless moves. A depth-limited search has to
//! guess at that. This one plays every game out, and spends more of its games on the moves that do well.

use super::Choice;
use super::dice::Dice;
use crate::engine::budget::{Budget, Exhausted, Meter};
use crate::engine::lookahead::evaluation;
use crate::engine::rules::bitboard::{Bitboard, Narrow};
use crate::engine::rules::geometry::{self, Discs, Geometry};
use crate::engine::rules::{Column, Position};

/// These take a millisecond or two, and are played even if no time is left.
const FEWEST_PLAYOUTS: u32 = 1_000;

/// How strongly a move that has had few playouts is preferred, as in the UCB1 formula.
const EXPLORATION: f32 = 1.2;

/// A position gets children after this many playouts. Waiting keeps the tree to a few megabytes.
const PLAYOUTS_BEFORE_CHILDREN: f32 = 8.0;

/// What a point of lead in open lines adds to a playout's result, where a win is 1.
const WORTH_OF_A_POINT: f32 = 0.006;

/// The most promising of `columns`. None of them may end the game or let the opponent win at once.
pub(super) fn choose(position: &Position, columns: &[Column], dice: &mut Dice, budget: &Budget) -> Choice {
    if Narrow::<8>::holds(position.size()) {
        Tree::<Narrow<8>>::new(position, columns, dice).search(budget)
    } else {
        Tree::<u128>::new(position, columns, dice).search(budget)
    }
}

/// A move, and how it has done for the side that makes it.
struct Node<B> {
    cell: B,
    /// Its replies' places in the tree.
    children: std::ops::Range<u32>,
    playouts: f32,
    /// The sum of the playouts' results, each from -1 for a loss to 1 for a win.
    total: f32,
    /// Whether it wins by force, once that is known either way.
    wins: Option<bool>,
}

impl<B> Node<B> {
    const fn new(cell: B) -> Self {
        Self { cell, children: 0..0, playouts: 0.0, total: 0.0, wins: None }
    }

    /// How much it deserves the next playout. The search is more curious the more playouts the parent has had.
    fn urgency(&self, curiosity: f32) -> f32 {
        match self.wins {
            Some(true) => f32::INFINITY,
            Some(false) => f32::NEG_INFINITY,
            None if self.playouts == 0.0 => f32::MAX,
            None => self.total / self.playouts + curiosity / self.playouts.sqrt(),
        }
    }
}

struct Tree<'a, B> {
    start: Discs<B>,
    /// The root comes first.
    nodes: Vec<Node<B>>,
    playouts: Playouts<'a, B>,
    depth: usize,
}

impl<'a, B: Bitboard> Tree<'a, B> {
    fn new(position: &Position, columns: &[Column], dice: &'a mut Dice) -> Self {
        let mut nodes = vec![Node { children: 1..1 + columns.len() as u32, ..Node::new(B::EMPTY) }];
        nodes.extend(columns.iter().map(|&column| Node::new(geometry::bit(position.landing(column)))));
        Self { start: position.discs(), nodes, playouts: Playouts::new(Geometry::new(position.size()), dice), depth: 0 }
    }

    fn search(mut self, budget: &Budget) -> Choice {
        let untimed = Budget::unlimited();
        let (mut free, mut meter) = (Meter::new(&untimed), Meter::new(budget));
        let has_choice = self.nodes[0].children.len() > 1;
        for played in 0..if has_choice { u32::MAX } else { FEWEST_PLAYOUTS } {
            let meter = if played < FEWEST_PLAYOUTS { &mut free } else { &mut meter };
            if self.nodes[0].wins.is_some() || self.visit(0, self.start, 0, meter).is_err() {
                break;
            }
        }
        let merit = |node: &&Node<B>| (node.wins == Some(true), node.wins.is_none(), node.playouts as u32);
        let best = self.nodes[1..self.nodes[0].children.end as usize].iter().max_by_key(merit);
        let cell = best.and_then(|best| geometry::cells_of(best.cell).next()).expect("there is a column");
        Choice { column: cell.column, depth: self.depth, exact: false, cut_short: true }
    }

    /// Plays one game through a node, and returns its result for the side that made the node's move.
    fn visit(&mut self, index: usize, discs: Discs<B>, depth: usize, meter: &mut Meter) -> Result<f32, Exhausted> {
        self.depth = self.depth.max(depth);
        if self.nodes[index].children.is_empty() && self.nodes[index].playouts >= PLAYOUTS_BEFORE_CHILDREN {
            self.add_children(index, discs);
        }
        let result = match self.most_urgent_child(index) {
            None => -self.playouts.play(discs, self.nodes[index].cell, meter)?,
            // A lost reply is the most urgent only if all are lost, so a decided one decides this move too.
            Some((_, Node { wins: Some(reply_wins), .. })) => {
                let wins = !reply_wins;
                self.nodes[index].wins = Some(wins);
                if wins { 1.0 } else { -1.0 }
            }
            Some((child, &Node { cell, .. })) => -self.visit(child, discs.after(cell), depth + 1, meter)?,
        };
        let node = &mut self.nodes[index];
        node.playouts += 1.0;
        node.total += result;
        Ok(result)
    }

    fn add_children(&mut self, index: usize, discs: Discs<B>) {
        let geometry = &self.playouts.geometry;
        let moves = geometry.safe_moves(discs.occupied, discs.opponent_threats(geometry));
        if moves.is_empty() && discs.occupied != geometry.cells {
            self.nodes[index].wins = Some(true);
        }
        let first = self.nodes.len() as u32;
        self.nodes.extend(moves.singles().map(Node::new));
        self.nodes[index].children = first..self.nodes.len() as u32;
    }

    fn most_urgent_child(&self, index: usize) -> Option<(usize, &Node<B>)> {
        let parent = &self.nodes[index];
        let curiosity = EXPLORATION * (parent.playouts + 1.0).ln().sqrt();
        let rated =
            parent.children.clone().map(|child| (child as usize, self.nodes[child as usize].urgency(curiosity)));
        let (child, _) = rated.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some((child, &self.nodes[child]))
    }
}

/// Plays games to the end, quickly and with a few good habits.
struct Playouts<'a, B> {
    geometry: Geometry<B>,
    dice: &'a mut Dice,
    /// For each side, the answer to each cell that last led to a win. It is forgotten when it leads to a loss.
    answers: [[B; CELL_INDICES]; 2],
}

const CELL_INDICES: usize = 90;

impl<'a, B: Bitboard> Playouts<'a, B> {
    fn new(geometry: Geometry<B>, dice: &'a mut Dice) -> Self {
        Self { geometry, dice, answers: [[B::EMPTY; CELL_INDICES]; 2] }
    }

    /// The result for the side to move, whose opponent has just taken the cell `last`.
    fn play(&mut self, discs: Discs<B>, last: B, meter: &mut Meter) -> Result<f32, Exhausted> {
        let lead = evaluation::open_lines(&self.geometry, discs) as f32;
        let side = discs.occupied.count() as usize % 2;
        let result = self.finish(discs, side, last, discs.mover_threats(&self.geometry), meter)?;
        Ok(f32::from(result) + WORTH_OF_A_POINT * lead)
    }

    fn finish(
        &mut self,
        discs: Discs<B>,
        side: usize,
        last: B,
        threats: B,
        meter: &mut Meter,
    ) -> Result<i8, Exhausted> {
        meter.tick()?;
        let their_threats = discs.opponent_threats(&self.geometry);
        let moves = self.geometry.safe_moves(discs.occupied, their_threats);
        if moves.is_empty() {
            return Ok(if discs.occupied == self.geometry.cells { 0 } else { -1 });
        }
        // Of two threats in a row up a column, the opponent can block only the lower.
        if (moves & (threats >> 1) & (threats >> 2)).any() {
            return Ok(1);
        }
        let cell = self.choose(moves, threats, last, self.answers[side][last.first_index()]);
        let result = -self.finish(discs.after(cell), 1 - side, cell, their_threats & !cell, meter)?;
        let answer = &mut self.answers[side][last.first_index()];
        match result {
            1 => *answer = cell,
            -1 => *answer = *answer & !cell,
            _ => {}
        }
        Ok(result)
    }

    fn choose(&mut self, moves: B, threats: B, last: B, answer: B) -> B {
        let prefer = |moves: B, these: B| (moves & these) | moves.unless(moves & these);
        // Playing under one's own threat gives it away.
        let moves = prefer(prefer(moves, !(threats >> 1)), answer);
        if !moves.several() {
            return moves;
        }
        // Answering in the same column is how a good player keeps control of who runs out of moves.
        if (moves & (last << 1)).any() && self.dice.odds(7, 1) {
            return last << 1;
        }
        moves.singles().nth(self.dice.below(moves.count()) as usize).expect("the count is of these moves")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::engine::oracle::{Exhaustive, Random};
    use crate::engine::rules::{Game, Outcome, Size};

    /// Whether the search keeps the best of the outcomes, or `None` if the choice of column does not matter.
    fn keeps_outcome(game: &Game, mut outcome_after: impl FnMut(&Game) -> Outcome) -> Option<bool> {
        let position = game.position();
        let quiet = position.successors().filter(|(_, child)| !child.is_over() && !child.can_win_now());
        let columns: Vec<_> = quiet.map(|(column, _)| column).collect();
        let mut outcome_of = |column| {
            let mut game = game.clone();
            game.play(column).unwrap();
            -outcome_after(&game)
        };
        let outcomes: Vec<_> = columns.iter().copied().map(&mut outcome_of).collect();
        let best = outcomes.iter().max().filter(|&best| outcomes.iter().any(|other| other != best))?;
        let choice = choose(position, &columns, &mut Dice::new(position, 0), &Budget::unlimited().with_nodes(100_000));
        Some(outcome_of(choice.column) == *best)
    }

    #[test]
    fn near_the_end_it_keeps_the_outcome_of_minimax_on_every_size() {
        let (mut random, mut oracle) = (Random::new(31), Exhaustive::default());
        let games: Vec<_> =
            Size::all().flat_map(|size| [8, 9].map(|empty| random.quiet_game(size, size.cells() - empty))).collect();
        let kept: Vec<_> =
            games.iter().filter_map(|game| keeps_outcome(game, |game| oracle.score(game).outcome())).collect();
        assert!(kept.len() >= 10 && kept.iter().all(|&kept| kept), "{kept:?}");
    }

    #[test]
    fn it_keeps_the_outcome_in_most_openings_of_the_standard_board() {
        let (mut random, engine) = (Random::new(32), Engine::new());
        let games = (2..7).cycle().map(|discs| random.quiet_game(Size::STANDARD, discs));
        let kept = games.filter_map(|game| keeps_outcome(&game, |game| engine.solve(game).unwrap().outcome()));
        let count = kept.take(100).filter(|&kept| kept).count();
        assert!(count >= 75, "{count}");
    }
}
