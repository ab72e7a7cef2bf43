//! Players, and who may act for them.

use super::access::{self, Credential};
use super::{Caller, Error, Result, Service};
use crate::server::store::{Dossier, Player, PlayerChange, PlayerId, Stored, TokenHash, TokenRefusal};

/// For one player.
const MOST_TOKENS: i64 = 20;

/// One player's records. Holding this is the proof that the caller may act for the player.
pub(crate) struct Account<'a> {
    pub(super) service: &'a Service,
    pub(super) caller: &'a Caller,
    pub(super) id: PlayerId,
}

impl Service {
    /// Makes a player, and returns the token with it.
    pub(crate) async fn sign_up(&self, change: PlayerChange, caller: &Caller) -> Result<(Player, String)> {
        self.storage.require()?;
        self.gate.admit_signup(caller)?;
        let id = access::random_hex::<12>()?.parse().map_err(Error::internal)?;
        let (token, hash) = new_token()?;
        let change = PlayerChange { token: Some(hash), ..change };
        Ok((Account { service: self, caller, id }.put(change).await?.value, token))
    }

    pub(crate) async fn account<'a>(&'a self, id: PlayerId, caller: &'a Caller) -> Result<Account<'a>> {
        self.storage.require()?;
        if !caller.is_operator() && self.player_of(caller).await?.ok_or(Error::Unauthorized)? != id {
            return Err(Error::OtherPlayer);
        }
        Ok(Account { service: self, caller, id })
    }

    /// The account of whoever holds the caller's token.
    pub(crate) async fn own_account<'a>(&'a self, caller: &'a Caller) -> Result<Account<'a>> {
        self.storage.require()?;
        if caller.is_operator() {
            return Err(Error::KeyIsNoPlayer);
        }
        Ok(Account { service: self, caller, id: self.player_of(caller).await?.ok_or(Error::Unauthorized)? })
    }

    /// A player is told that this is not for them, and not that their token is bad, lest they throw it away.
    pub(super) async fn require_operator(&self, caller: &Caller, action: &'static str) -> Result<()> {
        if caller.is_operator() {
            return Ok(());
        }
        let is_player = matches!(self.player_of(caller).await, Ok(Some(_)));
        Err(if is_player { Error::OperatorOnly(action) } else { Error::KeyMissing(action) })
    }

    pub(super) async fn player_of(&self, caller: &Caller) -> Result<Option<PlayerId>> {
        let Credential::Token(token) = caller.credential.clone() else { return Ok(None) };
        self.storage.read("token_holder", move |store| store.token_holder(&token)).await
    }
}

impl Account<'_> {
    pub(crate) async fn get(self) -> Result<Player> {
        self.service.storage.read("player", move |store| store.player(&self.id)).await?.ok_or(Error::NoSuchPlayer)
    }

    pub(crate) async fn dossier(self) -> Result<Dossier> {
        self.service.storage.read("dossier", move |store| store.dossier(&self.id)).await?.ok_or(Error::NoSuchPlayer)
    }

    pub(crate) async fn put(self, change: PlayerChange) -> Result<Stored<Player>> {
        self.service
            .storage
            .write("put_player", move |store| store.put_player(&self.id, change))
            .await?
            .ok_or(Error::NameMissing)
    }

    pub(crate) async fn replace_token(self) -> Result<String> {
        let (token, hash) = new_token()?;
        found(self.service.storage.write("set_token", move |store| store.set_token(&self.id, hash)).await?)
            .map(|()| token)
    }

    pub(crate) async fn add_token(self) -> Result<String> {
        let (token, hash) = new_token()?;
        match self.service.storage.write("add_token", move |store| store.add_token(&self.id, hash, MOST_TOKENS)).await?
        {
            Ok(()) => Ok(token),
            Err(TokenRefusal::NoSuchPlayer) => Err(Error::NoSuchPlayer),
            Err(TokenRefusal::TooMany) => Err(Error::TooManyTokens(MOST_TOKENS)),
        }
    }

    pub(crate) async fn reset(self) -> Result<()> {
        found(self.service.storage.write("reset", move |store| store.reset(&self.id)).await?)
    }

    pub(crate) async fn erase(self) -> Result<()> {
        let existed = self.service.storage.write("erase", move |store| store.erase(&self.id)).await;
        self.service.audience.alert();
        found(existed?)
    }
}

fn new_token() -> Result<(String, TokenHash)> {
    let token = access::random_hex::<32>()?;
    let hash = TokenHash::of(&token);
    Ok((token, hash))
}

fn found(exists: bool) -> Result<()> {
    if exists { Ok(()) } else { Err(Error::NoSuchPlayer) }
}
