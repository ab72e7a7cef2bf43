use std::fs;

use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use super::*;

fn open(path: &Path) -> Result<Store> {
    Location::Sqlite(path.into()).open().map(Option::unwrap)
}

fn fresh() -> (Store, TempDir) {
    let folder = tempdir().unwrap();
    (open(&folder.path().join("records.db")).unwrap(), folder)
}

run_suite!(fresh);

#[test]
fn the_database_of_every_release_opens_whole() {
    for version in [1, 2, 9] {
        let folder = tempdir().unwrap();
        assert_holds_the_fixture(&open(&fixture(version, folder.path())).unwrap());
    }
}

#[test]
fn the_matches_seeds_groups_and_timelines_of_schema_9_open_whole() {
    let folder = tempdir().unwrap();
    let (store, x) = (open(&fixture(9, folder.path())).unwrap(), checked("x"));
    let query = MatchQuery { stage: None, opponent: Some(checked("y")), before: None, limit: 9 };
    let page = store.matches_of(&x, &query).unwrap().unwrap();
    assert_eq!(Vec::from_iter(page.matches.iter().map(|it| it.play.game.to_string())), ["44", "4343434"]);
    assert_eq!(
        (page.tally.unwrap().wins, store.ratings(Some(&checked("g")), 9).unwrap()[0].rating.round()),
        (1, 1662.0)
    );

    let StoredGame { played, at, .. } = store.game(&x, &checked("9")).unwrap().unwrap();
    assert_eq!((played.seed, played.group.as_deref()), (Some(5), Some("g")));
    store.put_game(&x, NewGame { played, at: Some(at.played_at), ..game("late", Outcome::Loss, 0) }).unwrap();
    let dossier = store.dossier(&x).unwrap().unwrap();
    assert_eq!((dossier.tokens, dossier.player.records[0].best_streak), (1, 60));
}

