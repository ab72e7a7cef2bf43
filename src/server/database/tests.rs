//! What only the code inside the server can do to a database. `tests/server` has the rest.

use futures_util::future::{join, join_all};

use super::*;

/// Runs a test on a new SQLite file, or on the PostgreSQL database that `FOURINAROW_TEST_POSTGRES` names. `id` is a
/// player of the test's own, called "Before".
fn with_database(test: impl AsyncFnOnce(&Database, &'static str)) {
    let folder = tempfile::tempdir().unwrap();
    let postgres = std::env::var("FOURINAROW_TEST_POSTGRES").map(|url| url.parse().unwrap());
    let location = postgres.unwrap_or_else(|_| Location::Sqlite(folder.path().join("test.db")));
    actix_web::rt::System::new().block_on(async {
        let database = location.open(&Arc::new(Metrics::new())).await.unwrap().unwrap();
        let id = &*crate::server::secrets::random_hex(8).leak();
        database
            .write("test", async move |tx| {
                insert!(tx, players { id: id, name: "Before", listed: true, last_serial: 0 })
            })
            .await
            .unwrap();
        test(&database, id).await;
    });
}

const RENAME: &str = "UPDATE players SET name = 'After' WHERE id = $1";

async fn name_and_serial(tx: &dyn Transaction, id: &str) -> Result<String> {
    tx.value("SELECT name || ' ' || last_serial FROM players WHERE id = $1", params![id]).await
}

#[test]
fn a_write_that_fails_or_panics_leaves_nothing_and_takes_no_other_with_it() {
    with_database(async |database, id| {
        let fail = |way| {
            database.write::<()>("test", async move |tx| {
                tx.execute(RENAME, params![id])?;
                match way {
                    0 => tx.execute("SELECT nothing FROM nowhere", params![]),
                    1 => tx.execute("INSERT INTO players (id) VALUES ('nameless')", params![]),
                    2 => Err(Problem::internal("on purpose")),
                    _ => panic!("on purpose"),
                }
            })
        };
        let count = "UPDATE players SET last_serial = last_serial + 1 WHERE id = $1";
        let succeed = || database.write("test", async move |tx| tx.execute(count, params![id]));
        for (failed, succeeded) in join_all((0..20).map(|number| join(fail(number % 4), succeed()))).await {
            assert_eq!((failed.unwrap_err().code, succeeded.is_ok()), (Code::Internal, true));
        }
        assert_eq!(database.read("test", async move |tx| name_and_serial(tx, id).await).await.unwrap(), "Before 20");
    });
}

#[test]
fn a_read_sees_one_snapshot() {
    with_database(async |database, id| {
        let [has_read, has_written] = [(); 2].map(|()| &*Box::leak(Box::new(AtomicBool::new(false))));
        let read = database.read("test", async move |tx| {
            let first = name_and_serial(tx, id).await?;
            has_read.store(true, Relaxed);
            while !has_written.load(Relaxed) {
                name_and_serial(tx, id).await?;
            }
            Ok([first, name_and_serial(tx, id).await?])
        });
        let write = async {
            while !has_read.load(Relaxed) {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
            let written = database.write("test", async move |tx| tx.execute(RENAME, params![id])).await;
            has_written.store(true, Relaxed);
            written
        };
        let (read, written) = join(read, write).await;
        assert_eq!((read.unwrap(), written.is_ok()), (["Before 0", "Before 0"].map(String::from), true));
    });
}

#[test]
fn an_import_learns_of_a_new_table_and_takes_it_after_those_it_refers_to() {
    let connection = rusqlite::Connection::open_in_memory().unwrap();
    let tables = "CREATE TABLE awards (id REFERENCES games); CREATE TABLE games (id REFERENCES players); CREATE TABLE players (id)";
    connection.execute_batch(tables).unwrap();
    assert_eq!(sqlite::tables(&connection).unwrap(), ["players", "games", "awards"]);
}

#[test]
fn a_password_is_never_printed() {
    for text in [
        "postgres://me:hunter2@db/x",
        "postgresql://db/x?password=hunter2",
        "postgres://me:a@hunter2@db/x",
        "postgres://me:hunter2@db:x/",
        "postgres://me:1?hunter2@db/x",
        "postgres://db/x?passwd=hunter2",
        "mysql://me:hunter2@db",
        "host=db password=hunter2",
    ] {
        let shown = text.parse::<Location>().map_or_else(|error| error, |location| location.to_string());
        assert!(!shown.contains("hunter2"), "{shown}");
    }
}
