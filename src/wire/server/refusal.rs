//! The service's own errors as problems.

use crate::service;
use crate::wire::{Code, Problem};

impl From<service::Error> for Problem {
    fn from(error: service::Error) -> Self {
        use service::Error::*;
        let code = match error {
            Query(error) => return error.into(),
            Unfinished => Code::GameUnfinished,
            NameMissing => Code::InvalidRequest,
            Unauthorized | KeyMissing(_) => Code::Unauthorized,
            OtherPlayer | OperatorOnly(_) | KeyIsNoPlayer => Code::Forbidden,
            TooManyTokens(_) => Code::LimitReached,
            NoSuchPlayer => Code::NotFound,
            Conflict => Code::Conflict,
            RateLimited { .. } => Code::RateLimited,
            Overloaded | OverShare => Code::Overloaded,
            StoreUnavailable(_) | Clearing => Code::StoreUnavailable,
            StoreDisabled => Code::StoreDisabled,
            Internal(cause) => return Self::internal(cause),
        };
        let mut problem = code.because(&error);
        match error {
            RateLimited { wait, .. } => problem.0.retry_after = Some(wait),
            StoreUnavailable(cause) => problem.0.cause = Some(cause),
            _ => {}
        }
        problem
    }
}
