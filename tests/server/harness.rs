//! Starts the real server on a free port, and talks to it.
//!
//! Its database is an SQLite file. If `FOURINAROW_TEST_POSTGRES` names a server, it is a new database there instead.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request};

pub(crate) const KEY: &str = "an-operator-key-for-the-tests";

/// The program, without any of the settings in the tester's own environment.
pub(crate) fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fourinarow"));
    let settings = std::env::vars().map(|(name, _)| name).filter(|name| name.starts_with("FOURINAROW_"));
    settings.filter(|name| name != "FOURINAROW_CPU").for_each(|name| _ = command.env_remove(name));
    command
}

pub(crate) struct Server {
    pub(crate) process: Child,
    pub(crate) folder: Arc<TempDir>,
    pub(crate) client: Client,
}

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) address: String,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) bytes: Vec<u8>,
}

impl Server {
    /// With the operator's key and no rate limit, unless the flags say otherwise.
    pub(crate) fn start(flags: &[&str]) -> Self {
        Self::start_in(Arc::new(tempfile::tempdir().unwrap()), flags)
    }

    pub(crate) fn start_in(folder: Arc<TempDir>, flags: &[&str]) -> Self {
        let log = File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
        let mut command = program();
        command.envs([("FOURINAROW_API_KEY", KEY), ("FOURINAROW_RATE_LIMIT", "0"), ("FOURINAROW_THREADS", "2")]);
        if let Some((server, name)) = postgres(&folder) {
            // It exists already if another replica has started, or the server is being restarted.
            _ = psql(&server, &format!("CREATE DATABASE {name}"));
            command.env("FOURINAROW_DATABASE", with_database(&server, &name));
        }
        // An empty variable counts as unset.
        command.envs([("FOURINAROW_TRUSTED_PROXY", ""), ("FOURINAROW_MAX_TIME_MS", "")]);
        command.args(["--listen", "127.0.0.1:0", "--table-mb", "16"]).args(flags).current_dir(folder.path());
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        let address = greeting.trim().strip_suffix("/docs").and_then(|line| line.rsplit("http://").next());
        let address =
            address.unwrap_or_else(|| panic!("{:?}", fs::read_to_string(folder.path().join("log")))).to_owned();
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .allow_non_standard_methods(true)
            .build()
            .into();
        Self { process, folder, client: Client { address, agent } }
    }

    /// Another server on the same database.
    pub(crate) fn replica(&self) -> Self {
        Self::start_in(Arc::clone(&self.folder), &[])
    }

    /// Kills the server, and starts it again after a pause.
    pub(crate) fn restart_after(self, pause: Duration) -> Self {
        let folder = Arc::clone(&self.folder);
        drop(self);
        std::thread::sleep(pause);
        Self::start_in(folder, &[])
    }

    /// Runs one statement on the server's database, and returns the first column of each row as text.
    pub(crate) fn sql(&self, statement: &str) -> Vec<String> {
        if let Some((server, name)) = postgres(&self.folder) {
            return psql(&with_database(&server, &name), statement).unwrap().lines().map(String::from).collect();
        }
        let connection = rusqlite::Connection::open(self.folder.path().join("fourinarow.db")).unwrap();
        let text = |row: &rusqlite::Row| row.get(0).or_else(|_| row.get::<_, i64>(0).map(|number| number.to_string()));
        connection.prepare(statement).unwrap().query_map([], text).unwrap().map(Result::unwrap).collect()
    }

    /// Sends a signal, such as `TERM`.
    pub(crate) fn signal(&self, name: &str) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{name} {}", self.process.id())]).status().unwrap().success()
        );
    }

    /// The log, once it holds some text.
    pub(crate) fn log_with(&self, text: &str) -> String {
        eventually(|| fs::read_to_string(self.folder.path().join("log")).ok().filter(|log| log.contains(text)))
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if let Some((server, name)) = postgres(&self.folder).filter(|_| Arc::strong_count(&self.folder) == 1) {
            _ = psql(&server, &format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}

/// The URL of the PostgreSQL server to test on, and the name of the database that goes with a folder.
fn postgres(folder: &TempDir) -> Option<(String, String)> {
    let name = format!("test_{}", hex::encode(folder.path().file_name()?.as_encoded_bytes()));
    Some((std::env::var("FOURINAROW_TEST_POSTGRES").ok()?, name))
}

fn with_database(url: &str, name: &str) -> String {
    format!("{url}{}dbname={name}", if url.contains('?') { "&" } else { "?" })
}

fn psql(url: &str, statement: &str) -> Result<String, String> {
    let output = Command::new("psql").args([url, "-AtXq", "--command", statement]).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out) } else { Err(errors) }
}

