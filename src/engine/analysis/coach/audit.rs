//! Checks a hint by other means than those that found it: exact scores, and games played out by `perfect`.

use super::{Hint, Reason, audit_points};
use crate::engine::analysis::{Level, perfect};
use crate::engine::budget::Budget;
use crate::engine::rules::{Cell, Column, Outcome, Position, Score, Side};
use crate::engine::solver::Solver;

/// How many defences, each among the longest and picked by a seed, a forecast is tried against.
const DEFENCES: u32 = 8;

/// Whether the hint's column is best, and its reason, its points and its columns to avoid are all true.
pub(crate) fn holds(position: &Position, hint: &Hint, solver: &Solver) -> bool {
    let audit = Audit { position, hint, solver };
    let Some((worth, after)) = audit.columns().find(|&(column, ..)| column == hint.column).map(|it| (it.1, it.2))
    else {
        return false;
    };
    let (side, opponent) = (position.turn(), position.turn().opponent());
    let others = || audit.columns().filter(|&(column, ..)| column != hint.column);
    let is_threat = |of: Side, cell: &Cell| after.threats(of).any(|threat| threat.cell == *cell);
    let loses_within = |plies, score: Score| score < Score::DRAW && score.plies_to_end(position) <= plies;
    let is_only = |outcome| worth.outcome() == outcome && others().all(|(_, other, _)| other.outcome() < outcome);
    let wins_by_cells = || worth > Score::DRAW && audit.ends_by_cells(after, side);
    let fatal: Vec<_> = audit.columns().filter(|it| loses_within(4, it.1)).map(|it| it.0).collect();
    others().all(|(_, other, _)| other <= worth)
        && hint.avoid == if fatal.contains(&hint.column) { Vec::new() } else { fatal }
        && hint.points.iter().all(|point| audit_points::holds(position, hint.column, point, solver))
        && match (hint.reason, &hint.cells[..]) {
            (Reason::WinNow, cells) => after.is_over() && after.winning_cells().eq(cells.iter().copied()),
            (Reason::Block, _) => position.winning_columns(opponent).any(|column| column == hint.column),
            (Reason::DoubleThreat, [_, _]) => worth.plies_to_end(position) == 3 && wins_by_cells(),
            (Reason::StackedThreats, [lower, upper]) => {
                lower.above() == *upper && is_threat(side, lower) && is_threat(side, upper) && wins_by_cells()
            }
            (Reason::ForcingMoves, [_, _]) => after.winning_columns(side).count() == 1 && wins_by_cells(),
            (Reason::DoubleThreatComing, [one, other]) => one.column != other.column && wins_by_cells(),
            (Reason::StackedThreatsComing, [lower, upper]) => lower.above() == *upper && wins_by_cells(),
            (Reason::OddThreat, [cell]) => cell.is_odd() && wins_by_cells(),
            (Reason::EvenThreat, [cell]) => !cell.is_odd() && wins_by_cells(),
            (Reason::LongestDefence, [_, ..]) => worth < Score::DRAW && audit.ends_by_cells(after, opponent),
            (Reason::OnlySafeMove, _) => {
                !loses_within(2, worth) && others().all(|(_, other, _)| loses_within(2, other))
            }
            (Reason::StopsDoubleThreat, [_, _]) => {
                !loses_within(4, worth) && 2 * others().filter(|it| loses_within(4, it.1)).count() > others().count()
            }
            (Reason::LeaveColumnAlone, [cell]) => others().any(|(column, other, _)| {
                let wastes = is_threat(side, cell) && other.outcome() < worth.outcome();
                position.landing(column).above() == *cell && other < worth && (loses_within(2, other) || wastes)
            }),
            (Reason::OnlyWinningMove, []) => is_only(Outcome::Win),
            (Reason::OnlyDrawingMove, []) => is_only(Outcome::Draw),
            (Reason::BestBySearch, []) => true,
            _ => false,
        }
}

struct Audit<'a> {
    position: &'a Position,
    hint: &'a Hint,
    solver: &'a Solver,
}

impl Audit<'_> {
    /// Each column, its exact worth, and where it leads.
    fn columns(&self) -> impl Iterator<Item = (Column, Score, Position)> {
        let score = |child| self.solver.score(&child, &Budget::unlimited());
        self.position.successors().filter_map(move |(column, child)| Some((column, -score(child).ok()?, child)))
    }

    /// The move that a player who follows the hints makes.
    fn most_central_best(&self, position: &Position) -> Option<Column> {
        let unlimited = Budget::unlimited();
        let best =
            perfect::best_columns(position, self.solver.score(position, &unlimited).ok()?, self.solver, &unlimited)
                .ok()?;
        position.size().centre_first().find(|column| best.contains(column))
    }

    /// Whether the hint's cells are the winner's threats when the loser makes its last move, however `perfect` defends.
    fn ends_by_cells(&self, start: Position, winner: Side) -> bool {
        (0..DEFENCES).all(|seed| {
            let next = |position: &Position| {
                let column = if position.turn() == winner {
                    self.most_central_best(position)?
                } else {
                    Level::Perfect.choose(position, seed, self.solver, &Budget::unlimited())?.column
                };
                position.after(column).ok()
            };
            let game: Vec<_> = std::iter::successors(Some(start), next).collect();
            let last_defence = if game.len() > 2 { &game[game.len() - 3] } else { self.position };
            let threats: Vec<_> = last_defence.threats(winner).map(|threat| threat.cell).collect();
            let end = &game[game.len() - 1];
            let can_be_played = |cell: &Cell| end.height(cell.column) + 1 >= cell.row;
            self.hint.cells.iter().all(|cell| threats.contains(cell) && can_be_played(cell))
        })
    }
}
