//! Puts two pipes between a QUIC endpoint and its UDP socket.
//!
//! A relay on a second socket would do the same at twice the system calls.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Instant;

use bytes::Bytes;
use fastrand::Rng;
use myriad_session::{Network, Ways};
use myriad_transport::channel_socket::{self, FarSide, Packet};
use tokio::net::UdpSocket;
use tokio::runtime::Handle;

use super::Faults;
use super::pipe::Pipe;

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
    let (endpoint, packets) = channel_socket::endpoint(socket.local_addr()?)?;
    let [up, down] = [(); 2].map(|()| Pipe::new(faults, kbit, rng.fork(), Instant::now()));
    tokio::spawn(WireSide { socket, packets, up, down }.run());
    // A WebSocket would go around the faults.
    Ok(network.with_endpoint(endpoint).with_ways(Ways::Udp))
}

struct WireSide {
    socket: UdpSocket,
    packets: FarSide,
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
                packet = self.packets.sent.recv() => {
                    let Some(packet) = packet else { return };
                    let bytes = packet.1.len();
                    self.up.push(packet, bytes, Instant::now());
                }
                result = self.socket.recv_from(&mut buffer) => {
                    if let Ok((bytes, from)) = result {
                        self.down.push((from, Bytes::copy_from_slice(&buffer[..bytes])), bytes, Instant::now());
                    }
                }
            }
            let now = Instant::now();
            while let Some((to, payload)) = self.up.pop(now) {
                self.socket.send_to(&payload, to).await.ok();
            }
            while let Some(packet) = self.down.pop(now) {
                self.packets.deliver.try_send(packet).ok();
            }
        }
    }
}
