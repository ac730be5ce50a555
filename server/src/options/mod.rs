//! How a server is set up.

pub(crate) mod public_address;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use myriad_host::{HostOptions, MatchFlags, Start};
use myriad_protocol::control::{DEFAULT_PORT, PlayerKey, Site};
use myriad_web::{Page, Proxy};

use crate::{Metrics, PublicAddress};

/// The [`ServerOptions::max_per_address`] of a server that others can reach. A household, or a LAN
/// party, shares one address.
pub const DEFAULT_MAX_PER_ADDRESS: u32 = 32;

/// By default there is room for this many besides the spectators: every player, twice over.
const BESIDES_SPECTATORS: u32 = 512;

/// How a server serves the browser client.
#[derive(Clone, Debug, Default)]
pub struct WebOptions {
    pub page: Page,
    /// What the link names, if a proxy or a tunnel stands in front.
    pub public_url: Option<Site>,
    /// Whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<Proxy>,
}

/// What a server is made from. Start with one of the constructors and set the rest as needed.
#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// All that has nothing to do with the network.
    pub host: HostOptions,
    /// Port 0 picks a free one. `[::]` takes IPv4 as well, or IPv4 alone where there is no IPv6.
    pub listen: SocketAddr,
    /// What the invite names, if not this computer's own address.
    pub public_address: Option<PublicAddress>,
    /// Those on their way in count too. Without it, there is room for all who can play or watch.
    pub max_connections: Option<u32>,
    /// The connections from one IPv4 address or one IPv6 /64. It also sets how often they may join.
    pub max_per_address: Option<u32>,
    /// Lets the system cut bursts into packets (UDP GSO), which some drivers get wrong.
    pub segmentation_offload: bool,
    /// With it, the page is served on TCP, at the same address.
    pub web: Option<WebOptions>,
    /// Where the server keeps its figures.
    pub metrics: Metrics,
}

impl ServerOptions {
    /// A lobby that only this computer can reach.
    pub fn local(game: MatchFlags) -> Self {
        let metrics = Metrics::default();
        Self {
            host: HostOptions { telemetry: metrics.telemetry(), ..HostOptions::new(game) },
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            public_address: None,
            max_connections: None,
            max_per_address: None,
            segmentation_offload: true,
            web: None,
            metrics,
        }
    }

    /// Play: whoever joins from this computer is at once in a match against Easy AIs. Allies are
    /// the preset's, since weak ones would make it harder.
    pub fn play(game: MatchFlags) -> Self {
        let has_rivals = !game.setup().is_ok_and(|setup| setup.rules.is_cooperative());
        let mut options = Self::local(game);
        options.host.start = Start::FirstPlayer;
        options.host.ai = has_rivals.then(|| "easy".into());
        options
    }

    /// Watch: a war between AIs that is already running, for this computer only.
    pub fn watch(game: MatchFlags) -> Self {
        let mut options = Self::local(game);
        options.host.start = Start::Auto;
        options
    }

    /// Host: a lobby on every address of this computer, on the default port. Given a data folder,
    /// its match is saved when the owner leaves, and can be hosted again.
    pub fn host(game: MatchFlags, owner: PlayerKey) -> Self {
        let mut options = Self::local(game);
        options.listen = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into();
        options.max_per_address = Some(DEFAULT_MAX_PER_ADDRESS);
        options.host.owner = Some(owner);
        options.web = Some(WebOptions::default());
        options
    }

    pub(crate) fn connection_limit(&self) -> u32 {
        self.max_connections.unwrap_or(u32::from(self.host.max_spectators) + BESIDES_SPECTATORS)
    }
}
