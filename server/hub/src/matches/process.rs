//! Starts the `myriad-server` of one match, and listens to what it says.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs, io};

use myriad_platform::machine::cores;
use myriad_protocol::control::{Invite, Name, Site, Token};
use myriad_relay::RoomId;
use myriad_relay::api::{NewMatch, RoomKind};
use serde::Deserialize;
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio::process::{Child, Command};
use tokio::task::JoinHandle;
use tracing::{info, warn};

use crate::cli::MatchOptions;
use crate::error::HubError;

/// The war on the front page: large enough to impress, at a few percent of a core.
const LIVE_WAR: [&str; 4] = ["--loop", "--preset=classic", "--teams=6", "--ships=20000"];
/// The hub's limits on what visitors choose do not hold for its own galaxy.
const GALAXY: [&str; 2] = ["--lobby-presets=galaxy", "--lobby-max-teams=128"];
const BROADCAST: [&str; 7] = [
    "broadcast",
    "--listen=127.0.0.1:0",
    "--no-web",
    "--stop-with-stdin",
    "--threads=1",
    "--replay-quota-mb=250",
    "--log-format=json",
];
/// A server's exit code for flags that make no match.
const BAD_INPUT: i32 = 2;

pub(super) struct Launcher {
    program: PathBuf,
    /// The settings that all of them share.
    config: PathBuf,
    hub: Site,
    lobby_seconds: u16,
}

/// A server, which saves and ends when its stdin closes, and so cannot outlive the hub.
pub(super) struct ServerProcess {
    child: Child,
    /// Gives its last error.
    log: JoinHandle<Option<String>>,
}

#[derive(Deserialize)]
struct LogLine {
    level: String,
    message: String,
}

impl Launcher {
    /// `None` for a hub that is to be a relay alone.
    pub(super) async fn find(
        options: &MatchOptions,
        hub: &Site,
        config: PathBuf,
    ) -> Result<Option<Self>, HubError> {
        let name = format!("myriad-server{}", env::consts::EXE_SUFFIX);
        let program = options.server.clone().unwrap_or(env::current_exe()?.with_file_name(name));
        if !program.is_file() {
            if options.server.is_some() {
                return Err(HubError::NoServer(program));
            }
            warn!("there is no {}, so this hub runs no matches itself", program.display());
            return Ok(None);
        }
        let presets: Vec<_> = options.presets.iter().map(Name::as_str).collect();
        let (site, hub) = (hub.clone(), hub.to_string());
        let (preset, max_teams) = (presets[0], options.max_teams);
        let settings = toml::toml! {
            hub = hub
            listen = "127.0.0.1:0"
            no_web = true
            stop_with_stdin = true
            threads = 1
            // Half an hour, for the end screen's turning points.
            replay_quota_mb = 250
            replay_kbit = 1000
            log_format = "json"
            preset = preset
            lobby_presets = presets
            lobby_max_teams = max_teams
        };
        let written =
            fs::write(&config, format!("# The hub writes this at each start.\n{settings}"));
        written.map_err(|cause| HubError::Folder { path: config.clone(), cause })?;
        let (program, lobby_seconds) = (std::path::absolute(program)?, options.lobby_seconds);
        let launcher = Self { program, config, hub: site, lobby_seconds };
        // A mistake in the hub's flags must not wait for a visitor to find it.
        let checked = launcher.command(["config", "check"]).output().await?;
        match checked.status.success() {
            true => Ok(Some(launcher)),
            false => {
                Err(HubError::BadMatches(String::from_utf8_lossy(&checked.stderr).trim().into()))
            }
        }
    }

