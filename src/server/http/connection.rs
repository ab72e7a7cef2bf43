//! What happens once for each connection.

use std::any::Any;
use std::cell::RefCell;
use std::net::Shutdown;
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::{Extensions, ServiceRequest};
use actix_web::rt::net::TcpStream;
use socket2::SockRef;

use super::Settings;
use crate::api::{Code, Problem};
use crate::server::caller::{Caller, Gate};
use crate::server::limits::Permit;

/// It is empty once the connection no longer counts against its client's limit.
struct Counted(RefCell<Option<Permit>>);

pub(super) fn open(stream: &dyn Any, data: &mut Extensions, gate: &Arc<Gate>, settings: &Settings) {
    let Some(stream) = stream.downcast_ref::<TcpStream>() else { return };
    let socket = SockRef::from(stream);
    // This ends a connection whose client has stopped reading, for which actix has no timer.
    #[cfg(target_os = "linux")]
    drop(socket.set_tcp_user_timeout(Some(Duration::from_secs(30))));

    let Ok(peer) = stream.peer_addr().map(|peer| peer.ip().to_canonical()) else { return };
    if settings.trusted_proxies.iter().any(|proxies| proxies.contains(&peer)) {
        return;
    }
    match gate.identify(Some(peer), None).count_connection() {
        // Up to twice the limit, a connection is told why it is refused, and gets the chance to show the key.
        Some(permit) if permit.count > settings.client_connections.saturating_mul(2) => {
            drop(socket.shutdown(Shutdown::Both))
        }
        permit => _ = data.insert(Counted(RefCell::new(permit))),
    }
}

/// Refuses a request on a connection that is beyond its client's limit. One that shows the key no longer counts.
pub(super) fn admit(request: &ServiceRequest, caller: &Caller, settings: &Settings) -> Result<(), Problem> {
    let Some(Counted(permit)) = request.conn_data() else { return Ok(()) };
    if caller.is_operator() {
        permit.take();
    }
    let most = settings.client_connections;
    if permit.borrow().as_ref().is_none_or(|permit| permit.count <= most) {
        return Ok(());
    }
    let detail = format!("this client has {most} connections open: reuse one, or close some");
    Err(Code::RateLimited.because(detail).retry_after(Duration::from_secs(1)))
}

/// Many systems allow a process only 1,024 files and connections until it asks for more.
pub(super) fn raise_limit_on_files() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}
