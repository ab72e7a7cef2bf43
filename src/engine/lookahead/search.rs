//! Negamax with alpha-beta pruning. Every shortcut here keeps the value that plain minimax gives at the same depth.

use std::hint::select_unpredictable;

use super::Plan;
use super::Value;
use super::evaluation::{self, Evaluation, Gains};
use super::table::{Entry, Table};
use crate::engine::budget::{Budget, Exhausted, Meter};
use crate::engine::cpu::Isa;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::geometry::{Discs, Geometry};
use crate::engine::rules::{Column, Position};

/// A queue entry is a move's gain in open lines above its lane, counted down so that of equal moves the more central
/// comes first. The table's move has a bit above both.
const LANE_SPAN: i64 = 16;
const TABLE_MOVE: i64 = 1 << 20;

/// A move always gains 0 or more, so with this bit no entry is 0, which stands for no move.
const QUEUED: i64 = 1 << 16;

#[inline(always)]
const fn queue_entry(gain: i64, lane: usize, is_table_move: bool) -> i64 {
    (is_table_move as i64 * TABLE_MOVE) | QUEUED | (gain * LANE_SPAN + (LANE_SPAN - 1 - lane as i64))
}

/// Takes the best move from a queue, and returns its lane and its gain.
#[inline(always)]
fn pop<const LANES: usize>(queue: &mut [i64; LANES]) -> Option<(usize, i64)> {
    let top = queue.iter().fold(0, |top, &entry| top.max(entry));
    let lane = (LANE_SPAN - 1 - top % LANE_SPAN) as usize % LANES;
    queue[lane] = 0;
    (top > 0).then_some((lane, top % QUEUED / LANE_SPAN))
}

/// A position, and the lead in open lines of its side to move.
#[derive(Clone, Copy)]
struct Node<B> {
    discs: Discs<B>,
    lead: i64,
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
    /// Whether to skip hopeless moves near the leaves.
    prunes_futile_moves: bool,
    root: Discs<B>,
    table: Table,
    meter: Meter<'a>,
}

