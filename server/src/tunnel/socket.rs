//! The UDP socket and all tunnels, as one socket.
//!
//! A tunnelled packet is given its guest's real address, so limits, bans and logs work as for any
//! other. Its *local* address names the tunnel, and QUIC sends each reply from the address that the
//! request came to.

use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};

use bytes::Bytes;
use myriad_relay::{Cookie, Frame, GuestId, Pass};
use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use tokio::sync::mpsc;

/// Beyond this many waiting packets, more are dropped, as by a full socket buffer.
const BACKLOG: usize = 4096;
/// `100::/64` is set aside for discarding (RFC 6666), so no real interface has such an address.
const PREFIX: u128 = 0x100 << 112;

/// A tunnel, as a local address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interface {
    WebSocket(u32),
    Hub(GuestId),
}

impl Interface {
    /// `None` for a packet that came straight over UDP.
    pub(crate) fn at(local: Option<IpAddr>) -> Option<Self> {
        let Some(IpAddr::V6(local)) = local else { return None };
        let number = local.to_bits() as u32;
        [Self::WebSocket(number), Self::Hub(GuestId(number))]
            .into_iter()
            .find(|it| it.ip() == local)
    }

    fn ip(self) -> Ipv6Addr {
        Ipv6Addr::from_bits(match self {
            Self::WebSocket(number) => PREFIX | 1 << 32 | u128::from(number),
            Self::Hub(guest) => PREFIX | 2 << 32 | u128::from(guest.0),
        })
    }
}

#[derive(Debug)]
struct Arrival {
    interface: Interface,
    from: SocketAddr,
    packet: Bytes,
}

/// How to reach the hub at which this server is registered.
#[derive(Debug)]
pub(super) struct HubRoute {
    pub(super) pass: Pass,
    pub(super) relay: SocketAddr,
    /// Until UDP is known to work, and wherever it does not, frames go through the WebSocket.
    pub(super) udp_works: bool,
    pub(super) websocket: mpsc::Sender<Bytes>,
    pub(super) echoes: mpsc::Sender<Cookie>,
    /// Whether the room is listed, so that its guests need no secret.
    pub(super) is_public: bool,
    pub(super) punches: bool,
}

#[derive(Debug, Default)]
pub(super) struct Routes {
    pub(super) websockets: HashMap<u32, mpsc::Sender<Bytes>>,
    pub(super) last_websocket: u32,
    pub(super) hub: Option<HubRoute>,
}

#[derive(Debug)]
pub(crate) struct TunnelledSocket {
    udp: Arc<dyn AsyncUdpSocket>,
    is_ipv6: bool,
    routes: Mutex<Routes>,
    arrive: mpsc::Sender<Arrival>,
    arrivals: Mutex<mpsc::Receiver<Arrival>>,
}

impl TunnelledSocket {
    pub(crate) fn new(udp: Arc<dyn AsyncUdpSocket>) -> io::Result<Arc<Self>> {
        let (arrive, arrivals) = mpsc::channel(BACKLOG);
        let (is_ipv6, routes) = (udp.local_addr()?.is_ipv6(), Mutex::default());
        Ok(Arc::new(Self { udp, is_ipv6, routes, arrive, arrivals: arrivals.into() }))
    }

    /// Whether whoever came to this local address has found the room in a hub's list.
    pub(crate) fn is_public(&self, local: Option<IpAddr>) -> bool {
        matches!(Interface::at(local), Some(Interface::Hub(_)))
            && self.routes().hub.as_ref().is_some_and(|hub| hub.is_public)
    }

    pub(super) fn routes(&self) -> MutexGuard<'_, Routes> {
        self.routes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn deliver(&self, interface: Interface, from: SocketAddr, packet: Bytes) {
        self.arrive.try_send(Arrival { interface, from, packet }).ok();
    }

    /// Acts on a frame from the hub, whichever way it came.
    pub(super) fn hear(&self, hub: &HubRoute, frame: &[u8]) {
        match Frame::read(frame).filter(|&(pass, _)| pass == hub.pass).map(|(_, frame)| frame) {
            Some(Frame::FromGuest { guest, address, packet }) => {
                self.deliver(Interface::Hub(guest), address, Bytes::copy_from_slice(packet));
            }
            Some(Frame::Echo(cookie)) => drop(hub.echoes.try_send(cookie)),
            // Too short to be a QUIC packet, so the guest ignores it.
            Some(Frame::Punch(guest)) if hub.punches => drop(self.send_to(guest, &[0], None)),
            _ => {}
        }
    }

