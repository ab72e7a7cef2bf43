//! Matches between people, and who may do what in them.

use jiff::{SignedDuration, Timestamp};

use super::access::random_hex;
use super::accounts::Account;
use super::storage::Operation;
use super::{Caller, Error, Result, Service};
use crate::engine::notation;
use crate::engine::rules::{Game, Side};
use crate::server::store::{
    Action, MatchId, MatchPage, MatchQuery, MatchRefusal, NewMatch, Opening, PlayerId, StoredMatch, Terms, TokenHash,
};

/// Unfinished matches for one player, without the key.
const MOST_OPEN: i64 = 100;

/// A match that someone asks for.
#[derive(Debug, Clone)]
pub(crate) struct Proposal {
    pub(crate) seating: Seating,
    pub(crate) game: Game,
    pub(crate) time_per_move: SignedDuration,
    pub(crate) terms: Terms,
}

#[derive(Debug, Clone)]
pub(crate) enum Seating {
    /// The caller, on this side or else a random one.
    Own(Option<Side>),
    /// One player or both.
    Named(Vec<(Side, PlayerId)>),
}

/// Whom a match is shown to.
#[derive(Debug, Clone)]
pub(crate) struct Viewer {
    pub(crate) player: Option<PlayerId>,
    pub(crate) is_operator: bool,
}

impl Proposal {
    /// What makes two requests the same. It is stored, as a hash, so its form must stay as it is.
    fn fingerprint(&self) -> String {
        let seats = match &self.seating {
            Seating::Own(side) => side.map_or("", Side::name).to_owned(),
            Seating::Named(players) => players.iter().map(|(side, id)| format!("{}={},", side.name(), &**id)).collect(),
        };
        let Terms { is_rated, group } = &self.terms;
        let (size, moves) = (self.game.size(), notation::write_moves(&self.game));
        format!("{seats} {size} {moves} {} {is_rated} {}", self.time_per_move.as_secs(), group.as_deref().unwrap_or(""))
    }
}

impl Service {
    /// Whoever sent a request about a match. To watch one needs no token, so one that is no longer good does no harm.
    pub(crate) async fn viewer(&self, caller: &Caller) -> Result<Viewer> {
        self.storage.require()?;
        Ok(Viewer { player: self.player_of(caller).await?, is_operator: caller.is_operator() })
    }

    /// Whoever sent a request that needs a player's token or the key.
    pub(crate) async fn participant<'a>(&'a self, caller: &'a Caller) -> Result<Participant<'a>> {
        match self.viewer(caller).await? {
            Viewer { player: None, is_operator: false } => Err(Error::Unauthorized),
            viewer => Ok(Participant { service: self, caller, viewer }),
        }
    }

    /// A match as it stands. The clocks are run only each second, so this runs its own if that is due.
    pub(super) async fn read_match(&self, id: &MatchId) -> Result<StoredMatch> {
        let ids = [id.clone()];
        let mut stored = self.storage.read("match", move |store| store.matches(&ids)).await?.pop();
        if stored.as_ref().and_then(|stored| stored.play.state.due()).is_some_and(|due| due <= Timestamp::now()) {
            stored = self.run_clock(id.clone()).await.unwrap_or(stored);
        }
        stored.ok_or(MatchRefusal::NoSuchMatch.into())
    }

    pub(super) async fn run_clock(&self, id: MatchId) -> Result<Option<StoredMatch>> {
        let stored = self.storage.write("run_clock", move |store| store.run_clock(&id)).await;
        self.audience.alert();
        stored
    }
}

/// A player, or the operator, who acts for any.
pub(crate) struct Participant<'a> {
    service: &'a Service,
    caller: &'a Caller,
    pub(crate) viewer: Viewer,
}

