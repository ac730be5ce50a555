//! Makes a UDP socket one that quinn can use, with its offloads where the system has them.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Runtime, TokioRuntime, UdpPoller};
use tokio::io::ReadBuf;

use super::channel_socket::AlwaysWritable;

/// Call it on the runtime.
pub fn wrap_udp_socket(socket: std::net::UdpSocket) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    // Wine, and so Proton, lacks options that quinn asks for.
    TokioRuntime.wrap_udp_socket(socket.try_clone()?).or_else(|_| Ok(Plain::new(socket)? as _))
}

#[derive(Debug)]
struct Plain(tokio::net::UdpSocket);

impl Plain {
    fn new(socket: std::net::UdpSocket) -> io::Result<Arc<Self>> {
        socket.set_nonblocking(true)?;
        Ok(Arc::new(Self(socket.try_into()?)))
    }
}

impl AsyncUdpSocket for Plain {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    /// A packet that cannot go is lost, as any may be.
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let socket = socket2::SockRef::from(&self.0);
        socket.send_to(transmit.contents, &transmit.destination.into()).ok();
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        let addr = ready!(self.0.poll_recv_from(context, &mut buffer))?;
        let len = buffer.filled().len();
        metas[0] = RecvMeta { addr, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    /// This gets buffers that hold any datagram. On Windows one that does not fit is an error,
    /// which would end the endpoint.
    fn max_receive_segments(&self) -> usize {
        64
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}
