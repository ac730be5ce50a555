//! A match that is being recorded, and what was true at each of its snapshots.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use myriad_host::SimulationFeeds;
use myriad_protocol::control::Name;
use myriad_protocol::{
    Epoch, Order, PlanetId, PlanetRole, PlayerId, Replica, Ship, Strategic, TeamId, Tick,
};
use myriad_replay::{Player, Replay};
use myriad_sim::Simulation;
use myriad_store::replay::{Recording, ReplayOptions, verify};
use myriad_test_kit::process::isolated;
use myriad_test_kit::war::{held_ships, mid_war, setup, true_ships};
use tempfile::{TempDir, tempdir};

pub(crate) const DEFAULT: ReplayOptions = ReplayOptions::DEFAULT;

pub(crate) struct RecordedWar {
    pub sim: Simulation,
    pub feeds: SimulationFeeds,
    pub recording: Recording,
    pub truth: BTreeMap<Tick, Digest>,
    calls: u32,
}

/// Every bit of every ship, and the strategic tables that are never sent late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digest {
    ships: usize,
    hash: u64,
}

pub(crate) fn skirmish(ships: u32) -> Simulation {
    let setup = mid_war(ships, setup("skirmish", 2, 1, "[galaxy]\nplanets_per_team = 5"));
    Simulation::new(&setup, 1).unwrap()
}

/// Starts recording into a new folder, with the default options.
pub(crate) fn record(sim: Simulation) -> (TempDir, RecordedWar) {
    let folder = tempdir().unwrap();
    let war = RecordedWar::new(folder.path(), DEFAULT, sim);
    (folder, war)
}

impl RecordedWar {
    pub(crate) fn new(folder: &Path, options: ReplayOptions, sim: Simulation) -> Self {
        Self::of_match(Epoch(1), folder, options, sim)
    }

    pub(crate) fn of_match(
        id: Epoch,
        folder: &Path,
        options: ReplayOptions,
        mut sim: Simulation,
    ) -> Self {
        let mut feeds = SimulationFeeds::new(&mut sim, Epoch(77));
        let recording = Recording::start(folder, id, options, &sim, &mut feeds).unwrap();
        let truth = BTreeMap::from([(sim.tick(), Digest::of_simulation(&sim))]);
        Self { sim, feeds, recording, truth, calls: 0 }
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.sim.step();
            self.publish();
        }
    }

    /// A thirtieth of a second, which is all that happens in a pause.
    pub(crate) fn publish(&mut self) {
        self.feeds.publish(&mut self.sim, Duration::ZERO);
        self.recording.follow(&self.sim, &mut self.feeds, players);
        self.calls += 1;
        if self.calls.is_multiple_of(3) {
            self.truth.insert(self.sim.tick(), Digest::of_simulation(&self.sim));
        }
    }

    /// Runs on, and puts it all on disk as a chunk.
    pub(crate) fn run_chunk(&mut self, ticks: u32) {
        self.run(ticks);
        self.recording.flush(&self.sim, &mut self.feeds, players);
        self.recording.wait();
    }

    /// An order that changes the strategic state at once, and the war in time.
    pub(crate) fn assign(&mut self, role: PlanetRole) {
        let order = Order::Role { planets: vec![PlanetId(0)], role };
        self.sim.order(TeamId(0), Some(PlayerId(1)), &order).unwrap();
    }

    pub(crate) fn close(&mut self) -> PathBuf {
        self.recording.close(&self.sim, &mut self.feeds, players());
        self.recording.wait();
        self.recording.path().into()
    }

    /// Plays the replay from where it stands, checks each snapshot, and returns their ticks.
    #[track_caller]
    pub(crate) fn check(&self, replay: &mut Replay) -> Vec<Tick> {
        let mut ticks = Vec::new();
        while let Some(tick) = replay.step().unwrap() {
            assert_eq!(Digest::of_replica(replay.replica()), self.truth[&tick], "at {tick:?}");
            ticks.push(tick);
        }
        assert_eq!(replay.replica().stats().checksum_mismatches, 0);
        ticks
    }

    /// Simulating the replay's log again must give this match as it now stands.
    #[track_caller]
    pub(crate) fn assert_verifies(&self, replay: &mut Replay) {
        assert_eq!(verify(replay, 1).unwrap().state_hash, Some(self.sim.state_hash()));
    }

    pub(crate) fn ticks(&self) -> Vec<Tick> {
        self.truth.keys().copied().collect()
    }
}

fn players() -> Vec<Player> {
    vec![Player::new(PlayerId(1), Name::new("Ada").unwrap(), TeamId(0))]
}

impl Digest {
    fn of_simulation(sim: &Simulation) -> Self {
        Self::new(true_ships(sim), &sim.strategic())
    }

    pub(crate) fn of_replica(replica: &Replica) -> Self {
        Self::new(held_ships(replica), replica.strategic().unwrap())
    }

    fn new(ships: impl Iterator<Item = (PlanetId, Ship)>, strategic: &Strategic) -> Self {
        fn hash(value: impl Hash) -> u64 {
            let mut hasher = DefaultHasher::new();
            value.hash(&mut hasher);
            hasher.finish()
        }
        let tables = hash((&strategic.planets, &strategic.lanes, &strategic.standing.outcome));
        ships.fold(Self { ships: 0, hash: tables }, |sum, ship| Self {
            ships: sum.ships + 1,
            hash: sum.hash.wrapping_add(hash(ship)),
        })
    }
}

/// The exit code, stdout and stderr of `myriad-server replay-info`.
pub(crate) fn replay_info(file: &Path, flags: &[&str]) -> (Option<i32>, String, String) {
    let mut command = isolated(env!("CARGO_BIN_EXE_myriad-server"), "replay-info");
    let output = command.arg(file).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}
