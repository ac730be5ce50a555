//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args as _, Parser, value_parser};
use myriad_host::MatchFlags;
use myriad_loadtest::{Faults, Plan, Requirement};
use myriad_platform::command_line;
use myriad_protocol::control::Invite;

use crate::units::{interval, loss, positive_span, span};

/// The spectators of a test that names no bots, and of a search's first trial.
const DEFAULT_SPECTATORS: u16 = 16;
const MAX_BOTS: i64 = 20_000;

/// Loads a Myriad server with bots, and reports how it fared.
#[derive(Parser)]
#[command(
    name = "myriad-loadtest",
    version,
    after_help = "\
Exit codes: 0 pass, 1 fail, 2 bad usage, 3 not a valid test (no running war, too few ships, a saturated generator, Ctrl+C).

With an invite, --ships N is the size that the server's war must have.

All bots come from one address. For more than 16, start the server with --max-per-address at twice their number.
--local has no such limit. A hub needs --max-guests-per-address as well.

Example:
  myriad-loadtest --local --ships 50000 --players 4 --spectators 60 --duration 30s \\
      --latency 150ms --loss 2% --require 'order_ack_ms.p99<500' --html report.html"
)]
pub(crate) struct Args {
    /// The server to test, which should be your own: its link, or myriad://HOST:PORT/#TOKEN
    pub(crate) invite: Option<Invite>,
    /// Test a server in this process, set up by the match flags
    #[arg(long, conflicts_with = "invite")]
    local: bool,

    /// Bots that take seats and give orders [default: 0]
    #[arg(long, value_name = "N", help_heading = "Bots", value_parser = value_parser!(u16).range(..=MAX_BOTS))]
    players: Option<u16>,
    /// Bots that watch [default: 16, or 0 with --players]
    #[arg(long, value_name = "N", help_heading = "Bots", value_parser = value_parser!(u16).range(..=MAX_BOTS))]
    spectators: Option<u16>,
    /// Further spectators that take a whole feed but decode no ship, reported apart
    #[arg(long, value_name = "N", help_heading = "Bots", default_value_t = 0, value_parser = value_parser!(u16).range(..=MAX_BOTS))]
    light: u16,
    /// Further players of that kind, reported with them
    #[arg(long, value_name = "N", help_heading = "Bots", requires = "players", default_value_t = 0, value_parser = value_parser!(u16).range(..=MAX_BOTS))]
    light_players: u16,
    /// Further spectators on slow links, reported apart
    #[arg(long, value_name = "N", help_heading = "Bots", default_value_t = 0, value_parser = value_parser!(u16).range(..=500))]
    slow: u16,
    /// The speed of each slow link
    #[arg(long, value_name = "KBIT", help_heading = "Bots", default_value_t = 64, value_parser = value_parser!(u32).range(8..))]
    slow_kbit: u32,
    /// Further spectators that stop reading, reported apart
    #[arg(long, value_name = "N", help_heading = "Bots", default_value_t = 0, value_parser = value_parser!(u16).range(..=MAX_BOTS))]
    stalled: u16,
    /// How often each player gives an order
    #[arg(long, value_name = "RATE", help_heading = "Bots", default_value = "60/min", value_parser = interval)]
    order_rate: Duration,
    /// Keep every camera on the biggest battle
    #[arg(long, help_heading = "Bots")]
    one_battle: bool,
    /// Seeds the bots' choices and the link's faults
    #[arg(long, value_name = "N", help_heading = "Bots", default_value_t = 1)]
    bot_seed: u64,
    /// The most threads for the bots [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Bots", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// How long to measure, after the ramp and the warm-up
    #[arg(long, value_name = "TIME", help_heading = "Schedule", default_value = "30s", value_parser = positive_span)]
    duration: Duration,
    /// Spread the joins over this time [default: 20ms a bot]
    #[arg(long, value_name = "TIME", help_heading = "Schedule", value_parser = span)]
    ramp: Option<Duration>,
    /// Wait this long between the last join and the measurement
    #[arg(long, value_name = "TIME", help_heading = "Schedule", default_value = "2s", value_parser = span)]
    warmup: Duration,
    /// How often some bot leaves and joins afresh, such as 10/min
    #[arg(long, value_name = "RATE", help_heading = "Schedule", value_parser = interval)]
    churn: Option<Duration>,
    /// Have everyone reconnect at once, this far into the measurement
    #[arg(long, value_name = "TIME", help_heading = "Schedule", value_parser = span)]
    reconnect_at: Option<Duration>,

