//! Matches between people.
//!
//! In PostgreSQL a write locks its match first, then its players in the order of their ids, and last the line in which
//! changes get their numbers. So writes do not deadlock.

mod actions;
mod creation;
mod erasure;
mod lists;
mod model;
mod ratings;
mod rows;
mod tallies;

pub(super) use self::erasure::forget_some;
pub(crate) use self::model::{
    Action, MatchPage, MatchQuery, MatchRefusal, NewMatch, Opening, Rated, Seat, StoredMatch, Terms,
};
pub(super) use self::ratings::ratings_of;
pub(super) use self::tallies::tally;
