//! How a host is set up.

mod match_flags;
mod round;

use std::path::PathBuf;
use std::time::Duration;

use myriad_feed::Projector;
use myriad_protocol::control::{Name, PlayerKey};
use myriad_protocol::{Epoch, TeamId, Tick};
use myriad_store::replay::ReplayOptions;
use myriad_store::save::Saving;
use ring::hmac;
use ring::rand::SystemRandom;

pub use self::match_flags::MatchFlags;
pub use self::round::Round;
use crate::Telemetry;

/// The default for [`HostOptions::max_spectators`].
pub const DEFAULT_MAX_SPECTATORS: u16 = 256;

/// What a dedicated server is called unless it is given a name.
pub const DEFAULT_NAME: &str = "Myriad server";

/// When a server's matches begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// When the players in the lobby are ready.
    Lobby,
    /// This long after the first player has sat down, or once every team has a ready player. It is
    /// for strangers, so nobody leads the lobby or draws the sides.
    Timer(Duration),
    /// As soon as a player joins, who gets the first team. A rematch skips the lobby too.
    FirstPlayer,
    /// At once, even with nobody connected, and again after each end screen.
    Auto,
    /// The same, with a short end screen that waits for nobody.
    Loop,
    /// At once. The end screen stays until somebody asks for another match, or all have left.
    Once,
}

impl Start {
    /// Whether matches begin, and go on, without anybody's asking.
    pub(crate) fn is_unbidden(self) -> bool {
        matches!(self, Self::Auto | Self::Loop | Self::Once)
    }
}

/// A moment of a replay, from which the first match goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayOn {
    pub replay: PathBuf,
    pub at: Tick,
    /// The first player's, unless they pick another.
    pub team: Option<TeamId>,
}

/// What a host is made from. Start with [`Self::new`] and set the rest as needed.
#[derive(Clone, Debug)]
pub struct HostOptions {
    /// The first match. Without a seed, each match gets a random one.
    pub game: MatchFlags,
    /// With it, a saved match is shelved, and `game` only describes later ones.
    pub play_on: Option<PlayOn>,
    /// The matches to go through, over and over. If `game` names a preset or teams, it goes first.
    pub rotation: Vec<Round>,
    /// The presets that a leader may choose from, if not all.
    pub lobby_presets: Vec<String>,
    /// The most teams that a leader may choose.
    pub lobby_max_teams: Option<u8>,
    /// What players are told that they have joined.
    pub name: Option<Name>,
    pub start: Start,
    /// The AI of every team that has no player, by name or file, if not the preset's.
    pub ai: Option<String>,
    /// Keeps the certificate, the secret and the saves. Without it, each start gives a new invite.
    pub data_dir: Option<PathBuf>,
    pub saving: Saving,
    /// The real time between two automatic saves.
    pub save_interval: Duration,
    /// Lets in those who have only the address, not the invite's secret.
    pub open: bool,
    /// The player who may set the speed, tune, kick and ban. Without one, only the admin may do
    /// the first two, and the hosts and moderators the others.
    pub owner: Option<PlayerKey>,
    pub max_spectators: u16,
    /// How far spectators are held behind, in game time, while people play, if not the preset's.
    pub spectator_delay: Option<Duration>,
    /// The most snapshot bytes a second for each viewer.
    pub budget: u32,
    /// What is recorded, if there is a folder for it.
    pub replays: ReplayOptions,
    /// Where matches are recorded, if not in the data folder.
    pub replay_folder: Option<PathBuf>,
    /// Lets in only those who come for a finished match.
    pub replays_only: bool,
    pub projector: Projector,
    /// Game time per real time.
    pub speed: f32,
    /// The simulation's threads, if not one for each core.
    pub threads: Option<usize>,
    /// A key that nobody outside this process knows.
    pub secret: hmac::Key,
    pub telemetry: Telemetry,
}

impl HostOptions {
    /// A lobby, which keeps nothing on disk.
    pub fn new(game: MatchFlags) -> Self {
        Self {
            game,
            play_on: None,
            rotation: Vec::new(),
            lobby_presets: Vec::new(),
            lobby_max_teams: None,
            name: None,
            start: Start::Lobby,
            ai: None,
            data_dir: None,
            saving: Saving::Resume,
            save_interval: Duration::from_secs(30),
            open: false,
            owner: None,
            max_spectators: DEFAULT_MAX_SPECTATORS,
            spectator_delay: None,
            budget: 1_000_000 / 8,
            replays: ReplayOptions::DEFAULT,
            replay_folder: None,
            replays_only: false,
            projector: Projector::default(),
            speed: 1.0,
            threads: None,
            secret: hmac::Key::generate(hmac::HMAC_SHA256, &SystemRandom::new())
                .expect("the system has a random source"),
            telemetry: Telemetry::default(),
        }
    }

    /// For the simulation, and as many again for the network.
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// For [`MatchSetup::salt`](myriad_sim::MatchSetup::salt). Clients know the epoch, but not the key.
    pub(crate) fn salt(&self, epoch: Epoch) -> u64 {
        let tag = hmac::sign(&self.secret, &epoch.0.to_le_bytes());
        u64::from_le_bytes(*tag.as_ref().first_chunk().expect("a tag has 32 bytes"))
    }
}
