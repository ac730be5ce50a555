//! `myriad-server`: the command line.

mod cli;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;

/// The server of Myriad, a space war for many players and very many ships.
#[derive(Debug, Parser)]
#[command(name = "myriad-server", version)]
enum Command {
    /// Host matches, and print the invite
    Serve(cli::serve::Serve),
    /// Play one match between AIs at full speed, and report on it
    Sim(cli::sim::Sim),
    /// Play many matches between AIs, and report who won
    League(cli::league::League),
}

fn main() -> ExitCode {
    let command = Command::parse();
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy(),
        )
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .init();

    let result = match command {
        Command::Serve(serve) => serve.run(),
        Command::Sim(sim) => sim.run(),
        Command::League(league) => league.run(),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            error.exit_code().into()
        },
        |()| ExitCode::SUCCESS,
    )
}
