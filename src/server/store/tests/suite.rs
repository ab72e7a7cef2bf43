use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::engine::oracle::Random;
use crate::server::store::sql::Sql;

fn record(store: &Store, id: &str) -> [i64; 5] {
    let record = &store.player(&checked(id)).unwrap().unwrap().records[0];
    [record.wins, record.losses, record.draws, record.current_streak, record.best_streak]
}

pub(super) fn a_player_is_made_once_and_changed_field_by_field(store: &Store) {
    let put =
        |change| store.put_player(&checked("a"), change).unwrap().map(|it| (it.is_new, it.value.name, it.value.listed));
    let name = "'); DROP TABLE players;-- $1 ?2 🔴";
    assert_eq!(put(PlayerChange::default()), None);
    assert_eq!(put(named("First")), Some((true, checked("First"), true)));
    assert_eq!(
        put(PlayerChange { listed: Some(false), ..PlayerChange::default() }),
        Some((false, checked("First"), false))
    );
    assert_eq!(put(named(name)), Some((false, checked(name), false)));
    assert_eq!((store.player(&checked("A")).unwrap(), store.ping()), (None, Ok(())));
}

pub(super) fn only_the_latest_token_finds_its_player(store: &Store) {
    let [old, new] = ["old", "new"].map(TokenHash::of);
    store.put_player(&checked("a"), PlayerChange { token: Some(old.clone()), ..named("A") }).unwrap();
    store.put_player(&checked("a"), named("Renamed")).unwrap();
    assert_eq!(store.token_holder(&old), Ok(Some(checked("a"))));
    assert_eq!(
        (store.set_token(&checked("nobody"), new.clone()), store.set_token(&checked("a"), new.clone())),
        (Ok(false), Ok(true))
    );
    assert_eq!((store.token_holder(&old), store.token_holder(&new)), (Ok(None), Ok(Some(checked("a")))));
}

pub(super) fn a_game_is_stored_whole_and_once(store: &Store) {
    with_players(store, &["a", "b"]);
    let mut doubted = NewGame { verified: false, doubt: Some((4, "why".into())), ..game("g", Outcome::Win, 5) };
    doubted.played.first = Side::Blue;
    let Stored { value, is_new } = store.put_game(&checked("a"), doubted.clone()).unwrap().unwrap();
    assert_eq!(
        (is_new, &value.played, &value.doubt, Some(value.at.played_at)),
        (true, &doubted.played, &doubted.doubt, doubted.at)
    );
    assert_eq!(
        store.put_game(&checked("a"), game("g", Outcome::Loss, 9)),
        Ok(Some(Stored { value: value.clone(), is_new: false }))
    );
    assert_eq!(
        (store.game(&checked("a"), &checked("g")), store.game(&checked("b"), &checked("g"))),
        (Ok(Some(value)), Ok(None))
    );
    assert_eq!(record(store, "a"), [1, 0, 0, 1, 1]);
    assert!(store.put_game(&checked("b"), game("g", Outcome::Loss, 9)).unwrap().unwrap().is_new);
    assert_eq!(store.put_game(&checked("nobody"), doubted), Ok(None));
}

pub(super) fn streaks_follow_the_time_of_play_in_any_order_of_arrival(store: &Store) {
    use Outcome::{Draw, Loss, Win};
    let mut random = Random::new(17);
    for player in ["a", "b", "c", "d", "e", "f"] {
        with_players(store, &[player]);
        let mut games: Vec<_> = [Win, Win, Win, Loss, Win, Draw, Win, Win].into_iter().zip(0..).collect();
        while !games.is_empty() {
            let (outcome, second) = games.remove(if player == "a" { 0 } else { random.below(games.len()) });
            store.put_game(&checked(player), game(&second.to_string(), outcome, second)).unwrap();
        }
        assert_eq!(record(store, player), [6, 1, 1, 2, 3], "{player}");
    }
}

pub(super) fn history_comes_in_pages_newest_first(store: &Store) {
    with_players(store, &["a", "idle"]);
    for (id, second) in [("2", 5), ("1", 1), ("3", 5), ("4", 5), ("5", 9)] {
        store.put_game(&checked("a"), game(id, Outcome::Draw, second)).unwrap();
    }
    let page = |before| Some(store.games(&checked("a"), before, 2).unwrap().unwrap()).filter(|page| !page.is_empty());
    let pages = std::iter::successors(page(None), |games| page(games.last().map(|game| game.at)));
    assert_eq!(
        pages.map(|games| games.into_iter().map(|game| String::from(game.id)).collect::<String>()).collect::<Vec<_>>(),
        ["54", "32", "1"]
    );
    assert_eq!(
        (store.games(&checked("idle"), None, 2), store.games(&checked("nobody"), None, 2)),
        (Ok(Some(Vec::new())), Ok(None))
    );
}

