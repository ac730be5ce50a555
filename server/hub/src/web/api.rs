//! The JSON that the front page, the game and scripts ask for.

use std::cmp::Reverse;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, HOST};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use myriad_protocol::control::{Invite, Site, Text};
use myriad_relay::Denial;
use myriad_relay::api::{Failure, Link, ListedRoom, NewMatch};
use myriad_web::Visitor;

use super::Hub;
use crate::matches::{Created, Refusal};

/// Nobody scrolls further, and it keeps the answer under 100 kB.
const MAX_LISTED: usize = 200;

pub(super) async fn describe(State(hub): State<Arc<Hub>>) -> Response {
    Json(hub.matches.choices()).into_response()
}

/// The hub's own rooms come first, and then those with the most players.
pub(super) async fn list(
    State(hub): State<Arc<Hub>>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
) -> Response {
    let Some(url) = hub.url_for(visitor, &headers) else { return invalid(NO_HOST) };
    let kinds = hub.matches.kinds();
    let rooms = hub.relay.rooms();
    let mut listed: Vec<_> = rooms.listings().map(|(room, it)| (kinds(room), room, it)).collect();
    listed.sort_by_key(|&(kind, room, listing)| (kind, Reverse(listing.players), room));
    let listed = listed.into_iter().take(MAX_LISTED).map(|(kind, room, listing)| {
        let link = url.join(&room.to_string()).to_string();
        ListedRoom { room, link, kind, listing: listing.clone() }
    });
    ([(CACHE_CONTROL, "no-store")], Json(Vec::from_iter(listed))).into_response()
}

pub(super) async fn create(
    State(hub): State<Arc<Hub>>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let Some(url) = hub.url_for(visitor, &headers) else { return invalid(NO_HOST) };
    if visitor.is_cross_site {
        return failure(
            StatusCode::FORBIDDEN,
            "invalid",
            "Another site's page cannot create here.",
        );
    }
    let wanted = match serde_json::from_slice::<NewMatch>(&body) {
        Ok(wanted) => wanted,
        // A value that was read and refused has a sentence of its own.
        Err(why) if why.is_data() => {
            let why = why.to_string();
            let (why, _) = why.rsplit_once(" at line ").unwrap_or((&why, ""));
            return invalid(&format!("The match cannot be made: {why}."));
        }
        Err(why) => {
            let example = r#"{"preset": "skirmish", "teams": 4}"#;
            return invalid(&format!("Expected JSON such as {example}, but: {why}."));
        }
    };
    let link = match hub.matches.create(wanted, visitor.address.ip()).await {
        Ok(Created::Here(room, token)) => Invite::link(url.join(&room.to_string()), token),
        Ok(Created::Elsewhere(link)) => link,
        Err(Refusal::Denied(denial)) => return hub.deny(denial),
        Err(Refusal::Invalid(why)) => return invalid(&why),
        Err(Refusal::Unavailable(why)) => {
            return failure(StatusCode::SERVICE_UNAVAILABLE, "unavailable", why);
        }
    };
    ([(CACHE_CONTROL, "no-store")], Json(Link { link: link.to_string() })).into_response()
}

const NO_HOST: &str = "The request's Host header is not a name or an address.";

impl Hub {
    pub(super) fn url_for(&self, visitor: Visitor, headers: &HeaderMap) -> Option<Site> {
        self.url.clone().or_else(|| {
            let scheme = if visitor.is_secure { "https" } else { "http" };
            format!("{scheme}://{}", headers.get(HOST)?.to_str().ok()?).parse().ok()
        })
    }

    pub(super) fn deny(&self, denial: Denial) -> Response {
        self.metrics.refused(denial);
        let status = match denial {
            Denial::NoRoom => StatusCode::NOT_FOUND,
            Denial::TooManyFromAddress | Denial::TooManyRooms => StatusCode::TOO_MANY_REQUESTS,
            Denial::Full | Denial::RoomFull => StatusCode::SERVICE_UNAVAILABLE,
            Denial::WrongVersion | Denial::Replaced => StatusCode::CONFLICT,
        };
        failure(status, denial.code(), &denial.to_string())
    }
}

fn invalid(why: &str) -> Response {
    failure(StatusCode::BAD_REQUEST, "invalid", why)
}

fn failure(status: StatusCode, code: &str, message: &str) -> Response {
    let message = Text::lossy(message).to_string();
    (status, Json(Failure { code: code.into(), message })).into_response()
}
