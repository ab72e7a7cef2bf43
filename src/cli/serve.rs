//! The commands that run the service: over HTTP, or over standard input and output.

use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args};
use futures_util::future::OptionFuture;
use ipnet::IpNet;
use rmcp::ServiceExt;
use tracing::level_filters::LevelFilter;

use super::database::DatabaseFlag;
use super::{log, options, say};
use crate::api::MOST_TIME;
use crate::engine::Engine;
use crate::engine::notation;
use crate::engine::solver::{self, Solver};
use crate::server::caller::Gate;
use crate::server::mcp::{Tool, Tools};
use crate::server::metrics::Metrics;
use crate::server::scheduler::Scheduler;
use crate::server::{self, Store, http};

#[derive(Debug, Args)]
pub(super) struct Serve {
    /// The address and port to listen on; a port alone means loopback
    #[arg(long, env = "FOURINAROW_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    listen: String,

    #[command(flatten)]
    database: DatabaseFlag,

    /// The operator's key, of 16 characters or more; the variable keeps it out of the process list
    #[arg(long, env = "FOURINAROW_API_KEY", hide_env_values = true, value_name = "KEY")]
    api_key: Option<String>,

    /// Requests a second for each client; 0 lifts every limit on a client
    #[arg(long, env = "FOURINAROW_RATE_LIMIT", default_value_t = 50, value_name = "N")]
    rate_limit: u32,

    /// Connections from one client, unless it is a trusted proxy or shows the key
    #[arg(long, env = "FOURINAROW_CLIENT_CONNECTIONS", default_value = "1000", value_name = "N")]
    client_connections: NonZeroUsize,

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    mcp: ToolsFlag,

    /// Whether anyone may make a player: on or off
    #[arg(long, env = "FOURINAROW_SIGNUP", default_value = "on", action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, value_name = "SWITCH")]
    signup: bool,

    /// An origin whose pages may call, such as https://app.example.com [default: any]
    #[arg(long, env = "FOURINAROW_CORS_ORIGIN", value_delimiter = ',', value_parser = read_origin, value_name = "ORIGIN")]
    cors_origin: Vec<String>,

    /// A host name by which /mcp is reached, other than localhost
    #[arg(long, env = "FOURINAROW_ALLOWED_HOST", value_delimiter = ',', value_parser = read_host, value_name = "HOST")]
    allowed_host: Vec<String>,

    /// The address or network of a proxy whose X-Forwarded-For is believed
    #[arg(long, env = "FOURINAROW_TRUSTED_PROXY", value_delimiter = ',', value_parser = read_network, value_name = "NETWORK")]
    trusted_proxy: Vec<IpNet>,

    /// How long an idle connection stays open; keep it above your balancer's own limit. 0 closes each after one reply
    #[arg(long, env = "FOURINAROW_KEEP_ALIVE", default_value_t = 620, value_name = "SECONDS")]
    keep_alive: u32,

    /// The form of the log, which goes to standard error
    #[arg(long, env = "FOURINAROW_LOG_FORMAT", default_value = "text", ignore_case = true, value_name = "FORMAT")]
    log_format: log::Format,

    /// The least severity that is logged; warn leaves out the line for each request
    #[arg(long, env = "FOURINAROW_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    log_level: LevelFilter,
}

#[derive(Debug, Args)]
pub(super) struct Mcp {
    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    mcp: ToolsFlag,
}

#[derive(Debug, Args)]
struct ToolsFlag {
    /// The MCP tools to offer, of make_move, open_board, referee, analyse, review, show_board, puzzle and try_puzzle
    /// [default: all]
    #[arg(long, env = "FOURINAROW_TOOLS", value_delimiter = ',', value_name = "NAMES")]
    #[arg(value_parser = |text: &str| notation::read_name(text, &Tool::ALL, Tool::name))]
    tools: Vec<Tool>,
}

#[derive(Debug, Args)]
struct SearchFlags {
    /// How many cores to size the pools of threads for [default: all]
    #[arg(long, env = "FOURINAROW_THREADS", value_parser = options::threads(), value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The size of the solver's table; memory is taken only as it is used
    #[arg(long, env = "FOURINAROW_TABLE_MB", default_value_t = solver::Settings::default().table_mb)]
    #[arg(value_parser = options::megabytes(), value_name = "MB")]
    table_mb: usize,

    /// A further opening book, used before the built-in ones
    #[arg(long, env = "FOURINAROW_BOOK", value_delimiter = ',', value_name = "FILE")]
    book: Vec<PathBuf>,

    /// A folder of Fluent files such as it.ftl, which add languages or override the built-in ones
    #[arg(long, env = "FOURINAROW_LANGUAGES", value_name = "DIR")]
    languages: Option<PathBuf>,

