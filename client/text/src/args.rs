//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args as _, Parser};
use myriad_local::{Entrant, LocalMatch, LockstepError, MatchFlags, Program, ServerOptions};
use myriad_platform::command_line;
use myriad_protocol::control::{Invite, Name};

/// Plays or watches Myriad in a terminal. Commands come on standard input: try `help`.
#[derive(Parser)]
#[command(name = "myriad-text", version)]
pub(crate) struct Args {
    /// The server to join: myriad://HOST:PORT/#TOKEN
    pub(crate) invite: Option<Invite>,
    /// Play at once against AIs, on this computer alone
    #[arg(long, conflicts_with = "invite")]
    pub(crate) local: bool,
    /// Go back to the match that this profile left
    #[arg(long, conflicts_with_all = ["invite", "local"])]
    rejoin: bool,
    /// What the others call you [default: your account's name]
    #[arg(long, value_name = "NAME")]
    pub(crate) name: Option<Name>,
    /// The folder with your player's key [default: the one that `myriad` uses]
    #[arg(long, env = "MYRIAD_PROFILE", value_name = "DIR")]
    pub(crate) profile: Option<PathBuf>,
    /// Watch without taking a seat
    #[arg(long)]
    pub(crate) spectate: bool,
    /// Read and write JSON Lines
    #[arg(long)]
    json: bool,
    /// Let this program play: its output is the commands, and its input the JSON Lines
    #[arg(long, value_name = "COMMAND")]
    bot: Option<String>,
    /// In lockstep, the real seconds that a bot may take over one turn
    #[arg(long, value_name = "SECONDS", default_value_t = Program::DEFAULT_PATIENCE_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    bot_timeout: u16,
    /// Seat the bot for a league of this release, which is on standard input and output
    #[arg(long, hide = true, requires = "bot", value_parser = [env!("CARGO_PKG_VERSION")])]
    pub(crate) referee: Option<String>,

    #[command(flatten)]
    game: MatchFlags,
    /// Begin in the lobby
    #[arg(long, help_heading = "Match")]
    lobby: bool,
    /// Move the match only during `wait`, so that it repeats exactly
    #[arg(long, help_heading = "Match", conflicts_with = "lobby")]
    pub(crate) lockstep: bool,
    /// Who plays the other teams; in lockstep, exec:COMMAND is a bot [default: easy, or normal with --spectate or --lobby]
    #[arg(long, value_name = "NAME_OR_FILE", help_heading = "Match")]
    ai: Option<String>,
    /// Game time per real time [default: 1]
    #[arg(long, value_name = "X", help_heading = "Match", value_parser = speed)]
    speed: Option<f32>,
}

impl Args {
    /// Reads the process's arguments, or exits with code 2 and what is wrong with them.
    pub(crate) fn read() -> Self {
        let (args, matches) = command_line::parse::<Self>();
        // A MYRIAD_* variable may be meant for a server in the same shell, so only flags count.
        let match_flags = MatchFlags::augment_args(clap::Command::new("match"));
        let match_flag = (match_flags.get_arguments().map(|arg| arg.get_id().as_str()))
            .chain(["lobby", "lockstep", "ai", "speed"])
            .find(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
        let mistake = match match_flag {
            _ if args.local || args.referee.is_some() => return args,
            _ if args.invite.is_none() && !args.rejoin => {
                "give an invite to join, or --local to play on this computer\n".into()
            }
            Some(flag) => {
                format!("--{flag} sets up a --local match; a server has its own settings\n")
            }
            None => return args,
        };
        clap::Error::raw(ErrorKind::ArgumentConflict, mistake).exit()
    }

    pub(crate) fn speaks_json(&self) -> bool {
        self.json || self.bot.is_some()
    }

    pub(crate) fn bot(&self) -> Result<Option<Program>, LockstepError> {
        self.bot.as_ref().map(|command| Program::new(command, self.patience())).transpose()
    }

    pub(crate) fn lockstep_match(&self, name: Name) -> Result<LocalMatch, LockstepError> {
        let others = self.server().host.ai.map(|ai| Entrant::load(&ai, self.patience()));
        LocalMatch::new(&self.game, name, self.spectate, others.transpose()?)
    }

    fn patience(&self) -> Duration {
        Duration::from_secs(self.bot_timeout.into())
    }

    pub(crate) fn server(&self) -> ServerOptions {
        let mut options = match (self.lobby, self.spectate) {
            (true, _) => ServerOptions::local(self.game.clone()),
            (false, true) => ServerOptions::watch(self.game.clone()),
            (false, false) => ServerOptions::play(self.game.clone()),
        };
        options.host.ai = self.ai.clone().or(options.host.ai);
        options.host.speed = self.speed.unwrap_or(options.host.speed);
        options
    }
}

fn speed(text: &str) -> Result<f32, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.1..=100.0).contains(speed));
    speed.ok_or("the speed is a number from 0.1 to 100")
}
