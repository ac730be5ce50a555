//! `myriad-server`: the command line.

mod cli;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use myriad_platform::command_line;
use myriad_server::ServerError;
use tracing::warn;

use crate::cli::config::{Config, Parsed};
use crate::cli::log::LogFormat;

/// The server of Myriad, a space war for many players and very many ships.
#[derive(Debug, Parser)]
#[command(name = "myriad-server", version)]
enum Command {
    /// Host matches, and print the invite
    Serve(Box<cli::serve::Serve>),
    /// Write or check a config file for `serve`
    #[command(subcommand)]
    Config(Config),
    /// Look at or steer the server that runs from a data folder
    Admin(cli::admin::Admin),
    /// Succeed if that server's main loop answers, and it can save
    Health(cli::admin::Health),
    /// Say whether an invite would get in, or why not, without taking a seat
    Ping(Box<cli::ping::Ping>),
    /// Play one match between AIs at full speed, and report on it
    Sim(cli::sim::Sim),
    /// Play many matches between AIs, and report who won
    League(cli::league::League),
    /// Say what a replay holds
    ReplayInfo(cli::replay_info::ReplayInfo),
}

fn main() -> ExitCode {
    let code = run();
    cli::log::flush();
    code
}

fn run() -> ExitCode {
    let parsed = match Parsed::new(Command::command(), std::env::args_os().collect()) {
        Ok(parsed) => parsed,
        Err(error) => return fail(&error, LogFormat::Text),
    };
    let command = Command::from_arg_matches(&parsed.matches).unwrap_or_else(|error| error.exit());
    let log = match &command {
        Command::Serve(serve) => serve.log_format,
        _ => LogFormat::Text,
    };
    if let Err(error) = log.install(matches!(command, Command::Serve(_))) {
        return fail(&error.into(), log);
    }
    let reads_settings =
        matches!(command, Command::Serve(_) | Command::Config(Config::Check { .. }));
    for unknown in command_line::unknown_variables(&Command::command()) {
        // A server must not start without a setting that it was meant to have.
        if reads_settings && unknown.is_typo() {
            log.fatal(&unknown);
            return ExitCode::from(2);
        }
        warn!("{unknown}");
    }

    let result = match command {
        Command::Serve(serve) => serve.run(),
        Command::Config(config) => config.run(),
        Command::Admin(admin) => admin.run(),
        Command::Health(health) => health.run(),
        Command::Ping(ping) => ping.run(),
        Command::Sim(sim) => sim.run(),
        Command::League(league) => league.run(),
        Command::ReplayInfo(info) => info.run(),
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
        for name in command_line::variables_of(&Command::command()) {
            assert!(command_line::VARIABLES.contains(&name), "add {name} to VARIABLES");
        }
    }
}
