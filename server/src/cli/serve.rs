//! `myriad-server serve`: a dedicated server.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::value_parser;
use myriad_host::{DEFAULT_MAX_SPECTATORS, DEFAULT_NAME, MatchFlags, PlayOn, Round, Start};
use myriad_platform::log::LogFormat;
use myriad_platform::stop_signal;
use myriad_protocol::Tick;
use myriad_protocol::control::{DEFAULT_PORT, Name};
use myriad_server::admin::AdminListener;
use myriad_server::{
    DEFAULT_MAX_PER_ADDRESS, Exporter, PublicAddress, Server, ServerError, ServerOptions,
};
use myriad_sim::Rules;
use myriad_store::replay::ReplayOptions;
use myriad_store::save::Saving;
use myriad_web::bind;
use tracing::info;

use super::network::NetworkFlags;
use super::web::WebFlags;

/// Each flag here is also a key of the config file.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Serve {
    /// A TOML file with any of these settings. Flags and variables beat it
    #[arg(long, env = "MYRIAD_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// What players are told that they have joined
    #[arg(long, env = "MYRIAD_NAME", value_name = "TEXT", default_value = DEFAULT_NAME)]
    name: Name,
    /// The address, or just the port, to listen on: UDP for the game, and TCP for the page. Port 0 picks a free one
    #[arg(long, env = "MYRIAD_LISTEN", value_name = "ADDR", value_parser = bind::parse_listen)]
    #[arg(default_value_t = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// The host, or host and port, that the invite names [default: this computer's LAN address]
    #[arg(long, env = "MYRIAD_PUBLIC_ADDRESS", value_name = "HOST[:PORT]")]
    public_address: Option<PublicAddress>,
    /// Keeps the saves, and the certificate and secret of the invite [default: this account's data folder]
    #[arg(long, env = "MYRIAD_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The seconds between two automatic saves
    #[arg(long, env = "MYRIAD_SAVE_INTERVAL", value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u16).range(1..=3600))]
    save_interval: u16,
    /// Shelve the saved match, and start a new one
    #[arg(long)]
    new_match: bool,
    /// Shelve the saved match, and play on from a replay as a new one
    #[arg(long, value_name = "FILE", requires = "at")]
    from_replay: Option<PathBuf>,
    /// The moment of that replay, such as 12:30
    #[arg(long, value_name = "TIME", requires = "from_replay", value_parser = Tick::from_clock)]
    at: Option<Tick>,
    /// Host no match, and only show the finished ones of the data folder
    #[arg(long, env = "MYRIAD_REPLAYS_ONLY", value_parser = BoolishValueParser::new())]
    replays_only: bool,
    /// Skip the lobby, and run with nobody connected
    #[arg(long, env = "MYRIAD_AUTOSTART", value_parser = BoolishValueParser::new())]
    autostart: bool,
    /// Like autostart, and begin the next match, with a new seed, 10 s after each ends
    #[arg(long = "loop", id = "loop", env = "MYRIAD_LOOP", value_parser = BoolishValueParser::new())]
    looping: bool,
    /// A public lobby: nobody leads it, and it starts this long after its first player sits down
    #[arg(long, env = "MYRIAD_START_AFTER", value_name = "SECONDS")]
    #[arg(value_parser = value_parser!(u16).range(1..=3600), conflicts_with_all = ["autostart", "loop"])]
    start_after: Option<u16>,
    /// How many may watch, on top of the players
    #[arg(long, env = "MYRIAD_MAX_SPECTATORS", value_name = "N", default_value_t = DEFAULT_MAX_SPECTATORS)]
    max_spectators: u16,
    /// How many seconds spectators are held behind while people play [default: the preset's]
    #[arg(long, env = "MYRIAD_SPECTATOR_DELAY", value_name = "SECONDS")]
    #[arg(value_parser = value_parser!(u16).range(0..=i64::from(Rules::MAX_SPECTATOR_DELAY)))]
    spectator_delay: Option<u16>,
    /// The most connections, those on their way in included [default: the spectators' places plus 512]
    #[arg(long, env = "MYRIAD_MAX_CONNECTIONS", value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    max_connections: Option<u32>,
    /// The most connections from one address. Raise it for a load test, or behind a proxy
    #[arg(long, env = "MYRIAD_MAX_PER_ADDRESS", value_name = "N", default_value_t = DEFAULT_MAX_PER_ADDRESS)]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    max_per_address: u32,
    /// Let in anybody who knows the address, without the invite's secret
    #[arg(long, env = "MYRIAD_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,
    /// The AI of every team without a player [default: the preset's]
    #[arg(long, env = "MYRIAD_AI", value_name = "NAME_OR_FILE")]
    ai: Option<String>,
    /// The most that one client is sent, in kbit/s
    #[arg(long, env = "MYRIAD_CLIENT_KBIT", value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(16..=100_000))]
    client_kbit: u32,
    /// The most that the server's own replays take on disk, in MB; the oldest go first. 0 records nothing
    #[arg(long, env = "MYRIAD_REPLAY_QUOTA_MB", value_name = "N")]
    #[arg(default_value_t = (ReplayOptions::DEFAULT.quota_bytes / 1_000_000) as u32)]
    replay_quota_mb: u32,
    /// The most that a replay records, in kbit/s; a larger war is sampled
    #[arg(long, env = "MYRIAD_REPLAY_KBIT", value_name = "N")]
    #[arg(default_value_t = ReplayOptions::DEFAULT.bytes_per_second / (1000 / 8))]
    #[arg(value_parser = value_parser!(u32).range(16..=100_000))]
    replay_kbit: u32,
    /// The simulation's threads, and the network's [default: one for each core]
    #[arg(long, env = "MYRIAD_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Send every packet by itself, for a network driver with broken segmentation offload
    #[arg(long, env = "MYRIAD_NO_GSO", value_parser = BoolishValueParser::new())]
    no_gso: bool,
    /// The matches to go through, over and over, such as skirmish,classic:8
    #[arg(long, env = "MYRIAD_ROTATION", value_name = "PRESET[:TEAMS]", value_delimiter = ',')]
    rotation: Vec<Round>,
    /// The presets that the lobby's leader may choose from [default: all]
    #[arg(long, env = "MYRIAD_LOBBY_PRESETS", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = parse_preset)]
    lobby_presets: Vec<String>,
    /// The most teams that the lobby's leader may choose [default: as many as the preset takes]
    #[arg(long, env = "MYRIAD_LOBBY_MAX_TEAMS", value_name = "N", value_parser = value_parser!(u8).range(2..))]
    lobby_max_teams: Option<u8>,
    /// Serve /metrics and /healthz over HTTP on this TCP address. A bare port is on 127.0.0.1
    #[arg(long, env = "MYRIAD_METRICS", value_name = "ADDR", value_parser = parse_tcp)]
    metrics: Option<SocketAddr>,
    /// The loopback TCP address for `admin` and `health`. Port 0 picks a free one
    #[arg(long, env = "MYRIAD_ADMIN_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:0")]
    #[arg(value_parser = parse_loopback)]
    admin_listen: SocketAddr,
    /// How the log on stderr is written
    #[arg(long, env = "MYRIAD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    #[arg(ignore_case = true)]
    pub(crate) log_format: LogFormat,
    /// Stop, as for SIGTERM, when stdin closes, so as not to outlive the program that started it
    #[arg(long, env = "MYRIAD_STOP_WITH_STDIN", value_parser = BoolishValueParser::new())]
    stop_with_stdin: bool,
    #[command(flatten)]
    web: WebFlags,
    #[command(flatten)]
    network: NetworkFlags,
    #[command(flatten)]
    game: MatchFlags,
}

