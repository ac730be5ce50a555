//! `myriad-server broadcast`: serves another server's match to spectators.

use std::future::pending;
use std::net::{Ipv6Addr, SocketAddr};
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::value_parser;
use myriad_host::{DEFAULT_MAX_SPECTATORS, MatchFlags};
use myriad_platform::log::{self, LogFormat};
use myriad_platform::stop_signal;
use myriad_protocol::control::{DEFAULT_PORT, Invite, Name, Reason, Site};
use myriad_server::{
    BroadcastServer, DEFAULT_MAX_PER_ADDRESS, PublicAddress, ServerError, ServerOptions,
};
use myriad_store::replay::ReplayOptions;
use myriad_transport::JoinError;
use tracing::info;

use super::serve::stdin_closed;
use super::web::WebFlags;

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Broadcast {
    /// The invite or link of a server or of another broadcast. Given its `feed:`, this one is also sent spectators
    #[arg(env = "MYRIAD_SOURCE", hide_env_values = true)]
    invite: Invite,
    /// What the source's people see it as
    #[arg(long, env = "MYRIAD_NAME", value_name = "TEXT", default_value = "Broadcast")]
    name: Name,
    /// The address, or just the port, to listen on: UDP for the game, and TCP for the page. Port 0 picks a free one
    #[arg(long, env = "MYRIAD_LISTEN", value_name = "ADDR", value_parser = myriad_server::parse_listen)]
    #[arg(default_value_t = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// The host, or host and port, that the invite names [default: this computer's LAN address]
    #[arg(long, env = "MYRIAD_PUBLIC_ADDRESS", value_name = "HOST[:PORT]")]
    public_address: Option<PublicAddress>,
    /// Keeps its invite and its replays [default: none, so each start has a new invite]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// How many may watch here. Further ones are sent to the broadcasts that take this one's feed
    #[arg(long, env = "MYRIAD_MAX_SPECTATORS", value_name = "N", default_value_t = DEFAULT_MAX_SPECTATORS)]
    max_spectators: u16,
    /// The most connections from one address. Raise it for a load test, or behind a proxy
    #[arg(long, env = "MYRIAD_MAX_PER_ADDRESS", value_name = "N", default_value_t = DEFAULT_MAX_PER_ADDRESS)]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    max_per_address: u32,
    /// Let in anybody who knows the address, without the invite's secret
    #[arg(long, env = "MYRIAD_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,
    /// The most that one viewer is sent, in kbit/s
    #[arg(long, env = "MYRIAD_CLIENT_KBIT", value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(16..=100_000))]
    client_kbit: u32,
    /// The most that its replays take on disk, in MB. With 0 it records nothing, and nobody can rewind
    #[arg(long, env = "MYRIAD_REPLAY_QUOTA_MB", value_name = "N")]
    #[arg(default_value_t = (ReplayOptions::DEFAULT.quota_bytes / 1_000_000) as u32)]
    replay_quota_mb: u32,
    /// The network's threads [default: one for each core]
    #[arg(long, env = "MYRIAD_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Open a room at this hub, and print its link
    #[arg(long, env = "MYRIAD_HUB", value_name = "URL")]
    hub: Option<Site>,
    /// How the log on stderr is written
    #[arg(long, env = "MYRIAD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    #[arg(ignore_case = true)]
    pub(crate) log_format: LogFormat,
    /// Stop, as for SIGTERM, when stdin closes, so as not to outlive the program that started it
    #[arg(long, env = "MYRIAD_STOP_WITH_STDIN", value_parser = BoolishValueParser::new())]
    stop_with_stdin: bool,
    #[command(flatten)]
    web: WebFlags,
}

impl Broadcast {
    pub(crate) fn run(self) -> Result<(), ServerError> {
        let options = self.options()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let outcome = runtime.block_on(self.serve(&options));
        // A name lookup cannot be cancelled, and is not worth waiting for.
        runtime.shutdown_background();
        outcome
    }

    async fn serve(self, options: &ServerOptions) -> Result<(), ServerError> {
        let asked_to_stop = stop_signal()?;
        let mut server = BroadcastServer::start(self.invite, options).await?;
        let token = server.invite().token();
        log::announce(format_args!("invite: {}", server.invite()));
        server.link().into_iter().for_each(|link| log::announce(format_args!("link: {link}")));
        log::announce(format_args!("feed: {}", server.feed()));
        let room = self.hub.and_then(|hub| server.open_room(hub));
        let announce_room = async {
            if let Some(room) = &room {
                let link = Invite::link(room.registered().await, token);
                log::announce(format_args!("hub link: {link}"));
            }
            pending().await
        };
        let ending = tokio::select! {
            why = server.run() => Some(why),
            never = announce_room => never,
            () = asked_to_stop => None,
            () = stdin_closed(), if self.stop_with_stdin => None,
        };
        info!("stopping");
        server.stop().await;
        match ending {
            Some(JoinError::Refused(why)) if why.is(Reason::ServerStopped) => {
                info!("the source has stopped")
            }
            Some(why) => return Err(why.into()),
            None => {}
        }
        Ok(())
    }

    fn options(&self) -> Result<ServerOptions, ServerError> {
        let mut options = ServerOptions::local(MatchFlags::default());
        options.listen = self.listen;
        options.public_address = self.public_address.clone();
        options.max_per_address = Some(self.max_per_address);
        options.web = self.web.options()?;
        options.host.name = Some(self.name.clone());
        options.host.data_dir = self.data_dir.clone();
        options.host.max_spectators = self.max_spectators;
        options.host.open = self.open;
        options.host.budget = self.client_kbit * (1000 / 8);
        options.host.replays.quota_bytes = u64::from(self.replay_quota_mb) * 1_000_000;
        options.host.threads = self.threads.map(usize::from);
        Ok(options)
    }
}
