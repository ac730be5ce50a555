//! `myriad-server ping`: tries an invite as a player would, and stops short of joining.

use std::fmt;
use std::time::Duration;

use myriad_platform::command_line;
use myriad_protocol::control::{Invite, Outlook, Version};
use myriad_server::ServerError;
use myriad_transport::{Dial, Identity, Profile, Sockets, Way};
use serde::Serialize;

use super::measure::print;

#[derive(Debug, clap::Args)]
pub(crate) struct Ping {
    /// A link, myriad://HOST:PORT/#TOKEN, or HOST:PORT
    invite: Invite,
    /// Ask as the player with this profile, who may be banned or have a seat [default: a stranger]
    #[arg(long, value_name = "DIR", value_parser = parse_profile)]
    profile: Option<Profile>,
    /// How long to wait for each of the server's answers
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_timeout)]
    timeout: Duration,
    /// Print JSON, for a failure too
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PingReport {
    Open {
        ok: bool,
        round_trip_ms: f32,
        way: Way,
        #[serde(flatten)]
        outlook: Outlook,
    },
    Closed {
        ok: bool,
        code: String,
        message: String,
    },
}

impl Ping {
    pub(crate) fn run(self) -> Result<(), ServerError> {
        let identity = self.profile.as_ref().map_or_else(Identity::throwaway, Profile::identity);
        let dial = Dial {
            sockets: Sockets::default(),
            expected: Dial::expected_server(&self.invite, self.profile.as_ref()),
            invite: self.invite,
            protocol: Version::CURRENT,
            timeout: self.timeout,
        };
        let sockets = dial.sockets.clone();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let answer = runtime.block_on(dial.knock(&identity));
        runtime.block_on(sockets.drain());
        // A name lookup cannot be cancelled, and is not worth waiting for.
        runtime.shutdown_background();
        let report = match &answer {
            Ok((outlook, time, way)) => PingReport::Open {
                ok: true,
                round_trip_ms: time.as_micros() as f32 / 1000.0,
                way: *way,
                outlook: outlook.clone(),
            },
            Err(why) => {
                PingReport::Closed { ok: false, code: why.code().into(), message: why.to_string() }
            }
        };
        print(&report, self.json)?;
        Ok(answer.map(drop)?)
    }
}

impl fmt::Display for PingReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A failure goes to stderr, like any other.
        let Self::Open { round_trip_ms, way, outlook, .. } = self else { return Ok(()) };
        let Outlook { name, release, phase, players, spectators, seat } = outlook;
        let role = if *seat { "a seat" } else { "a place to watch" };
        let way = match way {
            Way::Direct => "",
            Way::Relayed => " through the hub",
            Way::WebSocket => " through a WebSocket",
        };
        writeln!(
            f,
            "ok: {name} (Myriad {release}) answers{way} in {round_trip_ms:.0} ms and has {role}."
        )?;
        writeln!(f, "Phase: {phase}. Players: {players}. Spectators: {spectators}.")
    }
}

/// Opening a profile that is not there would make a new player.
fn parse_profile(text: &str) -> Result<Profile, String> {
    let folder = command_line::path(text).map_err(|why| why.to_string())?;
    match folder.is_dir() {
        true => Profile::open(folder).map_err(|why| why.to_string()),
        false => Err("there is no such folder".into()),
    }
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).or(text.parse().map(Duration::from_secs));
    let sensible = |time: &Duration| !time.is_zero() && time.as_secs() <= 3600;
    time.ok().filter(sensible).ok_or("expected a time of up to an hour, such as 5s or 500ms")
}