    /// Each value is joined to its flag, so that no visitor's text can become a flag.
    pub(super) fn launch(
        &self,
        name: &str,
        data_dir: &Path,
        kind: RoomKind,
        wanted: &NewMatch,
    ) -> io::Result<ServerProcess> {
        let mut command = self.command(["serve", "--config"]);
        command.args(wanted.name.iter().map(|name| format!("--name={name}")));
        command.args(wanted.preset.iter().map(|preset| format!("--preset={preset}")));
        command.args(wanted.teams.iter().map(|teams| format!("--teams={teams}")));
        command.args(wanted.seed.iter().map(|seed| format!("--seed={seed}")));
        command.args(wanted.listed.then_some("--hub-listed")).arg("--data-dir").arg(data_dir);
        let timer = format!("--start-after={}", self.lobby_seconds);
        match kind {
            RoomKind::Public => command.arg(timer),
            RoomKind::Galaxy => {
                command.arg(timer).args(GALAXY).arg(format!("--threads={}", cores()))
            }
            RoomKind::Live => command.args(LIVE_WAR),
            RoomKind::Created | RoomKind::Hosted => &mut command,
        };
        ServerProcess::spawn(name, &mut command)
    }

    /// The token goes in a variable, since any account can read a command line.
    pub(super) fn broadcast(
        &self,
        room: RoomId,
        feed: Token,
        data_dir: &Path,
    ) -> io::Result<ServerProcess> {
        let source = Invite::link(self.hub.join(&room.to_string()), Some(feed));
        let mut command = self.bare_command();
        command.args(BROADCAST).arg(format!("--hub={}", self.hub)).arg("--data-dir").arg(data_dir);
        ServerProcess::spawn("a broadcast", command.env("MYRIAD_SOURCE", source.to_string()))
    }

    pub(super) fn archive(&self, data_dir: &Path) -> io::Result<ServerProcess> {
        let mut command = self.command(["serve", "--config"]);
        ServerProcess::spawn(
            "the archive",
            command.args(["--replays-only", "--data-dir"]).arg(data_dir),
        )
    }

    /// With the config file after `words`.
    fn command(&self, words: [&str; 2]) -> Command {
        let mut command = self.bare_command();
        command.args(words).arg(&self.config);
        command
    }

    /// With none of the hub's own variables.
    fn bare_command(&self) -> Command {
        let is_setting = |name: &str| name.starts_with("MYRIAD_") || name == "RUST_LOG";
        let variables = env::vars_os().filter(|(name, _)| !is_setting(&name.to_string_lossy()));
        let mut command = Command::new(&self.program);
        command.env_clear().envs(variables);
        command
    }
}

impl ServerProcess {
    fn spawn(name: &str, command: &mut Command) -> io::Result<Self> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let stderr = child.stderr.take().expect("it is piped");
        Ok(Self { child, log: tokio::spawn(follow_log(name.to_owned(), stderr)) })
    }

    /// Calls `registered` with its link, and returns when it is ending.
    pub(super) async fn follow(&mut self, mut registered: impl FnMut(Invite)) {
        let mut lines = BufReader::new(self.child.stdout.as_mut().expect("it is piped")).lines();
        while let Ok(Some(line)) = lines.next_line().await {
            let link = line.strip_prefix("hub link: ").and_then(|it| Invite::exact(it).ok());
            link.into_iter().for_each(&mut registered);
        }
    }

    /// Has it save and end. If its flags were at fault, gives its words for that.
    pub(super) async fn stop(mut self) -> Option<String> {
        // Waiting closes its stdin.
        let status = self.child.wait().await.ok()?;
        self.log.await.ok()?.filter(|_| status.code() == Some(BAD_INPUT))
    }
}

/// Passes a server's warnings on, and gives its last error.
async fn follow_log(name: String, stderr: impl AsyncRead + Unpin) -> Option<String> {
    let (mut lines, mut last_error) = (BufReader::new(stderr).lines(), None);
    while let Ok(Some(line)) = lines.next_line().await {
        let LogLine { level, message } = serde_json::from_str(&line)
            .unwrap_or_else(|_| LogLine { level: "WARN".into(), message: line });
        match &*level {
            "ERROR" => warn!(r#match = name, "{}", last_error.insert(message)),
            "WARN" => warn!(r#match = name, "{message}"),
            _ if message.starts_with("the match has") => info!(r#match = name, "{message}"),
            _ => {}
        }
    }
    last_error
}
