//! The two ways into a room: a WebSocket, or a ticket for UDP.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use myriad_relay::{Denial, RoomId};
use myriad_web::{Visitor, tunnel};
use tokio::sync::mpsc;

use super::Hub;

pub(super) async fn upgrade(
    State(hub): State<Arc<Hub>>,
    Path(room): Path<String>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    tunnel::for_packets(upgrade).on_upgrade(move |socket| carry(hub, room, visitor, socket))
}

pub(super) async fn directions(
    State(hub): State<Arc<Hub>>,
    Path(room): Path<String>,
    Extension(visitor): Extension<Visitor>,
) -> Response {
    let directions = room_id(&room)
        .and_then(|room| hub.relay.rooms().directions(room, visitor.address, Instant::now()));
    directions.map_or_else(|denial| hub.deny(denial), |it| Json(it).into_response())
}

async fn carry(hub: Arc<Hub>, room: String, visitor: Visitor, socket: WebSocket) {
    let (to_guest, packets) = mpsc::channel(tunnel::BACKLOG);
    let admitted = room_id(&room)
        .and_then(|room| hub.relay.rooms().admit(room, visitor.address, to_guest, Instant::now()));
    match admitted {
        Ok(guest) => {
            tunnel::carry(socket, packets, |packet| {
                hub.relay.forward(|rooms, udp, now| rooms.pass_to_host(guest, &packet, udp, now));
            })
            .await;
            hub.relay.rooms().dismiss(guest);
        }
        Err(denial) => {
            hub.metrics.refused(denial);
            tunnel::deny(socket, denial).await;
        }
    }
}

fn room_id(name: &str) -> Result<RoomId, Denial> {
    name.parse().map_err(|_| Denial::NoRoom)
}
