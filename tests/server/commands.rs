use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{KEY, Server, program};

/// The exit status, the output and the errors of a command.
fn run(folder: &Path, arguments: &str, input: &[u8]) -> (i32, String, String) {
    let mut command = program();
    command.args(arguments.split(' ')).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(input).unwrap();
    let output = process.wait_with_output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

#[test]
fn solve_reads_files_as_they_come() {
    let (folder, clean) = (tempfile::tempdir().unwrap(), "4455 18\n4 -1\n- 1\n");
    let utf16: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [
        clean.as_bytes(),
        b"\xef\xbb\xbf4455 18\r\n\r\n  # a note\r\n 4\t-1 \r\n-",
        b"4455\r4\r-\r",
        b"4, 4, 5, 5 18\n[4] -1\n[]\n",
        b"4 4 5 5 # spaced\nd\n-\n",
        &utf16,
    ] {
        fs::write(folder.path().join("positions"), input).unwrap();
        for (arguments, input) in [("solve", input), ("solve positions --threads 2", b"")] {
            assert_eq!(run(folder.path(), arguments, input), (0, clean.into(), String::new()));
        }
    }
    assert_eq!(run(folder.path(), "solve --all-columns --no-book --size 4x4", b"1111").1, "1111 x 0 0 0\n");
}

#[test]
fn solve_reports_a_bad_line_by_number_and_solves_the_rest() {
    let (status, out, errors) = run(Path::new("."), "solve", b"4\n\n48\n\xff\n44\n4 4 5 9\n");
    assert_eq!((status, &*out), (1, "4 -1\n44 1\n"));
    assert!(
        errors.starts_with("line 3: move 2")
            && errors.contains("\nline 4: move 1")
            && errors.contains("\nline 6: move 4"),
        "{errors}"
    );
}

#[test]
fn solve_reads_tables_cells_and_columns_from_zero() {
    let here = Path::new(".");
    for input in [
        "4453,-2\n",
        "moves,score\r\n\"4453\",\"-2\"\r\n,\r\n",
        "sep=;\nZüge;Wert\n4453;-2\n",
        "id\tposition\n7\t4453\n",
        "moves\n4453\n",
        "\"4,4,5,3\",-2\n",
        "d1 d2 e1 c1 -2\n",
        "1. d1 d2 2. e1 c1\n",
        "4453 -2 1234 56\n",
        "game,moves,winner\n1,4453,red\n",
        "move,position\n6,4453\n",
        "#,moves\n#1,4453\n",
        "moves,score\n4453.0,-2.0\n",
        "name,moves\n\"a\tb\",4453\n",
        "moves,note\n4453,\"see\n44,45\"\nmoves,note\n",
        "moves value\n4453 33\n",
    ] {
        assert_eq!(run(here, "solve", input.as_bytes()), (0, "4453 -2\n".into(), String::new()), "{input}");
    }
    assert_eq!(run(here, "solve", b"moves,score\n4,1\n").1, "4 -1\n");
    assert_eq!(run(here, "solve --zero-based", b"3342\n0\n").1, "3342 -2\n0 2\n");
    assert_eq!(run(here, "solve --weak --threads 2", b"4453\n4455\n3\n").1, "4453 -1\n4455 1\n3 0\n");
    assert_eq!(run(here, "solve --size 9x9 --time-ms 5", b"-\n55667\n").1, "- ?\n55667 -38\n");
}

#[test]
fn solve_never_scores_part_of_a_line_or_a_file_that_counts_from_zero() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("zero"), "3342\n3302\n06\n").unwrap();
    for (arguments, input, words) in [
        ("solve", "44 53 62", "looks like more moves"),
        ("solve", "44,12,13", "looks like more moves"),
        ("solve", "dd ec", "looks like more moves"),
        ("solve", "moves,score\n,1", "is empty"),
        ("solve", "moves,score\n#N/A,1", "line 2"),
        ("solve", "40", "pass --zero-based"),
        ("solve --zero-based", "37", "0 to 6"),
        ("solve", "40\n44", "pass --zero-based"),
        ("solve", "4455 33", "add a header"),
        ("solve", "12,4453,red", "add a header"),
        ("solve", "4,1 4,2", "pairs"),
        ("solve", "ply,column\n1,4\n2,4", "`moves`"),
        ("solve", "game,result\n1,-1", "`moves`"),
        ("solve", "position,moves\n4453,4", "several columns"),
        ("solve", "moves,score\n-,points", "unit"),
        ("solve", "moves,score\n1-7,points", "unit"),
        ("solve", "moves,score\n4,4,5,3,-2", "the header has 2"),
        ("solve", "moves,note\n4453,\"open\n44,shut", "line 2: a quoted cell"),
        ("solve", "4453,\"see\n44\nabove\"", "add a header"),
        ("solve", "moves,score\n4.45E+16,1", "as text"),
        ("solve", "000000000000000000000000000000020000001100", "--json"),
        ("solve --zero-based", "1.3 2.3", "without numbering"),
        ("solve zero", "", "pass --zero-based"),
    ] {
        let (status, out, errors) = run(folder.path(), arguments, input.as_bytes());
        assert!(status == 1 && out.is_empty() && errors.contains(words), "{input}: {out}{errors}");
    }
}

