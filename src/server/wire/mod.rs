//! What only a server has: players' records and matches, its own health, and refusals to serve.

mod difficulty;
mod export;
mod health;
mod history;
mod leaderboard;
mod match_requests;
mod matches;
mod players;
mod ratings;
mod refusal;

pub(crate) use export::ExportReply;
pub(crate) use health::{HealthReply, ReadinessReply};
pub(crate) use history::{HistoryReply, HistoryRequest, StoreGameRequest, StoredGameReply};
pub(crate) use leaderboard::{LeaderboardReply, LeaderboardRequest};
pub(crate) use match_requests::{
    ActorRequest, JoinRequest, MatchListRequest, MatchMoveRequest, NewMatchRequest, WaitRequest,
};
pub(crate) use matches::{MatchListReply, MatchReply};
pub(crate) use players::{NewPlayerReply, NewPlayerRequest, PlayerReply, PlayerRequest, TokenReply};
pub(crate) use ratings::{RatingsReply, RatingsRequest};
