//! Negamax with alpha-beta pruning. Every shortcut here keeps the value that plain minimax gives at the same depth.

use std::hint::select_unpredictable;

use super::Value;
use super::evaluation::{self, Evaluation};
use super::table::{Entry, Table};
use crate::engine::budget::{Budget, Exhausted, Meter};
use crate::engine::cpu::Isa;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::{Discs, Geometry};
use crate::engine::rules::{Column, Position};

/// A queue entry is a move's priority above its lane, counted down so that of equal moves the more central comes first.
const LANE_SPAN: i64 = 16;

/// More than any lead in open lines, so that a priority is always positive; and more than that again.
const BASE_PRIORITY: i64 = 1 << 16;
const TABLE_MOVE_PRIORITY: i64 = 1 << 20;

#[inline(always)]
const fn queue_entry(priority: i64, lane: usize) -> i64 {
    priority * LANE_SPAN + (LANE_SPAN - 1 - lane as i64)
}

/// Takes the best move's lane from a queue, in which 0 stands for no move.
#[inline(always)]
fn pop<const LANES: usize>(queue: &mut [i64; LANES]) -> Option<usize> {
    let top = queue.iter().fold(0, |top, &entry| top.max(entry));
    let lane = (LANE_SPAN - 1 - top % LANE_SPAN) as usize % LANES;
    queue[lane] = 0;
    (top > 0).then_some(lane)
}

/// The values that matter to the caller: those above `alpha` and below `beta`.
#[derive(Debug, Clone, Copy)]
struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    /// An entry's value, if that makes a search needless. Only one of the same depth will do, or the result would
    /// depend on what the table happens to hold.
    #[inline(always)]
    fn answer_from(self, entry: Entry, depth: usize) -> Option<Value> {
        let is_not_too_high = entry.at_least || entry.value <= self.alpha;
        let is_not_too_low = entry.at_most || entry.value >= self.beta;
        (usize::from(entry.depth) == depth && is_not_too_high && is_not_too_low).then_some(entry.value)
    }

    /// The same window, seen by the opponent.
    #[inline(always)]
    fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

pub(super) struct Search<'a, I, B, const LANES: usize> {
    isa: I,
    geometry: Geometry<B>,
    follower_rows: B,
    /// The columns' cells, centre first. A lane beyond the board's width is empty.
    columns: [B; LANES],
    evaluation: Evaluation,
    root: Discs<B>,
    table: Table,
    meter: Meter<'a>,
}

impl<'a, I: Isa, B: Bitboard, const LANES: usize> Search<'a, I, B, LANES> {
    pub(super) fn new(isa: I, position: &Position, evaluation: Evaluation, budget: &'a Budget) -> Self {
        let geometry = Geometry::new(position.size());
        let mut order = position.size().centre_first();
        Self {
            isa,
            geometry,
            follower_rows: geometry.follower_rows(),
            columns: std::array::from_fn(|_| order.next().map_or(B::EMPTY, |column| geometry.column(column.index()))),
            evaluation,
            root: position.discs(),
            table: Table::new(),
            meter: Meter::new(budget),
        }
    }

    pub(super) const fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// The value of playing `column` at the root, if it is `least` or more; otherwise some value below `least`.
    pub(super) fn column(&mut self, column: Column, depth: usize, least: Value) -> Result<Value, Exhausted> {
        self.table.fit(self.nodes());
        let cell = self.geometry.playable(self.root.occupied) & self.geometry.column(column.index());
        if (cell & self.root.mover_threats(&self.geometry)).any() {
            return Ok(Value::win_after(self.root.occupied.count() as usize));
        }
        let child = self.root.after(cell);
        if depth == 1 {
            return Ok(-Value::points(self.evaluate(child, self.evaluation) as i16));
        }
        if (child.mover_threats(&self.geometry) & self.geometry.playable(child.occupied)).any() {
            return Ok(-Value::win_after(child.occupied.count() as usize));
        }
        let window = Window { alpha: least.plus(-1), beta: Value::INFINITE };
        self.reply(child, depth - 1, window, least > -Value::INFINITE)
    }

