//! The hub's flags.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, value_parser};
use myriad_platform::log::LogFormat;
use myriad_protocol::control::{Name, Site};
use myriad_web::{Proxy, bind};

const PLAIN_PORT: u16 = 7480;
pub(crate) const HTTPS_PORT: u16 = 443;
const LETS_ENCRYPT: &str = "https://acme-v02.api.letsencrypt.org/directory";

#[derive(Debug, Args)]
pub(crate) struct Health {
    /// The folder that `serve` was given
    #[arg(long, env = "MYRIAD_HUB_DATA_DIR", value_name = "DIR")]
    pub(crate) data_dir: PathBuf,
}

#[derive(Debug, Args)]
pub(crate) struct Serve {
    /// Keeps the certificate, and the hub's own matches
    #[arg(long, env = "MYRIAD_HUB_DATA_DIR", value_name = "DIR")]
    pub(crate) data_dir: PathBuf,
    /// The TCP address, or just the port. Port 0 picks a free one [default: 443 with --domain, else 7480]
    #[arg(long, env = "MYRIAD_HUB_LISTEN", value_name = "ADDR", value_parser = bind::parse_listen)]
    listen: Option<SocketAddr>,
    /// The relay's UDP address, or just its port [default: the same as --listen]
    #[arg(long, env = "MYRIAD_HUB_RELAY_LISTEN", value_name = "ADDR", value_parser = bind::parse_listen)]
    pub(crate) relay_listen: Option<SocketAddr>,
    /// Speak HTTPS under this name. This accepts the certificate authority's terms of service
    #[arg(long, env = "MYRIAD_HUB_DOMAIN", value_name = "NAME", value_parser = parse_domain)]
    pub(crate) domain: Option<String>,
    /// The ACME directory from which the certificate comes
    #[arg(long, env = "MYRIAD_HUB_ACME_DIRECTORY", value_name = "URL", default_value = LETS_ENCRYPT)]
    pub(crate) acme_directory: String,
    /// What links begin with [default: the address by which each visitor came]
    #[arg(long, env = "MYRIAD_HUB_PUBLIC_URL", value_name = "URL")]
    pub(crate) public_url: Option<Site>,
    /// The proxies, by address or network, whose X-Forwarded-For names a visitor's address
    #[arg(long, env = "MYRIAD_HUB_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',')]
    pub(crate) trusted_proxy: Vec<Proxy>,
    /// Serve the page from this folder [default: the page that is built in]
    #[arg(long, env = "MYRIAD_PAGE_DIR", value_name = "DIR")]
    pub(crate) page_dir: Option<PathBuf>,
    /// Serve /metrics on this TCP address. A bare port is on 127.0.0.1
    #[arg(long, env = "MYRIAD_HUB_METRICS", value_name = "ADDR", value_parser = parse_metrics)]
    pub(crate) metrics: Option<SocketAddr>,
    /// How the log on stderr is written
    #[arg(long, env = "MYRIAD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    #[arg(ignore_case = true)]
    pub(crate) log_format: LogFormat,
    #[command(flatten)]
    pub(crate) limits: RelayLimits,
    #[command(flatten)]
    pub(crate) matches: MatchOptions,
    #[command(flatten)]
    pub(crate) agones: AgonesOptions,
}

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct RelayLimits {
    /// The most rooms of other people's servers
    #[arg(long, env = "MYRIAD_HUB_MAX_ROOMS", value_name = "N", default_value_t = 1000)]
    pub(crate) max_rooms: u32,
    /// The most of those from one address
    #[arg(long, env = "MYRIAD_HUB_MAX_ROOMS_PER_ADDRESS", value_name = "N", default_value_t = 8)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_rooms_per_address: u32,
    /// The most guests that are relayed, in all rooms
    #[arg(long, env = "MYRIAD_HUB_MAX_GUESTS", value_name = "N", default_value_t = 1024)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_guests: u32,
    /// The most in one room
    #[arg(long, env = "MYRIAD_HUB_MAX_GUESTS_PER_ROOM", value_name = "N", default_value_t = 384)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_guests_per_room: u32,
    /// The most from one address. Raise it for a load test
    #[arg(long, env = "MYRIAD_HUB_MAX_GUESTS_PER_ADDRESS", value_name = "N", default_value_t = 32)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_guests_per_address: u32,
    /// The most that is relayed to one guest, in kbit/s
    #[arg(long, env = "MYRIAD_HUB_GUEST_KBIT", value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = value_parser!(u32).range(64..=100_000))]
    pub(crate) guest_kbit: u32,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "The hub's own matches")]
