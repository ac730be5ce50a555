//! The relay's UDP socket, which reads and writes many packets with each system call.

use std::future::poll_fn;
use std::io::IoSliceMut;

use myriad_relay::MAX_PACKET_BYTES;
use quinn::AsyncUdpSocket;
use quinn::udp::{BATCH_SIZE, RecvMeta, Transmit};
use tokio::sync::mpsc;
use tracing::debug;

use super::Relay;
use super::rooms::{Outbox, UdpPath};

/// What the system may join into one read.
const READ_BYTES: usize = u16::MAX as usize;
/// What it will cut up from one write.
const WRITE_BYTES: usize = 60_000;

pub(super) async fn receive(relay: Relay, leftovers: mpsc::Sender<(UdpPath, Vec<u8>)>) {
    let mut storage = vec![0; BATCH_SIZE * READ_BYTES];
    let mut buffers: Vec<_> = storage.chunks_mut(READ_BYTES).map(IoSliceMut::new).collect();
    let mut metas = [RecvMeta::default(); BATCH_SIZE];
    loop {
        match poll_fn(|cx| relay.socket.poll_recv(cx, &mut buffers, &mut metas)).await {
            Ok(count) => relay.forward(|rooms, outbox, now| {
                for (buffer, meta) in buffers.iter().zip(&metas[..count]) {
                    let from = UdpPath { remote: meta.addr, local: meta.dst_ip };
                    for packet in buffer[..meta.len].chunks(meta.stride.max(1)) {
                        if !rooms.receive_udp(from, packet, outbox, now)
                            && packet.len() <= MAX_PACKET_BYTES
                        {
                            leftovers.try_send((from, packet.into())).ok();
                        }
                    }
                }
            }),
            Err(cause) => debug!("cannot read the relay's socket: {cause}"),
        }
        // Under a flood the socket is always ready, and the WebSockets must still be written.
        tokio::task::yield_now().await;
    }
}

/// Joins packets that follow each other to the same place into one write. Dropping it sends.
pub(crate) struct UdpOutbox<'a> {
    socket: &'a dyn AsyncUdpSocket,
    /// With the size of the first packet, which all but the last must have.
    to: Option<(UdpPath, usize)>,
    packets: Vec<u8>,
}

impl<'a> UdpOutbox<'a> {
    pub(super) fn new(socket: &'a dyn AsyncUdpSocket) -> Self {
        Self { socket, to: None, packets: Vec::new() }
    }

    fn flush(&mut self) {
        let Some((to, size)) = self.to.take() else { return };
        let segment_size = (self.packets.len() > size).then_some(size);
        let (destination, src_ip, contents) = (to.remote, to.local, &self.packets[..]);
        // A packet that cannot go now is lost, and QUIC repeats it.
        self.socket
            .try_send(&Transmit { destination, ecn: None, contents, segment_size, src_ip })
            .ok();
        self.packets.clear();
    }
}

impl Outbox for UdpOutbox<'_> {
    fn send(&mut self, to: UdpPath, packet: &[u8]) {
        let held = self.packets.len();
        let fits = self.to.is_some_and(|(path, size)| {
            path == to
                && packet.len() <= size
                && held.is_multiple_of(size)
                && held / size < self.socket.max_transmit_segments()
                && held + size <= WRITE_BYTES
        });
        if !fits {
            self.flush();
            self.to = Some((to, packet.len().max(1)));
        }
        self.packets.extend_from_slice(packet);
    }
}

impl Drop for UdpOutbox<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
