//! The server: HTTP and MCP, and the players, records and matches that it keeps.

pub(crate) mod http;
mod matchplay;
pub(crate) mod mcp;
pub(crate) mod scheduler;
pub(crate) mod service;
pub(crate) mod store;
mod wire;

use std::sync::LazyLock;

/// Every route of the API, in the order that the OpenAPI document lists them.
pub(crate) static ENDPOINTS: LazyLock<Vec<http::Endpoint>> =
    LazyLock::new(|| [http::stateless::endpoints(), http::stateful::endpoints()].into_iter().flatten().collect());
