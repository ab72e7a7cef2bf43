//! The server: HTTP and MCP, and the players, records and matches that it keeps.

pub(crate) mod http;
mod matchplay;
pub(crate) mod mcp;
pub(crate) mod service;
pub(crate) mod store;
mod wire;
