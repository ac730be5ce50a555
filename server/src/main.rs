//! `myriad-server`: the command line.

mod cli;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use myriad_platform::command_line;
use myriad_platform::log::{self, LogFormat};
use myriad_server::ServerError;
use tracing::warn;

use crate::cli::config::{Config, Parsed};

/// The server of Myriad, a space war for many players and very many ships.
#[derive(Debug, Parser)]
#[command(name = "myriad-server", version)]
enum Cli {
    /// Host matches, and print the invite
    Serve(Box<cli::serve::Serve>),
    /// Watch a match, and serve it to spectators of its own
    Broadcast(Box<cli::broadcast::Broadcast>),
    /// Write or check a config file for `serve`
    #[command(subcommand)]
    Config(Config),
    /// Look at or steer the server that runs from a data folder
    Admin(cli::admin::Admin),
    /// Succeed if that server's main loop answers, and it can save
    Health(cli::admin::Health),
    /// Say whether an invite would get in, or why not, without taking a seat
    Ping(Box<cli::ping::Ping>),
    /// Play one match between AIs or bots at full speed, and report on it
    Sim(cli::sim::Sim),
    /// Play many matches between AIs or bots, and rate them
    League(cli::league::League),
    /// Say what a replay holds
    ReplayInfo(cli::replay_info::ReplayInfo),
}

fn main() -> ExitCode {
    let code = run();
    log::flush();
    code
}

fn run() -> ExitCode {
    let parsed = match Parsed::new(Cli::command(), std::env::args_os().collect()) {
        Ok(parsed) => parsed,
        Err(error) => return fail(&error, LogFormat::Text),
    };
    let command = Cli::from_arg_matches(&parsed.matches).unwrap_or_else(|error| error.exit());
    let log = match &command {
        Cli::Serve(serve) => serve.log_format,
        Cli::Broadcast(broadcast) => broadcast.log_format,
        _ => LogFormat::Text,
    };
    if let Err(error) =
        log.install(env!("CARGO_CRATE_NAME"), matches!(command, Cli::Serve(_) | Cli::Broadcast(_)))
    {
        return fail(&error.into(), log);
    }
    let reads_settings = matches!(command, Cli::Serve(_) | Cli::Config(Config::Check { .. }));
    for unknown in command_line::unknown_variables(&Cli::command()) {
        // A server must not start without a setting that it was meant to have.
        if reads_settings && unknown.is_typo() {
            log.fatal(&unknown);
            return ExitCode::from(2);
        }
        warn!("{unknown}");
    }

    let result = match command {
        Cli::Serve(serve) => serve.run(),
        Cli::Broadcast(broadcast) => broadcast.run(),
        Cli::Config(config) => config.run(),
        Cli::Admin(admin) => admin.run(),
        Cli::Health(health) => health.run(),
        Cli::Ping(ping) => ping.run(),
        Cli::Sim(sim) => sim.run(),
        Cli::League(league) => league.run(),
        Cli::ReplayInfo(info) => info.run(),
    };
    result.map_or_else(|error| fail(&parsed.blame(error), log), |()| ExitCode::SUCCESS)
}

fn fail(error: &ServerError, log: LogFormat) -> ExitCode {
    log.fatal(error);
    error.exit_code().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_other_programs_know_every_variable_of_this_one() {
        for name in command_line::variables_of(&Cli::command()) {
            assert!(command_line::VARIABLES.contains(&name), "add {name} to VARIABLES");
        }
    }
}