impl Serve {
    pub(super) fn options(&self) -> Result<ServerOptions, ServerError> {
        let mut options = ServerOptions::local(self.game.clone());
        options.host.name = Some(self.name.clone());
        options.host.rotation = self.rotation.clone();
        options.host.lobby_presets = self.lobby_presets.clone();
        options.host.lobby_max_teams = self.lobby_max_teams;
        options.public_address = self.public_address.clone();
        options.listen = self.listen;
        options.host.data_dir = Some(self.data_dir());
        options.host.saving = if self.new_match { Saving::Fresh } else { Saving::Resume };
        let moment = self.from_replay.clone().zip(self.at);
        options.host.play_on = moment.map(|(replay, at)| PlayOn { replay, at, team: None });
        options.host.replays_only = self.replays_only;
        options.host.save_interval = Duration::from_secs(self.save_interval.into());
        options.host.start = match (self.looping, self.autostart) {
            (true, _) => Start::Loop,
            (false, true) => Start::Auto,
            (false, false) => match self.start_after {
                Some(seconds) => Start::Timer(Duration::from_secs(seconds.into())),
                None => Start::Lobby,
            },
        };
        options.host.max_spectators = self.max_spectators;
        options.host.spectator_delay =
            self.spectator_delay.map(|it| Duration::from_secs(it.into()));
        options.max_connections = self.max_connections;
        options.max_per_address = Some(self.max_per_address);
        options.host.open = self.open;
        options.host.ai = self.ai.clone();
        options.host.budget = self.client_kbit * (1000 / 8);
        options.host.replays.quota_bytes = u64::from(self.replay_quota_mb) * 1_000_000;
        options.host.replays.bytes_per_second = self.replay_kbit * (1000 / 8);
        options.host.threads = self.threads.map(usize::from);
        options.segmentation_offload = !self.no_gso;
        options.web = self.web.options()?;
        self.network.apply(&mut options)?;
        Ok(options)
    }

