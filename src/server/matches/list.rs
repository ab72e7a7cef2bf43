//! A player's matches, a page at a time.

use actix_web::web::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::rules::Stage;
use super::store::{Matches, OFFERED};
use super::stored::{MatchId, StoredMatch};
use super::{MatchReply, Viewer, tally};
use crate::api::{Field, Kind, Result, request};
use crate::server::database::{Transaction, params};
use crate::server::http::Deferred;
use crate::server::players::{Account, GroupId, PageLength, Player, PlayerId, PlayerPath, Tally, page_length};

#[derive(Default)]
pub(crate) struct MatchFilter {
    stage: Option<Stage>,
    opponent: Option<PlayerId>,
    group: Option<GroupId>,
    only_own_turn: bool,
}

impl MatchFilter {
    /// A page of a player's matches, newest first, and the cursor of the next page if there is one.
    pub(crate) async fn page(
        &self,
        tx: &dyn Transaction,
        player: &PlayerId,
        before: Option<i64>,
        limit: usize,
    ) -> Result<(Vec<StoredMatch>, Option<i64>)> {
        #[derive(Deserialize)]
        struct Listed {
            serial: i64,
            match_id: MatchId,
        }
        let mut parameters = params![player, before.unwrap_or(i64::MAX), limit + 1];
        let mut conditions = String::new();
        let ids = [
            ("opponent_id", self.opponent.as_ref().map(Into::into)),
            ("group_id", self.group.as_ref().map(Into::into)),
        ];
        for (column, id) in ids.into_iter().filter_map(|(column, id)| Some((column, id?))) {
            parameters.push(id);
            conditions += &format!(" AND {column} = ${}", parameters.len());
        }
        if self.only_own_turn {
            conditions += " AND (state = 'offered' OR side = \
                (SELECT CASE length(moves) % 2 WHEN 0 THEN 'red' ELSE 'blue' END FROM matches WHERE id = match_id))";
        }
        // Each state is one run of an index, so reading them apart and merging them reads no more than is needed.
        let run = |state: &str| {
            format!(
                "SELECT * FROM (SELECT serial, match_id FROM seats WHERE player_id = $1 AND state = '{state}' {conditions} \
                 AND serial < $2 ORDER BY serial DESC LIMIT $3) AS {state}"
            )
        };
        let runs = self.seat_states().map(run).collect::<Vec<_>>().join(" UNION ALL ");
        if runs.is_empty() {
            return Ok((Vec::new(), None));
        }
        let listed: Vec<Listed> = tx.all(&format!("{runs} ORDER BY serial DESC LIMIT $3"), parameters).await?;

        let next = (listed.len() > limit).then(|| listed[limit - 1].serial);
        let ids: Vec<_> = listed.into_iter().take(limit).map(|listed| listed.match_id).collect();
        let mut matches = Matches::read(tx, &ids).await?.by_id;
        Ok((ids.iter().filter_map(|id| matches.remove(id)).collect(), next))
    }

    fn seat_states(&self) -> impl Iterator<Item = &'static str> {
        let states = Stage::ALL.map(|stage| (stage, stage.name())).into_iter().chain([(Stage::Waiting, OFFERED)]);
        states
            .filter(|&(stage, _)| self.stage.is_none_or(|wanted| wanted == stage))
            .filter(|&(stage, state)| !self.only_own_turn || stage == Stage::Playing || state == OFFERED)
            .map(|(_, state)| state)
    }
}

request! {
    /// Which page of a player's matches.
    MatchListRequest {
        /// Only those that are `waiting`, `playing` or `finished`.
        state: Option<Stage>,
        /// With the operator's key: only those against the player with this id. The reply then has their `tally`.
        opponent: Option<PlayerId>,
        /// Only those in this group.
        group: Option<GroupId>,
        /// `mine` for only those where the player must move, or must answer a challenge or a rematch.
        turn: Option<OwnTurn>,
        /// How many matches. If absent, 20.
        limit: Option<PageLength>,
        /// The `next_cursor` of the page before.
        cursor: Option<Cursor>,
    }
}

impl Kind for Stage {
    fn read(field: Field) -> Result<Self> {
        field.one_of(&Self::ALL, Self::name)
    }
}

#[derive(Debug, Clone, Copy)]
struct OwnTurn;

impl Kind for OwnTurn {
    fn read(field: Field) -> Result<Self> {
        field.one_of(&[Self], |_| "mine")
    }
}

#[derive(Debug, Clone, Copy)]
struct Cursor(i64);

impl Kind for Cursor {
    fn read(field: Field) -> Result<Self> {
        field
            .text()?
            .trim()
            .parse()
            .map(Self)
            .map_err(|_| field.invalid("must be the `next_cursor` of an earlier page"))
    }
}

/// A page of a player's matches.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchListReply {
    /// Newest first, by when the player made or joined each.
    matches: Vec<MatchReply>,
    /// Send it as `cursor` for the next page. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
    /// With `opponent`: all of the player's results against them.
    #[serde(skip_serializing_if = "Option::is_none")]
    tally: Option<Tally>,
}

/// List a player's matches
///
/// Newest first, a page at a time. It includes the challenges and rematches that are offered to the player.
#[utoipa::path(get, path = "/v1/players/{id}/matches", tag = "matches", params(PlayerPath),
    security(("bearer" = [])), responses((status = 200, description = "A page of matches", body = MatchListReply)))]
pub(super) async fn list_matches(
    Account { id, visitor }: Account,
    request: Deferred<MatchListRequest>,
) -> Result<Json<MatchListReply>> {
    let MatchListRequest { state, opponent, group, turn, limit, cursor } = request?.0;
    // A player is never shown an opponent's id, and could otherwise try ids until one fitted.
    visitor.require_key_for("`opponent`", opponent.is_some())?;
    let filter = MatchFilter { stage: state, opponent, group, only_own_turn: turn.is_some() };
    let viewer = Viewer::new(&visitor, Some(id.clone()));
    let reply = visitor.database.read("matches_of", async move |tx| {
        Player::read(tx, &id).await?;
        let (matches, next) = filter.page(tx, &id, cursor.map(|cursor| cursor.0), page_length(limit)).await?;
        Ok(MatchListReply {
            matches: matches.iter().map(|stored| viewer.show(stored)).collect(),
            next_cursor: next.map(|serial| serial.to_string()),
            tally: if filter.opponent.is_some() { Some(tally(tx, &id, filter.opponent.as_ref()).await?) } else { None },
        })
    });
    reply.await.map(Json)
}
