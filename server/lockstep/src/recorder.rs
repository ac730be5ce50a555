//! Records a match that runs as fast as it can.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use myriad_host::SimulationFeeds;
use myriad_protocol::{Epoch, TICKS_PER_SECOND};
use myriad_sim::Simulation;
use myriad_store::replay::{Player, Recording};

pub(crate) struct Recorder {
    feeds: SimulationFeeds,
    recording: Recording,
    players: Vec<Player>,
    /// The feeds' clock, which goes on for the last snapshot when the match does not.
    ticks: u32,
}

impl Recorder {
    pub(crate) fn start(
        folder: &Path,
        simulation: &mut Simulation,
        players: Vec<Player>,
    ) -> io::Result<Self> {
        let mut feeds = SimulationFeeds::new(simulation, Epoch::default());
        let stem = format!("seed-{}", simulation.setup().seed);
        let recording = Recording::named(folder, &stem, simulation, &mut feeds)?;
        Ok(Self { feeds, recording, players, ticks: 0 })
    }

    /// Call it after each tick.
    pub(crate) fn follow(&mut self, simulation: &mut Simulation) {
        self.ticks += 1;
        self.feeds.publish(simulation, Duration::from_secs(self.ticks.into()) / TICKS_PER_SECOND);
        self.recording.follow(simulation, &mut self.feeds, || self.players.clone());
        // A live match drops what the disk cannot keep up with. This one can wait.
        if self.ticks.is_multiple_of(TICKS_PER_SECOND) {
            self.recording.wait();
        }
    }

    pub(crate) fn finish(mut self, simulation: &mut Simulation) -> PathBuf {
        // The end may have come between two snapshots. The one that shows it closes the recording.
        while simulation.outcome().is_some() && self.feeds.recorder().is_some() {
            self.follow(simulation);
        }
        self.recording.close(simulation, &mut self.feeds, self.players);
        self.recording.wait();
        self.recording.path().into()
    }
}