pub(super) fn reset_keeps_the_player_and_erasure_keeps_nothing(store: &Store) {
    let players = ["erased", "other", "reset"];
    with_players(store, &players);
    players.iter().for_each(|player| _ = store.put_game(&checked(player), game("g", Outcome::Win, 1)).unwrap());
    assert_eq!(
        [
            store.reset(&checked("reset")),
            store.erase(&checked("erased")),
            store.reset(&checked("erased")),
            store.erase(&checked("erased"))
        ],
        [Ok(true), Ok(true), Ok(false), Ok(false)]
    );
    with_players(store, &["erased"]);
    let kept = |id| {
        (
            store.player(&checked(id)).unwrap().unwrap().records.len(),
            store.games(&checked(id), None, 9).unwrap().unwrap().len(),
        )
    };
    assert_eq!(players.map(kept), [(0, 0), (1, 1), (0, 0)]);
    assert_eq!(store.leaders(&board("hard"), None, 9).unwrap().len(), 1);
}

pub(super) fn the_leaderboard_counts_distinct_verified_wins_of_listed_players(store: &Store) {
    with_players(store, &["x:a", "x_b", "Y", "forger"]);
    let win = |player, id: &str| store.put_game(&checked(player), game(id, Outcome::Win, 1)).unwrap();
    [("x:a", "1"), ("x_b", "1"), ("x_b", "2"), ("Y", "1")].iter().for_each(|(player, id)| _ = win(player, id));
    store.put_game(&checked("x:a"), NewGame { id: checked("again"), ..game("1", Outcome::Win, 2) }).unwrap();
    store.put_game(&checked("forger"), NewGame { verified: false, ..game("1", Outcome::Win, 2) }).unwrap();

    let leaders = |level, prefix: &str, limit| {
        store
            .leaders(&board(level), prefix.parse().ok().as_ref(), limit)
            .unwrap()
            .iter()
            .map(|it| format!("{} {}", &*it.name, it.wins))
            .collect::<Vec<_>>()
    };
    assert_eq!(leaders("hard", "", 9), ["x_b 2", "Y 1", "x:a 1"]);
    assert_eq!([leaders("hard", "", 1), leaders("hard", "x_", 9)], [["x_b 2"]; 2]);
    assert!(leaders("easy", "", 9).is_empty());
    for (listed, first) in [(false, "Y 1"), (true, "x_b 3")] {
        store.put_player(&checked("x_b"), PlayerChange { listed: Some(listed), ..PlayerChange::default() }).unwrap();
        win("x_b", "3");
        assert_eq!(leaders("hard", "", 1), [first]);
    }
}

pub(super) fn concurrent_writers_lose_nothing_and_repeat_nothing(store: &Store) {
    let write = || {
        let made = store.put_player(&checked("a"), named("A")).unwrap().unwrap().is_new;
        let put = |id: i32| {
            store
                .put_game(&checked("a"), NewGame { at: None, ..game(&id.to_string(), Outcome::Win, 0) })
                .unwrap()
                .unwrap()
        };
        usize::from(made) + (0..25).filter(|&id| put(id).is_new).count()
    };
    let new: usize =
        std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(write)).map(|it| it.join().unwrap()).iter().sum());
    assert_eq!((new, record(store, "a")), (26, [25, 0, 0, 25, 25]));
}

pub(super) fn an_error_that_a_retry_cannot_mend_is_told_from_an_outage(store: &Store) {
    let nameless = "INSERT INTO players (id) VALUES ('nameless')";
    for statement in [nameless, "SELECT nothing FROM nowhere"] {
        assert!(matches!(store.0.write(|sql| sql.rows(statement, &[])), Err(StoreError::Failed(_))), "{statement}");
    }
}

pub(super) fn a_panic_costs_no_connection_and_leaves_nothing_half_written(store: &Store) {
    with_players(store, &["a"]);
    let rename_and_panic = |sql: &mut dyn Sql| -> Result<()> {
        sql.rows("UPDATE players SET name = 'half'", &[])?;
        panic!("on purpose")
    };
    for _ in 0..5 {
        let read = AssertUnwindSafe(|| store.0.read::<()>(|_| panic!("on purpose")));
        assert!(!matches!(catch_unwind(read), Ok(Ok(()))));
        assert!(store.0.write(rename_and_panic).is_err());
    }
    with_players(store, &["b"]);
    assert_eq!(store.player(&checked("a")).unwrap().unwrap().name, checked("a"));
}

pub(super) fn a_write_that_fails_takes_no_other_with_it(store: &Store) {
    with_players(store, &["a"]);
    let fail = |sql: &mut dyn Sql| {
        sql.rows("UPDATE players SET name = 'half'", &[])?;
        sql.rows("SELECT nothing FROM nowhere", &[])
    };
    std::thread::scope(|scope| {
        for writer in 0..4 {
            scope.spawn(move || (0..5).for_each(|_| assert!(store.0.write(fail).is_err())));
            let put = move |n| store.put_game(&checked("a"), game(&format!("{writer}-{n}"), Outcome::Draw, n));
            scope.spawn(move || (0..10).for_each(|n| assert!(put(n).is_ok())));
        }
    });
    assert_eq!((record(store, "a")[2], store.player(&checked("a")).unwrap().unwrap().name), (40, checked("a")));
}

