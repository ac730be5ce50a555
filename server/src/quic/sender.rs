//! Writes the host's output to every connection, spreading snapshots over their interval.
//!
//! A snapshot goes out in four slices, which spares shallow router queues. Viewers are dealt into
//! lanes that take turns between two slices, so the server's own link sees a steady flow too. One
//! timer serves them all.
//!
//! A slice costs a system call and an acknowledgement, however large it is. So in a crowd each
//! viewer's snapshot goes out whole, in one of the four turns.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use myriad_host::{ConnectionId, Output};
use myriad_protocol::control::{CloseCode, StreamTail};
use quinn::Connection;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval};
use tracing::warn;

use super::congestion::DeliveredRate;
use super::send_queue::SendQueue;
use crate::runner::{Batch, NetworkLag};

const SLICES: usize = 4;
const LANES: usize = 5;
/// Four slices of five turns fill the 100 ms between snapshots.
const TURN: Duration = Duration::from_millis(5);
/// A lane takes this many before the next is opened, since a few viewers need no staggering.
const LANE_STEP: usize = 8;
/// More viewers than this are a crowd.
const CROWD: usize = 64;
/// Two packets are no burst, so a small snapshot arrives sooner.
const MIN_SLICE_PACKETS: usize = 2;
/// Room in each packet for an acknowledgement, which would otherwise spill into one more.
const ACK_BYTES: usize = 24;

/// The number of connections, and the limit on their datagrams, bound the queue.
pub(super) enum PeerChange {
    Attach(ConnectionId, Box<Peer>),
    Detach(ConnectionId),
    Echo(ConnectionId),
}

/// The sending half of an admitted connection.
pub(super) struct Peer {
    pub(super) quic: Connection,
    control: SendQueue,
    control_tail: StreamTail,
    snapshots: SendQueue,
    rate: Arc<DeliveredRate>,
    /// What is left of the latest snapshot, and the shots that go with its last slice.
    held: Bytes,
    shots: Option<Bytes>,
    slices_left: usize,
    /// The turns to pass before the next slice.
    waits: usize,
}

impl Peer {
    pub(super) fn new(
        quic: Connection,
        control: SendQueue,
        snapshots: SendQueue,
        rate: Arc<DeliveredRate>,
    ) -> Self {
        Self {
            quic,
            control,
            control_tail: StreamTail::default(),
            snapshots,
            rate,
            held: Bytes::new(),
            shots: None,
            slices_left: 0,
            waits: 0,
        }
    }

    /// `only_turn` is the one in which to send it whole.
    fn hold(&mut self, stream: Bytes, shots: Option<Bytes>, only_turn: Option<usize>) {
        if self.slices_left > 0 {
            (self.slices_left, self.waits) = (1, 0);
            self.take_turn();
        }
        (self.held, self.shots) = (stream, shots);
        (self.slices_left, self.waits) = only_turn.map_or((SLICES, 0), |turn| (1, turn));
    }

    fn take_turn(&mut self) {
        self.control.flush();
        if self.slices_left == 0 || self.waits > 0 {
            self.waits = self.waits.saturating_sub(1);
            return self.snapshots.flush();
        }
        let packet = self.quic.max_datagram_size().unwrap_or_default().max(1000) - ACK_BYTES;
        let slice = slice_bytes(self.held.len(), self.slices_left, packet);
        self.snapshots.write(self.held.split_to(slice));
        self.slices_left = if self.held.is_empty() { 0 } else { self.slices_left - 1 };
        if let Some(shots) = self.shots.take_if(|_| self.slices_left == 0) {
            // Shots are only for show, and a path too narrow for them goes without.
            self.quic.send_datagram(shots).ok();
        }
    }

    fn has_work(&self) -> bool {
        self.slices_left > 0 || self.control.is_blocked() || self.snapshots.is_blocked()
    }

    async fn close(self) {
        // The snapshot stream stays open meanwhile: its end could overtake the goodbye.
        self.control.deliver_and_close(&self.quic).await;
    }
}

/// The next of `slices` even slices of `bytes`, in whole packets.
fn slice_bytes(bytes: usize, slices: usize, packet: usize) -> usize {
    (bytes.div_ceil(packet).div_ceil(slices).max(MIN_SLICE_PACKETS) * packet).min(bytes)
}

pub(super) struct OutputSender {
    changes: mpsc::UnboundedReceiver<PeerChange>,
    lanes: [BTreeMap<ConnectionId, Box<Peer>>; LANES],
    /// The lane whose turn is next, while any has work.
    turn: Option<usize>,
    farewells: JoinSet<()>,
    lag: NetworkLag,
}