    pub(super) fn send_to(
        &self,
        to: SocketAddr,
        contents: &[u8],
        segment_size: Option<usize>,
    ) -> io::Result<()> {
        let destination = match to {
            SocketAddr::V4(to) if self.is_ipv6 => (to.ip().to_ipv6_mapped(), to.port()).into(),
            SocketAddr::V6(_) if !self.is_ipv6 => return Ok(()),
            to => to,
        };
        self.udp.try_send(&Transmit {
            destination,
            ecn: None,
            contents,
            segment_size,
            src_ip: None,
        })
    }

    fn send_through(&self, interface: Interface, transmit: &Transmit) -> io::Result<()> {
        let packets = transmit.contents.chunks(transmit.segment_size.unwrap_or(usize::MAX));
        let routes = self.routes();
        match (interface, &routes.hub) {
            (Interface::WebSocket(number), _) => {
                let Some(guest) = routes.websockets.get(&number) else { return Ok(()) };
                packets.for_each(|packet| drop(guest.try_send(Bytes::copy_from_slice(packet))));
            }
            (Interface::Hub(guest), Some(hub)) if hub.udp_works => {
                let mut frames = Vec::with_capacity(transmit.contents.len() * 17 / 16);
                let mut first_frame = None;
                for packet in packets {
                    Frame::ToGuest { guest, packet }.write(hub.pass, &mut frames);
                    first_frame.get_or_insert(frames.len());
                }
                return self.send_to(hub.relay, &frames, transmit.segment_size.and(first_frame));
            }
            (Interface::Hub(guest), Some(hub)) => {
                let frames =
                    packets.map(|packet| Frame::ToGuest { guest, packet }.to_vec(hub.pass));
                frames.for_each(|frame| drop(hub.websocket.try_send(frame.into())));
            }
            (Interface::Hub(_), None) => {}
        }
        Ok(())
    }

    /// Takes the hub's frames out of what has come over UDP.
    fn divert(&self, buffers: &[IoSliceMut], metas: &mut [RecvMeta]) {
        let Some(hub) = &self.routes().hub else { return };
        for (buffer, meta) in buffers.iter().zip(metas) {
            if SocketAddr::new(meta.addr.ip().to_canonical(), meta.addr.port()) == hub.relay {
                let frames = buffer[..std::mem::take(&mut meta.len)].chunks(meta.stride.max(1));
                frames.for_each(|frame| self.hear(hub, frame));
            }
        }
    }
}

impl AsyncUdpSocket for TunnelledSocket {
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        match Interface::at(transmit.src_ip) {
            Some(interface) => self.send_through(interface, transmit),
            None => self.udp.try_send(transmit),
        }
    }

    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        // Each side has room in every batch, so that neither can starve the other.
        let (mut filled, mut arrivals) =
            (0, self.arrivals.lock().unwrap_or_else(PoisonError::into_inner));
        while filled < buffers.len().div_ceil(2)
            && let Poll::Ready(Some(Arrival { interface, from, packet })) = arrivals.poll_recv(cx)
        {
            let len = packet.len().min(buffers[filled].len());
            buffers[filled][..len].copy_from_slice(&packet[..len]);
            let dst_ip = Some(interface.ip().into());
            metas[filled] = RecvMeta { addr: from, len, stride: len, ecn: None, dst_ip };
            filled += 1;
        }
        let (buffers, metas) = (&mut buffers[filled..], &mut metas[filled..]);
        if !buffers.is_empty()
            && let Poll::Ready(received) = self.udp.poll_recv(cx, buffers, metas)
        {
            let received = if filled == 0 { received? } else { received.unwrap_or(0) };
            self.divert(buffers, &mut metas[..received]);
            filled += received;
        }
        if filled == 0 { Poll::Pending } else { Poll::Ready(Ok(filled)) }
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

    fn max_receive_segments(&self) -> usize {
        self.udp.max_receive_segments()
    }

    fn may_fragment(&self) -> bool {
        self.udp.may_fragment()
    }
}