    /// The most that a request may ask for as time_ms
    #[arg(long, env = "FOURINAROW_MAX_TIME_MS", default_value_t = MOST_TIME.as_millis() as u32, value_name = "MS")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_time_ms: u32,
}

impl SearchFlags {
    fn threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(options::cores)
    }

    fn max_time(&self) -> Duration {
        Duration::from_millis(self.max_time_ms.into())
    }

    fn scheduler(&self, metrics: &Metrics) -> Result<Arc<Scheduler>> {
        Ok(Arc::new(Scheduler::new(self.engine()?, self.threads(), self.max_time(), metrics.of_scheduler())))
    }

    fn engine(&self) -> Result<Engine> {
        let engine = Engine::from(Solver::with_books(self.table_mb, options::shelf(&self.book, true)?)?);
        let languages = self.languages.as_deref().map(options::load_languages).transpose()?;
        Ok(engine.with_languages(languages.unwrap_or_default()))
    }
}

impl Serve {
    pub(super) fn run(self) -> Result<()> {
        // The key is read here and not by clap, whose error would repeat it.
        let key = self.api_key.map(|key| key.parse()).transpose();
        let key = key.map_err(|why| anyhow!("the operator's key cannot be used: {why}"))?;
        let gate = Arc::new(Gate::new(key, self.signup, NonZeroU32::new(self.rate_limit)));
        let settings = http::Settings {
            workers: self.search.threads().get(),
            cors_origins: self.cors_origin,
            allowed_hosts: self.allowed_host,
            trusted_proxies: self.trusted_proxy,
            client_connections: self.client_connections.get(),
            tools: self.mcp.tools,
            keep_alive: Duration::from_secs(self.keep_alive.into()),
            grace: self.search.max_time() + Duration::from_secs(20),
        };

        // The database comes last, so that no other fault leaves a new file behind.
        let location = self.database.location()?;
        let metrics = Arc::new(Metrics::new());
        let scheduler = self.search.scheduler(&metrics)?;
        let listener = bind(&self.listen)?;

        actix_web::rt::System::new().block_on(async {
            let open = async { OptionFuture::from(location.open(&metrics).await?.map(Store::new)).await.transpose() };
            let store = open.await.with_context(|| format!("cannot open the database {location}"))?;
            let _log = log::start(self.log_format, self.log_level);
            let stop = stop_signal()?;
            let mut address = listener.local_addr()?;
            tracing::info!(%address, database = %location, version = env!("CARGO_PKG_VERSION"), "started");
            if address.ip().is_unspecified() {
                address.set_ip(Ipv4Addr::LOCALHOST.into());
            }
            let _ = say!("Play at http://{address}/ and read the docs at http://{address}/docs");
            server::run(listener, http::Shared { settings, gate, scheduler, metrics }, store, stop).await?;
            tracing::info!("stopped");
            Ok(())
        })
    }
}

impl Mcp {
    pub(super) fn run(self) -> Result<()> {
        let tools = Tools::new(self.search.scheduler(&Metrics::new())?, &self.mcp.tools);
        let _log = log::start(log::Format::Text, LevelFilter::WARN);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let outcome =
            runtime.block_on(async { Ok(tools.serve(rmcp::transport::stdio()).await?.waiting().await.map(drop)?) });
        // A read of standard input cannot be cancelled, so it is not waited for.
        runtime.shutdown_background();
        outcome
    }
}

fn bind(address: &str) -> Result<TcpListener> {
    let address = address.trim();
    let address = if address.parse::<u16>().is_ok() { format!("127.0.0.1:{address}") } else { address.to_owned() };
    TcpListener::bind(&address)
        .map_err(|error| anyhow!("cannot listen on {address}: {error}; choose another with --listen HOST:PORT"))
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move { tokio::select!(_ = terminate.recv() => (), _ = interrupt.recv() => ()) })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// An origin as a browser sends it: in lower case, with no slash at the end and no default port.
fn read_origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    match origin.split_once("://") {
        Some((scheme, host)) if read_host(host).is_ok() && origin.parse::<::http::Uri>().is_ok() => {
            let default_port = if scheme == "https" { ":443" } else { ":80" };
            Ok(origin.strip_suffix(default_port).unwrap_or(&origin).to_owned())
        }
        None if origin == "*" => Ok(origin),
        _ => Err("write a scheme and a host, such as https://app.example.com"),
    }
}

fn read_host(text: &str) -> Result<String, &'static str> {
    let host = text.trim().to_ascii_lowercase();
    let is_host = host.parse::<::http::uri::Authority>().is_ok() && !host.contains(['*', '@']);
    is_host.then_some(host).ok_or("write a host name alone, such as api.example.com")
}

fn read_network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    network.or(Err("write an address or a network, such as 10.0.0.0/8"))
}
