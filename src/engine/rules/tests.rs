use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::engine::oracle::{Random, game, size};
use crate::engine::textbook::Board;

fn cells(cells: impl Iterator<Item = Cell>) -> BTreeSet<(usize, usize)> {
    cells.map(|cell| (cell.column.number(), cell.row)).collect()
}

fn counts_by_ply(size: Size) -> impl Iterator<Item = usize> {
    let next = |positions: &HashSet<Position>| {
        let next: HashSet<_> = positions.iter().flat_map(Position::successors).map(|(_, child)| child).collect();
        (!next.is_empty()).then_some(next)
    };
    std::iter::successors(Some(HashSet::from([Position::new(size)])), next).map(|positions| positions.len())
}

#[test]
fn status_lines_and_threats_agree_with_the_array_board_on_every_size() {
    let mut random = Random::new(1);
    for (size, round) in Size::all().flat_map(|size| (0..60).map(move |round| (size, round))) {
        let discs = random.below(size.cells());
        let mut game =
            if round % 2 == 0 { random.game(size, 99) } else { random.quiet_game(size, discs.max(size.cells() - 6)) };
        game.position().legal_columns().take(round % 3).for_each(|column| _ = game.play(column));
        let (position, board) = (game.position(), Board::new(&game));
        let holding = |side, count| {
            let board = &board;
            board
                .lines
                .iter()
                .filter(move |line| line.iter().filter(|&&at| board.at(at) == Some(side)).count() == count)
        };

        let last_mover = board.turn().opponent();
        let won: BTreeSet<_> = holding(last_mover, 4).flatten().map(|&(x, y)| (x + 1, y + 1)).collect();
        let status = match (won.is_empty(), board.discs == size.cells()) {
            (false, _) => Status::Won { winner: last_mover },
            (true, true) => Status::Draw,
            (true, false) => Status::InProgress { turn: board.turn() },
        };
        assert_eq!((position.status(), cells(position.winning_cells())), (status, won), "{game:?}");
        assert!(size.each_cell().all(|cell| position.disc_at(cell) == board.at((cell.column.index(), cell.row - 1))));

        let legal = (0..9).filter(|&column| !position.is_over() && board.has_room(column));
        assert!(position.legal_columns().map(Column::index).eq(legal), "{game:?}");
        for side in Side::ALL.into_iter().filter(|_| !position.is_over()) {
            let gaps = holding(side, 3).flatten().filter(|&&at| board.at(at).is_none()).map(|&(x, y)| (x + 1, y + 1));
            assert_eq!(cells(position.threats(side).map(|threat| threat.cell)), gaps.collect(), "{game:?}");
        }
    }
}

#[test]
fn the_counts_of_positions_are_the_published_ones() {
    let standard: Vec<_> = counts_by_ply(Size::STANDARD).take(9).collect();
    assert_eq!(standard, [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275]);
    assert_eq!(counts_by_ply(size("4x4")).sum::<usize>(), 161_029);
}

#[test]
fn a_line_made_by_the_last_disc_is_a_win_and_not_a_draw() {
    assert_eq!(game("211131416572345677654327654322345677654321").status(), Status::Won { winner: Side::Blue });
}

#[test]
fn five_in_a_row_gives_five_winning_cells() {
    assert_eq!(cells(game("112244553").position().winning_cells()), (1..=5).map(|column| (column, 1)).collect());
}

#[test]
fn lines_may_end_in_the_last_column_or_the_top_row() {
    assert_eq!(cells(game("4455667").position().winning_cells()), (4..=7).map(|column| (column, 1)).collect());
    assert_eq!(cells(game("777172717").position().winning_cells()), (3..=6).map(|row| (7, row)).collect());
}

#[test]
fn an_illegal_move_is_named_and_changes_nothing() {
    for (moves, column, expected) in [
        ("", 8, IllegalMove::ColumnOutOfRange),
        ("444444", 4, IllegalMove::ColumnFull),
        ("4343434", 1, IllegalMove::GameOver),
    ] {
        let mut played = game(moves);
        assert_eq!(played.play(Column::new(column).unwrap()), Err(expected));
        assert_eq!(played, game(moves));
    }
}

#[test]
fn a_threat_tells_whether_it_is_playable_and_stacked() {
    let threats = |moves, side| {
        let threats = game(moves).position().threats(side);
        threats.map(|it| (it.cell.column.number(), it.cell.row, it.playable, it.stacked)).collect::<Vec<_>>()
    };
    assert_eq!(threats("11223", Side::Red), [(4, 1, true, false)]);
    assert_eq!(threats("17273617263", Side::Red), [(4, 1, true, true), (4, 2, false, true)]);
}

#[test]
fn a_score_gives_the_plies_to_the_end_on_odd_and_even_boards() {
    for (size, discs) in [size("7x6"), size("7x7")].into_iter().flat_map(|size| (0..4).map(move |discs| (size, discs)))
    {
        let position = *Random::new(2).game(size, discs).position();
        for plies in 1..=size.cells() - discs {
            let win = Score::win_after(discs + plies - 1, size);
            assert_eq!(if plies % 2 == 1 { win } else { -win }.plies_to_end(&position), plies);
        }
        assert_eq!(Score::DRAW.plies_to_end(&position), size.cells() - discs);
    }
}

#[test]
fn the_centre_comes_first_on_odd_and_even_widths() {
    let order = |text| size(text).centre_first().map(Column::number).collect::<Vec<_>>();
    assert_eq!((order("7x6"), order("4x4")), (vec![4, 3, 5, 2, 6, 1, 7], vec![2, 3, 1, 4]));
}
