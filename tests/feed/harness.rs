//! A war, its feeds, and viewers at the far end of links of a chosen width.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use myriad_feed::{Budget, ViewerId, Visibility};
use myriad_host::SimulationFeeds;
use myriad_protocol::{
    AllianceId, Camera, Epoch, PlanetId, Replica, ReplicaReport, Ship, Strategic, Tick,
};
use myriad_sim::Simulation;
use myriad_test_kit::war::{held_ships, mid_war, setup, simulate, true_ships};

pub(crate) const UNLIMITED: Budget = Budget::from_kbit(u32::MAX);
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 30);

pub(crate) struct WatchedWar {
    pub sim: Simulation,
    pub feeds: SimulationFeeds,
    pub viewers: Vec<Viewer>,
    pub now: Duration,
    pub paused: bool,
}

pub(crate) struct Viewer {
    pub replica: Replica,
    pub link_bytes_per_second: usize,
    /// How many snapshots late its reports are, on top of the shortest round trip.
    pub report_delay: usize,
    reports: VecDeque<Option<ReplicaReport>>,
    /// Sent, and not through the link yet.
    pub queue: VecDeque<u8>,
    /// The stream and the datagrams together.
    pub bytes_sent: usize,
    pub shots: Vec<bytes::Bytes>,
}

impl WatchedWar {
    pub(crate) fn new(preset: &str, ships: u32, seed: u64) -> Self {
        // By then the fronts have met.
        Self::around(simulate(&mid_war(ships, setup(preset, 4, seed, "")), 1, 450))
    }

    pub(crate) fn around(mut sim: Simulation) -> Self {
        let feeds = SimulationFeeds::new(&mut sim, Epoch(1));
        Self { sim, feeds, viewers: Vec::new(), now: Duration::ZERO, paused: false }
    }

    pub(crate) fn join(&mut self, budget: Budget) -> usize {
        self.feeds.add_viewer(ViewerId(self.viewers.len() as u64), budget);
        self.viewers.push(Viewer {
            replica: Replica::with_change_log(),
            link_bytes_per_second: usize::MAX,
            report_delay: 0,
            reports: VecDeque::new(),
            queue: VecDeque::new(),
            bytes_sent: 0,
            shots: Vec::new(),
        });
        self.viewers.len() - 1
    }

    /// Joins as a player of the first alliance.
    pub(crate) fn play_red(&mut self, budget: Budget) -> usize {
        let viewer = self.join(budget);
        self.feeds.set_visibility(ViewerId(viewer as u64), Visibility::Side(AllianceId(0)));
        viewer
    }

    pub(crate) fn look_at(&mut self, viewer: usize, planet: PlanetId) {
        let focus = self.sim.chart().planet(planet).position;
        self.feeds.set_camera(ViewerId(viewer as u64), Camera { focus, distance: 100.0 });
    }

    /// Three ticks, which end in a snapshot that is queued but not delivered.
    pub(crate) fn publish(&mut self) {
        for _ in 0..3 {
            self.now += TICK;
            if !self.paused {
                self.sim.step();
            }
            for parcel in self.feeds.publish(&mut self.sim, self.now) {
                let viewer = &mut self.viewers[parcel.viewer.0 as usize];
                viewer.bytes_sent +=
                    parcel.stream.len() + parcel.shots.as_ref().map_or(0, |it| it.len());
                viewer.queue.extend(&parcel.stream[..]);
                viewer.shots.extend(parcel.shots);
            }
        }
    }

    /// A tenth of a second of every link.
    pub(crate) fn deliver(&mut self) {
        for (id, viewer) in (0..).map(ViewerId).zip(&mut self.viewers) {
            let through = viewer.queue.len().min(viewer.link_bytes_per_second / 10);
            viewer.replica.feed(&viewer.queue.drain(..through).collect::<Vec<_>>()).unwrap();
            viewer.reports.push_back(viewer.replica.take_report());
            let due = viewer.reports.len().saturating_sub(viewer.report_delay);
            for report in viewer.reports.drain(..due).flatten() {
                self.feeds.report(id, &report, Duration::from_millis(20));
            }
        }
    }

    pub(crate) fn run(&mut self, snapshots: u32) {
        for _ in 0..snapshots {
            self.publish();
            self.deliver();
        }
    }

    /// How far the viewer's replica is behind the server.
    pub(crate) fn age(&self, viewer: usize) -> Duration {
        self.now - self.viewers[viewer].replica.stamp().unwrap().due()
    }

    pub(crate) fn view(&self, viewer: usize) -> &Strategic {
        self.viewers[viewer].replica.strategic().unwrap()
    }

    pub(crate) fn shown(&self, viewer: usize) -> Tick {
        self.viewers[viewer].replica.stamp().unwrap().tick
    }

    pub(crate) fn truth(&self) -> HashSet<(PlanetId, Ship)> {
        true_ships(&self.sim).collect()
    }

    pub(crate) fn held_by(&self, viewer: usize) -> HashSet<(PlanetId, Ship)> {
        held_ships(&self.viewers[viewer].replica).collect()
    }
}
