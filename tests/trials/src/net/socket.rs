//! What quinn takes for a UDP socket.

use std::fmt;
use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};

use super::Net;

pub(crate) struct Socket {
    net: Net,
    plug: u64,
    address: SocketAddr,
}

impl Socket {
    pub(super) fn new(net: Net, plug: u64, address: SocketAddr) -> Self {
        Self { net, plug, address }
    }
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(myriad_transport::channel_socket::AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.net.wires().send(self.plug, transmit.destination, transmit.contents);
        Ok(())
    }

    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let Some((addr, payload)) = self.net.wires().receive(self.plug, cx.waker()) else {
            return Poll::Pending;
        };
        let len = payload.len();
        buffers[0][..len].copy_from_slice(&payload);
        metas[0] = RecvMeta { addr, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }

    /// As with a real socket, so that quinn searches for the path's MTU.
    fn may_fragment(&self) -> bool {
        false
    }
}

impl fmt::Debug for Socket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Socket({})", self.address)
    }
}