impl Participant<'_> {
    /// Returns the invite too, if the match needs one. Under the same `request_key`, the match is made only once.
    pub(crate) async fn create(
        &self,
        proposal: Proposal,
        request_key: Option<&[u8]>,
    ) -> Result<(StoredMatch, Option<String>)> {
        let own = self.viewer.player.as_ref();
        let scoped = |key| TokenHash::of(&format!("{} {}", own.map_or("", |id| id), hex::encode(key)));
        let request = request_key.map(|key| (scoped(key), TokenHash::of(&proposal.fingerprint())));
        let Proposal { seating, game, time_per_move, terms } = proposal;
        let players = match (seating, own) {
            (Seating::Named(players), None) => players,
            (Seating::Named(_), Some(_)) => return Err(Error::OperatorOnly("seating players as `red` and `blue`")),
            (Seating::Own(_), None) => return Err(Error::FieldForKey("`red`, `blue` or both")),
            _ if terms != Terms::default() || !game.moves().is_empty() => {
                return Err(Error::OperatorOnly("`moves`, `rated` or `group`"));
            }
            (Seating::Own(side), Some(own)) => {
                self.service.gate.admit_game(self.caller, own)?;
                vec![(side.map_or_else(random_side, Ok)?, own.clone())]
            }
        };
        let invite = (players.len() == 1).then(random_hex::<16>).transpose()?;
        let new =
            NewMatch { players, game, time_per_move, terms, invite: invite.as_deref().map(TokenHash::of), request };
        let opening = self.opening()?;
        Ok((self.write("create_match", move |store| store.create_match(new, opening)).await?, invite))
    }

    /// The operator must name the player to act for. A player need not, and can name nobody else.
    pub(crate) fn acting_for(mut self, named: Option<PlayerId>) -> Result<Self> {
        match (&self.viewer.player, named) {
            (Some(own), Some(named)) if *own != named => return Err(Error::OtherPlayer),
            (None, named) => self.viewer.player = named,
            (Some(_), _) => {}
        }
        Ok(self)
    }

    pub(crate) async fn join(&self, id: MatchId, invite: &str) -> Result<StoredMatch> {
        self.act(id, Action::Join { invite: TokenHash::of(invite), most_open: self.most_open() }).await
    }

    pub(crate) async fn play(&self, id: MatchId, ply: usize, typed: String) -> Result<StoredMatch> {
        self.act(id, Action::Play { ply, typed }).await
    }

    pub(crate) async fn resign(&self, id: MatchId) -> Result<StoredMatch> {
        self.act(id, Action::Resign).await
    }

    pub(crate) async fn rematch(&self, id: MatchId) -> Result<StoredMatch> {
        let (player, keeps_terms, opening) = (self.player()?, self.viewer.is_operator, self.opening()?);
        self.service.gate.admit_game(self.caller, &player)?;
        self.write("rematch", move |store| store.rematch(&id, &player, keeps_terms, opening)).await
    }

    async fn act(&self, id: MatchId, action: Action) -> Result<StoredMatch> {
        let player = self.player()?;
        self.write("act_in_match", move |store| store.act(&id, &player, action)).await
    }

    async fn write(
        &self,
        name: &'static str,
        operation: impl Operation<Result<StoredMatch, MatchRefusal>>,
    ) -> Result<StoredMatch> {
        let verdict = self.service.storage.write(name, operation).await;
        self.service.audience.alert();
        Ok(verdict??)
    }

    fn player(&self) -> Result<PlayerId> {
        self.viewer.player.clone().ok_or(Error::FieldForKey("`player`"))
    }

    fn opening(&self) -> Result<Opening> {
        Ok(Opening { id: random_hex::<16>()?.parse().map_err(Error::internal)?, most_open: self.most_open() })
    }

    fn most_open(&self) -> Option<i64> {
        (!self.viewer.is_operator).then_some(MOST_OPEN)
    }
}

impl Account<'_> {
    pub(crate) async fn matches(self, query: MatchQuery) -> Result<(MatchPage, Viewer)> {
        let viewer = Viewer { player: Some(self.id.clone()), is_operator: self.caller.is_operator() };
        let page = self.service.storage.read("matches_of", move |store| store.matches_of(&self.id, &query)).await?;
        Ok((page.ok_or(Error::NoSuchPlayer)?, viewer))
    }
}

fn random_side() -> Result<Side> {
    Ok(Side::ALL[getrandom::u32().map_err(Error::internal)? as usize % 2])
}
