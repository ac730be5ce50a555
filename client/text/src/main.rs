//! `myriad-text`: a full seat in a terminal, in words for people or in JSON Lines for programs.
//!
//! A line becomes a [`command::Command`], which gets exactly one [`Message`] in answer.
//! Commands are carried out one at a time, so a script never has to guess how long one takes.

mod answers;
mod args;
mod command;
mod news;
mod seat;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use myriad_protocol::control::{Name, Reason};
use myriad_server::{Server, ServerError};
use myriad_session::{Identity, JoinError, JoinOptions, Network, Profile, ProfileError};
use tokio::runtime::Handle;

use self::answers::Message;
use self::args::Args;
use self::seat::Seat;
use self::terminal::output::Output;
use self::terminal::{input, output};

/// Why the client ends other than by being told to.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error("This profile has no match to rejoin; give an invite instead.")]
    NothingToRejoin,
    #[error(transparent)]
    Server(#[from] ServerError),
    #[error("{0}{hint}", hint = hint(.0))]
    Join(#[from] JoinError),
    #[error("The system refused this client a thread or its output ({0}).")]
    System(#[from] io::Error),
}

fn hint(error: &JoinError) -> &'static str {
    match error {
        JoinError::Refused(why) if why.is(Reason::Replaced) => {
            " To play twice on one computer, give each client its own --profile DIR."
        }
        _ => "",
    }
}

fn main() -> ExitCode {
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
        Output::new(true).tell(&Message::Closed { code, message }).ok();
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
    options.budget = Some(seat::BUDGET);

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let network = Network::on(Handle::current());
        let seat = Seat::new(network.join(options), Output::new(args.json));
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
