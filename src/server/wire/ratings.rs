use serde::Serialize;
use utoipa::ToSchema;

use super::history::{PageLength, page_length};
use crate::api::request;
use crate::server::service::Ranked;
use crate::server::store::{GroupId, Rated, Tally};

request! {
    /// Which ratings.
    RatingsRequest {
        /// With the operator's key: the ratings from this group's matches alone.
        group: Option<GroupId>,
        /// How many entries. If absent, 20.
        limit: Option<PageLength>,
    }
}

impl RatingsRequest {
    pub(crate) fn read(self) -> (Option<GroupId>, u32) {
        (self.group, page_length(self.limit))
    }
}

/// The listed players with the highest ratings.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct RatingsReply {
    entries: Vec<RatingEntry>,
}

/// A player's rating, and their results in the matches that it comes from.
#[derive(Debug, Serialize, ToSchema)]
struct RatingEntry {
    /// From 1. Players with equal ratings share a rank.
    rank: usize,
    /// Plain text that a player chose: escape it before putting it in HTML.
    name: String,
    /// By Glicko-2, from a start of 1500.
    rating: i64,
    /// How uncertain the rating is. It starts at 350, and falls with each match.
    deviation: i64,
    wins: i64,
    losses: i64,
    draws: i64,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

impl RatingsReply {
    pub(crate) fn new(ratings: Vec<Ranked<Rated>>, shows_ids: bool) -> Self {
        let entry = |Ranked { rank, entry: Rated { id, name, rating, deviation, tally } }| {
            let Tally { wins, losses, draws } = tally;
            let [rating, deviation] = [rating, deviation].map(|number| number.round() as i64);
            RatingEntry {
                rank,
                name: name.into(),
                rating,
                deviation,
                wins,
                losses,
                draws,
                id: shows_ids.then(|| id.into()),
            }
        };
        Self { entries: ratings.into_iter().map(entry).collect() }
    }
}
