//! A player who errs as people do: it overlooks lines, diagonals most of all, moves in haste, and misjudges.
//!
//! All of it is in whole numbers, so that a seed gives the same move on every machine.

use crate::engine::analysis::dice::Dice;
use crate::engine::analysis::{Choice, perfect};
use crate::engine::budget::Budget;
use crate::engine::lookahead::{self, Evaluation, Plan, Value};
use crate::engine::rules::lines::Direction;
use crate::engine::rules::{Column, Position};
use crate::engine::solver::Solver;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Temperament {
    /// The odds of each kind of slip, where those of a casual player are [`CASUAL`].
    pub(super) slips: u32,
    /// How far it looks, in tenths of a ply: with 35, three plies as often as four.
    pub(super) sight: u32,
    /// The most points by which it overrates a move.
    pub(super) whim: u32,
    /// How many moves in a hundred it judges with an eye to odd and even threats.
    pub(super) insight: u32,
    /// With this many empty cells or fewer, it works the game out to the end.
    pub(super) endgame: u32,
}

const CASUAL: u32 = 1000;

// How often in a hundred a casual player misses a line along a column, a row and each diagonal. From 12,999 moves by
// visitors to github.com/JonathanGin52/JonathanGin52.
pub(super) const MISSED_WINS: [u32; 4] = [10, 6, 16, 16];
pub(super) const MISSED_BLOCKS: [u32; 4] = [20, 26, 37, 37];

/// How often in a hundred a casual player gives no thought to the reply. That puts 12 discs in a hundred under a
/// threat, where there is one to play under, as those visitors did.
pub(super) const HASTE: u32 = 60;

/// How those visitors opened, and answered: the weight of a column by its distance from the centre.
const OPENINGS: [[u32; 3]; 2] = [[70, 9, 3], [36, 27, 3]];

/// No deeper search is begun after this many nodes, which bounds the cost on wide boards.
const NODES: u64 = 100_000;

impl Temperament {
    /// The temperament that lies so many tenths of the way to `other`.
    pub(super) fn towards(self, other: Self, tenths: u32) -> Self {
        let between = |of: fn(Self) -> u32| (of(self) * (10 - tenths) + of(other) * tenths + 5) / 10;
        Self {
            slips: between(|it| it.slips),
            sight: between(|it| it.sight),
            whim: between(|it| it.whim),
            insight: between(|it| it.insight),
            endgame: between(|it| it.endgame),
        }
    }

    /// The most plies that it ever looks ahead, unless it works out endgames.
    pub(crate) fn depth(self) -> Option<usize> {
        (self.endgame == 0).then_some(self.sight.div_ceil(10) as usize)
    }

    pub(crate) fn choose(
        self,
        position: &Position,
        dice: &mut Dice,
        solver: &Solver,
        budget: &Budget,
    ) -> Option<Choice> {
        let order = dice.shuffle(position);
        if let Some(&habit) = OPENINGS.get(position.disc_count()) {
            return self.open(position, habit, dice);
        }
        if position.size().cells() - position.disc_count() <= self.endgame as usize {
            return perfect::choose(position, &order, dice, solver, budget);
        }
        let View { columns, is_whole } = self.look(position, &order, dice);
        // A search would stumble on what was overlooked.
        let is_hasty = !is_whole || self.slips(HASTE, dice);
        let plan = Plan {
            depth: if is_hasty { 1 } else { ((self.sight + dice.below(10)) / 10) as usize },
            nodes: NODES,
            evaluation: if dice.below(100) < self.insight { Evaluation::Threats } else { Evaluation::OpenLines },
            margin: Some(self.whim as i16),
        };
        let report = lookahead::search_among(position, &columns, plan, budget);
        let judged = columns.iter().filter_map(|&column| {
            let &(_, value) = report.moves.iter().find(|(rated, _)| *rated == column)?;
            Some((column, self.misjudge(value, position.size().steps_from_centre(column), dice)))
        });
        let (column, _) = judged.max_by_key(|&(_, value)| value)?;
        Some(Choice { column, depth: report.depth, exact: report.proved && is_whole, cut_short: report.cut_short })
    }

    /// The first disc of each side goes by habit. Only the careless stray far from the centre.
    fn open(self, position: &Position, [centre, beside, far]: [u32; 3], dice: &mut Dice) -> Option<Choice> {
        let weight = |column| match position.size().steps_from_centre(column) {
            0 => centre * CASUAL,
            1 => beside * CASUAL,
            _ => (far * self.slips).min(beside * CASUAL),
        };
        let mut drawn = dice.below(position.legal_columns().map(weight).sum());
        let column = position
            .legal_columns()
            .find(|&column| drawn.checked_sub(weight(column)).map(|rest| drawn = rest).is_none())?;
        Some(Choice { column, depth: 0, exact: false, cut_short: false })
    }

    /// The wins that it sees, or else the blocks that it sees, or else the columns in which it has overlooked nothing.
    fn look(self, position: &Position, order: &[Column], dice: &mut Dice) -> View {
        let mut overlooked = Vec::new();
        for (side, misses) in [(position.turn(), MISSED_WINS), (position.turn().opponent(), MISSED_BLOCKS)] {
            let (seen, unseen): (Vec<_>, Vec<_>) = position.winning_columns(side).partition(|&column| {
                let mut lines = Direction::ALL.into_iter().zip(misses);
                lines.any(|(direction, miss)| {
                    position.completes_line(side, column, direction) && !self.slips(miss, dice)
                })
            });
            if !seen.is_empty() {
                return View { columns: seen, is_whole: overlooked.is_empty() };
            }
            overlooked.extend(unseen);
        }
        let others: Vec<_> = order.iter().copied().filter(|column| !overlooked.contains(column)).collect();
        View { columns: if others.is_empty() { overlooked.clone() } else { others }, is_whole: overlooked.is_empty() }
    }

    /// Whether it now makes a slip that a casual player makes so often in a hundred.
    pub(super) fn slips(self, percent: u32, dice: &mut Dice) -> bool {
        let (on, against) = self.odds_of_slip(percent);
        dice.odds(on, against)
    }

    /// The odds on and against such a slip.
    pub(super) const fn odds_of_slip(self, percent: u32) -> (u32, u32) {
        (percent * self.slips, (100 - percent) * CASUAL)
    }

    /// People like the centre, and a search that ends on the opponent's move undervalues it.
    fn misjudge(self, value: Value, steps_from_centre: usize, dice: &mut Dice) -> Value {
        value.less((dice.below(self.whim + 1) as usize + steps_from_centre) as i16)
    }
}

/// The columns that a player thinks about.
struct View {
    columns: Vec<Column>,
    /// Whether nothing better was overlooked.
    is_whole: bool,
}
