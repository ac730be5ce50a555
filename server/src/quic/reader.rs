//! Reads the client's half of the control stream, no faster than an honest client writes.

use std::time::Duration;

use myriad_host::RateLimit;
use myriad_protocol::DecodeError;
use myriad_protocol::control::{
    ClientMessage, CloseCode, Echo, MAX_CLIENT_FRAME_BYTES, Splicer, Text,
};
use myriad_protocol::frame::Deframer;
use quinn::{ConnectionError, RecvStream};
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::runner::Clock;

/// An honest client sends a few dozen messages a second. Beyond this, it is read more slowly.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(4);
const MESSAGE_BURST: u32 = 256;
/// A long message counts once more for each this many bytes.
const MESSAGE_BYTES: usize = 256;

/// Why a connection gives no more messages.
#[derive(Debug, thiserror::Error)]
pub(super) enum End {
    #[error("the client left")]
    Left,
    #[error("{}", Text::lossy(.0))]
    Broken(String),
    #[error(transparent)]
    Malformed(#[from] DecodeError),
}

impl From<ConnectionError> for End {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::ApplicationClosed(close)
                if close.error_code.into_inner() == CloseCode::Done as u64 =>
            {
                Self::Left
            }
            error => Self::Broken(error.to_string()),
        }
    }
}

pub(super) struct MessageReader {
    stream: RecvStream,
    echoes: mpsc::Receiver<Echo>,
    splicer: Splicer,
    frames: Deframer,
    rate_limit: RateLimit,
    clock: Clock,
}

impl MessageReader {
    pub(super) fn new(stream: RecvStream, echoes: mpsc::Receiver<Echo>, clock: Clock) -> Self {
        let rate_limit = RateLimit::new(MESSAGE_INTERVAL, MESSAGE_BURST);
        let frames = Deframer::new(MAX_CLIENT_FRAME_BYTES);
        Self { stream, echoes, splicer: Splicer::default(), frames, rate_limit, clock }
    }

    /// The next message, or `None` for a frame of a kind that this server does not know.
    pub(super) async fn next(&mut self) -> Result<Option<ClientMessage>, End> {
        loop {
            if let Some(frame) = self.frames.next_frame()? {
                let messages = 1 + frame.payload.len() / MESSAGE_BYTES;
                let wait = self.rate_limit.borrow(messages as u32, self.clock.now());
                if !wait.is_zero() {
                    sleep(wait).await;
                }
                return Ok(ClientMessage::read(frame)?);
            }
            let chunk = tokio::select! {
                biased;
                chunk = self.stream.read_chunk(usize::MAX, true) => chunk,
                Some(echo) = self.echoes.recv() => {
                    self.frames.push(self.splicer.take_echo(&echo));
                    continue;
                }
            };
            match chunk {
                Ok(Some(chunk)) => self.frames.push(self.splicer.take_stream(&chunk.bytes)),
                Ok(None) => return Err(End::Left),
                Err(quinn::ReadError::ConnectionLost(error)) => return Err(error.into()),
                Err(error) => return Err(End::Broken(error.to_string())),
            }
        }
    }
}
