//! The game as a textbook would write it: an array of cells, and loops. It shares no logic with the bitboards, so the
//! tests check them against it, and the benchmark measures the engine against it.

use crate::engine::rules::{Game, Side};

/// A column and a row, from 0.
pub(crate) type Coordinates = (usize, usize);

/// Far more than any evaluation. A win is worth this, less the discs before the winning one.
pub(crate) const WIN: i64 = 30_000;

#[derive(Debug, Clone)]
pub(crate) struct Board {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) discs: usize,
    cells: [[Option<Side>; 9]; 9],
    heights: [usize; 9],
    /// Every set of four cells in a line.
    pub(crate) lines: Vec<[Coordinates; 4]>,
}

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

impl Board {
    pub(crate) fn new(game: &Game) -> Self {
        let (columns, rows) = (game.size().columns(), game.size().rows());
        let mut board = Self { columns, rows, discs: 0, cells: [[None; 9]; 9], heights: [0; 9], lines: Vec::new() };
        for start in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
            for direction in DIRECTIONS {
                let line: Vec<_> = (0..4).map_while(|steps| board.walk(start, direction, steps)).collect();
                board.lines.extend(<[Coordinates; 4]>::try_from(line));
            }
        }
        game.moves().iter().for_each(|column| _ = board.play(column.number() - 1));
        board
    }

    pub(crate) const fn at(&self, (column, row): Coordinates) -> Option<Side> {
        self.cells[column][row]
    }

    pub(crate) const fn turn(&self) -> Side {
        if self.discs.is_multiple_of(2) { Side::Red } else { Side::Blue }
    }

    pub(crate) const fn has_room(&self, column: usize) -> bool {
        column < self.columns && self.heights[column] < self.rows
    }

    /// Drops a disc, and tells whether it makes a line.
    pub(crate) fn play(&mut self, column: usize) -> bool {
        let place = (column, self.heights[column]);
        let side = self.turn();
        self.cells[column][place.1] = Some(side);
        self.heights[column] += 1;
        self.discs += 1;
        let run = |direction| {
            (1..4)
                .take_while(|&steps| self.walk(place, direction, steps).is_some_and(|to| self.at(to) == Some(side)))
                .count()
        };
        DIRECTIONS.iter().any(|&(across, up)| run((across, up)) + run((-across, -up)) >= 3)
    }

    pub(crate) const fn undo(&mut self, column: usize) {
        self.heights[column] -= 1;
        self.cells[column][self.heights[column]] = None;
        self.discs -= 1;
    }

    /// The mover's lead in lines that only one side has discs in, each worth `points[discs]`.
    pub(crate) fn evaluate(&self, points: [i64; 4]) -> i64 {
        let worth = |line: &[Coordinates; 4]| {
            let count = |side| line.iter().filter(|&&place| self.at(place) == Some(side)).count();
            match (count(self.turn()), count(self.turn().opponent())) {
                (own, 0) => points[own],
                (0, theirs) => -points[theirs],
                _ => 0,
            }
        };
        self.lines.iter().map(worth).sum()
    }

    /// Negamax with alpha-beta pruning, centre columns first.
    pub(crate) fn alpha_beta(&mut self, depth: usize, mut alpha: i64, beta: i64, points: [i64; 4]) -> i64 {
        if depth == 0 || self.discs == self.columns * self.rows {
            return self.evaluate(points);
        }
        for turn in 0..self.columns {
            let column = if turn % 2 == 0 { self.columns / 2 + turn / 2 } else { self.columns / 2 - turn.div_ceil(2) };
            if alpha < beta && self.has_room(column) {
                let win = WIN - self.discs as i64;
                alpha =
                    alpha.max(if self.play(column) { win } else { -self.alpha_beta(depth - 1, -beta, -alpha, points) });
                self.undo(column);
            }
        }
        alpha
    }

    fn walk(&self, (column, row): Coordinates, (across, up): (isize, isize), steps: isize) -> Option<Coordinates> {
        let to = (column.checked_add_signed(across * steps)?, row.checked_add_signed(up * steps)?);
        (to.0 < self.columns && to.1 < self.rows).then_some(to)
    }
}