pub(crate) struct MatchOptions {
    /// The most that visitors may have running on this computer
    #[arg(long, env = "MYRIAD_HUB_MAX_MATCHES", value_name = "N", default_value_t = 8)]
    pub(crate) max_matches: u32,
    /// The most of those that one address has created
    #[arg(long, env = "MYRIAD_HUB_MAX_MATCHES_PER_ADDRESS", value_name = "N", default_value_t = 2)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_matches_per_address: u32,
    /// How many one address may create in an hour
    #[arg(long, env = "MYRIAD_HUB_MAX_CREATIONS", value_name = "N", default_value_t = 12)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_creations: u32,
    /// The presets that may be played. The first is that of the public lobbies
    #[arg(long, env = "MYRIAD_HUB_PRESETS", value_name = "NAME", value_delimiter = ',')]
    #[arg(default_value = "blitz,skirmish,classic,frontier,onslaught")]
    pub(crate) presets: Vec<Name>,
    /// The most teams in a match
    #[arg(long, env = "MYRIAD_HUB_MAX_TEAMS", value_name = "N", default_value_t = 16)]
    #[arg(value_parser = value_parser!(u8).range(2..))]
    pub(crate) max_teams: u8,
    /// The most public matches at once. One of them is kept open as a lobby. 0 has none, and no galaxy
    #[arg(long, env = "MYRIAD_HUB_PUBLIC_MATCHES", value_name = "N", default_value_t = 4)]
    pub(crate) public_matches: u32,
    /// The empires in the public galaxy, which at 128 takes up to a core and a half. 0 has none
    #[arg(long, env = "MYRIAD_HUB_GALAXY_TEAMS", value_name = "N", default_value_t = 128)]
    #[arg(value_parser = parse_galaxy_teams)]
    pub(crate) galaxy_teams: u8,
    /// The seconds from a public lobby's first player to its start
    #[arg(long, env = "MYRIAD_HUB_LOBBY_SECONDS", value_name = "N", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u16).range(1..=3600))]
    pub(crate) lobby_seconds: u16,
    /// The seconds after which a match with nobody in it is deleted
    #[arg(long, env = "MYRIAD_HUB_IDLE_SECONDS", value_name = "N", default_value_t = 900)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) idle_seconds: u32,
    /// The most rooms at once whose spectators are served by a broadcast here, and not by their host
    #[arg(long, env = "MYRIAD_HUB_MAX_BROADCASTS", value_name = "N", default_value_t = 8)]
    pub(crate) max_broadcasts: u32,
    /// The most that the replays of deleted matches take, in MB; the oldest go first. 0 keeps none
    #[arg(long, env = "MYRIAD_HUB_ARCHIVE_MB", value_name = "N", default_value_t = 2000)]
    pub(crate) archive_mb: u32,
    /// Run no war of AIs for the front page
    #[arg(long, env = "MYRIAD_HUB_NO_LIVE_WAR", value_parser = BoolishValueParser::new())]
    pub(crate) no_live_war: bool,
    /// The program that runs them [default: the myriad-server beside this program]
    #[arg(long, env = "MYRIAD_HUB_SERVER", value_name = "FILE")]
    pub(crate) server: Option<PathBuf>,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Agones, for when this computer has no room")]
pub(crate) struct AgonesOptions {
    /// The allocator service, such as https://agones-allocator.agones-system
    #[arg(long, env = "MYRIAD_HUB_ALLOCATOR", value_name = "URL")]
    pub(crate) allocator: Option<Site>,
    /// A folder with the client's tls.crt and tls.key, and the allocator's ca.crt
    #[arg(long, env = "MYRIAD_HUB_ALLOCATOR_TLS", value_name = "DIR", requires = "allocator")]
    pub(crate) allocator_tls: Option<PathBuf>,
    /// The Fleet to take servers from
    #[arg(long, env = "MYRIAD_HUB_FLEET", value_name = "NAME", default_value = "myriad")]
    pub(crate) fleet: String,
    /// Its namespace
    #[arg(long, env = "MYRIAD_HUB_NAMESPACE", value_name = "NAME", default_value = "default")]
    pub(crate) namespace: String,
}

impl Serve {
    pub(crate) fn listen(&self) -> SocketAddr {
        let port = if self.domain.is_some() { HTTPS_PORT } else { PLAIN_PORT };
        self.listen.unwrap_or((Ipv6Addr::UNSPECIFIED, port).into())
    }
}

fn parse_galaxy_teams(text: &str) -> Result<u8, &'static str> {
    let teams = text.trim().parse().ok().filter(|teams| matches!(teams, 0 | 2..=128));
    teams.ok_or("expected 2 to 128, or 0 for no galaxy")
}

fn parse_metrics(text: &str) -> Result<SocketAddr, &'static str> {
    bind::parse_with(text, "localhost", Ipv4Addr::UNSPECIFIED.into())
        .ok_or("expected a port up to 65535, or an address such as 127.0.0.1:9480")
}

fn parse_domain(text: &str) -> Result<String, &'static str> {
    let site = text.parse::<Site>().ok();
    let name = site.filter(|site| site.to_string() == format!("https://{}/", site.host()));
    let name = name.map(|site| site.host().to_owned());
    name.filter(|name| name.parse::<Ipv4Addr>().is_err())
        .ok_or("expected a name alone, such as play.example.org")
}