impl OutputSender {
    pub(super) fn new(lag: NetworkLag) -> (Self, mpsc::UnboundedSender<PeerChange>) {
        let (sender, changes) = mpsc::unbounded_channel();
        (
            Self { changes, lanes: Default::default(), turn: None, farewells: JoinSet::new(), lag },
            sender,
        )
    }

    /// Runs until the host has stopped and its goodbyes are delivered.
    pub(super) async fn run(mut self, mut batches: mpsc::Receiver<Batch>) {
        let mut turns = interval(TURN);
        // After a delay the turns are made up, or else snapshots would be later still.
        turns.set_missed_tick_behavior(MissedTickBehavior::Burst);
        loop {
            tokio::select! {
                // A peer is attached before the host hears of it, and so before its first output.
                biased;
                Some(change) = self.changes.recv() => self.apply(change),
                due = turns.tick(), if self.turn.is_some() => {
                    self.lag.note(due.elapsed());
                    self.take_turn();
                }
                batch = batches.recv() => {
                    let Some(batch) = batch else { break };
                    if self.deliver(batch) && self.turn.is_none() {
                        self.turn = Some(0);
                        turns.reset_immediately();
                    }
                }
                Some(_) = self.farewells.join_next() => {}
            }
        }
        self.farewells.join_all().await;
    }

    fn apply(&mut self, change: PeerChange) {
        match change {
            PeerChange::Attach(id, peer) => {
                let emptiest = self.lanes.iter_mut().min_by_key(|lane| lane.len() / LANE_STEP);
                emptiest.expect("there are lanes").insert(id, peer);
            }
            PeerChange::Detach(id) => drop(self.remove(id)),
            PeerChange::Echo(id) => {
                if let Some(peer) = self.lanes.iter().find_map(|lane| lane.get(&id)) {
                    peer.quic.send_datagram(peer.control_tail.echo().to_frame().into()).ok();
                }
            }
        }
    }

    /// Returns whether any of it has to wait for a turn.
    fn deliver(&mut self, batch: Batch) -> bool {
        let mut waiting = false;
        let is_crowded = self.lanes.iter().map(BTreeMap::len).sum::<usize>() > CROWD;
        for (id, output) in batch {
            let Some(peer) = self.lanes.iter_mut().find_map(|lane| lane.get_mut(&id)) else {
                continue;
            };
            match output {
                Output::Control(bytes) => {
                    peer.control_tail.push(&bytes);
                    peer.control.write(bytes);
                }
                Output::Snapshot { stream, shots, delivered_rate } => {
                    peer.rate.set(delivered_rate);
                    peer.hold(stream, shots, is_crowded.then_some(id.0 as usize % SLICES));
                }
                Output::Close => {
                    if let Some(peer) = self.remove(id) {
                        self.farewells.spawn(peer.close());
                    }
                    continue;
                }
            }
            waiting |= peer.has_work();
            if peer.control.has_overflowed() || peer.snapshots.has_overflowed() {
                warn!(address = %peer.quic.remote_address(), "dropping a client that does not read");
                peer.quic.close((CloseCode::Retry as u32).into(), b"too far behind");
                self.remove(id);
            }
        }
        waiting
    }

    fn take_turn(&mut self) {
        let Some(lane) = self.turn else { return };
        self.lanes[lane].values_mut().for_each(|peer| peer.take_turn());
        let busy = self.lanes.iter().flat_map(BTreeMap::values).any(|peer| peer.has_work());
        self.turn = busy.then_some((lane + 1) % LANES);
    }

    fn remove(&mut self, id: ConnectionId) -> Option<Box<Peer>> {
        let peer = self.lanes.iter_mut().find_map(|lane| lane.remove(&id));
        if self.lanes.iter().all(BTreeMap::is_empty) {
            // No more turns will come to bring it down.
            self.lag.set(Duration::ZERO);
        }
        peer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_are_even_whole_packets_and_leave_nothing_behind() {
        let slices = |mut bytes: usize| {
            [4, 3, 2, 1].map(|left| {
                let slice = slice_bytes(bytes, left, 1000);
                bytes -= slice;
                slice
            })
        };
        assert_eq!(slices(12_500), [4000, 3000, 3000, 2500]);
        assert_eq!(slices(2500), [2000, 500, 0, 0]);
        assert_eq!(slices(90), [90, 0, 0, 0]);
    }
}
