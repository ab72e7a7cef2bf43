use super::evaluation::LINE_POINTS;
use super::*;
use crate::engine::oracle::{Random, game, minimax};
use crate::engine::rules::{Game, Size};
use crate::engine::textbook::Board;

fn plan(depth: usize, evaluation: Evaluation, margin: Option<i16>) -> Plan {
    Plan { depth, nodes: u64::MAX, evaluation, margin }
}

fn values(report: &Report) -> Vec<(usize, i64)> {
    let mut values: Vec<_> = report.moves.iter().map(|(column, value)| (column.number(), value.0.into())).collect();
    values.sort_unstable();
    values
}

/// Unfinished games on every size, from the opening to the last cells, with a depth that minimax can manage.
fn cases(seed: u64) -> impl Iterator<Item = (Game, usize)> {
    let mut random = Random::new(seed);
    Size::all().flat_map(|size| (0..10).map(move |round| (size, round))).filter_map(move |(size, round)| {
        let discs = random.below(size.cells() - 2);
        let game = if round < 4 { random.game(size, discs / 2) } else { random.quiet_game(size, discs) };
        let deepest = [0, 0, 8, 8, 7, 6, 5, 5, 4, 4][game.position().legal_columns().count().max(2)];
        (!game.position().is_over()).then(|| (game, deepest - round % 4))
    })
}

#[test]
fn every_column_gets_the_value_of_plain_minimax_on_every_size_and_processor() {
    for (game, depth) in cases(4) {
        for (evaluation, points) in [(Evaluation::OpenLines, LINE_POINTS), (Evaluation::WinsOnly, [0; 4])] {
            let expected = minimax(&mut Board::new(&game), depth, points);
            for cpu in Cpu::available() {
                let report = search_on(
                    cpu,
                    game.position(),
                    &Vec::from_iter(game.position().legal_columns()),
                    plan(depth, evaluation, None),
                    &Budget::unlimited(),
                );
                assert_eq!(values(&report), expected, "{cpu:?}, depth {depth}, {game:?}");
            }
        }
    }
}

#[test]
fn a_margin_keeps_exactly_the_moves_that_minimax_puts_within_it() {
    for (game, depth) in cases(5) {
        let mut expected = minimax(&mut Board::new(&game), depth, LINE_POINTS);
        let best = Value(expected.iter().map(|&(_, value)| value as i16).max().unwrap());
        expected.retain(|&(_, value)| Value(value as i16) >= best.less(3));
        let report = search(game.position(), plan(depth, Evaluation::OpenLines, Some(3)), &Budget::unlimited());
        let columns = |values: Vec<(usize, i64)>| values.into_iter().map(|(column, _)| column).collect::<Vec<_>>();
        assert_eq!(columns(values(&report)), columns(expected), "depth {depth}, {game:?}");
    }
}

#[test]
fn the_table_does_not_change_the_value_of_a_deep_search() {
    for moves in ["", "4453", "44444326", "3542117"] {
        let report = search(game(moves).position(), plan(8, Evaluation::OpenLines, Some(2)), &Budget::unlimited());
        let expected = Board::new(&game(moves)).alpha_beta(8, -i64::MAX, i64::MAX, LINE_POINTS);
        assert_eq!((report.depth, report.moves[0].1.0.into()), (8, expected), "{moves}");
    }
}

#[test]
fn a_search_limited_by_nodes_is_the_same_on_every_processor() {
    let plan = Plan { nodes: 5_000, ..plan(usize::MAX, Evaluation::Threats, Some(1)) };
    for (game, _) in cases(6).step_by(7) {
        let run = |cpu| {
            let budget = Budget::unlimited();
            (
                search_on(cpu, game.position(), &Vec::from_iter(game.position().legal_columns()), plan, &budget),
                budget.nodes(),
            )
        };
        assert!(Cpu::available().into_iter().map(run).collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[test]
fn a_stopped_search_still_gives_a_move_that_blocks() {
    let budget = Budget::unlimited();
    budget.stop();
    let report = search(game("").position(), plan(40, Evaluation::OpenLines, Some(0)), &budget);
    assert!(report.cut_short && report.depth >= 2 && !report.moves.is_empty());
    let report = search(game("11223").position(), plan(40, Evaluation::OpenLines, Some(0)), &budget);
    assert_eq!(report.moves.iter().map(|(column, _)| column.number()).collect::<Vec<_>>(), [4]);
}

#[test]
fn an_odd_threat_counts_for_red_and_an_even_one_for_blue() {
    let geometry = crate::engine::rules::geometry::Geometry::<Narrow<8>>::new(Size::STANDARD);
    // Three in a row from the left edge, with the cells beneath left out: only the threat's row matters.
    let three_in_row = |row: usize| Narrow(0x01_0101 << (row - 1));
    let discs = |blue, red| crate::engine::rules::geometry::Discs { mover: blue, occupied: blue | red };
    let lead = |blue, red| evaluation::threat_lead(&geometry, geometry.follower_rows(), discs(blue, red), true);
    assert!(lead(Narrow(0), three_in_row(3)) < 2 * lead(Narrow(0), three_in_row(4)));
    assert!(lead(three_in_row(4), Narrow(0)) > 2 * lead(three_in_row(3), Narrow(0)));
}

#[test]
fn an_estimate_does_not_swing_with_the_depth_that_was_reached() {
    let game = crate::engine::notation::read_moves("8555564454554", "9x9".parse().unwrap()).unwrap();
    let at = |depth| search(game.position(), plan(depth, Evaluation::Threats, None), &Budget::unlimited());
    let [seven, eight] = [7, 8].map(at);
    let swing = |a: &[(Column, Value)], b: &[(Column, Value)]| (a[0].1.estimate() - b[0].1.estimate()).abs();
    assert!(swing(&seven.steady_values(), &eight.steady_values()) < swing(&seven.moves, &eight.moves) / 3.0);
}
