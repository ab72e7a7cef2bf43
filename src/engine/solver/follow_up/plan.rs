//! The search for claims and pairs that stop every line.

use super::{Deadline, Stand};
use crate::engine::cpu::Isa;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::lines::{self, holding_two, spread, starts};
use crate::engine::solver::node::Board;

/// Nearly every plan that exists is found within this many steps.
const STEPS: u32 = 12;

/// The first cells of some lines, for each direction but the column's.
type Lines<B> = [B; 3];

/// What the follower commits itself to.
#[derive(Clone, Copy)]
struct Plan<B> {
    claimed: B,
    paired: B,
    /// The lines that hold both cells of a pair.
    split: Lines<B>,
}

/// What a plan starts with, and what it may add.
#[derive(Clone, Copy)]
pub(super) struct Means<'a, B> {
    pub(super) claimed: B,
    pub(super) claimable: B,
    /// A threat that the follower does not play under until it needs the move. Its column has no claims.
    pub(super) tempo: B,
    pub(super) limit: Limit<'a, B>,
}

/// Which claims the follower can afford together.
#[derive(Clone, Copy)]
pub(super) enum Limit<'a, B> {
    Deadline(&'a Deadline<B>),
    /// Any, so long as those among these cells are all in one column.
    OneColumnOf(B),
}

/// Whether some plan within these means stops every line.
#[inline(always)]
pub(super) fn exists<I: Isa, B: Bitboard>(isa: I, board: &Board<B>, stand: Stand<B>, means: Means<B>) -> bool {
    let Means { claimed, claimable, tempo, limit } = means;
    let empty = board.geometry.cells ^ stand.discs.occupied;
    let playable = board.geometry.playable(stand.discs.occupied);
    let mut planner = Planner { isa, board, limit, tempo, stand, empty, playable, steps_left: STEPS };
    let plan = Plan { claimed, paired: B::EMPTY, split: [B::EMPTY; 3] };
    planner.is_feasible(&plan) && planner.complete(plan, claimable)
}

struct Planner<'a, I, B> {
    isa: I,
    board: &'a Board<B>,
    limit: Limit<'a, B>,
    tempo: B,
    stand: Stand<B>,
    empty: B,
    playable: B,
    steps_left: u32,
}

impl<I: Isa, B: Bitboard> Planner<'_, I, B> {
    /// Takes a line that is still open, and tries each way of stopping it.
    #[inline(always)]
    fn complete(&mut self, plan: Plan<B>, mut claimable: B) -> bool {
        let kept = plan.claimed | self.tempo;
        let loose = plan.paired | ((kept >> 2) & self.empty & !plan.claimed);
        // A column's line is stopped by the answers on top, unless loose cells let the leader go on.
        let stacked = self.stand.discs.mover | loose | ((loose << 1) & self.empty);
        if self.steps_left == 0 || starts(stacked, lines::VERTICAL).any() {
            return false;
        }
        self.steps_left -= 1;
        let line = hardest(self.open_lines(&plan, loose), claimable);
        if line.is_empty() {
            return true;
        }
        // The centre column lies on the most lines.
        for cell in (line & claimable).singles_from(self.board.centre) {
            claimable = claimable ^ cell;
            let plan = self.with_claim(plan, cell);
            if self.is_feasible(&plan) && self.go_on(plan, claimable) {
                return true;
            }
        }
        let unpaired = line & self.playable & !plan.paired & !(kept >> 1);
        unpaired.several() && self.go_on(self.with_pair(plan, unpaired), claimable)
    }

    #[inline(always)]
    fn go_on(&mut self, plan: Plan<B>, claimable: B) -> bool {
        self.isa.run(
            #[inline(always)]
            || self.complete(plan, claimable),
        )
    }

    /// The lines that the leader may still make.
    #[inline(always)]
    fn open_lines(&self, plan: &Plan<B>, loose: B) -> Lines<B> {
        let reach = self.stand.reach(&self.board.geometry, plan.claimed, loose);
        each_direction::<B>(
            #[inline(always)]
            |index, step| reach.lines(step) & !plan.split[index],
        )
    }

    #[inline(always)]
    fn is_feasible(&self, plan: &Plan<B>) -> bool {
        let never_taken = plan.claimed >> 1;
        (never_taken & (plan.claimed | plan.paired)).is_empty()
            && match self.limit {
                Limit::Deadline(deadline) => deadline.allows(self.board, plan.claimed),
                Limit::OneColumnOf(cells) => self.board.geometry.beyond_first_column(plan.claimed & cells).is_empty(),
            }
    }

    #[inline(always)]
    fn with_claim(&self, plan: Plan<B>, cell: B) -> Plan<B> {
        let rows = self.board.follower_rows;
        let every_second = if (cell & rows).any() { rows } else { !rows };
        Plan { claimed: plan.claimed | (self.board.geometry.upwards(cell) & every_second), ..plan }
    }

    /// Pairs two of `cells`, away from the edges if it can.
    #[inline(always)]
    fn with_pair(&self, plan: Plan<B>, cells: B) -> Plan<B> {
        let inner = cells & self.board.inner_columns[0];
        let cells = if inner.several() { inner } else { cells };
        let pair = cells.first() | cells.without_first().first();
        let split = each_direction::<B>(
            #[inline(always)]
            |index, step| plan.split[index] | holding_two(pair, step),
        );
        Plan { paired: plan.paired | pair, split, ..plan }
    }
}

/// The cells of one open line: if there is one, of a line with no choice of claims. With no open line, none.
#[inline(always)]
fn hardest<B: Bitboard>(open: Lines<B>, claimable: B) -> B {
    let forced = each_direction::<B>(
        #[inline(always)]
        |index, step| open[index] & !holding_two(claimable, step),
    );
    let lines = if (forced[0] | forced[1] | forced[2]).any() { forced } else { open };
    let [row, rising, falling] = each_direction::<B>(
        #[inline(always)]
        |index, step| spread(lines[index].first(), step),
    );
    rising | falling.unless(rising) | row.unless(rising | falling)
}

/// `array::map` would not be inlined, and so would lose the instruction set.
#[inline(always)]
fn each_direction<B: Bitboard>(cells: impl Fn(usize, usize) -> B) -> Lines<B> {
    let [row, rising, falling] = lines::sideways::<B>();
    [cells(0, row), cells(1, rising), cells(2, falling)]
}
