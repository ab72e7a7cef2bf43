use serde::Serialize;
use utoipa::ToSchema;

use crate::server::service::StoreHealth;

/// The process is alive.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct HealthReply {
    /// `ok`.
    status: &'static str,
}

impl HealthReply {
    pub(crate) const OK: Self = Self { status: "ok" };
}

/// The server can serve moves.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ReadinessReply {
    /// `ok`.
    status: &'static str,
    /// `ok`, `unavailable` or `disabled`. Moves are served whichever it is.
    store: &'static str,
    /// The server's release.
    version: &'static str,
}

impl From<StoreHealth> for ReadinessReply {
    fn from(health: StoreHealth) -> Self {
        let store = match health {
            StoreHealth::Ok => "ok",
            StoreHealth::Unavailable => "unavailable",
            StoreHealth::Disabled => "disabled",
        };
        Self { status: "ok", store, version: env!("CARGO_PKG_VERSION") }
    }
}
