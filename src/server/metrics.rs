//! What the server counts. Every label is one of our own constants, so no client can create more series.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Registry, Unit};

use crate::server::scheduler::Meters;

type Label = [(&'static str, &'static str); 1];
type Timings = Family<Label, Histogram, fn() -> Histogram>;

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: &'static str,
    status: u16,
}

#[derive(Debug)]
pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Timings,
    queue_depth: Family<Label, Gauge>,
    nodes: Counter,
    store: Timings,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let timings = || {
            Timings::new_with_constructor(|| {
                Histogram::new([0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0])
            })
        };
        let requests = Family::default();
        let queue_depth = Family::default();
        let nodes = Counter::default();
        let latency = timings();
        let store = timings();
        let mut registry = Registry::with_prefix("fourinarow");
        registry.register("requests", "Requests answered", requests.clone());
        registry.register_with_unit("request_duration", "Time to answer a request", Unit::Seconds, latency.clone());
        registry.register("queue_depth", "Jobs waiting for a thread", queue_depth.clone());
        registry.register("nodes", "Positions searched", nodes.clone());
        registry.register_with_unit(
            "store_duration",
            "Time of an operation of the store",
            Unit::Seconds,
            store.clone(),
        );
        Self { registry, requests, latency, queue_depth, nodes, store }
    }

    pub(crate) fn count_request(&self, route: &'static str, status: u16, elapsed: Duration) {
        self.requests.get_or_create(&RequestLabels { route, status }).inc();
        self.latency.get_or_create(&[("route", route)]).observe(elapsed.as_secs_f64());
    }

    pub(super) fn queue_depth(&self, lane: &'static str) -> Gauge {
        self.queue_depth.get_or_create(&[("lane", lane)]).clone()
    }

    pub(crate) fn of_scheduler(&self) -> Meters {
        Meters {
            short_queue: self.queue_depth("short"),
            long_queue: self.queue_depth("long"),
            nodes: self.nodes.clone(),
        }
    }

    pub(super) fn time_store(&self, operation: &'static str, elapsed: Duration) {
        self.store.get_or_create(&[("operation", operation)]).observe(elapsed.as_secs_f64());
    }

    /// In the OpenMetrics format, which is the only one that the library writes.
    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        text::encode(&mut text, &self.registry).expect("writing to a string does not fail");
        text
    }
}

/// Prometheus's own text format has no units and no end mark, and gives a counter's name in full.
pub(super) fn in_prometheus_format(text: &str) -> String {
    let convert = |line: &str| match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
        ["#", "UNIT" | "EOF", ..] => String::new(),
        ["#", keyword, name, rest] if text.contains(&format!("# TYPE {name} counter\n")) => {
            format!("# {keyword} {name}_total {rest}\n")
        }
        _ => format!("{line}\n"),
    };
    text.lines().map(convert).collect()
}
