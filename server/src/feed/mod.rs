//! Turns the simulation's changes into each viewer's stream of snapshots.
//!
//! Changes are encoded once, for an [`audience`]. A viewer costs only the choice of pages and a
//! copy. There are no sockets or clocks here: time arrives as an argument.

mod audience;
mod audiences;
mod delay;
mod findings;
mod interest;
mod pace;
mod recorder;
mod tape;
mod thinning;
mod viewer;
mod zone;

use std::collections::BTreeMap;
use std::time::Duration;

use audiences::Audiences;
pub use audiences::Vantage;
use bytes::Bytes;
use findings::Findings;
pub use findings::Inquiry;
use myriad_protocol::{Camera, Epoch, Report, Stamp, TICKS_PER_SECOND, TeamId, Ticks};
use myriad_sim::Simulation;
use recorder::Recorder;
use viewer::Viewer;

use crate::chronicle::Chronicle;

const TICKS_PER_SNAPSHOT: u32 = 3;
const SNAPSHOTS_PER_SECOND: f64 = (TICKS_PER_SECOND / TICKS_PER_SNAPSHOT) as f64;

/// Budgets are shared out by the snapshot, so a fast game must not have more of them than a normal
/// one. This is a tenth of a second, less what rounding the ticks' times may take off it.
const LEAST_INTERVAL: Duration = Duration::from_millis(98);

/// The share of a viewer's rate that deltas may take on average. The rest is for new pages and
/// for shots.
const DELTA_SHARE: f32 = 0.86;

/// Whatever number the caller knows a viewer by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewerId(pub u64);

/// The most that a viewer is sent, with the headers of QUIC, UDP and IP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget {
    bytes_per_second: u32,
}

/// One snapshot for one viewer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parcel {
    pub viewer: ViewerId,
    /// For the snapshot stream. It must arrive, and in order.
    pub stream: Bytes,
    /// A datagram, which may be lost.
    pub shots: Option<Bytes>,
    /// The bytes per second that have lately reached the viewer.
    pub delivered_rate: u32,
}

/// The feeds of one match.
pub struct Feeds {
    epoch: Epoch,
    audiences: Audiences,
    pub(crate) chronicle: Chronicle,
    viewers: BTreeMap<ViewerId, Viewer>,
    recorder: Option<Recorder>,
    findings: Findings,
    /// The calls since the last snapshot, and when that was.
    calls: u32,
    last_snapshot: Option<Duration>,
}

impl Budget {
    pub const DEFAULT: Self = Self::from_kbit(1000);

    /// Anything below 16 kbit/s counts as that.
    pub const fn from_kbit(kbit_per_second: u32) -> Self {
        let kbit = if kbit_per_second < 16 { 16 } else { kbit_per_second };
        Self { bytes_per_second: kbit.saturating_mul(125) }
    }

    pub const fn bytes_per_second(self) -> u32 {
        self.bytes_per_second
    }
}

impl Feeds {
    /// From here on the feeds own the simulation's journal.
    pub fn new(simulation: &mut Simulation, epoch: Epoch) -> Self {
        Self {
            epoch,
            audiences: Audiences::new(simulation, epoch),
            chronicle: Chronicle::new(simulation),
            viewers: BTreeMap::new(),
            recorder: None,
            findings: Findings::default(),
            calls: 0,
            last_snapshot: None,
        }
    }

    /// Adds a spectator, whose next parcel starts with the chart. Adding a viewer again starts it
    /// afresh.
    pub fn add_viewer(&mut self, id: ViewerId, budget: Budget) {
        self.viewers.insert(id, Viewer::new(budget, &self.audiences.live));
    }

    /// If that changes what the viewer may see, its next snapshot is a reset.
    pub fn set_vantage(&mut self, id: ViewerId, vantage: Vantage) {
        self.viewers.get_mut(&id).into_iter().for_each(|viewer| viewer.vantage = vantage);
    }

    /// Holds spectators this far behind the match. Their picture stands still until it is; with no
    /// delay, it jumps to the present.
    pub fn set_delay(&mut self, delay: Ticks) {
        self.audiences.delay = delay;
    }

    /// `None` if nothing is hidden from this vantage.
    pub(crate) fn ships_known(&self, vantage: Vantage) -> Option<u32> {
        self.audiences.ships_known(vantage)
    }

    pub fn remove_viewer(&mut self, id: ViewerId) {
        self.viewers.remove(&id);
    }

    /// A camera that is not sound is ignored.
    pub fn set_camera(&mut self, id: ViewerId, camera: Camera) {
        if let Some(viewer) = self.viewers.get_mut(&id)
            && camera.is_sound()
        {
            viewer.set_camera(camera);
        }
    }

    /// `own` is the team that the viewer plays for, if any. It is then told of no other.
    pub fn inquire(&mut self, id: ViewerId, inquiry: Inquiry, own: Option<TeamId>) {
        if let Some(viewer) = self.viewers.get_mut(&id) {
            viewer.reader.ask(inquiry, own);
        }
    }

    /// `min_rtt` is the shortest round trip to the viewer that has been measured.
    pub fn report(&mut self, id: ViewerId, report: &Report, min_rtt: Duration) {
        if let Some(viewer) = self.viewers.get_mut(&id).filter(|_| report.epoch == self.epoch) {
            viewer.hear(report, min_rtt);
        }
    }

    /// Call it whenever a tick is due, paused or not, with the real time at which it was. Every
    /// third call takes a snapshot, or fewer where that would be over ten a second.
    pub fn publish(&mut self, simulation: &mut Simulation, now: Duration) -> Vec<Parcel> {
        self.calls = self.calls.saturating_add(1);
        // Whoever only records has no use for a clock, and may pass the same time throughout.
        let is_too_soon =
            self.last_snapshot.is_some_and(|last| last < now && now < last + LEAST_INTERVAL);
        if self.calls < TICKS_PER_SNAPSHOT || is_too_soon {
            return Vec::new();
        }
        (self.calls, self.last_snapshot) = (0, Some(now));
        let Self { audiences, chronicle, viewers, recorder, findings, .. } = self;
        let vantages = viewers.values().map(|viewer| viewer.vantage).collect();
        audiences.advance(simulation, Stamp::new(simulation.tick(), now), &vantages);
        chronicle.observe(simulation);
        let hindmost = audiences.of(Vantage::Spectator).stamp.tick;
        let for_all = recorder.is_some() || hindmost < simulation.tick();
        findings.renew(simulation, viewers.values().map(|it| &it.reader), for_all, hindmost, now);
        recorder.iter_mut().for_each(|it| it.record(&mut audiences.live, chronicle, findings));
        let serve = |(&id, viewer): (_, &mut Viewer)| {
            viewer.serve(id, audiences.of(viewer.vantage), chronicle, findings, now)
        };
        viewers.iter_mut().filter_map(serve).collect()
    }

    pub(crate) fn start_recorder(&mut self, bytes_per_second: u32) {
        self.recorder =
            Some(Recorder::new(bytes_per_second, &mut self.audiences.live, &self.chronicle));
    }

    pub(crate) fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    pub(crate) fn flush_recorder(&mut self) {
        self.recorder
            .iter_mut()
            .for_each(|recorder| recorder.flush(&mut self.audiences.live, &self.chronicle));
    }

    pub(crate) fn stop_recorder(&mut self) -> Option<Recorder> {
        self.recorder.take()
    }
}
