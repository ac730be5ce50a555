//! A guest's WebSocket, each of whose messages is one QUIC packet.

use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use bytes::Bytes;
use futures_util::{Sink, SinkExt, StreamExt};
use myriad_platform::{Rate, TokenBucket};
use myriad_relay::api::SILENCE;
use myriad_relay::{Denial, MAX_PACKET_BYTES};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;

/// What a guest may send. Acknowledging the fastest feed takes a quarter of it.
pub const GUEST_UPLOAD: Rate = Rate::kbit(512);
/// The packets that may wait for one guest: two snapshots of a feed of 8 Mbit/s.
pub const BACKLOG: usize = 160;
const BUFFER_BYTES: usize = 4 << 10;
/// A close that is not awaited may be overtaken by the reset that unread packets cause.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) fn tune(stream: &TcpStream) {
    stream.set_nodelay(true).ok();
    // Unlike CUBIC it does not take loss for congestion, which at 2% would halve a feed and hold
    // orders' answers back for seconds. The system may lack it, or forbid it.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(stream).set_tcp_congestion(b"bbr").ok();
}

/// Bounds what a WebSocket holds, given its longest message.
pub fn bounded(upgrade: WebSocketUpgrade, message_bytes: usize) -> WebSocketUpgrade {
    upgrade
        .max_message_size(message_bytes)
        .max_frame_size(message_bytes)
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(8 * BUFFER_BYTES)
}

/// The same for a guest's.
pub fn for_packets(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    bounded(upgrade, MAX_PACKET_BYTES)
}

pub async fn deny(mut socket: WebSocket, denial: Denial) {
    let close = CloseFrame { code: denial.close_code(), reason: denial.code().into() };
    let closing = async {
        socket.send(Message::Close(Some(close))).await.ok();
        while let Some(Ok(_)) = socket.recv().await {}
    };
    timeout(CLOSE_TIMEOUT, closing).await.ok();
}

/// Carries packets both ways, until either side is gone, stalls or is silent.
pub async fn carry(
    socket: WebSocket,
    mut to_guest: mpsc::Receiver<Bytes>,
    mut from_guest: impl FnMut(Bytes),
) {
    let (mut sink, mut stream) = socket.split();
    let reading = async {
        let mut allowance = Allowance::default();
        // Anything but packets within the allowance ends it, so a flood costs no more than that.
        while let Ok(Some(Ok(message))) = timeout(SILENCE, stream.next()).await {
            match message {
                // An empty one only shows that the guest is there.
                Message::Binary(packet) if allowance.admits(&packet) => {
                    Some(packet).into_iter().filter(|it| !it.is_empty()).for_each(&mut from_guest);
                }
                Message::Ping(bytes) | Message::Pong(bytes) if allowance.admits(&bytes) => {}
                _ => return,
            }
        }
    };
    let writing = async {
        let mut batch = Vec::new();
        while let Ok(1..) = timeout(SILENCE, to_guest.recv_many(&mut batch, BACKLOG)).await {
            let packets = batch.drain(..).map(Message::Binary);
            let Ok(Ok(())) = timeout(SILENCE, send_all(&mut sink, packets)).await else { return };
        }
        timeout(CLOSE_TIMEOUT, sink.close()).await.ok();
    };
    tokio::select! {
        () = reading => {}
        () = writing => {}
    }
}

/// What one guest may still send.
pub struct Allowance(TokenBucket);

impl Default for Allowance {
    fn default() -> Self {
        Self(TokenBucket::new(GUEST_UPLOAD, Instant::now()))
    }
}

impl Allowance {
    /// An empty message costs as much work as a short one.
    pub fn admits(&mut self, message: &[u8]) -> bool {
        self.0.spend(message.len().max(32), Instant::now())
    }
}

/// With one write for all of them.
pub async fn send_all<M, S: Sink<M> + Unpin>(
    sink: &mut S,
    messages: impl Iterator<Item = M>,
) -> Result<(), S::Error> {
    for message in messages {
        sink.feed(message).await?;
    }
    sink.flush().await
}
