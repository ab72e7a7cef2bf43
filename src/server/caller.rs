//! Who sent a request, and which limits apply to them.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use subtle::ConstantTimeEq;

use crate::api::{Code, Problem, Result};
use crate::server::limits::{Limits, Permit, Rate, too_many};
use crate::server::secrets;

/// The most event streams and long polls that one client may have open.
const MOST_WATCHERS: usize = 200;

/// The operator's secret. Only its hash is kept.
pub(crate) struct OperatorKey(String);

impl FromStr for OperatorKey {
    type Err = &'static str;

    fn from_str(key: &str) -> Result<Self, Self::Err> {
        match key.trim() {
            key if !key.bytes().all(|byte| byte.is_ascii_graphic()) => Err("it must be ASCII, without spaces"),
            key if key.len() < 16 => Err("it must have at least 16 characters; try `openssl rand -hex 24`"),
            key => Ok(Self(secrets::hash(key))),
        }
    }
}

/// Identifies callers, and holds the limits that they share.
pub(crate) struct Gate {
    key: Option<OperatorKey>,
    anyone_may_sign_up: bool,
    limits: Option<Limits>,
    /// This limit is what makes a short code safe, so it applies to everyone and cannot be turned off.
    codes: Rate<()>,
}

impl Gate {
    /// Without a number of requests a second, clients have no limits at all.
    pub(crate) fn new(
        key: Option<OperatorKey>,
        anyone_may_sign_up: bool,
        requests_a_second: Option<NonZeroU32>,
    ) -> Self {
        let codes = Rate::new("codes tried on this server", 100, 0.5);
        Self { key, anyone_may_sign_up, limits: requests_a_second.map(Limits::new), codes }
    }

    pub(crate) fn identify(self: &Arc<Self>, address: Option<IpAddr>, bearer: Option<&str>) -> Caller {
        let client = address.map(network);
        let credential = bearer.map_or(Credential::None, |bearer| self.check(client, bearer));
        Caller { client: client.filter(|_| !matches!(credential, Credential::Key)), credential, gate: Arc::clone(self) }
    }

    fn check(&self, client: Option<IpAddr>, bearer: &str) -> Credential {
        let hash = secrets::hash(bearer);
        let Some(key) = &self.key else { return Credential::Token { hash } };
        let is_key = || key.0.as_bytes().ct_eq(hash.as_bytes()).into();
        // A player's token is no guess at the key. If the key has that form too, it is too long to guess.
        let is_like_a_token = bearer.len() == 64 && bearer.bytes().all(|byte| byte.is_ascii_hexdigit());
        let checked = match self.limits.as_ref().zip(client) {
            Some((limits, client)) if !is_like_a_token => limits.check_key(client, is_key),
            _ => Ok(is_key()),
        };
        match checked {
            Ok(true) => Credential::Key,
            Ok(false) => Credential::Token { hash },
            Err(refusal) => Credential::Unchecked(refusal),
        }
    }

    pub(crate) const fn has_key(&self) -> bool {
        self.key.is_some()
    }

    pub(crate) fn forget_idle_clients(&self) {
        self.limits.iter().for_each(Limits::forget_idle_clients);
    }
}

/// One IPv6 customer has a whole /64 of addresses, so that counts as one client.
fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}

#[derive(Clone)]
pub(crate) struct Caller {
    /// `None` for the operator, who has no limits.
    pub(crate) client: Option<IpAddr>,
    pub(crate) credential: Credential,
    gate: Arc<Gate>,
}

#[derive(Clone)]
pub(crate) enum Credential {
    /// The client has sent too many wrong keys, so this one was not looked at.
    Unchecked(Problem),
    None,
    /// Something that may be a player's token.
    Token {
        hash: String,
    },
    Key,
}

impl Caller {
    pub(crate) fn is_operator(&self) -> bool {
        matches!(self.credential, Credential::Key)
    }

    /// For a route that depends on who calls it. The others serve such a caller as a stranger.
    pub(crate) fn require_checked(&self) -> Result<()> {
        if let Credential::Unchecked(refusal) = &self.credential { Err(refusal.clone()) } else { Ok(()) }
    }

    pub(crate) fn count_connection(&self) -> Option<Permit> {
        self.limits().map(|(limits, client)| limits.connections.add(client))
    }

    pub(crate) fn admit_request(&self) -> Result<()> {
        self.limits().map_or(Ok(()), |(limits, client)| limits.requests.spend(&client))
    }

    pub(crate) fn admit_signup(&self) -> Result<()> {
        if !self.gate.anyone_may_sign_up && !self.is_operator() {
            self.require_checked()?;
            return Err(Code::Forbidden.because("on this server, making a player needs the operator's key"));
        }
        self.limits().map_or(Ok(()), |(limits, client)| limits.signups.spend(&client))
    }

    pub(crate) fn admit_code(&self) -> Result<()> {
        self.limits().map_or(Ok(()), |(limits, client)| limits.codes.spend(&client))?;
        self.gate.codes.spend(&())
    }

    /// Counts a game or a match that is about to be stored. Without this limit, one client could fill the disk.
    pub(crate) fn admit_game(&self, player: &str) -> Result<()> {
        let Some((limits, client)) = self.limits() else { return Ok(()) };
        limits.players_games.spend(&player.to_owned())?;
        limits.clients_games.spend(&client)
    }

    pub(crate) fn admit_watcher(&self) -> Result<Option<Permit>> {
        match self.limits().map(|(limits, client)| limits.watchers.add(client)) {
            Some(permit) if permit.count > MOST_WATCHERS => {
                Err(too_many("streams and long polls open from this client", Duration::from_secs(5)))
            }
            permit => Ok(permit),
        }
    }

    fn limits(&self) -> Option<(&Limits, IpAddr)> {
        self.gate.limits.as_ref().zip(self.client)
    }
}
