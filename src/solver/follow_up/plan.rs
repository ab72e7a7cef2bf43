//! The search for claims and pairs that stop every line.

use super::Deadline;
use crate::cpu::Isa;
use crate::rules::bitboard::Bitboard;
use crate::rules::lines::{self, holding_two, spread, starts};
use crate::solver::node::{Board, Node};

/// Nearly every plan that exists is found within this many steps.
const STEPS: u32 = 12;

/// The first cells of some lines, for each direction but the column's.
type Lines<B> = [B; 3];

/// What the defender commits itself to.
#[derive(Clone, Copy)]
struct Plan<B> {
    claimed: B,
    paired: B,
    /// The lines that hold both cells of a pair.
    split: Lines<B>,
}

/// Whether a plan that starts with `claimed` holds the attacker off until the deadline. The attacker is to move.
#[inline(always)]
pub(in crate::solver) fn holds<I: Isa, B: Bitboard>(
    isa: I,
    board: &Board<B>,
    deadline: &Deadline<B>,
    node: &Node<B>,
    claimed: B,
) -> bool {
    let empty = board.geometry.cells ^ node.discs.occupied;
    let playable = board.geometry.playable(node.discs.occupied);
    let mut planner = Planner { isa, board, deadline, node, empty, playable, steps_left: STEPS };
    let plan = Plan { claimed, paired: B::EMPTY, split: [B::EMPTY; 3] };
    planner.is_feasible(&plan) && planner.complete(plan, empty & !playable & deadline.rows)
}

struct Planner<'a, I, B> {
    isa: I,
    board: &'a Board<B>,
    deadline: &'a Deadline<B>,
    node: &'a Node<B>,
    empty: B,
    playable: B,
    steps_left: u32,
}

impl<I: Isa, B: Bitboard> Planner<'_, I, B> {
    /// Takes a line that is still open, and tries each way of stopping it.
    #[inline(always)]
    fn complete(&mut self, plan: Plan<B>, mut claimable: B) -> bool {
        let loose = plan.paired | ((plan.claimed >> 2) & self.empty & !plan.claimed);
        // A column's line is stopped by the answers on top, unless loose cells let the attacker go on.
        let stacked = self.node.discs.mover | loose | ((loose << 1) & self.empty);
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
        let unpaired = line & self.playable & !plan.paired & !(plan.claimed >> 1);
        unpaired.several() && self.go_on(self.with_pair(plan, unpaired), claimable)
    }

    #[inline(always)]
    fn go_on(&mut self, plan: Plan<B>, claimable: B) -> bool {
        self.isa.run(
            #[inline(always)]
            || self.complete(plan, claimable),
        )
    }

    /// The lines that the attacker may still make.
    #[inline(always)]
    fn open_lines(&self, plan: &Plan<B>, loose: B) -> Lines<B> {
        let (discs, threats) = (self.node.discs, self.node.opponent_threats);
        // The attacker gets the cell above one of these only if the defender holds it.
        let beneath = discs.opponent() | (self.empty & !loose);
        let never_played = self.board.geometry.upwards(threats & plan.claimed);
        let reach = (discs.mover | self.empty) & !plan.claimed & !never_played & !((threats & beneath) << 1);
        each_direction::<B>(
            #[inline(always)]
            |index, step| starts(reach, step) & !(starts(beneath, step) << 1) & !plan.split[index],
        )
    }

    #[inline(always)]
    fn is_feasible(&self, plan: &Plan<B>) -> bool {
        let never_taken = plan.claimed >> 1;
        (never_taken & (plan.claimed | plan.paired)).is_empty() && self.deadline.allows(self.board, plan.claimed)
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
