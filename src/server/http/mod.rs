//! The REST front end, the page and the docs.

mod asset;
mod client;
mod connection;
mod docs;
mod endpoint;
mod extract;
mod mcp;
mod middleware;
mod page;
mod reply;
mod router;
mod spec;
pub(super) mod stateless;
mod unread;

use std::any::Any;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::dev::Extensions;
use actix_web::middleware::from_fn;
use actix_web::web::{self, Data};
use actix_web::{App, HttpServer};
use ipnet::IpNet;

pub(crate) use self::endpoint::{Endpoint, endpoint, route};
pub(crate) use self::extract::{Deferred, Input};
pub(crate) use self::reply::created_if;
pub(crate) use self::spec::openapi;
use crate::server::caller::Gate;
use crate::server::mcp::Tool;
use crate::server::metrics::Metrics;
use crate::server::scheduler::Scheduler;

/// How long a client may take over a request's headers.
const HEADER_TIME: Duration = Duration::from_secs(5);

/// For each worker.
const MOST_CONNECTIONS: usize = 32_768;

/// A longer body is sent without a copy. Otherwise one picture would enlarge its connection's buffer for good.
const WRITE_BUFFER_BYTES: usize = 4096;

#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub(crate) workers: usize,
    /// The origins whose pages may call, where `*` is any. If there are none, any page may call all but `/mcp`.
    pub(crate) cors_origins: Vec<String>,
    /// The names, other than loopback's, by which `/mcp` may be reached.
    pub(crate) allowed_hosts: Vec<String>,
    pub(crate) trusted_proxies: Vec<IpNet>,
    /// The most connections from one client that is not a trusted proxy.
    pub(crate) client_connections: usize,
    /// The tools that `/mcp` offers; if there are none, all.
    pub(crate) tools: Vec<Tool>,
    /// How long a connection may be idle.
    pub(crate) keep_alive: Duration,
    /// How long the requests in flight get to finish, once `stop` has come.
    pub(crate) grace: Duration,
}

/// What all requests share, whether or not there is a database.
pub(crate) struct Shared {
    pub(crate) settings: Settings,
    pub(crate) gate: Arc<Gate>,
    pub(crate) scheduler: Arc<Scheduler>,
    pub(crate) metrics: Arc<Metrics>,
}

/// Serves until `stop` comes and the requests in flight have been answered. `add_data` adds what the endpoints need.
pub(crate) async fn serve(
    listener: TcpListener,
    endpoints: &'static [Endpoint],
    Shared { settings, gate, scheduler, metrics }: Shared,
    add_data: impl Fn(&mut web::ServiceConfig) + Clone + Send + 'static,
    stop: impl Future<Output = ()> + Send + 'static,
) -> io::Result<()> {
    let mcp = Data::new(mcp::transport(&scheduler, &settings, listener.local_addr()?));
    let settings = Data::new(settings);
    let Settings { workers, keep_alive, grace, .. } = **settings;
    let on_connect = {
        let (gate, settings) = (Arc::clone(&gate), settings.clone());
        move |stream: &dyn Any, data: &mut Extensions| connection::open(stream, data, &gate, &settings)
    };
    let app = move || {
        App::new()
            .app_data(settings.clone())
            .app_data(mcp.clone())
            .app_data(Data::from(Arc::clone(&gate)))
            .app_data(Data::from(Arc::clone(&scheduler)))
            .app_data(Data::from(Arc::clone(&metrics)))
            .app_data(Data::new(endpoints))
            .configure(&add_data)
            .configure(|config| router::register(config, endpoints))
            .default_service(web::to(reply::not_found))
            // The last to be added is the first to see a request. CORS is outside the guard, so that a page can read
            // a refusal.
            .wrap(from_fn(middleware::guard))
            .wrap(cors(&settings.cors_origins))
            .wrap(from_fn(middleware::word_problems))
            .wrap(from_fn(middleware::observe))
            .wrap(from_fn(middleware::announce_closing))
            .wrap(from_fn(unread::hold))
    };
    connection::raise_limit_on_files();
    // The standard library's backlog of 128 drops connections that come in a burst.
    socket2::SockRef::from(&listener).listen(4096)?;
    HttpServer::new(app)
        .on_connect(on_connect)
        .workers(workers)
        // The scheduler limits its own threads, and a job that has been given a core must never wait for one.
        .worker_max_blocking_threads(1 << 16)
        .max_connections(MOST_CONNECTIONS)
        .client_request_timeout(HEADER_TIME)
        .keep_alive(keep_alive)
        .tcp_nodelay(true)
        .h1_write_buffer_size(WRITE_BUFFER_BYTES)
        // Otherwise a handler would run on after its client had gone.
        .h1_allow_half_closed(false)
        .shutdown_signal(stop)
        .shutdown_timeout(grace.as_secs())
        .listen(listener)?
        .run()
        .await
}

/// Never with credentials: a token travels in a header that the page sets itself.
fn cors(origins: &[String]) -> Cors {
    let cors = Cors::default().allow_any_method().allow_any_header().max_age(86_400);
    let cors = cors.expose_headers(["retry-after", "x-request-id"]);
    if origins.is_empty() || origins.iter().any(|origin| origin == "*") {
        cors.allow_any_origin().send_wildcard()
    } else {
        origins.iter().fold(cors, |cors, origin| cors.allowed_origin(origin))
    }
}
