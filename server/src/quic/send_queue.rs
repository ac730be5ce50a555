//! A stream that is written without waiting or copying, behind a bounded queue.

use std::collections::VecDeque;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bytes::Bytes;
use myriad_protocol::control::{CloseCode, ServerMessage};
use quinn::{Connection, SendStream};
use tokio::time::timeout;

/// Feeds never get this far ahead of a client's reports, so only one that lies, or has left its
/// control stream unread for hours, can fill the queue. It is then dropped.
const MAX_QUEUED_BYTES: usize = 2 << 20;
/// What a piece of the queue takes besides its bytes. Answers to pings are mostly this.
const PIECE_BYTES: usize = 64;
/// How long a last message may take to be acknowledged.
const FAREWELL_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct SendQueue {
    stream: SendStream,
    /// What the client's flow control has not let out yet.
    queue: VecDeque<Bytes>,
    queued_bytes: usize,
}

impl SendQueue {
    pub(super) fn new(stream: SendStream) -> Self {
        Self { stream, queue: VecDeque::new(), queued_bytes: 0 }
    }

    pub(super) fn write(&mut self, bytes: Bytes) {
        if !bytes.is_empty() {
            self.queued_bytes += bytes.len();
            self.queue.push_back(bytes);
        }
        self.flush();
    }

    /// Writes what the stream takes now. If it has failed, the connection's reader will say so.
    pub(super) fn flush(&mut self) {
        let mut cx = Context::from_waker(Waker::noop());
        while !self.queue.is_empty() {
            let poll = pin!(self.stream.write_chunks(self.queue.make_contiguous())).poll(&mut cx);
            let Poll::Ready(Ok(written)) = poll else { return };
            self.queue.drain(..written.chunks);
            self.queued_bytes -= written.bytes;
        }
    }

    pub(super) fn is_blocked(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(super) fn has_overflowed(&self) -> bool {
        // One frame may be larger than the bound, and is on its way out.
        let waiting = self.queued_bytes - self.queue.front().map_or(0, Bytes::len);
        waiting + self.queue.len() * PIECE_BYTES > MAX_QUEUED_BYTES
    }

    pub(super) async fn last_words(mut self, message: &ServerMessage, quic: &Connection) {
        self.write(message.to_frame().into());
        self.deliver_and_close(quic).await;
    }

    /// Closing abandons whatever is undelivered, so this waits for the acknowledgement first.
    pub(super) async fn deliver_and_close(mut self, quic: &Connection) {
        let delivered = async {
            self.stream.write_all_chunks(self.queue.make_contiguous()).await.ok()?;
            self.stream.finish().ok()?;
            self.stream.stopped().await.ok()
        };
        timeout(FAREWELL_TIMEOUT, delivered).await.ok();
        quic.close((CloseCode::Done as u32).into(), &[]);
    }
}
