use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;

/// A database of one test's own, dropped with this value.
struct Scratch {
    url: PostgresUrl,
    name: String,
}

impl Scratch {
    fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let name = format!("test_{}_{}", std::process::id(), NEXT.fetch_add(1, Relaxed));
        execute(&server(""), &format!("CREATE DATABASE {name}"));
        Self { url: server(&format!("dbname={name}")), name }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        execute(&server(""), &format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}

fn server(setting: &str) -> PostgresUrl {
    let url = std::env::var("FOURINAROW_TEST_POSTGRES").expect("FOURINAROW_TEST_POSTGRES names a server");
    let rest = url.split_once("://").unwrap().1;
    PostgresUrl::read(&format!("{rest}{}{setting}", if rest.contains('?') { "&" } else { "?" })).unwrap()
}

fn execute(url: &PostgresUrl, statement: &str) {
    Postgres::connect(url).unwrap().read(|sql| sql.rows(statement, &[])).unwrap();
}

fn open(url: &PostgresUrl) -> Result<Store> {
    Location::Postgres(Box::new(url.clone())).open().map(Option::unwrap)
}

fn fresh() -> (Store, Scratch) {
    let scratch = Scratch::new();
    (open(&scratch.url).unwrap(), scratch)
}

run_suite!(
    #[ignore = "needs PostgreSQL"]
    fresh
);

#[test]
#[ignore = "needs PostgreSQL"]
fn replicas_that_start_together_migrate_once_and_refuse_a_newer_schema() {
    let scratch = Scratch::new();
    let start = || open(&scratch.url).and_then(|store| store.ping());
    std::thread::scope(|scope| {
        assert!([(); 6].map(|()| scope.spawn(start)).into_iter().all(|it| it.join().unwrap().is_ok()))
    });
    execute(&scratch.url, "INSERT INTO fourinarow_migrations VALUES (99)");
    assert_eq!(start(), Err(StoreError::Newer { found: 99, known: migrations::VERSION }));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_import_brings_everything_and_refuses_to_merge() {
    let (scratch, folder) = (Scratch::new(), tempfile::tempdir().unwrap());
    let source = fixture(1, folder.path());
    assert_eq!(import(&source, &scratch.url).map(|it| (it.players, it.games)), Ok((2, 3)));
    assert!(import(&source, &scratch.url).unwrap_err().to_string().contains("is there already"));
    assert_holds_the_fixture(&open(&scratch.url).unwrap());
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