#[test]
fn a_file_that_is_not_ours_or_is_newer_is_refused_untouched() {
    let folder = tempdir().unwrap();
    let [text, foreign] = ["notes.txt", "foreign.db"].map(|name| folder.path().join(name));
    let newer = fixture(1, folder.path());
    fs::write(&text, "a shopping list").unwrap();
    Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE players (x)").unwrap();
    Connection::open(&newer).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    for (path, expected) in [
        (text, StoreError::NotOurs),
        (foreign, StoreError::NotOurs),
        (newer, StoreError::Newer { found: 99, known: migrations::VERSION }),
    ] {
        let before = fs::read(&path).unwrap();
        assert_eq!((open(&path).err(), fs::read(&path).unwrap()), (Some(expected), before));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

/// How many files have the word "secret" in them.
fn traces(folder: &Path) -> usize {
    let files = fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    files.filter(|bytes| bytes.windows(6).any(|window| window == b"secret")).count()
}

#[test]
fn what_a_reader_kept_in_the_log_is_cleared_once_it_has_gone() {
    let (store, folder) = fresh();
    store.put_player(&checked("a"), named("A secret")).unwrap();
    let reader = Connection::open(folder.path().join("records.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    assert_eq!(store.erase(&checked("a")), Ok(true));
    assert!(store.put_player(&checked("b"), named("B")).is_ok() && traces(folder.path()) > 0);
    reader.execute_batch("COMMIT").unwrap();
    let pause = |_: &i32| std::thread::sleep(std::time::Duration::from_millis(20));
    assert!((0..1500).inspect(pause).any(|_| traces(folder.path()) == 0));
}

#[test]
fn an_erased_player_leaves_no_bytes_in_any_file() {
    let (store, folder) = fresh();
    let traces = || traces(folder.path());
    for id in ["secret-id", "other"] {
        store.put_player(&checked(id), named(id)).unwrap();
        (0..200).for_each(|n| _ = store.put_game(&checked(id), game(&format!("{id}-{n}"), Outcome::Win, n)).unwrap());
    }
    assert!(traces() > 0);
    store.erase(&checked("secret-id")).unwrap();
    assert_eq!(traces(), 0);
}

#[test]
fn a_full_database_refuses_writes_whole_and_recovers() {
    let (store, _folder) = fresh();
    let allow =
        |pages: u32| store.0.write(move |sql| sql.rows(&format!("PRAGMA max_page_count = {pages}"), &[])).unwrap();
    store.put_player(&checked("a"), named("A")).unwrap();
    allow(1);
    let stored = (0..)
        .take_while(|&n| store.put_game(&checked("a"), game(&n.to_string(), Outcome::Win, n)).is_ok())
        .count() as i64;
    assert!(matches!(store.ping(), Err(StoreError::Unavailable(_))));
    allow(10_000);
    assert_eq!(store.ping(), Ok(()));
    assert!(store.put_game(&checked("a"), game(&stored.to_string(), Outcome::Win, stored)).unwrap().unwrap().is_new);
    assert_eq!(store.player(&checked("a")).unwrap().unwrap().records[0].wins, stored + 1);
}

#[test]
fn a_backup_holds_what_is_still_in_the_log_and_overwrites_nothing() {
    let (store, folder) = fresh();
    let [live, copy, missing] = ["records.db", "copy.db", "missing.db"].map(|name| folder.path().join(name));
    store.put_player(&checked("a"), named("A")).unwrap();
    backup(&live, &copy).unwrap();
    assert!(backup(&live, &copy).is_err() && backup(&missing, &live).is_err() && !missing.exists());
    assert_eq!(open(&copy).unwrap().player(&checked("a")).unwrap().unwrap().name, checked("A"));
}

#[test]
fn an_import_learns_of_a_new_table_and_takes_it_after_those_it_refers_to() {
    let folder = tempdir().unwrap();
    let connection = Connection::open(fixture(1, folder.path())).unwrap();
    connection
        .execute_batch("CREATE TABLE awards (player_id, game_id, FOREIGN KEY (player_id, game_id) REFERENCES games)")
        .unwrap();
    assert_eq!(crate::server::store::sqlite::tables(&connection).unwrap(), ["players", "games", "records", "awards"]);
}

#[test]
fn a_mirrored_win_that_an_earlier_release_counted_twice_counts_once() {
    let folder = tempdir().unwrap();
    let path = fixture(1, folder.path());
    let connection = Connection::open(&path).unwrap();
    let moves: String = connection.query_row("SELECT moves FROM games WHERE id = 'won'", [], |row| row.get(0)).unwrap();
    let mirrored: String = moves.bytes().map(|digit| char::from(b'1' + b'7' - digit)).collect();
    let copy = "INSERT INTO games SELECT player_id, ?1, size, difficulty, side, ?1, resigned, outcome, verified, NULL, NULL, \
                engine_version, played_at, 9 FROM games WHERE id = 'won'";
    [&*mirrored, "1213141"].iter().for_each(|moves| _ = connection.execute(copy, [moves]).unwrap());
    connection.execute("UPDATE records SET wins = 3, ranked_wins = 3 WHERE difficulty = 'beginner'", []).unwrap();
    drop(connection);
    assert_eq!(open(&path).unwrap().leaders(&board("beginner"), None, 9).unwrap()[0].wins, 2);
}

#[test]
fn a_larger_file_is_rewritten_after_an_erasure_only_when_the_writes_have_stopped() {
    let (store, folder) = fresh();
    let megabytes = || fs::metadata(folder.path().join("records.db")).unwrap().len() >> 20;
    let bulky = "INSERT INTO players (id, name, listed, last_serial) VALUES ('a', hex(zeroblob(1000000)), 0, 0)";
    store.0.write(|sql| sql.run(bulky, &[])).unwrap();
    store.erase(&checked("a")).unwrap();
    assert!(megabytes() > 0);
    drop(store);
    assert_eq!(megabytes(), 0);
}