impl Client {
    pub(crate) fn try_send(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Result<Reply, ureq::Error> {
        let (method, path) = line.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let (head, mut body) = self.agent.run(request.body(body).unwrap())?.into_parts();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, bytes: body.read_to_vec()? })
    }

    /// `line` is a method and a path.
    pub(crate) fn send(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        self.try_send(line, headers, body).unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[], b"")
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Reply {
        self.send(&format!("POST {path}"), &[], body.to_string().as_bytes())
    }

    pub(crate) fn as_holder(&self, token: &str, line: &str, body: Value) -> Reply {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.send(line, &[("authorization", &format!("Bearer {token}"))], body.as_bytes())
    }

    /// The reply to a request that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, token: &str, line: &str, body: Value) -> Value {
        let reply = self.as_holder(token, line, body);
        assert!(reply.status < 300, "{line}: {}", reply.text());
        if reply.status == 204 { Value::Null } else { reply.json() }
    }

    /// What the operator reads at a path.
    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> Value {
        self.ok(KEY, &format!("GET {path}"), Value::Null)
    }

    /// Makes players, each named by their id in capitals, and returns their tokens.
    pub(crate) fn players<const N: usize>(&self, ids: [&str; N]) -> [String; N] {
        ids.map(|id| {
            self.ok(KEY, &format!("PUT /v1/players/{id}"), json!({"name": id.to_uppercase()}));
            text(&self.ok(KEY, &format!("POST /v1/players/{id}/token"), Value::Null)["token"])
        })
    }

    /// Makes a match, and returns its path and the reply.
    #[track_caller]
    pub(crate) fn create_match(&self, holder: &str, fields: Value) -> (String, Value) {
        let made = self.ok(holder, "POST /v1/matches", fields);
        (format!("/v1/matches/{}", text(&made["id"])), made)
    }

    /// A player's wins, losses and draws against people.
    pub(crate) fn tally(&self, id: &str) -> [i64; 3] {
        let tally = &self.read(&format!("/v1/players/{id}"))["matches"];
        ["wins", "losses", "draws"].map(|field| tally[field].as_i64().unwrap())
    }

    /// Opens a connection, and writes some bytes of a request.
    pub(crate) fn begin(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// The last state of a game between two levels.
    pub(crate) fn play(&self, levels: [&str; 2], seed: u32) -> Value {
        let mut game = json!({"moves": "", "status": "in_progress"});
        while game["status"] == "in_progress" {
            let level = levels[game["moves"].as_str().unwrap().len() % 2];
            game = self
                .post("/v1/move", json!({"moves": game["moves"], "difficulty": level, "seed": seed, "time_ms": 10_000}))
                .json()["game"]
                .take();
        }
        game
    }

    /// The value of a series of the metrics.
    pub(crate) fn metric(&self, series: &str) -> f64 {
        let text = self.as_holder(KEY, "GET /metrics", Value::Null).text();
        text.lines().find_map(|line| line.strip_prefix(series)?.trim().parse().ok()).unwrap_or(0.0)
    }
}

impl Reply {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("{} {}", self.status, self.text()))
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Checks that this is a whole problem with this status and code, and returns its detail.
    #[track_caller]
    pub(crate) fn problem(&self, status: u16, code: &str) -> String {
        let problem = self.json();
        assert_eq!(
            (self.status, &problem["status"], &problem["code"]),
            (status, &json!(status), &json!(code)),
            "{problem}"
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert!(problem["type"].is_string() && problem["title"].is_string());
        assert_eq!(self.headers.contains_key("retry-after"), matches!(status, 429 | 503));
        problem["detail"].as_str().unwrap().to_owned()
    }
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

/// What a JSON pointer finds in each item of a list.
#[track_caller]
pub(crate) fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

/// Runs some work on many threads that start together.
pub(crate) fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (work, start) = (&work, &std::sync::Barrier::new(count));
    std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..count).map(|number| scope.spawn(move || (start.wait(), work(number)).1)));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// A seeded source of numbers below a bound.
pub(crate) fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    use chacha20::rand_core::{Rng, SeedableRng};
    let mut random = chacha20::ChaCha8Rng::seed_from_u64(seed);
    move |bound| random.next_u32() as usize % bound
}

/// All that the server sends until it closes the connection.
pub(crate) fn until_closed(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    let ended = stream.read_to_end(&mut bytes);
    assert!(ended.is_ok() || ended.is_err_and(|error| error.kind() == std::io::ErrorKind::ConnectionReset));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Waits for something that must come about.
#[track_caller]
pub(crate) fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    (0..3000)
        .find_map(|_| attempt().or_else(|| (std::thread::sleep(Duration::from_millis(10)), None).1))
        .expect("it never came about")
}
