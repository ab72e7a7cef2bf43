//! Who is calling, and how much they may ask for.

use std::fmt;
use std::hash::{BuildHasher, Hash, RandomState};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::places::{Place, Places};
use super::{Error, Result, Settings};
use crate::server::store::{PlayerId, TokenHash};

/// Clients are hashed into this many slots, which bounds the limiters' memory however many addresses call.
const CLIENT_SLOTS: u64 = 1 << 17;

/// The slot of an address, or else the one beyond them all, which is the operator's.
pub(super) type Client = u32;

const OPERATOR: Client = CLIENT_SLOTS as Client;

/// How many seconds' worth of requests may come at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(2).unwrap();

/// A class can sign up together from one address; after that, one player a minute.
const SIGNUPS: Quota = Quota::per_minute(NonZeroU32::MIN).allow_burst(NonZeroU32::new(30).unwrap());

/// An office can play all day, and an app can send what it saved while offline.
const CLIENTS_GAMES: Quota = Quota::per_hour(NonZeroU32::new(900).unwrap()).allow_burst(NonZeroU32::new(2000).unwrap());

/// A game a minute, without sleep.
const PLAYERS_GAMES: Quota = Quota::per_hour(NonZeroU32::new(60).unwrap()).allow_burst(NonZeroU32::new(1000).unwrap());

/// Streams of events and long polls, at once.
const MOST_WATCHERS: usize = 200;

/// The operator's secret. Only its hash is kept.
#[derive(Clone)]
pub(crate) struct OperatorKey(TokenHash);

impl FromStr for OperatorKey {
    type Err = &'static str;

    fn from_str(key: &str) -> Result<Self, Self::Err> {
        match key.trim() {
            key if !key.bytes().all(|byte| byte.is_ascii_graphic()) => Err("it must be ASCII, without spaces"),
            key if key.len() < 16 => Err("it must have at least 16 characters; try `openssl rand -hex 24`"),
            key => Ok(Self(TokenHash::of(key))),
        }
    }
}

impl fmt::Debug for OperatorKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OperatorKey(..)")
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Caller {
    pub(super) client: Client,
    network: Option<IpAddr>,
    pub(super) credential: Credential,
}

impl Caller {
    pub(crate) const fn client(&self) -> Option<IpAddr> {
        self.network
    }

    pub(crate) fn is_operator(&self) -> bool {
        self.credential == Credential::Operator
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Credential {
    None,
    /// What may be a player's token.
    Token(TokenHash),
    Operator,
}

pub(super) struct Gate {
    key: Option<OperatorKey>,
    signup: bool,
    /// Secret, so that nobody can pick an address that shares a slot with another's.
    slots: RandomState,
    limiters: Option<Limiters>,
}

struct Limiters {
    connections: Places,
    watchers: Places,
    requests: DefaultKeyedRateLimiter<u32>,
    signups: DefaultKeyedRateLimiter<u32>,
    clients_games: DefaultKeyedRateLimiter<u32>,
    players_games: DefaultKeyedRateLimiter<u32>,
}

impl Gate {
    pub(super) fn new(Settings { key, signup, rate_limit, .. }: Settings) -> Self {
        let limiters = rate_limit.map(|rate| Limiters {
            connections: Places::default(),
            watchers: Places::default(),
            requests: RateLimiter::keyed(Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS))),
            signups: RateLimiter::keyed(SIGNUPS),
            clients_games: RateLimiter::keyed(CLIENTS_GAMES),
            players_games: RateLimiter::keyed(PLAYERS_GAMES),
        });
        Self { key, signup, slots: RandomState::new(), limiters }
    }

    pub(super) fn identify(&self, address: Option<IpAddr>, bearer: Option<&str>) -> Caller {
        let is_key = |token: &TokenHash| self.key.iter().any(|key| key.0.is_secretly(token));
        let credential = match bearer.map(TokenHash::of) {
            Some(token) if is_key(&token) => {
                return Caller { client: OPERATOR, network: None, credential: Credential::Operator };
            }
            Some(token) => Credential::Token(token),
            None => Credential::None,
        };
        let network = address.map(network);
        Caller { client: network.map_or(OPERATOR, |network| self.slot(network)), network, credential }
    }

    pub(super) fn count_connection(&self, caller: &Caller) -> Option<Place> {
        self.limits_of(caller).map(|(limiters, client)| limiters.connections.take(client))
    }

    pub(super) fn admit(&self, caller: &Caller) -> Result<()> {
        let Some((limiters, client)) = self.limits_of(caller) else { return Ok(()) };
        spend(&limiters.requests, client, "requests from this client")
    }

    pub(super) fn admit_signup(&self, caller: &Caller) -> Result<()> {
        if !self.signup && !caller.is_operator() {
            return Err(Error::OperatorOnly("on this server, making a player"));
        }
        let Some((limiters, client)) = self.limits_of(caller) else { return Ok(()) };
        spend(&limiters.signups, client, "new players from this client")
    }

    /// Counts a game that is about to be stored. Without this, one client could fill the disk.
    pub(super) fn admit_game(&self, caller: &Caller, player: &PlayerId) -> Result<()> {
        let Some((limiters, client)) = self.limits_of(caller) else { return Ok(()) };
        spend(&limiters.players_games, self.slot(player), "new games for this player, without the operator's key")?;
        spend(&limiters.clients_games, client, "new games from this client, without the operator's key")
    }

    pub(super) fn admit_watcher(&self, caller: &Caller) -> Result<Option<Place>> {
        match self.limits_of(caller).map(|(limiters, client)| limiters.watchers.take(client)) {
            Some(place) if place.number > MOST_WATCHERS => Err(Error::RateLimited {
                what: "matches being watched at once by this client",
                wait: Duration::from_secs(5),
            }),
            place => Ok(place),
        }
    }

    pub(super) const fn has_key(&self) -> bool {
        self.key.is_some()
    }

    fn limits_of(&self, caller: &Caller) -> Option<(&Limiters, u32)> {
        self.limiters.as_ref().filter(|_| caller.client != OPERATOR).map(|limiters| (limiters, caller.client))
    }

    fn slot(&self, who: impl Hash) -> u32 {
        (self.slots.hash_one(who) % CLIENT_SLOTS) as u32
    }
}

fn spend(limiter: &DefaultKeyedRateLimiter<u32>, slot: u32, what: &'static str) -> Result<()> {
    limiter
        .check_key(&slot)
        .map_err(|early| Error::RateLimited { what, wait: early.wait_time_from(limiter.clock().now()) })
}

/// One IPv6 customer has a whole /64 of addresses.
fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}

/// `BYTES` bytes from the system's random source, in hexadecimal.
pub(super) fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(hex::encode(bytes))
}
