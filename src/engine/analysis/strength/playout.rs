//! Estimates how a game between two players of one strength would end, by playing it out many times.
//!
//! The players here are a quick sketch of [`Temperament::choose`]: they make the same slips at the same rates, but
//! judge a move without a search. Most of the noise in such playouts comes from overlooked wins and blocks, so those
//! are not drawn at random. Where a player would miss a block one time in four, a quarter of the playout is scored as
//! lost, and the rest goes on with the block.

use super::Temperament;
use super::temperament::{HASTE, MISSED_BLOCKS, MISSED_WINS};
use crate::engine::analysis::dice::Dice;
use crate::engine::cpu::{Cpu, Isa, with_isa};
use crate::engine::lookahead::{self, evaluation};
use crate::engine::rules::bitboard::{Bitboard, Narrow};
use crate::engine::rules::geometry::{Discs, Geometry};
use crate::engine::rules::{Position, Size, lines};

const PLAYOUTS: u32 = 256;

/// When less than this share of a playout is still undecided, that share is scored as a draw.
const NEGLIGIBLE: f64 = 0.04;

/// The expected score of the side to move. A position and its mirror image get the same number, on every machine.
pub(super) fn expected_score(temperament: Temperament, position: &Position) -> f64 {
    if position.is_over() {
        return if position.winning_cells().next().is_some() { 0.0 } else { 0.5 };
    }
    let position = position.canonical();
    if lookahead::is_quick(position.size()) {
        Playouts::<Narrow<8>>::new(temperament, &position).mean()
    } else {
        Playouts::<u128>::new(temperament, &position).mean()
    }
}

struct Playouts<B> {
    temperament: Temperament,
    geometry: Geometry<B>,
    follower_rows: B,
    /// Each column's cells, and its distance from the centre.
    columns: Vec<(B, i64)>,
    start: Discs<B>,
    dice: Dice,
}

impl<B: Bitboard> Playouts<B> {
    fn new(temperament: Temperament, position: &Position) -> Self {
        let size = position.size();
        let geometry = Geometry::<B>::new(position.size());
        let columns = size.each_column().map(|it| (geometry.column(it.index()), size.steps_from_centre(it) as i64));
        Self {
            temperament,
            geometry,
            follower_rows: geometry.follower_rows(),
            columns: columns.collect(),
            start: position.discs(),
            dice: Dice::new(position, 0),
        }
    }

    fn mean(mut self) -> f64 {
        (0..PLAYOUTS).map(|_| self.play_out()).sum::<f64>() / f64::from(PLAYOUTS)
    }

    fn play_out(&mut self) -> f64 {
        // `lead` is wins less losses for the side that moved first here, and `sign` is 1 on that side's turns.
        let mut discs = self.start;
        let mut undecided = 1.0;
        let mut lead = 0.0;
        let mut sign = 1.0;
        while undecided >= NEGLIGIBLE && discs.occupied != self.geometry.cells {
            let playable = self.geometry.playable(discs.occupied);
            let wins = playable & discs.mover_threats(&self.geometry);
            let blocks = playable & discs.opponent_threats(&self.geometry);
            if wins.any() {
                let missed = if wins == playable { 0.0 } else { self.miss_rate(discs.mover, wins, MISSED_WINS) };
                lead += sign * undecided * (1.0 - missed);
                undecided *= missed;
            } else if blocks.any() && !blocks.several() && blocks != playable {
                let [missed, spared] =
                    [MISSED_BLOCKS, MISSED_WINS].map(|it| self.miss_rate(discs.opponent(), blocks, it));
                // If the opponent misses the win in turn, the same choice comes up again.
                let lost = missed * (1.0 - spared) / (1.0 - missed * spared);
                lead -= sign * undecided * lost;
                undecided *= 1.0 - lost;
            }
            let cell = match (blocks & !wins, playable & !wins) {
                (blocks, _) if blocks.any() => blocks.first(),
                (_, others) if others.any() => self.choose(discs, others, wins.any()),
                _ => break,
            };
            (discs, sign) = (discs.after(cell), -sign);
        }
        (1.0 + lead) / 2.0
    }