pub(super) fn a_late_loss_splits_a_long_streak(store: &Store) {
    with_players(store, &["a"]);
    let put = |id: &str, outcome, second| store.put_game(&checked("a"), game(id, outcome, second)).unwrap();
    (0..150).for_each(|second| _ = put(&second.to_string(), Outcome::Win, second));
    put("loss", Outcome::Loss, 99);
    assert_eq!(record(store, "a"), [150, 1, 0, 50, 100]);
    put("draw", Outcome::Draw, 39);
    assert_eq!(record(store, "a"), [150, 1, 1, 50, 60]);
}

pub(super) fn a_win_and_its_mirror_image_count_once(store: &Store) {
    with_players(store, &["a"]);
    for moves in ["1212121", "7676767", "4343434"] {
        let mut won = game(moves, Outcome::Win, 0);
        won.played.moves = moves.into();
        store.put_game(&checked("a"), won).unwrap();
    }
    assert_eq!((store.leaders(&board("hard"), None, 9).unwrap()[0].wins, record(store, "a")[0]), (2, 3));
}

pub(super) fn any_prefix_gives_its_part_of_the_whole_leaderboard(store: &Store) {
    let mut random = Random::new(5);
    for number in 0..60 {
        let (prefix, wins) = [("top:", 3), ("low:", 0), ("low:", 0), ("mid:", random.below(4))][number % 4];
        let id = format!("{prefix}{number}");
        with_players(store, &[&id]);
        (0..=wins).for_each(|n| _ = store.put_game(&checked(&id), game(&"w".repeat(n + 1), Outcome::Win, 0)).unwrap());
    }
    let all = store.leaders(&board("hard"), None, 100).unwrap();
    for (prefix, limit) in [("top:", 2), ("low:", 1), ("low:", 3), ("mid:", 3), ("mid:1", 9), ("none", 9)] {
        let expected: Vec<_> = all.iter().filter(|it| it.id.starts_with(prefix)).take(limit).cloned().collect();
        assert_eq!(store.leaders(&board("hard"), Some(&checked(prefix)), limit as u32).unwrap(), expected);
    }
}

pub(super) fn a_long_history_is_cleared_in_steps_which_another_process_can_finish(store: &Store) {
    let count =
        |table: &str| store.0.read(|sql| sql.rows(&format!("SELECT player_id FROM {table}"), &[])).unwrap().len();
    let put = |player, n: i64| store.put_game(&checked(player), game(&n.to_string(), Outcome::Draw, n));
    with_players(store, &["a", "b", "c"]);
    std::thread::scope(|scope| {
        ["a", "b", "c"].map(|id| scope.spawn(move || (0..110).for_each(|n| _ = put(id, n).unwrap()))).map(drop)
    });
    assert_eq!((store.reset(&checked("a")), count("games")), (Ok(true), 220));
    assert!(put("a", 0).unwrap().unwrap().is_new);

    let interrupted = "UPDATE players SET clearing = CASE id WHEN 'b' THEN 'games' ELSE 'all' END WHERE id <> 'a'";
    store.0.write(|sql| sql.run(interrupted, &[])).unwrap();
    assert_eq!((store.games(&checked("b"), None, 9), put("b", 0)), (Ok(Some(Vec::new())), Err(StoreError::Clearing)));
    assert_eq!((store.player(&checked("c")), put("c", 0)), (Ok(None), Ok(None)));
    assert_eq!(store.put_player(&checked("c"), named("C")), Err(StoreError::Clearing));
    store.finish_clearing().unwrap();
    assert_eq!([count("games"), count("timeline_nodes")], [1, 0]);
    with_players(store, &["c"]);
}

pub(super) fn a_win_counts_once_overall_and_once_in_each_group(store: &Store) {
    with_players(store, &["a", "b"]);
    for (player, id, moves, group) in [
        ("a", "1", "12", "x"),
        ("a", "2", "76", "x"),
        ("a", "3", "12", "y"),
        ("a", "4", "33", "y"),
        ("b", "1", "12", "y"),
    ] {
        let mut won = game(id, Outcome::Win, 0);
        (won.played.moves, won.played.group) = (moves.into(), Some(checked(group)));
        store.put_game(&checked(player), won).unwrap();
    }
    let of = |group: &str| Leaderboard { group: group.parse().ok(), ..board("hard") };
    let wins = || {
        ["", "x", "y"]
            .map(|group| store.leaders(&of(group), None, 9).unwrap().iter().map(|it| it.wins).collect::<Vec<_>>())
    };
    assert_eq!(wins(), [&[2, 1][..], &[1], &[2, 1]]);
    store.0.write(recount::everyone).unwrap();
    assert_eq!(wins(), [&[2, 1][..], &[1], &[2, 1]]);
    let ahead = |group, prefix: &str| {
        store.standing(&of(group), prefix.parse().ok().as_ref(), &checked("b")).unwrap().map(|it| it.1)
    };
    assert_eq!([ahead("y", ""), ahead("y", "b"), ahead("x", "")], [Some(1), Some(0), None]);
}
