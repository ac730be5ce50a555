//! `myriad-hub`: a meeting place for Myriad. It serves the page, relays packets between hosts and
//! their guests, lists rooms, and runs matches of its own. It knows no game rules.

mod cli;
mod data_folder;
mod error;
mod matches;
mod metrics;
mod relay;
mod serve;
mod web;
mod web_transport;

use std::process::ExitCode;

use clap::Parser;
use myriad_platform::command_line;
use myriad_platform::log::{self, LogFormat};

use crate::error::HubError;

/// A meeting place for Myriad: friends join by a link, and no host needs an open port.
#[derive(Debug, Parser)]
#[command(name = "myriad-hub", version)]
enum Cli {
    /// Run the hub, and print its address
    Serve(Box<cli::Serve>),
    /// Succeed if the hub that runs from a data folder answers
    Health(cli::Health),
}

fn main() -> ExitCode {
    let (command, _) = command_line::parse::<Cli>();
    let format = match &command {
        Cli::Serve(flags) => flags.log_format,
        Cli::Health(_) => LogFormat::Text,
    };
    let result = run(command, format);
    result.as_ref().err().into_iter().for_each(|error| format.fatal(error));
    log::flush();
    result.map_or_else(|error| error.exit_code(), |()| ExitCode::SUCCESS)
}

fn run(command: Cli, format: LogFormat) -> Result<(), HubError> {
    format.install(env!("CARGO_CRATE_NAME"), matches!(command, Cli::Serve(_)))?;
    // A packet that is read and written on one thread wakes no other.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = match command {
        Cli::Serve(flags) => runtime.block_on(serve::run(*flags)),
        Cli::Health(flags) => runtime.block_on(serve::check_health(&flags.data_dir)),
    };
    runtime.shutdown_background();
    result
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_other_programs_know_every_variable_of_this_one() {
        for name in command_line::variables_of(&Cli::command()) {
            assert!(command_line::VARIABLES.contains(&name), "add {name} to VARIABLES");
        }
    }
}
