//! The hub's HTTP routes. `docs/hub.md` and `docs/tunnels.md` list them.

mod api;
mod guests;
mod hosts;
pub(crate) mod https;
mod replays;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::map_response_with_state;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Extension, Router};
use myriad_protocol::control::Site;
use myriad_relay::api::{DIRECTIONS, HOST, ROOMS, SOCKET};
use myriad_web::Page;

use self::hosts::IsOwn;
use crate::matches::Matches;
use crate::metrics::Metrics;
use crate::relay::Relay;
use crate::web_transport::WebTransport;

const MAX_BODY_BYTES: usize = 1024;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// What every route can reach.
pub(crate) struct Hub {
    pub(crate) relay: Relay,
    pub(crate) web_transport: Arc<WebTransport>,
    pub(crate) matches: Arc<Matches>,
    pub(crate) metrics: Arc<Metrics>,
    /// What links begin with. Without it, each visitor's begin as their request did.
    pub(crate) url: Option<Site>,
}

pub(crate) fn public_routes(hub: Arc<Hub>, page: &Page) -> Router {
    let allow_datagrams = map_response_with_state(hub.clone(), guests::allow_datagrams);
    let routes = Router::new()
        .route("/", page.document("hub.html"))
        .route("/healthz", get("ok\n"))
        .route("/replays", get(replays::redirect))
        .route("/api/hub", get(api::describe))
        .route(&format!("/{ROOMS}"), get(api::list).post(api::create))
        .route(&format!("/{HOST}"), get(hosts::upgrade).layer(Extension(IsOwn(false))))
        // Whether the room exists is for the page to find out, since it may be back in a moment.
        .route("/{room}", page.document("play.html"))
        .route(&format!("/{{room}}/{SOCKET}"), get(guests::upgrade))
        .route(&format!("/{{room}}/{DIRECTIONS}"), post(guests::directions))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(hub);
    // Around the assets too, since a worker has the policy that came with its script.
    page.around(routes).layer(allow_datagrams)
}

/// For the hub's own matches and broadcasts, and for `health`.
pub(crate) fn loopback_routes(hub: Arc<Hub>) -> Router {
    Router::new()
        .route(&format!("/{ROOMS}"), get(api::list))
        .route(&format!("/{HOST}"), get(hosts::upgrade).layer(Extension(IsOwn(true))))
        .route(&format!("/{{room}}/{SOCKET}"), get(guests::upgrade))
        .route(&format!("/{{room}}/{DIRECTIONS}"), post(guests::directions))
        .with_state(hub)
}

pub(crate) fn metrics_routes(hub: Arc<Hub>) -> Router {
    Router::new().route("/metrics", get(scrape)).route("/healthz", get("ok\n")).with_state(hub)
}

async fn scrape(State(hub): State<Arc<Hub>>) -> impl IntoResponse {
    let (rooms, guests) = hub.relay.rooms().counts();
    hub.metrics.rooms.set(rooms as i64);
    hub.metrics.guests.set(guests as i64);
    hub.metrics.matches.set(hub.matches.count() as i64);
    ([(CONTENT_TYPE, OPEN_METRICS)], hub.metrics.render())
}
