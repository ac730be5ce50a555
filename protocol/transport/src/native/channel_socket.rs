//! A QUIC endpoint whose packets pass through channels, for whoever carries them further.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Endpoint, EndpointConfig, TokioRuntime, UdpPoller};
use tokio::sync::mpsc::{self, Receiver, Sender};

/// Beyond this many waiting packets, more are dropped, as by a full socket buffer.
const BACKLOG: usize = 4096;

/// The peer's address and the payload.
pub type Packet = (SocketAddr, Bytes);

/// The carrier's end.
pub struct FarSide {
    /// It closes when the endpoint is gone.
    pub sent: Receiver<Packet>,
    pub deliver: Sender<Packet>,
}

/// A client's endpoint on the current runtime, which believes itself to be at `address`.
pub fn endpoint(address: SocketAddr) -> io::Result<(Endpoint, FarSide)> {
    let (outgoing, sent) = mpsc::channel(BACKLOG);
    let (deliver, incoming) = mpsc::channel(BACKLOG);
    let socket = Arc::new(ChannelSocket { address, outgoing, incoming: incoming.into() });
    let (config, runtime) = (EndpointConfig::default(), Arc::new(TokioRuntime));
    Ok((
        Endpoint::new_with_abstract_socket(config, None, socket, runtime)?,
        FarSide { sent, deliver },
    ))
}

#[derive(Debug)]
struct ChannelSocket {
    address: SocketAddr,
    outgoing: Sender<Packet>,
    incoming: Mutex<Receiver<Packet>>,
}

impl AsyncUdpSocket for ChannelSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    /// A transmit is one packet, because this socket offers no segmentation.
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let packet = (transmit.destination, Bytes::copy_from_slice(transmit.contents));
        self.outgoing.try_send(packet).ok();
        Ok(())
    }

    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut incoming = self.incoming.lock().unwrap_or_else(PoisonError::into_inner);
        // A carrier that has gone is a silent network.
        let Some((from, payload)) = ready!(incoming.poll_recv(cx)) else { return Poll::Pending };
        let len = payload.len().min(buffers[0].len());
        buffers[0][..len].copy_from_slice(&payload[..len]);
        metas[0] = RecvMeta { addr: from, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}

/// For a socket in memory, which drops a packet sooner than make its sender wait.
#[derive(Debug)]
pub struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