impl<'a, I: Isa, B: Bitboard, const LANES: usize> Search<'a, I, B, LANES> {
    pub(super) fn new(isa: I, position: &Position, plan: Plan, budget: &'a Budget) -> Self {
        let geometry = Geometry::new(position.size());
        let mut order = position.size().centre_first();
        Self {
            isa,
            geometry,
            follower_rows: geometry.follower_rows(),
            columns: std::array::from_fn(|_| order.next().map_or(B::EMPTY, |column| geometry.column(column.index()))),
            evaluation: plan.evaluation,
            prunes_futile_moves: plan.takes_shortcuts(),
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
        let discs = self.root.after(cell);
        let child = Node { discs, lead: evaluation::open_lines(&self.geometry, discs) };
        if depth == 1 {
            return Ok(-Value::points(self.evaluate(child, self.follows(discs), self.evaluation) as i16));
        }
        if (discs.mover_threats(&self.geometry) & self.geometry.playable(discs.occupied)).any() {
            return Ok(-Value::win_after(discs.occupied.count() as usize));
        }
        let window = Window { alpha: least.plus(-1), beta: Value::INFINITE };
        self.reply(child, depth - 1, window, least > -Value::INFINITE)
    }

    /// The value of a move, from the position after it. A move that is expected to fall short is first scouted with
    /// an empty window, which is much cheaper, and searched in full only if it does not.
    #[inline(always)]
    fn reply(&mut self, child: Node<B>, depth: usize, window: Window, scout: bool) -> Result<Value, Exhausted> {
        if scout && depth > 1 {
            let value = -self.search(child, depth, Window { beta: window.alpha.plus(1), ..window }.flipped())?;
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        Ok(-self.search(child, depth, window.flipped())?)
    }

    /// The value of a position whose mover cannot win at once. Outside the window, it is only a bound.
    fn search(&mut self, node: Node<B>, depth: usize, window: Window) -> Result<Value, Exhausted> {
        self.isa.run(
            #[inline(always)]
            || self.visit(node, depth, window),
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: Node<B>, depth: usize, window: Window) -> Result<Value, Exhausted> {
        self.meter.tick()?;
        let discs = node.discs;
        let disc_count = node.discs.occupied.count() as usize;
        if disc_count + 1 >= self.geometry.size.cells() {
            return Ok(Value::EVEN);
        }
        if depth == 1 {
            return Ok(match self.evaluation {
                Evaluation::WinsOnly => Value::EVEN,
                Evaluation::OpenLines => self.best_leaf(node, Evaluation::OpenLines),
                Evaluation::Threats => self.best_leaf(node, Evaluation::Threats),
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
        let is_futility_node = self.prunes_futile_moves && depth == 2 && disc_count + 2 < self.geometry.size.cells();
        let key = discs.key(&self.geometry).into();
        let entry = if is_futility_node { None } else { self.table.find(key) };
        if let Some(value) = entry.and_then(|entry| window.answer_from(entry, depth)) {
            return Ok(value);
        }
        // Waiting for the table's memory would otherwise take a third of the time.
        if depth > 2 + usize::from(self.prunes_futile_moves) {
            for column in self.columns {
                self.table.prefetch(discs.after(moves & column).key(&self.geometry).into());
            }
        }
        let queue = self.rank(discs, moves, entry.map_or(LANES, |entry| entry.best.into()));
        let (value, best) = self.best_move(node, moves, queue, (depth, is_futility_node), window)?;
        if !is_futility_node {
            let (at_least, at_most) = (value > window.alpha, value < window.beta);
            self.table.store(key, Entry { value, at_least, at_most, depth: depth as u8, best: best as u8 });
        }
        Ok(value)
    }

    /// Searches the queued moves until one is too good for the opponent to allow. Returns the best value and its lane.
    #[inline(always)]
    fn best_move(
        &mut self,
        node: Node<B>,
        moves: B,
        mut queue: [i64; LANES],
        (depth, is_futility_node): (usize, bool),
        mut window: Window,
    ) -> Result<(Value, usize), Exhausted> {
        let mut best = -Value::INFINITE;
        let mut best_lane = 0;
        while best < window.beta
            && let Some((lane, gain)) = pop(&mut queue)
        {
            // The one reply that is left can only lessen the lead, and the moves after this one gain no more.
            let most = Value::points((node.lead + gain) as i16);
            if is_futility_node && most <= window.alpha {
                return Ok((best.max(most), best_lane));
            }
            let child = Node { discs: node.discs.after(moves & self.columns[lane]), lead: -(node.lead + gain) };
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
        let gains = Gains::new(&self.geometry, discs);
        self.each_move(
            moves,
            #[inline(always)]
            |lane, cell| {
                queue[lane] = select_unpredictable(cell.any(), queue_entry(gains.of(cell), lane, lane == table_lane), 0)
            },
        );
        queue
    }

    /// The last ply, for all columns at once.
    #[inline(always)]
    fn best_leaf(&self, Node { discs, lead }: Node<B>, evaluation: Evaluation) -> Value {
        let mut least = i64::MAX;
        let gains = Gains::new(&self.geometry, discs);
        let follows = !self.follows(discs);
        self.each_move(
            self.geometry.playable(discs.occupied),
            #[inline(always)]
            |_, cell| {
                let leaf = Node { discs: discs.after(cell), lead: -(lead + gains.of(cell)) };
                least = least.min(select_unpredictable(cell.any(), self.evaluate(leaf, follows, evaluation), i64::MAX));
            },
        );
        -Value::points(least as i16)
    }

    /// Whether the side to move would play the last disc of a full board.
    #[inline(always)]
    fn follows(&self, discs: Discs<B>) -> bool {
        (self.geometry.cells ^ discs.occupied).count() % 2 == 1
    }

    #[inline(always)]
    fn evaluate(&self, node: Node<B>, follows: bool, evaluation: Evaluation) -> i64 {
        match evaluation {
            Evaluation::WinsOnly => 0,
            Evaluation::OpenLines => node.lead,
            Evaluation::Threats => {
                let lead = evaluation::threat_lead(&self.geometry, self.follower_rows, node.discs, follows);
                node.lead + select_unpredictable(follows, lead, -lead)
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
