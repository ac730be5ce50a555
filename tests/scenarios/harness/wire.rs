//! One pretend connection: reliable and in order, but late and cut into arbitrary pieces.

use std::collections::VecDeque;
use std::time::Duration;

use myriad_host::{ConnectionId, Input};
use myriad_protocol::control::MAX_CLIENT_FRAME_BYTES;
use myriad_protocol::frame::Deframer;
use myriad_test_kit::fixture::input;

/// SplitMix64.
pub(super) struct Random(pub(super) u64);

impl Random {
    pub(super) fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % limit
    }
}

/// Bytes under way in one direction of one stream.
#[derive(Default)]
pub(super) struct Pipe(VecDeque<(Duration, Vec<u8>)>);

impl Pipe {
    /// Each piece takes 20 to 60 ms, and never overtakes the one before.
    pub(super) fn put(&mut self, mut bytes: &[u8], now: Duration, random: &mut Random) {
        while !bytes.is_empty() {
            let length = (1 + random.below(2 * bytes.len() as u64) as usize).min(bytes.len());
            let piece = bytes.split_off(..length).unwrap();
            self.0.push_back((now + Duration::from_millis(20 + random.below(41)), piece.to_vec()));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn take(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.0.pop_front_if(|(due, _)| *due <= now).map(|(_, bytes)| bytes)
    }
}

pub(super) struct Wire {
    pub(super) id: ConnectionId,
    pub(super) up: Pipe,
    pub(super) control: Pipe,
    pub(super) snapshots: Pipe,
    frames: Deframer,
}

impl Wire {
    pub(super) fn new(id: ConnectionId) -> Self {
        let [up, control, snapshots] = Default::default();
        Self { id, up, control, snapshots, frames: Deframer::new(MAX_CLIENT_FRAME_BYTES) }
    }

    /// The next thing that has reached the server.
    pub(super) fn arrival(&mut self, now: Duration) -> Option<Input> {
        while let Some(bytes) = self.up.take(now) {
            self.frames.push(&bytes);
        }
        self.frames.next_frame().unwrap().map(input)
    }
}
