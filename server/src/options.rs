//! How a server is set up.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use myriad_protocol::Epoch;
use myriad_protocol::control::{DEFAULT_PORT, Name, PlayerKey};
use myriad_store::replay::ReplayOptions;
use myriad_store::save::Saving;
use myriad_transport::random;
use ring::hmac;

use crate::secrets::derive;
use crate::{MatchFlags, Metrics, PublicAddress, Round, ServerError};

/// The default for [`ServerOptions::max_spectators`].
pub const DEFAULT_MAX_SPECTATORS: u16 = 256;

/// The [`ServerOptions::max_per_address`] of a server that others can reach. A household, or a LAN
/// party, shares one address.
pub const DEFAULT_MAX_PER_ADDRESS: u32 = 32;

/// What a dedicated server is called unless it is given a name.
pub const DEFAULT_NAME: &str = "Myriad server";

/// When a server's matches begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// When the players in the lobby are ready.
    Lobby,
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

/// What a server is made from. Start with one of the constructors and set the rest as needed.
#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// The first match. Without a seed, each match gets a random one.
    pub game: MatchFlags,
    /// The matches to go through, over and over. If `game` names a preset or teams, it goes first.
    pub rotation: Vec<Round>,
    /// What players are told that they have joined.
    pub name: Option<Name>,
    pub start: Start,
    /// The AI of every team that has no player, by name or file, if not the preset's.
    pub ai: Option<String>,
    /// Port 0 picks a free one. `[::]` takes IPv4 as well, or IPv4 alone where there is no IPv6.
    pub listen: SocketAddr,
    /// What the invite names, if not this computer's own address.
    pub public_address: Option<PublicAddress>,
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
    /// Those on their way in count too. Without it, there is room for all who can play or watch.
    pub max_connections: Option<u32>,
    /// The connections from one IPv4 address or one IPv6 /64. It also sets how often they may join.
    pub max_per_address: Option<u32>,
    /// The most snapshot bytes a second for each viewer.
    pub budget: u32,
    /// What is recorded, if there is a folder for it.
    pub replays: ReplayOptions,
    /// Where matches are recorded, if not in the data folder.
    pub replay_folder: Option<PathBuf>,
    /// Game time per real time.
    pub speed: f32,
    /// The simulation's threads, if not one for each core.
    pub threads: Option<usize>,
    /// Lets the system cut bursts into packets (UDP GSO), which some drivers get wrong.
    pub segmentation_offload: bool,
    /// Where the server keeps its figures.
    pub metrics: Metrics,
    /// A key that nobody outside this process knows.
    pub(crate) secret: hmac::Key,
}

impl ServerOptions {
    /// A lobby that only this computer can reach.
    pub fn local(game: MatchFlags) -> Self {
        Self {
            game,
            rotation: Vec::new(),
            name: None,
            start: Start::Lobby,
            ai: None,
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            public_address: None,
            data_dir: None,
            saving: Saving::Resume,
            save_interval: Duration::from_secs(30),
            open: false,
            owner: None,
            max_spectators: DEFAULT_MAX_SPECTATORS,
            spectator_delay: None,
            max_connections: None,
            max_per_address: None,
            budget: 1_000_000 / 8,
            replays: ReplayOptions::DEFAULT,
            replay_folder: None,
            speed: 1.0,
            threads: None,
            segmentation_offload: true,
            metrics: Metrics::default(),
            secret: hmac::Key::new(hmac::HMAC_SHA256, &random::<32>()),
        }
    }

    /// Play: whoever joins from this computer is at once in a match against Easy AIs. Allies are
    /// the preset's, since weak ones would make it harder.
    pub fn play(game: MatchFlags) -> Self {
        let has_rivals = !game.setup().is_ok_and(|setup| setup.rules.is_cooperative());
        Self {
            start: Start::FirstPlayer,
            ai: has_rivals.then(|| "easy".into()),
            ..Self::local(game)
        }
    }

    /// Watch: a war between AIs that is already running, for this computer only.
    pub fn watch(game: MatchFlags) -> Self {
        Self { start: Start::Auto, ..Self::local(game) }
    }

    /// Host: a lobby on every address of this computer, on the default port. Given a data folder,
    /// its match is saved when the owner leaves, and can be hosted again.
    pub fn host(game: MatchFlags, owner: PlayerKey) -> Self {
        let listen = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into();
        Self {
            listen,
            owner: Some(owner),
            max_per_address: Some(DEFAULT_MAX_PER_ADDRESS),
            ..Self::local(game)
        }
    }

    /// For [`MatchSetup::salt`](myriad_sim::MatchSetup::salt). Clients know the epoch, but not the key.
    pub(crate) fn salt(&self, epoch: Epoch) -> u64 {
        derive(&self.secret, &epoch.0.to_le_bytes())
    }
}

pub(crate) fn check_speed(speed: f32) -> Result<(), ServerError> {
    (0.01..=1000.0).contains(&speed).then_some(()).ok_or(ServerError::Speed(speed))
}
