//! The service's own errors as problems.

use crate::api::{Code, Problem};
use crate::server::matchplay::Foul;
use crate::server::service;
use crate::server::store::MatchRefusal;

impl From<service::Error> for Problem {
    fn from(error: service::Error) -> Self {
        use service::Error::*;
        let code = match error {
            Problem(problem) => return problem,
            Match(refusal) => return refusal.into(),
            Unfinished => Code::GameUnfinished,
            NameMissing | FieldForKey(_) => Code::InvalidRequest,
            Unauthorized | KeyMissing(_) => Code::Unauthorized,
            OtherPlayer | OperatorOnly(_) | KeyIsNoPlayer => Code::Forbidden,
            TooManyTokens(_) => Code::LimitReached,
            NoSuchPlayer => Code::NotFound,
            Conflict => Code::Conflict,
            RateLimited { .. } => Code::RateLimited,
            Overloaded => Code::Overloaded,
            StoreUnavailable(_) | Clearing => Code::StoreUnavailable,
            StoreDisabled => Code::StoreDisabled,
            Internal(cause) => return Self::internal(cause),
        };
        let problem = code.because(&error);
        match error {
            RateLimited { wait, .. } => problem.retry_after(wait),
            StoreUnavailable(cause) => problem.caused_by(cause),
            _ => problem,
        }
    }
}

impl From<MatchRefusal> for Problem {
    fn from(refusal: MatchRefusal) -> Self {
        let code = match refusal {
            MatchRefusal::Foul(Foul::Move(error)) => return error.into(),
            MatchRefusal::Foul(Foul::Over(_)) => Code::GameOver,
            MatchRefusal::Foul(Foul::NotYourTurn(_)) => Code::NotYourTurn,
            MatchRefusal::Foul(Foul::NotBegun | Foul::NoFreeSeat | Foul::Played { .. } | Foul::Ahead { .. })
            | MatchRefusal::OwnMatch
            | MatchRefusal::KeyReused
            | MatchRefusal::NoRematch => Code::Conflict,
            MatchRefusal::NoSuchMatch | MatchRefusal::NoSuchPlayer(_) => Code::NotFound,
            MatchRefusal::NotSeated | MatchRefusal::WrongInvite => Code::Forbidden,
            MatchRefusal::TooManyOpen(_) => Code::LimitReached,
        };
        code.because(refusal)
    }
}
