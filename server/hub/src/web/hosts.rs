//! A host's WebSocket, whose life is that of its room.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use myriad_platform::{Rate, TokenBucket};
use myriad_relay::api::{HEARTBEAT, Registration, SILENCE, VERSION};
use myriad_relay::{Denial, Pass};
use myriad_web::{Visitor, tunnel};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{interval, sleep, timeout};
use tracing::info;

use super::Hub;
use crate::relay::HostLine;

const REGISTRATION_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_MESSAGE_BYTES: usize = 4 << 10;
/// Frames that may wait for a host whose UDP does not work.
const BACKLOG: usize = 512;
/// Messages that reach no guest. Beyond this a host is read more slowly.
const IDLE_TALK: Rate = Rate { burst: 2000, period: Duration::from_secs(2) };
const THROTTLE: Duration = Duration::from_millis(10);

/// Whether the route is the one for the hub's own matches.
#[derive(Clone, Copy)]
pub(super) struct IsOwn(pub(super) bool);

pub(super) async fn upgrade(
    State(hub): State<Arc<Hub>>,
    Extension(visitor): Extension<Visitor>,
    Extension(is_own): Extension<IsOwn>,
    upgrade: WebSocketUpgrade,
) -> Response {
    tunnel::bounded(upgrade, MAX_MESSAGE_BYTES).on_upgrade(async move |mut socket| {
        if let Err(denial) = attend(&hub, &mut socket, visitor, is_own).await {
            hub.metrics.refused(denial);
            tunnel::deny(socket, denial).await;
        }
    })
}

async fn attend(
    hub: &Hub,
    socket: &mut WebSocket,
    visitor: Visitor,
    IsOwn(is_own): IsOwn,
) -> Result<(), Denial> {
    let Ok(Some(Ok(first))) = timeout(REGISTRATION_TIMEOUT, socket.recv()).await else {
        return Ok(());
    };
    let registration = serde_json::from_slice::<Registration>(&first.into_data()).ok();
    let Registration { key, offer, .. } =
        registration.filter(|it| it.version == VERSION).ok_or(Denial::WrongVersion)?;
    let ((sender, frames), (tell, replaced)) = (mpsc::channel(BACKLOG), oneshot::channel());
    let address = visitor.address.ip();
    let line = HostLine { address: (!is_own).then_some(address), frames: sender, replaced: tell };
    let registered = hub.relay.rooms().register(key.room(), line, offer)?;
    // An unlisted room's name shows where its host is, so the log has only its start.
    let room = &key.room().to_string()[..6];
    info!(room, %address, "a room has opened");

    let welcome = Message::text(serde_json::to_string(&registered).expect("its keys are strings"));
    let outcome = tokio::select! {
        biased;
        Ok(()) = replaced => Err(Denial::Replaced),
        _ = converse(hub, socket, welcome, registered.pass, frames) => Ok(()),
    };
    hub.relay.rooms().close(registered.pass);
    info!(room, "a room has closed");
    outcome
}

/// Ends when the host is gone or silent.
async fn converse(
    hub: &Hub,
    socket: &mut WebSocket,
    welcome: Message,
    pass: Pass,
    mut frames: mpsc::Receiver<Bytes>,
) -> Option<()> {
    let (mut sink, mut stream) = socket.split();
    let reading = async {
        let mut idle_talk = TokenBucket::new(IDLE_TALK, Instant::now());
        loop {
            let is_useful = match timeout(SILENCE, stream.next()).await.ok()??.ok()? {
                Message::Binary(frame) => {
                    hub.relay.forward(|rooms, udp, now| rooms.receive_frame(pass, &frame, udp, now))
                }
                Message::Text(offer) => {
                    hub.relay.rooms().update(pass, serde_json::from_str(&offer).ok()?);
                    false
                }
                Message::Ping(_) | Message::Pong(_) => false,
                Message::Close(_) => return None,
            };
            while !is_useful && !idle_talk.spend(1, Instant::now()) {
                sleep(THROTTLE).await;
            }
        }
    };
    let writing = async {
        sink.send(welcome).await.ok()?;
        let (mut batch, mut beats) = (Vec::new(), interval(HEARTBEAT));
        loop {
            tokio::select! {
                _ = beats.tick() => sink.send(Message::Ping(Bytes::new())).await.ok()?,
                1.. = frames.recv_many(&mut batch, BACKLOG) => {
                    tunnel::send_all(&mut sink, batch.drain(..).map(Message::Binary)).await.ok()?;
                }
            }
        }
    };
    tokio::select! {
        end = reading => end,
        end = writing => end,
    }
}