    /// Go through the link's WebSocket, as browsers do
    #[arg(long, help_heading = "Link")]
    websocket: bool,
    /// Add this to the round trip
    #[arg(long, value_name = "TIME", help_heading = "Link", default_value = "0ms", value_parser = span)]
    latency: Duration,
    /// Let the round trip wander by up to this much either way
    #[arg(long, value_name = "TIME", help_heading = "Link", default_value = "0ms", value_parser = span)]
    jitter: Duration,
    /// Lose this share of the packets in each direction
    #[arg(long, value_name = "PERCENT", help_heading = "Link", default_value = "0%", value_parser = loss)]
    loss: f64,

    /// Fail unless a figure of the JSON report keeps a bound, such as 'order_ack_ms.p99<150'
    #[arg(long, value_name = "BOUND", help_heading = "Results")]
    require: Vec<Requirement>,
    /// Repeat the test to find the most spectators that pass
    #[arg(long, help_heading = "Results")]
    find_max: bool,
    /// The most spectators that --find-max tries
    #[arg(long, value_name = "N", help_heading = "Results", default_value_t = 2048, requires = "find_max", value_parser = value_parser!(u16).range(1..=MAX_BOTS))]
    up_to: u16,
    /// The test is not valid if the bots' own timers are later than this (99th percentile)
    #[arg(long, value_name = "TIME", help_heading = "Results", default_value = "100ms", value_parser = positive_span)]
    max_lag: Duration,
    /// Write the report as JSON; - is standard output
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(crate) json: Option<PathBuf>,
    /// Write the report as a web page with plots
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(crate) html: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) game: MatchFlags,
}

impl Args {
    /// Reads the process's arguments, or exits with code 2 and what is wrong with them.
    pub(crate) fn read() -> Self {
        let (mut args, matches) = command_line::parse::<Self>();
        // A MYRIAD_* variable may be meant for a server in the same shell, so only flags count.
        let match_flags = MatchFlags::augment_args(clap::Command::new("match"));
        let typed = |id: &&str| matches.value_source(id) == Some(ValueSource::CommandLine);
        let match_flags = match_flags.get_arguments().map(|arg| arg.get_id().as_str());
        let match_flag = match_flags.filter(|&id| id != "ships").find(typed);
        args.game.ships = args.game.ships.filter(|_| args.local || typed(&"ships"));
        if let Some(mistake) = args.mistake(match_flag) {
            clap::Error::raw(ErrorKind::ArgumentConflict, mistake + "\n").exit();
        }
        args
    }

    fn mistake(&self, match_flag: Option<&str>) -> Option<String> {
        Some(if self.invite.is_none() && !self.local {
            "there is no default target; give the invite of your server, or --local".into()
        } else if let Some(flag) = match_flag.filter(|_| !self.local) {
            format!("--{flag} sets up a --local server; with an invite, give it to that server")
        } else if self.websocket && self.invite.as_ref().is_none_or(|it| it.site().is_none()) {
            "--websocket needs a link that starts with http:// or https://".into()
        } else if self.websocket && (self.plan().faults != Faults::default() || self.slow > 0) {
            "--latency, --jitter, --loss and --slow act on UDP, and so not with --websocket".into()
        } else if self.plan().players + self.plan().spectators == 0 {
            "there are no bots to measure with; give --players or --spectators".into()
        } else if self.reconnect_at.is_some_and(|at| at >= self.duration) {
            "--reconnect-at falls after the measurement; make it less than --duration".into()
        } else if self.json.is_some() && self.json == self.html {
            "--json and --html name the same file; give each its own".into()
        } else {
            return None;
        })
    }

    /// The most spectators to search up to, if this is a search.
    pub(crate) fn ceiling(&self) -> Option<u16> {
        self.find_max.then_some(self.up_to)
    }

    pub(crate) fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        plan.players = self.players.unwrap_or(0);
        plan.spectators = match self.spectators {
            None | Some(0) if self.find_max => DEFAULT_SPECTATORS,
            None if plan.players == 0 => DEFAULT_SPECTATORS,
            given => given.unwrap_or(0),
        };
        (plan.light, plan.light_players) = (self.light, self.light_players);
        (plan.slow, plan.slow_kbit, plan.stalled) = (self.slow, self.slow_kbit, self.stalled);
        (plan.ramp, plan.warmup, plan.duration) = (self.ramp, self.warmup, self.duration);
        (plan.order_interval, plan.churn_interval) = (self.order_rate, self.churn);
        (plan.reconnect_at, plan.one_battle) = (self.reconnect_at, self.one_battle);
        plan.faults = Faults { latency: self.latency, jitter: self.jitter, loss: self.loss };
        plan.websocket = self.websocket;
        plan.ships = self.game.ships;
        plan.requirements = self.require.clone();
        (plan.bot_seed, plan.max_lag) = (self.bot_seed, self.max_lag);
        plan.threads = self.threads.unwrap_or(plan.threads);
        plan
    }
}