    pub(crate) fn run(self) -> Result<(), ServerError> {
        let options = self.options()?;
        let mut services = self.network.prepare(&options)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // A signal during a slow start is heard when the start is over.
            let asked_to_stop = stop_signal()?;
            let exporter = match self.metrics {
                Some(address) => Some(Exporter::bind(address).await?),
                None => None,
            };
            let admin_listener = AdminListener::bind(self.admin_listen, &self.data_dir()).await?;
            let server = Server::start(options.clone())?;
            let administering = admin_listener.serve(&server)?;
            if let Some(exporter) = exporter {
                tokio::spawn(exporter.serve(options.metrics, server.remote()));
            }

            let waiting_admin = tokio::select! {
                failure = server.failure() => return Err(failure),
                retired = services.run(&server) => retired.map(|()| None)?,
                caller = administering => Some(caller),
                () = asked_to_stop => None,
                () = stdin_closed(), if self.stop_with_stdin => None,
            };
            info!("stopping");
            let stopped = server.stop();
            drop(services);
            if let Some(admin) = waiting_admin {
                admin.answer(&stopped).await;
            }
            stopped
        })
    }

    pub(super) fn page_dir(&self) -> Option<&PathBuf> {
        self.web.page_dir.as_ref()
    }

    pub(super) fn data_dir(&self) -> PathBuf {
        self.data_dir.clone().unwrap_or_else(default_data_dir)
    }
}

/// On a thread of its own, since a runtime would wait for the read as it ends.
pub(super) async fn stdin_closed() {
    let (alive, ended) = tokio::sync::oneshot::channel::<()>();
    std::thread::spawn(move || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        drop(alive);
    });
    ended.await.ok();
}

/// A service's account often has no home folder, and is started in the folder that it may write to.
pub(super) fn default_data_dir() -> PathBuf {
    let has_home = directories::BaseDirs::new().is_some_and(|base| base.home_dir().is_dir());
    let folders = directories::ProjectDirs::from("", "", "Myriad").filter(|_| has_home);
    folders.map_or("myriad-data".into(), |folders| folders.data_dir().join("server"))
}

fn parse_preset(text: &str) -> Result<String, String> {
    Rules::preset(text).map(|rules| rules.name().to_owned()).map_err(|why| why.to_string())
}

/// `:PORT` means every interface, as it does to Prometheus's own exporters.
fn parse_tcp(text: &str) -> Result<SocketAddr, &'static str> {
    bind::parse_with(text, "localhost", Ipv4Addr::UNSPECIFIED.into())
        .ok_or("expected a port up to 65535, or an address such as 127.0.0.1:9447")
}

fn parse_loopback(text: &str) -> Result<SocketAddr, &'static str> {
    Some(parse_tcp(text)?)
        .filter(|address| address.ip().is_loopback())
        .ok_or("admin commands are not encrypted, so use 127.0.0.1, and SSH from elsewhere")
}
