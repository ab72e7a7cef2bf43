//! The playable page, from inside the binary.

use actix_web::http::header;
use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponse};

use super::reply::{Reply, not_found};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "arrival.js",
    "dom.js",
    "icon.svg",
    "main.js",
    "offer.js",
    "opponents.js",
    "api/request.js",
    "api/routes.js",
    "cards/help.js",
    "cards/leaderboard.js",
    "cards/membership.js",
    "cards/more.js",
    "cards/record.js",
    "cards/setup.js",
    "cards/shelf.js",
    "games/advice.js",
    "games/coach.js",
    "games/kinds.js",
    "games/line.js",
    "games/links.js",
    "games/local.js",
    "games/match-words.js",
    "games/match.js",
    "games/puzzle.js",
    "games/review.js",
    "games/words.js",
    "records/account.js",
    "records/days.js",
    "records/outbox.js",
    "records/results.js",
    "records/run.js",
    "records/standing.js",
    "saved/format.js",
    "saved/games.js",
    "saved/storage.js",
    "saved/upgrade.js",
    "style/board.css",
    "style/cards.css",
    "style/page.css",
    "style/table.css",
    "table/actions.js",
    "table/board.js",
    "table/hand.js",
    "table/position.js",
    "table/table.js",
    "table/waiting.js"
];

pub(super) async fn index() -> HttpResponse {
    HttpResponse::Ok()
        .content_type("text/html; charset=utf-8")
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .insert_header((header::REFERRER_POLICY, "no-referrer"))
        .body(include_str!("../../../page/index.html"))
}

pub(super) async fn file(request: HttpRequest, name: Path<String>) -> Reply<HttpResponse> {
    let Some(&(name, text)) = FILES.iter().find(|(known, _)| known == &name.as_str()) else {
        return not_found(request).await;
    };
    let content_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(HttpResponse::Ok().content_type(content_type).body(text))
}