    /// The value of a move, from the position after it. A move that is expected to fall short is first scouted with
    /// an empty window, which is much cheaper, and searched in full only if it does not.
    #[inline(always)]
    fn reply(&mut self, child: Discs<B>, depth: usize, window: Window, scout: bool) -> Result<Value, Exhausted> {
        if scout && depth > 1 {
            let value = -self.search(child, depth, Window { beta: window.alpha.plus(1), ..window }.flipped())?;
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        Ok(-self.search(child, depth, window.flipped())?)
    }

    /// The value of a position whose mover cannot win at once. Outside the window, it is only a bound.
    fn search(&mut self, discs: Discs<B>, depth: usize, window: Window) -> Result<Value, Exhausted> {
        self.isa.run(
            #[inline(always)]
            || self.visit(discs, depth, window),
        )
    }

    #[inline(always)]
    fn visit(&mut self, discs: Discs<B>, depth: usize, window: Window) -> Result<Value, Exhausted> {
        self.meter.tick()?;
        let disc_count = discs.occupied.count() as usize;
        if disc_count + 1 >= self.geometry.size.cells() {
            return Ok(Value::EVEN);
        }
        if depth == 1 {
            return Ok(match self.evaluation {
                Evaluation::WinsOnly => Value::EVEN,
                Evaluation::OpenLines => self.best_leaf(discs, Evaluation::OpenLines),
                Evaluation::Threats => self.best_leaf(discs, Evaluation::Threats),
            });
        }
        // A move that loses at once is worse than any other, so it is never searched.
        let moves = self.geometry.safe_moves(discs.occupied, discs.opponent_threats(&self.geometry));
        if moves.is_empty() {
            return Ok(-Value::win_after(disc_count + 1));
        }
        let fastest_win = Value::win_after(disc_count + 2);
        if fastest_win <= window.alpha {
            return Ok(fastest_win);
        }
        let key = discs.key(&self.geometry).into();
        let entry = self.table.find(key);
        if let Some(value) = entry.and_then(|entry| window.answer_from(entry, depth)) {
            return Ok(value);
        }
        let queue = self.rank(discs, moves, entry.map_or(LANES, |entry| entry.best.into()));
        let (value, best) = self.best_move(discs, moves, queue, depth, window)?;
        let (at_least, at_most) = (value > window.alpha, value < window.beta);
        self.table.store(key, Entry { value, at_least, at_most, depth: depth as u8, best: best as u8 });
        Ok(value)
    }

    /// Searches the queued moves until one is too good for the opponent to allow. Returns the best value and its lane.
    #[inline(always)]
    fn best_move(
        &mut self,
        discs: Discs<B>,
        moves: B,
        mut queue: [i64; LANES],
        depth: usize,
        mut window: Window,
    ) -> Result<(Value, usize), Exhausted> {
        let mut best = -Value::INFINITE;
        let mut best_lane = 0;
        while best < window.beta
            && let Some(lane) = pop(&mut queue)
        {
            let child = discs.after(moves & self.columns[lane]);
            let has_searched_one = best > -Value::INFINITE;
            let value = self.reply(child, depth - 1, window, has_searched_one)?;
            if value > best {
                best = value;
                best_lane = lane;
                window.alpha = window.alpha.max(value);
            }
        }
        Ok((best, best_lane))
    }

    /// The queue of moves: the table's move, then by open lines, then the centre.
    #[inline(always)]
    fn rank(&self, discs: Discs<B>, moves: B, table_lane: usize) -> [i64; LANES] {
        let mut queue = [0; LANES];
        self.each_move(
            moves,
            #[inline(always)]
            |lane, cell| {
                let lead = -evaluation::open_lines(&self.geometry, discs.after(cell));
                let priority = select_unpredictable(lane == table_lane, TABLE_MOVE_PRIORITY, BASE_PRIORITY + lead);
                queue[lane] = select_unpredictable(cell.any(), queue_entry(priority, lane), 0);
            },
        );
        queue
    }

    /// The last ply, for all columns at once.
    #[inline(always)]
    fn best_leaf(&self, discs: Discs<B>, evaluation: Evaluation) -> Value {
        let mut least = i64::MAX;
        self.each_move(
            self.geometry.playable(discs.occupied),
            #[inline(always)]
            |_, cell| {
                let points = self.evaluate(discs.after(cell), evaluation);
                least = least.min(select_unpredictable(cell.any(), points, i64::MAX));
            },
        );
        -Value::points(least as i16)
    }

    #[inline(always)]
    fn evaluate(&self, discs: Discs<B>, evaluation: Evaluation) -> i64 {
        match evaluation {
            Evaluation::WinsOnly => 0,
            Evaluation::OpenLines => evaluation::open_lines(&self.geometry, discs),
            Evaluation::Threats => {
                let follows = (self.geometry.cells ^ discs.occupied).count() % 2 == 1;
                let follower = select_unpredictable(follows, discs.mover, discs.opponent());
                let lead =
                    evaluation::threat_lead(&self.geometry, self.follower_rows, follower, follower ^ discs.occupied);
                evaluation::open_lines(&self.geometry, discs) + select_unpredictable(follows, lead, -lead)
            }
        }
    }

    #[inline(always)]
    fn each_move(&self, moves: B, mut visit: impl FnMut(usize, B)) {
        for lane in 0..LANES {
            let cell = moves & self.columns[lane];
            // Where vectors take all the lanes at once, a branch to skip the empty ones would only prevent that.
            if (I::LANES >= 4 && !B::IS_WIDE) || cell.any() {
                visit(lane, cell);
            }
        }
    }
}
