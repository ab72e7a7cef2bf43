//! Checks a point by other means than those that found it: a walk over every line of the board, and the solver.

use super::{Point, PointKind};
use crate::engine::budget::Budget;
use crate::engine::language::Arg;
use crate::engine::rules::{Cell, Column, Position, Score, Side};
use crate::engine::solver::Solver;

/// Whether what a point says about a move is true.
pub(crate) fn holds(before: &Position, column: Column, point: &Point, solver: &Solver) -> bool {
    let Ok(after) = before.after(column) else { return false };
    let side = before.turn();
    let opponent = before.turn().opponent();
    let disc = before.landing(column);
    let lines = all_lines(before);
    let cells = &point.cells[..];
    let spot = point.cells[0];
    let holds_of = |line: &[Cell], owner: Side, position: &Position| {
        let count = |side| line.iter().filter(|&&cell| position.disc_at(cell) == Some(side)).count();
        (count(owner.opponent()) == 0).then(|| count(owner))
    };
    let is_line = lines.iter().any(|line| cells.len() == 4 && line.iter().all(|cell| cells.contains(cell)));
    let is_three = |owner, position: &Position| {
        is_line && holds_of(cells, owner, position) == Some(3) && position.disc_at(spot).is_none()
    };
    let is_playable = after.landing(spot.column) == spot;
    let is_left_alone = spot.column != column && before.landing(spot.column).above() == spot;
    // The plies until the mover wins after this column, or their negative until it loses.
    let plies = |column| {
        let score = before.after(column).ok().and_then(|child| solver.score(&child, &Budget::unlimited()).ok());
        score.map_or(0, |score: Score| -score.value().signum() * (-score).plies_to_end(before) as i32)
    };
    let stands_out = |owner, fits: fn(usize) -> bool| {
        let through = |cell| {
            lines.iter().filter(|it| it.contains(&cell) && holds_of(&it[..], owner, before).is_some_and(fits)).count()
        };
        let with_fewer = before.legal_columns().filter(|&other| through(before.landing(other)) < through(disc)).count();
        2 * with_fewer >= before.legal_columns().count()
            && point.message.args().contains(&("count", Arg::Number(through(disc))))
    };
    let are_threats = cells.iter().all(|&cell| after.threats(side).any(|threat| threat.cell == cell));
    names_its_cells(point)
        && match point.kind {
            PointKind::Wins => cells.contains(&disc) && lines.iter().any(|it| holds_of(it, side, &after) == Some(4)),
            PointKind::Blocks => spot == disc && is_three(opponent, before),
            PointKind::GivesWin => spot == disc.above() && is_three(opponent, &after),
            PointKind::DoubleThreat => are_threats && cells[0].column != cells[1].column && plies(column) == 3,
            PointKind::StackedThreats => are_threats && cells[0].above() == cells[1] && plies(column) == 3,
            PointKind::StopsTrap => {
                let allowing = before.legal_columns().filter(|&other| plies(other) == -4).count();
                !(-4..0).contains(&plies(column)) && 2 * allowing >= before.legal_columns().count()
            }
            PointKind::BuildsThreat => cells.contains(&disc) && is_three(side, &after) && !is_playable,
            PointKind::ForcesBlock => {
                cells.contains(&disc) && is_three(side, &after) && is_playable && plies(column) != -2
            }
            PointKind::SpendsThreat => spot == disc.above() && is_three(side, &after),
            PointKind::PreventsThree => {
                is_line && cells.contains(&disc) && holds_of(cells, opponent, before) == Some(2)
            }
            PointKind::KeepsThreat => is_three(side, &after) && is_left_alone,
            PointKind::AvoidsThreat => is_three(opponent, &after) && is_left_alone && plies(spot.column) == -2,
            PointKind::BuildsLines => stands_out(side, |held| held == 1),
            PointKind::CutsLines => stands_out(opponent, |held| held >= 1),
            PointKind::KeepsOptions => stands_out(side, |_| true),
        }
}

/// Whether the columns, rows and direction in the sentence are those of the cells.
fn names_its_cells(Point { message, cells, .. }: &Point) -> bool {
    let direction = match cells[..] {
        [one, other, ..] if one.column == other.column => "column",
        [one, other, ..] if one.row == other.row => "row",
        _ => "diagonal",
    };
    message.args().iter().all(|(name, value)| match *name {
        "spot_column" | "trap_column" => *value == cells[0].column.into(),
        "spot_row" | "line_row" => *value == cells[0].row.into(),
        "trap_other_column" => *value == cells[1].column.into(),
        "direction" => *value == direction.into(),
        _ => true,
    })
}

fn all_lines(position: &Position) -> Vec<Vec<Cell>> {
    let cells: Vec<_> = position.size().each_cell().collect();
    let place = |cell: &Cell| (cell.column.number() as i32, cell.row as i32);
    let line = |(column, row), (across, up)| {
        (0..4)
            .map(|step| cells.iter().copied().find(|cell| place(cell) == (column + step * across, row + step * up)))
            .collect()
    };
    cells
        .iter()
        .flat_map(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|slope| -> Option<_> { line(place(start), slope) }))
        .flatten()
        .collect()
}
