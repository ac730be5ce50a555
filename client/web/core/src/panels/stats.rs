//! The session's figures, for the F3 panel and for scripts. Their names are in snake case for those.

use std::time::Duration;

use myriad_protocol::control::{Phase, Status};
use myriad_session::Link;
use serde::Serialize;
use tsify::Tsify;

use crate::viewer::Viewer;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct SessionStats {
    /// The match's, or `connecting` before there is one.
    phase: &'static str,
    is_connected: bool,
    tick: u32,
    /// Those in the war, as far as the viewer knows, and those of them that the server sends.
    ships: u32,
    ships_followed: usize,
    snapshots: u64,
    checksums_verified: u64,
    checksum_mismatches: u64,
    resyncs: u64,
    rejoins: u64,
    wire_bytes: u64,
    kbit_per_second: f32,
    round_trip_ms: Option<f32>,
    server_tick_ms: Option<f32>,
    /// From giving each of the latest orders to its answer, oldest first.
    order_ack_ms: Vec<f32>,
}

impl SessionStats {
    pub(super) fn of(Viewer { session, play, meter, .. }: &Viewer) -> Self {
        let (replica, war) = (session.replica().stats(), play.as_ref().map(|play| &play.war));
        let millis = |span: Duration| span.as_secs_f32() * 1000.0;
        Self {
            phase: session.phase().map_or("connecting", Phase::name),
            is_connected: *session.link() == Link::Joined,
            tick: war.map_or(0, |war| war.tick.0),
            ships: war.map_or(0, |war| war.ships()),
            ships_followed: war.map_or(0, |_| session.replica().ship_count()),
            snapshots: replica.snapshots,
            checksums_verified: replica.checksums_verified,
            checksum_mismatches: replica.checksum_mismatches,
            resyncs: replica.resyncs,
            rejoins: session.traffic().rejoins,
            wire_bytes: session.wire_bytes(),
            kbit_per_second: meter.kbit_per_second,
            round_trip_ms: session.round_trip().map(millis),
            server_tick_ms: session.status().and_then(Status::tick_ms).map(|ticks| ticks.mean),
            order_ack_ms: meter.answers.iter().copied().map(millis).collect(),
        }
    }
}
