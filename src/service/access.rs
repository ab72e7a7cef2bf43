//! Who is calling, and how much they may ask for.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::str::FromStr;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{Error, Result, Settings};
use crate::store::TokenHash;

/// Clients are hashed into this many slots, which bounds the limiters' memory however many addresses call.
const CLIENT_SLOTS: u64 = 1 << 17;

/// How many seconds' worth of requests may come at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(2).unwrap();

/// A class can sign up together from one address; after that, one player a minute.
const SIGNUPS: Quota = Quota::per_minute(NonZeroU32::MIN).allow_burst(NonZeroU32::new(30).unwrap());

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
    /// The slot whose limits apply, if any do.
    pub(super) client: Option<u32>,
    pub(super) credential: Credential,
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
    limiters: Option<Limiters>,
}

struct Limiters {
    /// Secret, so that nobody can pick an address that shares a slot with another's.
    slots: RandomState,
    requests: DefaultKeyedRateLimiter<u32>,
    signups: DefaultKeyedRateLimiter<u32>,
}

impl Gate {
    pub(super) fn new(Settings { key, signup, rate_limit, .. }: Settings) -> Self {
        let limiters = rate_limit.map(|rate| Limiters {
            slots: RandomState::new(),
            requests: RateLimiter::keyed(Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS))),
            signups: RateLimiter::keyed(SIGNUPS),
        });
        Self { key, signup, limiters }
    }

    pub(super) fn identify(&self, address: Option<IpAddr>, bearer: Option<&str>) -> Caller {
        let is_key = |token: &TokenHash| self.key.iter().any(|key| key.0.is_secretly(token));
        let credential = match bearer.map(TokenHash::of) {
            Some(token) if is_key(&token) => return Caller { client: None, credential: Credential::Operator },
            Some(token) => Credential::Token(token),
            None => Credential::None,
        };
        let slot =
            |(limiters, address): (&Limiters, _)| (limiters.slots.hash_one(network(address)) % CLIENT_SLOTS) as u32;
        Caller { client: self.limiters.as_ref().zip(address).map(slot), credential }
    }

    pub(super) fn admit(&self, caller: &Caller) -> Result<()> {
        self.limit(caller, "requests", |limiters| &limiters.requests)
    }

    pub(super) fn admit_signup(&self, caller: &Caller) -> Result<()> {
        if !self.signup && caller.credential != Credential::Operator {
            return Err(Error::OperatorOnly("on this server, making a player"));
        }
        self.limit(caller, "new players", |limiters| &limiters.signups)
    }

    pub(super) const fn has_key(&self) -> bool {
        self.key.is_some()
    }

    fn limit(
        &self,
        caller: &Caller,
        what: &'static str,
        pick: fn(&Limiters) -> &DefaultKeyedRateLimiter<u32>,
    ) -> Result<()> {
        let Some((limiter, client)) = self.limiters.as_ref().map(pick).zip(caller.client) else { return Ok(()) };
        let refuse = |early: governor::NotUntil<_>| Error::RateLimited {
            what,
            wait: early.wait_time_from(limiter.clock().now()),
        };
        limiter.check_key(&client).map_err(refuse)
    }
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
