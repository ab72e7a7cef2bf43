//! What a request's headers say about who sent it.

use std::net::{IpAddr, SocketAddr};

use actix_web::http::header::{self, HeaderMap};
use ipnet::IpNet;

/// The client's address. Each proxy appends the address that it heard from to `X-Forwarded-For`, so the list is read
/// from its end, and believed only as far as our own proxies wrote it.
pub(super) fn address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").rev().map(|list| list.as_bytes());
    let mut hops = lists.flat_map(|list| list.rsplit(|&byte| byte == b',')).map_while(read_hop);
    let mut client = peer.to_canonical();
    while trusted.iter().any(|proxies| proxies.contains(&client))
        && let Some(hop) = hops.next()
    {
        client = hop.to_canonical();
    }
    client
}

fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
