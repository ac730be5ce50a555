//! The two ways into a room: a WebSocket, or a ticket for UDP.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, RawQuery, State};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use bytes::Bytes;
use myriad_relay::{Denial, GuestId, RoomId};
use myriad_web::{Visitor, tunnel};
use tokio::sync::mpsc;

use super::Hub;

pub(super) async fn upgrade(
    State(hub): State<Arc<Hub>>,
    Path(room): Path<String>,
    Extension(visitor): Extension<Visitor>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Response {
    tunnel::for_packets(upgrade).on_upgrade(async move |socket| {
        let (to_guest, packets) = mpsc::channel(tunnel::BACKLOG);
        let admit = |room| hub.relay.rooms().admit(room, visitor.address, to_guest, Instant::now());
        match room_id(&room).and_then(admit) {
            Ok(guest) => {
                carry(&hub, guest, socket, packets, query.as_deref() == Some("datagrams")).await;
                hub.relay.rooms().dismiss(guest);
            }
            Err(denial) => {
                hub.metrics.refused(denial);
                tunnel::deny(socket, denial).await;
            }
        }
    })
}

/// Lets a room's page reach the relay's port, which to a browser is another origin.
pub(super) async fn allow_datagrams(
    State(hub): State<Arc<Hub>>,
    Extension(visitor): Extension<Visitor>,
    request: HeaderMap,
    response: Response,
) -> impl IntoResponse {
    // A policy cannot name an IPv6 address.
    let site = hub.url_for(visitor, &request).filter(|site| !site.host().contains(':'));
    let relay = site.map(|site| format!("https://{}:{}", site.host(), hub.web_transport.port()));
    ([(CONTENT_SECURITY_POLICY, myriad_web::policy(&relay.unwrap_or_default()))], response)
}

pub(super) async fn directions(
    State(hub): State<Arc<Hub>>,
    Path(room): Path<String>,
    Extension(visitor): Extension<Visitor>,
    key: Bytes,
) -> Response {
    let key = serde_json::from_slice(&key).ok();
    let directions = room_id(&room)
        .and_then(|room| hub.relay.rooms().directions(room, visitor.address, key, Instant::now()));
    directions.map_or_else(|denial| hub.deny(denial), |it| Json(it).into_response())
}

async fn carry(
    hub: &Hub,
    guest: GuestId,
    mut socket: WebSocket,
    packets: mpsc::Receiver<Bytes>,
    wants_datagrams: bool,
) {
    let from_guest = |packet: Bytes| {
        hub.relay.forward(|rooms, udp, now| rooms.pass_to_host(guest, &packet, udp, now));
    };
    if !wants_datagrams {
        return tunnel::carry(socket, packets, from_guest).await;
    }
    let upgrade = hub.web_transport.offer();
    let offer = serde_json::to_string(&upgrade.offer).expect("its keys are strings");
    socket.send(Message::text(offer)).await.ok();
    let (to_websocket, for_websocket) = mpsc::channel(tunnel::BACKLOG);
    let routing = async {
        upgrade.route(packets, to_websocket, from_guest, || _ = hub.metrics.upgrades.inc()).await;
        // The WebSocket still sends what it holds.
        std::future::pending().await
    };
    tokio::select! {
        () = tunnel::carry(socket, for_websocket, from_guest) => {}
        () = routing => {}
    }
}

fn room_id(name: &str) -> Result<RoomId, Denial> {
    name.parse().map_err(|_| Denial::NoRoom)
}
