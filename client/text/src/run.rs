//! Starts the client, and turns its end into an exit code.

use std::io::{self, Write};
use std::process::ExitCode;

use myriad_protocol::control::Name;
use myriad_session::local::Server;
use myriad_session::{Identity, JoinOptions, Network, Profile};
use tokio::runtime::Handle;

use crate::answers::Message;
use crate::args::Args;
use crate::error::Error;
use crate::seat::{BUDGET, Seat};
use crate::terminal::input;
use crate::terminal::output::{self, Output};

/// The whole program.
pub fn main() -> ExitCode {
    let args = Args::read();
    let (code, exit_code, error) = match run(&args) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has had enough, as `head` does.
        Err(Error::System(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(error) => match &error {
            Error::Profile(_) | Error::NothingToRejoin => ("profile".into(), 2, error),
            Error::Server(cause) => ("server".into(), cause.exit_code(), error),
            Error::Join(cause) => (cause.code().to_owned(), 1, error),
            Error::System(_) => ("system".into(), 1, error),
        },
    };
    let message = error.to_string();
    writeln!(io::stderr(), "error: {}", output::printable(&message)).ok();
    if args.json {
        Output { json: true }.tell(&Message::Closed { code, message }).ok();
    }
    ExitCode::from(exit_code)
}

fn run(args: &Args) -> Result<(), Error> {
    let name = args.name.clone().unwrap_or_else(account_name);
    let (options, _server) = if args.local {
        let profile = args.profile.as_ref().map(Profile::open).transpose()?;
        let identity = profile.map_or_else(Identity::throwaway, |profile| profile.identity());
        let server = Server::start(args.server())?;
        (JoinOptions::new(server.local_invite().clone(), identity, name), Some(server))
    } else {
        let profile = args.profile.as_ref().map_or_else(Profile::open_default, Profile::open)?;
        let invite = args.invite.clone().or_else(|| profile.last_match());
        let keeps_name = args.invite.is_none() && args.name.is_none();
        let name = profile.last_name().filter(|_| keeps_name).unwrap_or(name);
        let options =
            JoinOptions::new(invite.ok_or(Error::NothingToRejoin)?, profile.identity(), name);
        (options.remembering(profile), None)
    };
    let mut options = if args.spectate { options.spectating() } else { options };
    options.budget = Some(BUDGET);

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let network = Network::on(Handle::current());
        let seat = Seat::new(network.join(options), Output { json: args.json });
        let result = seat.run(input::lines()?).await;
        network.drain().await;
        result
    });
    // A name lookup cannot be cancelled, and is not worth waiting for.
    runtime.shutdown_background();
    result
}

fn account_name() -> Name {
    let account = ["USER", "USERNAME"].into_iter().find_map(|key| std::env::var(key).ok());
    account.and_then(|name| name.parse().ok()).unwrap_or_else(|| Name::lossy("Player"))
}
