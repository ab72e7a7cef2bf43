//! The kinds of problem. One enum decides each one's code, status and title.

macro_rules! codes {
    ($($variant:ident = $status:literal, $name:literal, $title:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Code { $($variant),* }

        impl Code {
            /// The HTTP status, the stable name, and the title.
            pub(crate) const fn parts(self) -> (u16, &'static str, &'static str) {
                match self { $(Self::$variant => ($status, $name, $title)),* }
            }
        }
    };
}

codes! {
    InvalidRequest = 400, "invalid_request", "Invalid request";
    Unauthorized = 401, "unauthorized", "Unauthorized";
    Forbidden = 403, "forbidden", "Forbidden";
    NotFound = 404, "not_found", "Not found";
    MethodNotAllowed = 405, "method_not_allowed", "Method not allowed";
    RequestTimeout = 408, "request_timeout", "Request timeout";
    Conflict = 409, "conflict", "Conflict";
    NotYourTurn = 409, "not_your_turn", "Not your turn";
    LimitReached = 409, "limit_reached", "Limit reached";
    PayloadTooLarge = 413, "payload_too_large", "Payload too large";
    InvalidMoves = 422, "invalid_moves", "Invalid moves";
    ColumnOutOfRange = 422, "column_out_of_range", "Column out of range";
    ColumnFull = 422, "column_full", "Column full";
    GameOver = 422, "game_over", "Game over";
    InvalidBoard = 422, "invalid_board", "Invalid board";
    InvalidSize = 422, "invalid_size", "Invalid size";
    UnknownDifficulty = 422, "unknown_difficulty", "Unknown difficulty";
    InvalidValue = 422, "invalid_value", "Invalid value";
    GameUnfinished = 422, "game_unfinished", "Game unfinished";
    NotSolved = 422, "not_solved", "Not solved";
    RateLimited = 429, "rate_limited", "Rate limited";
    Internal = 500, "internal", "Internal error";
    StoreDisabled = 501, "store_disabled", "Store disabled";
    Overloaded = 503, "overloaded", "Overloaded";
    StoreUnavailable = 503, "store_unavailable", "Store unavailable";
}
