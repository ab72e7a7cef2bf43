//! Reading and changing a player. The reply gathers what each feature knows about them.

use actix_web::http::StatusCode;
use actix_web::web::Json;
use futures_util::future::try_join5;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::{Code, NoFields, Result, request};
use crate::server::database::Transaction;
use crate::server::http::{Deferred, Endpoint, Input, created_if, endpoint};
use crate::server::matches;
use crate::server::players::{
    ACCOUNT_ERRORS, Account, Player, PlayerId, PlayerName, PlayerPath, RatingKind, StoredRating, Tally, Visitor,
    still_clearing,
};
use crate::server::records::{self, LevelRecord};

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![
        endpoint!(put_player, [ACCOUNT_ERRORS]),
        endpoint!(get_player, [ACCOUNT_ERRORS]),
        endpoint!(get_me, [ACCOUNT_ERRORS]),
    ]
}

/// A player, and their results.
#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
pub(crate) struct Profile {
    id: String,
    name: String,
    /// Whether the player may appear in the rankings.
    listed: bool,
    /// Present, and true, if the operator has banned them.
    #[serde(skip_serializing_if = "Option::is_none")]
    banned: Option<bool>,
    /// One for each size and level that has been played.
    records: Vec<LevelRecord>,
    /// Their results in finished matches against people. An abandoned match does not count.
    matches: Tally,
    solo: Solo,
    /// Absent until their first rated match.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<MatchRating>,
}

/// A player's results against the engine, over all sizes and levels.
#[derive(Serialize, ToSchema)]
struct Solo {
    wins: i64,
    losses: i64,
    draws: i64,
    /// The `strength` that should give an even game. It is gentle for a newcomer.
    next_strength: u8,
    /// From their latest 40 games on 7x6, on the scale of the levels' ratings. Absent until there is one that counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<i64>,
}

/// A player's Glicko-2 rating from rated matches.
#[derive(Serialize, ToSchema)]
struct MatchRating {
    rating: i64,
    /// How uncertain the rating is. It falls with each match, and grows with each week away.
    deviation: i64,
    /// Whether the deviation is over 110.
    provisional: bool,
}

impl Profile {
    pub(crate) async fn read(tx: &dyn Transaction, id: &PlayerId) -> Result<Self> {
        let (player, records, matches, ratings, next_strength) = try_join5(
            Player::read(tx, id),
            records::records_of(tx, id),
            matches::tally(tx, id, None),
            StoredRating::of(tx, id, Some("")),
            records::next_strength(tx, id),
        )
        .await?;
        let overall = |kind| ratings.iter().find(|rating| rating.kind == kind);
        let total = |count: fn(&LevelRecord) -> i64| records.iter().map(count).sum();
        let solo = Solo {
            wins: total(|record| record.wins),
            losses: total(|record| record.losses),
            draws: total(|record| record.draws),
            next_strength: next_strength.get(),
            rating: overall(RatingKind::Solo).map(|own| own.rating.round() as i64),
        };
        let rating = overall(RatingKind::Matches).map(|own| MatchRating {
            rating: own.rating.round() as i64,
            deviation: own.deviation.round() as i64,
            provisional: own.is_provisional(),
        });
        let banned = player.is_banned.then_some(true);
        Ok(Self { id: player.id.0, name: player.name, listed: player.listed, banned, records, matches, solo, rating })
    }
}

request! {
    /// What to set on a player. A field that is absent stays as it is.
    #[example({"name": "Player one"})]
    PlayerRequest {
        /// Plain text, without control characters. A new player needs one.
        name: Option<PlayerName>,
        /// Whether the player may appear in the rankings. A new player may, unless this is false.
        listed: Option<bool>,
        /// With the operator's key. A banned player is in no ranking, others see no name, and they can change nothing.
        /// They can still erase themselves.
        banned: Option<bool>,
    }
}

/// Make or update a player under your own id
///
/// A bot's back end makes its players with the operator's key. A player's own token can change the name and `listed`.
#[utoipa::path(put, path = "/v1/players/{id}", tag = "records", params(PlayerPath), request_body = PlayerRequest, security(("bearer" = [])),
    responses((status = 200, description = "Updated", body = Profile), (status = 201, description = "Made", body = Profile)))]
async fn put_player(
    Account { id, visitor }: Account,
    request: Deferred<PlayerRequest>,
) -> Result<(Json<Profile>, StatusCode)> {
    let PlayerRequest { name, listed, banned } = request?.0;
    let is_operator = visitor.is_operator();
    visitor.require_key_for("`banned`", banned == Some(true))?;
    let stored = visitor.database.write("put_player", async move |tx| {
        let is_new = match &name {
            Some(name) if is_operator => Player::create(tx, &id, name).await?,
            _ => false,
        };
        let mut player = Player::lock(tx, &id).await.map_err(|problem| match (problem.code, &name) {
            (Code::NotFound, None) => Code::InvalidRequest.because("`name` is needed to make a player"),
            // The id is taken by a player who is being erased.
            (Code::NotFound, Some(_)) if is_operator => still_clearing(),
            _ => problem,
        })?;
        player.name = name.clone().map_or(player.name, |name| name.0);
        player.listed = listed.unwrap_or(player.listed);
        player.is_banned = banned.filter(|_| is_operator).unwrap_or(player.is_banned);
        // The ban may have come since the token was checked.
        if !is_operator {
            player.require_not_banned()?;
        }
        player.save(tx)?;
        Ok((is_new, Profile::read(tx, &id).await?))
    });
    stored.await.map(|(is_new, profile)| created_if(is_new, profile))
}

/// Read a player's records
///
/// Wins, losses, draws and streaks for each size and level that the player has played, with their ratings and the
/// opponent to play next.
#[utoipa::path(get, path = "/v1/players/{id}", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "The player", body = Profile)))]
async fn get_player(Account { id, visitor }: Account, _: Input<NoFields>) -> Result<Json<Profile>> {
    visitor.database.read("player", async move |tx| Profile::read(tx, &id).await).await.map(Json)
}

/// Read the token's player
///
/// For a device that has only a token. The reply is the same as when the player is read by id.
#[utoipa::path(get, path = "/v1/me", tag = "records", security(("bearer" = [])),
    responses((status = 200, description = "The player", body = Profile)))]
async fn get_me(visitor: Visitor, no_fields: Input<NoFields>) -> Result<Json<Profile>> {
    if visitor.is_operator() {
        return Err(Code::Forbidden.because("the operator's key is no player's token: read the player by id"));
    }
    get_player(Account { id: visitor.acting_for(None)?, visitor }, no_fields).await
}
