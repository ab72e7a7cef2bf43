//! What is particular to a database in a file.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::Value::Null;
use serde_json::json;

use crate::harness::{KEY, Server, eventually, program};
use crate::records::game;

fn connect(server: &Server) -> Connection {
    Connection::open(server.folder.path().join("fourinarow.db")).unwrap()
}

/// How many of the server's files have the word "secret" in them.
fn traces(server: &Server) -> usize {
    // Another process reads them, because closing a file would release this process's locks on it.
    let found =
        std::process::Command::new("grep").args(["-rli", "secret", "."]).current_dir(server.folder.path()).output();
    String::from_utf8(found.unwrap().stdout).unwrap().lines().count()
}

/// The error of a command that must fail.
fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let output = program().args(arguments).current_dir(folder).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_file_that_is_not_ours_or_is_newer_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let [text, foreign, newer] = ["notes.txt", "foreign.db", "newer.db"].map(|name| folder.path().join(name));
    fs::write(&text, "a shopping list").unwrap();
    fs::write(&newer, include_bytes!("../fixtures/schema-1.db")).unwrap();
    Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE players (x)").unwrap();
    Connection::open(&newer).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    for (path, words) in
        [(text, "not a fourinarow database"), (foreign, "not a fourinarow database"), (newer, "version 99")]
    {
        let before = fs::read(&path).unwrap();
        assert!(refusal(folder.path(), &["--listen", "0", "--database", path.to_str().unwrap()]).contains(words));
        assert_eq!(fs::read(&path).unwrap(), before);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_backup_overwrites_nothing() {
    let server = Server::start(&[]);
    assert!(refusal(server.folder.path(), &["backup", "log"]).contains("exists already"));
}

#[test]
fn an_erased_player_leaves_no_bytes_in_any_file() {
    let server = Server::start(&[]);
    server.players(["secret-id", "other"]);
    for (player, id) in (0..200).map(|id| (["secret-id", "other"][id % 2], id)) {
        server.ok(KEY, &format!("PUT /v1/players/{player}/games/{player}-{id}"), game('L', id));
    }
    server.create_match(KEY, json!({"red": "secret-id", "blue": "other", "rated": true}));
    assert!(traces(&server) > 0);
    server.ok(KEY, "DELETE /v1/players/secret-id", Null);
    assert_eq!(traces(&server), 0);
}

#[test]
fn what_a_reader_kept_in_the_log_is_cleared_once_it_has_gone() {
    let server = Server::start(&[]);
    server.players(["secret"]);
    let reader = connect(&server);
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    server.ok(KEY, "DELETE /v1/players/secret", Null);
    server.players(["b"]);
    assert!(traces(&server) > 0);
    reader.execute_batch("COMMIT").unwrap();
    eventually(|| (traces(&server) == 0).then_some(()));
}

#[cfg(unix)]
#[test]
fn a_larger_file_is_rewritten_after_an_erasure_only_when_the_writes_have_stopped() {
    let mut server = Server::start(&[]);
    let file = server.folder.path().join("fourinarow.db");
    server.sql("INSERT INTO players (id, name, listed, last_serial) VALUES ('a', hex(zeroblob(1000000)), 0, 0)");
    server.ok(KEY, "DELETE /v1/players/a", Null);
    assert!(fs::metadata(&file).unwrap().len() > 1 << 20);
    server.signal("TERM");
    assert!(server.process.wait().unwrap().success() && fs::metadata(&file).unwrap().len() < 1 << 20);
}

#[test]
fn an_import_refuses_a_file_that_a_server_has_open() {
    let mut server = Server::start(&[]);
    // Nothing listens on this socket, so an import that gets as far as connecting fails in another way.
    let url = format!("postgres:///none?host={}", server.folder.path().display());
    let import = |server: &Server| refusal(server.folder.path(), &["import", "fourinarow.db", "--database", &url]);
    assert!(import(&server).contains("stop the server first"));
    server.process.kill().and_then(|()| server.process.wait()).unwrap();
    assert!(!import(&server).contains("stop the server first"));
}