#[test]
fn solve_answers_json_lines_in_order_as_the_route_does() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let requests = [json!({"moves": "4453"}), json!({"moves": "48"}), json!({"board": "..../..../..../.X.."})];
    let with_id = |id: usize, mut object: Value| {
        object["id"] = id.into();
        object
    };
    let input: String = (0..1500).map(|id| format!("{}\n", with_id(id, requests[id % 3].clone()))).collect();
    fs::write(folder.path().join("requests"), input).unwrap();
    let (status, out, _) = run(folder.path(), "solve requests --json --threads 2", b"");
    let replies = requests.map(|request| server.post("/v1/analysis", request).json());
    assert_eq!((status, out.lines().count()), (1, 1500));
    for (id, line) in out.lines().enumerate() {
        assert_eq!(serde_json::from_str::<Value>(line).unwrap(), with_id(id, replies[id % 3].clone()));
    }
}

#[test]
fn solve_refuses_a_huge_line_and_goes_on() {
    let huge = "4".repeat(3 << 20);
    let (status, out, _) = run(Path::new("."), "solve --json", format!("{huge}\n{{\"id\": 2}}\n").as_bytes());
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(json!([status, lines[0]["code"], lines[1]["id"]]), json!([1, "payload_too_large", 2]));
    for header in ["# none", "moves,score"] {
        let (_, out, errors) = run(Path::new("."), "solve", format!("{header}\n{huge}\n4453,-2\n").as_bytes());
        assert!(out == "4453 -2\n" && errors.starts_with("line 2: the line is longer than 1 MB"), "{errors}");
    }
}

#[test]
fn a_start_that_cannot_work_gives_one_line_and_leaves_nothing() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("notes"), "mine").unwrap();
    for (arguments, words) in [
        (&*format!("--listen {}", server.address), "in use"),
        ("--listen nonsense", "cannot listen on nonsense"),
        ("--lisen 0", "'--listen'"),
        ("--threads 0", "'--threads"),
        ("--cors-origin example.com", "a scheme and a host"),
        ("--listen 0 --api-key hunter2", "at least 16 characters"),
        ("--listen 0 --database notes", "not a fourinarow database"),
        ("--listen 0 --database no/such/folder.db", "cannot open the database no/such/folder.db"),
        ("--listen 0 --database postgres://me:hunter2@127.0.0.1:x/db", "cannot be read"),
        ("solve missing.txt", "cannot read missing.txt"),
        ("solve --book notes", "cannot use notes: it is not an opening book"),
        ("--listen 0 --book missing", "cannot use missing"),
        ("book check notes", "not an opening book"),
        ("book build notes", "not an opening book"),
        ("backup copy.db", "cannot back up fourinarow.db"),
        ("import notes", "postgres://"),
    ] {
        let (status, _, errors) = run(folder.path(), arguments, b"");
        assert!(
            status != 0 && errors.lines().count() == 1 && errors.contains(words) && !errors.contains("hunter2"),
            "{errors}"
        );
    }
    assert_eq!(
        (fs::read_dir(folder.path()).unwrap().count(), fs::read(folder.path().join("notes")).unwrap()),
        (1, b"mine".into())
    );
}

#[test]
fn a_book_is_built_extended_and_listed_as_solve_would_print_it() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in
        ["build b --size 5x4 --discs 2 --table-mb 1", "extend b --size 5x4 --nodes 200 --table-mb 1", "check b"]
    {
        assert_eq!(run(folder.path(), &format!("book {arguments}"), b"").0, 0);
    }
    let (_, listed, _) = run(folder.path(), "book list b --size 5x4", b"");
    assert!(listed.lines().any(|line| line == "- 0") && listed.lines().count() > 17, "{listed}");
    assert_eq!(run(folder.path(), "solve --size 5x4 --no-book", listed.as_bytes()).1, listed);
}

#[test]
fn a_further_book_is_used_by_solve_and_by_the_server() {
    let folder = std::sync::Arc::new(tempfile::tempdir().unwrap());
    assert_eq!(run(folder.path(), "book build wide.book --size 8x4 --discs 1", b"").0, 0);
    let (_, listed, _) = run(folder.path(), "book list wide.book --size 8x4", b"");
    assert_eq!(run(folder.path(), "solve --size 8x4 --book wide.book", listed.as_bytes()).1, listed);
    let server = Server::start_in(folder, &["--book", "wide.book"]);
    let search = &server.get("/v1/move?size=8x4&difficulty=perfect").json()["search"];
    assert!(search["exact"] == true && search["nodes"].as_u64() < Some(100), "{search}");
}

#[test]
fn a_backup_of_a_running_server_can_be_served() {
    let server = Server::start(&[]);
    server.as_holder(KEY, "PUT /v1/players/a", json!({"name": "Kept"}));
    assert_eq!(run(server.folder.path(), "backup copy.db", b"").0, 0);
    let restored = Server::start_in(server.folder.clone(), &["--database", "copy.db"]);
    assert_eq!(restored.as_holder(KEY, "GET /v1/players/a", Value::Null).json()["name"], "Kept");
}