    /// How often every line is overlooked that one of `cells` would complete. `percents` has a rate for each direction.
    fn miss_rate(&self, discs: B, cells: B, percents: [u32; 4]) -> f64 {
        let mut rate = 1.0;
        for cell in cells.singles() {
            for (step, percent) in lines::directions::<B>().into_iter().zip(percents) {
                if lines::starts(discs | cell, step).any() {
                    let (on, against) = self.temperament.odds_of_slip(percent);
                    rate *= f64::from(on) / f64::from(on + against);
                }
            }
        }
        rate
    }

    /// The best-looking of `moves`, among those that are not seen to lose.
    fn choose(&mut self, discs: Discs<B>, moves: B, has_overlooked_a_win: bool) -> B {
        let is_hasty = has_overlooked_a_win || self.temperament.slips(HASTE, &mut self.dice);
        let depth = if is_hasty { 1 } else { (self.temperament.sight + self.dice.below(10)) / 10 };
        let safe = moves & self.safe_moves(discs);
        if let Some(win) = self.forcing_win(discs, safe, depth) {
            return win;
        }
        let moves = if depth >= 2 && safe.any() { safe } else { moves };
        let mut rated = with_isa!(Cpu::chosen(), |isa| isa.run(
            #[inline(always)]
            || self.rate(discs, moves, depth)
        ));
        let mut take_best = || Some(std::mem::take(rated.iter_mut().max()?)?.1);
        let favourite = take_best().expect("there is a move");
        let holds = |&cell: &B| {
            let child = discs.after(cell);
            self.forcing_win(child, self.safe_moves(child), depth - 1).is_none()
        };
        std::iter::once(favourite).chain(std::iter::from_fn(take_best)).find(holds).unwrap_or(favourite)
    }

    /// For each column that has one of `moves`, how good that move looks, and its cell.
    #[inline(always)]
    fn rate(&mut self, discs: Discs<B>, moves: B, depth: u32) -> [Option<(i64, B)>; Size::MAX_COLUMNS] {
        let has_insight = self.dice.below(100) < self.temperament.insight;
        let moves_last = (self.geometry.cells ^ discs.occupied).count() % 2 == 1;
        let mut rated = [None; Size::MAX_COLUMNS];
        for (slot, &(column, steps_from_centre)) in rated.iter_mut().zip(&self.columns) {
            let cell = moves & column;
            if cell.is_empty() {
                continue;
            }
            let child = discs.after(cell);
            let mut points = -evaluation::open_lines(&self.geometry, child) - steps_from_centre;
            if depth >= 2 && (child.opponent_threats(&self.geometry) & self.geometry.playable(child.occupied)).any() {
                // The player sees that this three will be blocked.
                points -= evaluation::LINE_POINTS[3];
            }
            if has_insight {
                let lead = evaluation::threat_lead(&self.geometry, self.follower_rows, child, !moves_last);
                points += if moves_last { lead } else { -lead };
            }
            *slot = Some((points - i64::from(self.dice.below(self.temperament.whim + 1)), cell));
        }
        rated
    }

    fn safe_moves(&self, discs: Discs<B>) -> B {
        self.geometry.safe_moves(discs.occupied, discs.opponent_threats(&self.geometry))
    }

    /// One of `moves` that wins within `plies`, by leaving the opponent only one safe reply each time, and then none.
    fn forcing_win(&self, discs: Discs<B>, moves: B, plies: u32) -> Option<B> {
        if plies < 3 {
            return None;
        }
        moves.singles().find(|&cell| {
            let child = discs.after(cell);
            let replies = self.safe_moves(child);
            if replies.is_empty() {
                return child.occupied != self.geometry.cells;
            }
            let next = child.after(replies);
            !replies.several() && self.forcing_win(next, self.safe_moves(next), plies - 2).is_some()
        })
    }
}
