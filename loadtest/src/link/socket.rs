//! Puts two pipes between a QUIC endpoint and its UDP socket.
//!
//! A relay on a second socket would do the same at twice the system calls.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Instant;

use fastrand::Rng;
use myriad_session::Network;
use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Endpoint, EndpointConfig, TokioRuntime, UdpPoller};
use tokio::net::UdpSocket;
use tokio::runtime::Handle;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::Faults;
use super::pipe::Pipe;

/// Beyond this many waiting packets, more are dropped, as by a full socket buffer.
const BACKLOG: usize = 4096;

/// The peer's address and the payload.
type Packet = (SocketAddr, Vec<u8>);

/// A network on the current runtime whose packets to and from `server` suffer `faults`, and pass
/// a bottleneck of `kbit` each way.
pub(crate) fn network(
    server: SocketAddr,
    faults: Faults,
    kbit: Option<u32>,
    rng: &mut Rng,
) -> io::Result<Network> {
    let network = Network::on(Handle::current());
    if faults == Faults::default() && kbit.is_none() {
        return Ok(network);
    }
    let socket = UdpSocket::from_std(myriad_transport::bind_towards(server)?)?;
    let (outgoing, to_send) = mpsc::channel(BACKLOG);
    let (received, incoming) = mpsc::channel(BACKLOG);
    let end = EndpointSide { address: socket.local_addr()?, outgoing, incoming: incoming.into() };
    let [up, down] = [(); 2].map(|()| Pipe::new(faults, kbit, rng.fork(), Instant::now()));
    tokio::spawn(WireSide { socket, to_send, received, up, down }.run());

    let (config, runtime) = (EndpointConfig::default(), Arc::new(TokioRuntime));
    let endpoint = Endpoint::new_with_abstract_socket(config, None, Arc::new(end), runtime)?;
    Ok(network.with_endpoint(endpoint))
}

struct WireSide {
    socket: UdpSocket,
    to_send: Receiver<Packet>,
    received: Sender<Packet>,
    up: Pipe<Packet>,
    down: Pipe<Packet>,
}

impl WireSide {
    /// Runs until the endpoint is gone. A packet that cannot be passed on is lost, as UDP allows.
    async fn run(mut self) {
        let mut buffer = vec![0; u16::MAX.into()];
        let mut timer = pin!(tokio::time::sleep_until(Instant::now().into()));
        loop {
            let due = self.up.next_due().into_iter().chain(self.down.next_due()).min();
            if let Some(due) = due.map(Into::into).filter(|&due| due != timer.deadline()) {
                timer.as_mut().reset(due);
            }
            tokio::select! {
                () = &mut timer, if due.is_some() => {}
                packet = self.to_send.recv() => {
                    let Some(packet) = packet else { return };
                    let bytes = packet.1.len();
                    self.up.push(packet, bytes, Instant::now());
                }
                result = self.socket.recv_from(&mut buffer) => {
                    if let Ok((bytes, from)) = result {
                        self.down.push((from, buffer[..bytes].to_vec()), bytes, Instant::now());
                    }
                }
            }
            let now = Instant::now();
            while let Some((to, payload)) = self.up.pop(now) {
                self.socket.send_to(&payload, to).await.ok();
            }
            while let Some(packet) = self.down.pop(now) {
                self.received.try_send(packet).ok();
            }
        }
    }
}

#[derive(Debug)]
struct EndpointSide {
    address: SocketAddr,
    outgoing: Sender<Packet>,
    incoming: Mutex<Receiver<Packet>>,
}

impl AsyncUdpSocket for EndpointSide {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    /// A transmit is one packet, because this socket offers no segmentation.
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.outgoing.try_send((transmit.destination, transmit.contents.to_vec())).ok();
        Ok(())
    }

    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut incoming = self.incoming.lock().unwrap_or_else(PoisonError::into_inner);
        // The wire side ends only with the runtime.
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
