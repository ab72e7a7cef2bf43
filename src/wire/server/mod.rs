//! What only a server has: players' records, its own health, and refusals to serve.

mod difficulty;
mod health;
mod history;
mod leaderboard;
mod players;
mod refusal;

pub(crate) use health::{HealthReply, ReadinessReply};
pub(crate) use history::{HistoryReply, HistoryRequest, StoreGameRequest, StoredGameReply};
pub(crate) use leaderboard::{LeaderboardReply, LeaderboardRequest};
pub(crate) use players::{NewPlayerReply, NewPlayerRequest, PlayerReply, PlayerRequest, TokenReply};
