//! The relay's UDP socket, as QUIC sees it: it reads only what the relay has no use for.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use tokio::sync::mpsc;

use crate::relay::{Relay, UdpPath};

#[derive(Debug)]
pub(crate) struct SharedSocket {
    udp: Arc<dyn AsyncUdpSocket>,
    leftovers: Mutex<mpsc::Receiver<(UdpPath, Vec<u8>)>>,
}

impl SharedSocket {
    pub(crate) fn new(relay: &Relay, leftovers: mpsc::Receiver<(UdpPath, Vec<u8>)>) -> Arc<Self> {
        Arc::new(Self { udp: relay.socket.clone(), leftovers: leftovers.into() })
    }
}

impl AsyncUdpSocket for SharedSocket {
    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut leftovers = self.leftovers.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((from, packet)) = ready!(leftovers.poll_recv(cx)) else { return Poll::Pending };
        let len = packet.len().min(buffers[0].len());
        buffers[0][..len].copy_from_slice(&packet[..len]);
        metas[0] = RecvMeta { addr: from.remote, len, stride: len, ecn: None, dst_ip: from.local };
        Poll::Ready(Ok(1))
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.udp.try_send(transmit)
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        self.udp.clone().create_io_poller()
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.udp.local_addr()
    }

    fn max_transmit_segments(&self) -> usize {
        self.udp.max_transmit_segments()
    }
}
