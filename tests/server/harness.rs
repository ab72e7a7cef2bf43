//! Starts the real server on a free port, and talks to it.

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
    }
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
