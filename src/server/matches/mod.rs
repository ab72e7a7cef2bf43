//! Matches, which the server keeps and referees.
//!
//! `rules` says what may happen in a match, and `store` saves each change along with everything that follows from it.

mod clock;
mod create;
mod downtime;
mod engine_seat;
mod erasure;
mod events;
mod feed;
mod list;
mod new_match;
mod pairing;
mod pictures;
mod play;
mod ratings;
mod rematch;
mod reply;
mod rules;
mod store;
mod stored;
mod subscribers;
mod tallies;
mod watch;

use serde::Deserialize;
use utoipa::IntoParams;

pub(crate) use self::clock::{TICK, run_clocks};
pub(crate) use self::erasure::forget_some;
pub(crate) use self::events::{Topic, delete_old_events};
pub(crate) use self::feed::page as feed_page;
pub(crate) use self::list::MatchFilter;
pub(crate) use self::new_match::{NewMatch, Start};
pub(crate) use self::play::{Action, act};
pub(crate) use self::ratings::end_rating_periods;
pub(crate) use self::reply::{MatchReply, Viewer};
use self::rules::Refusal;
pub(crate) use self::stored::{MatchId, Terms};
pub(crate) use self::subscribers::Subscribers;
pub(crate) use self::tallies::tally;
use crate::api::Code::{
    self, Conflict, Forbidden, GameOver, InvalidSize, LimitReached, NotFound, NotYourTurn, Unauthorized,
};
use crate::api::Problem;
use crate::server::http::{Endpoint, endpoint};
use crate::server::players::{ACCOUNT_ERRORS, STORE_ERRORS};

pub(super) fn endpoints() -> Vec<Endpoint> {
    const PICTURE_ERRORS: &[Code] = &[NotFound, Code::Overloaded];
    vec![
        endpoint!(
            create::create_match,
            [ACCOUNT_ERRORS, Code::OF_MOVES, &[InvalidSize, Code::UnknownDifficulty, Conflict, LimitReached]]
        ),
        endpoint!(play::join_match, [ACCOUNT_ERRORS, &[Conflict, LimitReached]]),
        endpoint!(play::play_in_match, [ACCOUNT_ERRORS, Code::OF_MOVES, &[Conflict, NotYourTurn]]),
        endpoint!(watch::get_match, [STORE_ERRORS, &[NotFound]]).with_query::<watch::WaitRequest>(),
        endpoint!(play::resign_match, [ACCOUNT_ERRORS, &[GameOver]]),
        endpoint!(watch::watch_match, [STORE_ERRORS, &[NotFound]]),
        endpoint!(pictures::match_text, [STORE_ERRORS, PICTURE_ERRORS]).with_query::<pictures::MatchTextRequest>(),
        endpoint!(pictures::match_svg, [STORE_ERRORS, PICTURE_ERRORS]).with_query::<pictures::MatchPictureRequest>(),
        endpoint!(pictures::match_png, [STORE_ERRORS, PICTURE_ERRORS]).with_query::<pictures::MatchPictureRequest>(),
        endpoint!(pictures::match_gif, [STORE_ERRORS, PICTURE_ERRORS]).with_query::<pictures::MatchReplayRequest>(),
        endpoint!(rematch::rematch, [ACCOUNT_ERRORS, &[Conflict, LimitReached, Code::Overloaded]]),
        endpoint!(play::abort_match, [ACCOUNT_ERRORS, &[Conflict]]),
        endpoint!(list::list_matches, [ACCOUNT_ERRORS]).with_query::<list::MatchListRequest>(),
        endpoint!(feed::list_events, [STORE_ERRORS, &[Unauthorized, Forbidden, Code::CursorExpired]])
            .with_query::<feed::EventsRequest>(),
    ]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct MatchPath {
    /// The match's `id`.
    #[param(example = "the-match")]
    id: String,
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Move(error) => error.into(),
            Refusal::Over(_) => GameOver.because(refusal),
            Refusal::NotYourTurn(_) => NotYourTurn.because(refusal),
            Refusal::NotBegun => Conflict.because(refusal).saying("problem-not-started"),
            Refusal::NoFreeSeat => Conflict.because(refusal).saying("problem-seat-taken"),
            Refusal::CalledOff => Conflict.because(refusal).saying("problem-called-off"),
            Refusal::TooLateToAbort => Conflict.because(refusal).saying("problem-too-late-to-abort"),
            Refusal::Played { .. } | Refusal::Ahead { .. } => Conflict.because(refusal),
        }
    }
}
