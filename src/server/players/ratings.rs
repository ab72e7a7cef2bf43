//! Players' ratings, as they are stored and ranked. `records` works out the solo ones, and `matches` the others.

use actix_web::web::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{GroupId, PageLength, Player, PlayerId, Ranking, Tally, Visitor, group_key, page_length};
use crate::api::{Field, Kind, Result, request};
use crate::server::database::{Transaction, flag, insert, params};
use crate::server::http::Input;
use crate::server::time::Time;

/// The database holds only integers, so a rating's numbers are stored in millionths.
const MILLION: f64 = 1e6;

/// A rating whose deviation is greater than this is provisional. lichess draws the line in the same place.
const MOST_SETTLED_DEVIATION: f64 = 110.0;

/// A settled rating's `score` is higher by this much, so that it ranks above all the provisional ones.
const SETTLED: i64 = 1_000_000;

/// SQL for the fields that a reply shows.
const SHOWN: &str = "(rating + 500000) / 1000000 AS rating, (deviation + 500000) / 1000000 AS deviation, \
                     CAST(CASE WHEN score < 500000 THEN 1 ELSE 0 END AS BIGINT) AS provisional, wins, losses, draws";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RatingKind {
    Matches,
    Solo,
}

impl RatingKind {
    const fn name(self) -> &'static str {
        match self {
            Self::Matches => "matches",
            Self::Solo => "solo",
        }
    }
}

impl Kind for RatingKind {
    fn read(field: Field) -> Result<Self> {
        field.one_of(&[Self::Matches, Self::Solo], Self::name)
    }
}

/// One of a player's ratings, and the results that it comes from.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = OwnRating)]
pub(crate) struct StoredRating {
    #[serde(skip_serializing)]
    pub(crate) kind: RatingKind,
    /// Absent for an overall rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) group: Option<String>,
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
    #[serde(skip_serializing)]
    pub(crate) volatility: f64,
    pub(crate) wins: i64,
    pub(crate) losses: i64,
    pub(crate) draws: i64,
    /// When the deviation next grows, unless the player has a rated match before then.
    #[serde(skip_serializing)]
    pub(crate) period_ends: Option<Time>,
}

impl StoredRating {
    /// All of a player's ratings, or only the overall ones and those in one group.
    pub(crate) async fn of(tx: &dyn Transaction, player: &PlayerId, group: Option<&str>) -> Result<Vec<Self>> {
        let (only, groups) = group.map_or(("", params![]), |group| ("AND group_id IN ('', $2)", params![group]));
        let select = format!(
            "SELECT *, nullif(group_id, '') AS \"group\" FROM ratings WHERE player_id = $1 AND kind IN ('matches', 'solo') {only} \
             ORDER BY kind, group_id"
        );
        let mut ratings: Vec<Self> = tx.all(&select, [params![player], groups].concat()).await?;
        for it in &mut ratings {
            [it.rating, it.deviation, it.volatility] = [it.rating, it.deviation, it.volatility].map(|it| it / MILLION);
        }
        Ok(ratings)
    }

    pub(crate) fn is(&self, kind: RatingKind, group: &str) -> bool {
        self.kind == kind && self.group.as_deref().unwrap_or_default() == group
    }

    pub(crate) const fn tally(&self) -> Tally {
        Tally { wins: self.wins, losses: self.losses, draws: self.draws }
    }

    pub(crate) fn is_provisional(&self) -> bool {
        self.deviation.round() > MOST_SETTLED_DEVIATION
    }

    /// Stores it for a locked player.
    pub(crate) fn save(&self, tx: &dyn Transaction, player: &Player) -> Result<()> {
        let [rating, deviation, volatility] =
            [self.rating, self.deviation, self.volatility].map(|it| (it * MILLION).round() as i64);
        insert!(
            tx,
            ratings {
                player_id: &player.id,
                kind: self.kind.name(),
                group_id: self.group.as_deref().unwrap_or_default(),
                rating: rating,
                deviation: deviation,
                volatility: volatility,
                wins: self.wins,
                losses: self.losses,
                draws: self.draws,
                visibility: player.visibility(),
                score: self.rating.round() as i64 + if self.is_provisional() { 0 } else { SETTLED },
                period_ends: self.period_ends,
            },
            "ON CONFLICT (player_id, kind, group_id) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation, \
             volatility = excluded.volatility, wins = excluded.wins, losses = excluded.losses, draws = excluded.draws, \
             score = excluded.score, period_ends = excluded.period_ends"
        )
    }
}

request! {
    /// Which ratings.
    RatingsRequest {
        /// `matches` for the ratings from rated matches, or `solo` for those from games against the engine. If absent,
        /// `matches`.
        kind: Option<RatingKind>,
        /// With the operator's key: the ratings from this group's games alone.
        group: Option<GroupId>,
        /// A player's id, with their token or the key. The reply then has their entry as `you`.
        player: Option<PlayerId>,
        /// How many entries. If absent, 20.
        limit: Option<PageLength>,
    }
}

/// The listed players with the highest ratings.
#[derive(Serialize, ToSchema)]
pub(super) struct RatingsReply {
    entries: Vec<RatingEntry>,
    /// The entry of `player`, however far down it is and whether or not they are listed. Absent if they have no rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    you: Option<RatingEntry>,
}

/// A player's rating, and their results in the games that it comes from.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct RatingEntry {
    /// From 1. Players with equal ratings share a rank.
    rank: usize,
    /// Plain text that a player chose: escape it before putting it in HTML.
    name: String,
    /// From matches, it starts at 1500. A solo rating is on the scale of the levels' own.
    rating: i64,
    /// How uncertain the rating is. It falls with each game.
    deviation: i64,
    /// Whether the deviation is over 110. Such a player ranks below all the others.
    #[serde(deserialize_with = "flag")]
    provisional: bool,
    wins: i64,
    losses: i64,
    draws: i64,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

pub(crate) fn rating_ranking(kind: RatingKind, group: Option<&GroupId>, is_for_operator: bool) -> Ranking {
    Ranking {
        table: "ratings",
        score: "ratings.score",
        columns: SHOWN,
        rows: "kind = $1 AND group_id = $2",
        competing: "",
        parameters: params![kind.name(), group_key(group)],
        is_for_operator,
    }
}

/// Read the ratings
///
/// The listed players with the highest ratings, from rated matches or from games against the engine. With the
/// operator's key, entries carry `id`, and those who have played only in groups are included.
#[utoipa::path(get, path = "/v1/ratings", tag = "matches", security((), ("bearer" = [])),
    responses((status = 200, description = "The ratings", body = RatingsReply)))]
pub(super) async fn get_ratings(visitor: Visitor, Input(request): Input<RatingsRequest>) -> Result<Json<RatingsReply>> {
    let RatingsRequest { kind, group, player, limit } = request;
    visitor.require_key_for("`group`", group.is_some())?;
    let player = player.map(|player| visitor.acting_for(Some(player))).transpose()?;
    let ranking = rating_ranking(kind.unwrap_or(RatingKind::Matches), group.as_ref(), visitor.is_operator());
    let reply = visitor.database.read("ratings", async move |tx| {
        let entries = ranking.top(tx, page_length(limit)).await?;
        Ok(RatingsReply { entries, you: ranking.own(tx, player.as_ref()).await? })
    });
    reply.await.map(Json)
}
