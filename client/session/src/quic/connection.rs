//! Moves bytes between one QUIC connection and the core, without ever blocking.
//!
//! The session's owner polls the streams itself. No task or channel stands in between, so a
//! snapshot costs one wake-up, and an owner that falls behind slows only its own feed.

use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Instant;

use bytes::Bytes;
use myriad_protocol::control::{Binding, CloseCode, Fingerprint};
use myriad_transport::{Dial, Dialled, Way};
use quinn::{ConnectionError, ReadError, RecvStream, SendStream};

use crate::core::MAX_UNSENT_BYTES;
use crate::{JoinError, SessionCore};

/// What one call reads of a stream, so that events cannot pile up however fast a server sends.
const BYTES_AT_ONCE: usize = 1 << 20;
const DATAGRAMS_AT_ONCE: usize = 256;

/// quinn wakes a task for these only while the same future stays alive.
type Waiting<T> = Pin<Box<dyn Future<Output = Result<T, ConnectionError>> + Send + Sync>>;

pub(super) struct QuicConnection {
    pub(super) server: Fingerprint,
    pub(super) way: Way,
    quic: quinn::Connection,
    control_out: SendStream,
    control_in: RecvStream,
    unsent: Vec<u8>,
    snapshots: Snapshots,
    datagram: Waiting<Bytes>,
}

enum Snapshots {
    Expected(Waiting<RecvStream>),
    Open(RecvStream),
}

impl QuicConnection {
    pub(super) async fn open(dial: Dial) -> Result<Self, JoinError> {
        let Dialled { quic, server, way } = dial.run().await?;
        let (control_out, control_in) = quic.open_bi().await.map_err(JoinError::lost)?;
        let acceptor = quic.clone();
        let snapshots = Snapshots::Expected(Box::pin(async move { acceptor.accept_uni().await }));
        let datagram = next_datagram(&quic);
        Ok(Self {
            server,
            way,
            quic,
            control_out,
            control_in,
            unsent: Vec::new(),
            snapshots,
            datagram,
        })
    }

    pub(super) fn binding(&self) -> Binding {
        myriad_transport::binding(&self.quic)
    }

    pub(super) fn wire_bytes(&self) -> u64 {
        self.quic.stats().udp_rx.bytes
    }

    /// Hands the core what has arrived on the control stream.
    pub(super) fn read_control(
        &mut self,
        core: &mut SessionCore,
        cx: &mut Context,
        now: Instant,
    ) -> Result<(), JoinError> {
        read_some(&mut self.control_in, cx, |bytes| core.receive_control(bytes, now))
    }

    /// Hands the core the snapshots and shots that have arrived.
    pub(super) fn read_war(
        &mut self,
        core: &mut SessionCore,
        cx: &mut Context,
        now: Instant,
    ) -> Result<(), JoinError> {
        if let Snapshots::Expected(stream) = &mut self.snapshots
            && let Poll::Ready(stream) = stream.as_mut().poll(cx)
        {
            self.snapshots = Snapshots::Open(stream.map_err(JoinError::lost)?);
        }
        if let Snapshots::Open(stream) = &mut self.snapshots {
            read_some(stream, cx, |bytes| core.receive_snapshots(bytes, now))?;
        }
        for _ in 0..DATAGRAMS_AT_ONCE {
            let Poll::Ready(datagram) = self.datagram.as_mut().poll(cx) else { return Ok(()) };
            self.datagram = next_datagram(&self.quic);
            core.receive_datagram(&datagram.map_err(JoinError::lost)?, now);
        }
        cx.waker().wake_by_ref();
        Ok(())
    }

    /// Sends what the core has to say. If that fails, the next read tells why.
    pub(super) fn write(&mut self, core: &mut SessionCore, cx: &mut Context, now: Instant) {
        core.observe(&self.quic.stats(), now);
        self.unsent.append(&mut core.take_control(now));
        while !self.unsent.is_empty()
            && let Poll::Ready(Ok(written)) =
                Pin::new(&mut self.control_out).poll_write(cx, &self.unsent)
        {
            self.unsent.drain(..written);
        }
        if self.unsent.len() > MAX_UNSENT_BYTES {
            core.disconnected(JoinError::lost("the server stopped reading"), now);
        }
        if let Some(datagram) = core.take_datagram(now) {
            self.quic.send_datagram(datagram.into()).ok();
        }
    }

    /// Ends the control stream, and waits for the server to read all of it and hang up.
    pub(super) async fn finish(&mut self) {
        self.control_out.write_all(&self.unsent).await.ok();
        self.control_out.finish().ok();
        self.quic.closed().await;
    }

    pub(super) fn close(&self, code: CloseCode) {
        self.quic.close((code as u32).into(), &[]);
    }
}

fn next_datagram(quic: &quinn::Connection) -> Waiting<Bytes> {
    let quic = quic.clone();
    Box::pin(async move { quic.read_datagram().await })
}

fn read_some(
    stream: &mut RecvStream,
    cx: &mut Context,
    mut take: impl FnMut(&[u8]),
) -> Result<(), JoinError> {
    let mut read = 0;
    while read < BYTES_AT_ONCE {
        let Poll::Ready(bytes) = poll_chunk(stream, cx)? else { return Ok(()) };
        read += bytes.len();
        take(&bytes);
    }
    cx.waker().wake_by_ref();
    Ok(())
}

fn poll_chunk(stream: &mut RecvStream, cx: &mut Context) -> Poll<Result<Bytes, JoinError>> {
    pin!(stream.read_chunk(usize::MAX, true)).poll(cx).map(|chunk| match chunk {
        Ok(Some(chunk)) => Ok(chunk.bytes),
        Ok(None) => Err(JoinError::lost("the server ended it")),
        Err(ReadError::ConnectionLost(cause)) => Err(JoinError::lost(cause)),
        Err(cause) => Err(JoinError::lost(cause)),
    })
}
