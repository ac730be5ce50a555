//! Starts the client, and turns its end into an exit code.

use std::io::{self, Write};
use std::process::ExitCode;

use myriad_local::{Program, Server};
use myriad_platform::stop_signal;
use myriad_protocol::control::{Name, Text};
use myriad_protocol::lockstep::{self, Ask};
use myriad_session::{Identity, JoinOptions, Network, Profile};
use tokio::runtime::Handle;

use crate::answers::Message;
use crate::args::Args;
use crate::drive::referee::{LockstepSession, Referee};
use crate::drive::{self, live};
use crate::error::{BotFault, Error};
use crate::seat::Seat;
use crate::terminal::Terminal;
use crate::terminal::output::{self, Output};

/// The whole program.
pub fn main() -> ExitCode {
    let args = Args::read();
    let result = run(&args);
    if args.referee.is_some() {
        return tell_referee(result);
    }
    let (code, exit_code, error) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has had enough, as `head` does.
        Err(Error::System(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(error) => match &error {
            Error::Profile(_) | Error::NothingToRejoin => ("profile".into(), 2, error),
            Error::Server(cause) => ("server".into(), cause.exit_code(), error),
            Error::Lockstep(cause) => ("server".into(), cause.exit_code(), error),
            Error::Join(cause) => (cause.code().to_owned(), 1, error),
            Error::Unstartable { .. } => ("bot".into(), 2, error),
            Error::Bot(_) => ("bot".into(), 1, error),
            Error::System(_) | Error::RefereeGone => ("system".into(), 1, error),
        },
    };
    let message = error.to_string();
    writeln!(io::stderr(), "error: {}", output::printable(&message)).ok();
    if args.speaks_json() {
        let mut output = Output::new(true);
        output.tell(&Message::Closed { code, message });
        io::stdout().write_all(output.take().as_bytes()).ok();
    }
    ExitCode::from(exit_code)
}

/// It is for the referee to say whether the bot was still needed.
fn tell_referee(result: Result<(), Error>) -> ExitCode {
    let words = |why: &dyn ToString| Text::lossy(&why.to_string());
    let ask = match result {
        Ok(()) => Ask::Leave(words(&BotFault::Left)),
        Err(Error::Bot(fault)) => Ask::Leave(words(&fault)),
        Err(error @ Error::Unstartable { .. }) => Ask::Unstartable(words(&error)),
        Err(error) => Ask::Leave(words(&error)),
    };
    lockstep::write(&mut io::stdout(), &ask).ok();
    ExitCode::SUCCESS
}

fn run(args: &Args) -> Result<(), Error> {
    let bot = args.bot()?;
    let name = args.name.clone().or(bot.as_ref().map(Program::nickname));
    let name = name.unwrap_or_else(account_name);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let seat = Seat::new(args.speaks_json(), !args.lockstep);
    let result = if args.referee.is_some() {
        runtime.block_on(play_lockstep(seat, Referee::Parent(io::stdin(), io::stdout()), bot))
    } else if args.lockstep {
        let referee = Referee::Local(args.lockstep_match(name)?.into());
        runtime.block_on(play_lockstep(seat, referee, bot))
    } else {
        let (options, _server) = join_options(args, name)?;
        runtime.block_on(play_live(seat, options, bot))
    };
    // A name lookup cannot be cancelled, and is not worth waiting for.
    runtime.shutdown_background();
    result
}

/// With the server, if it is to run in this process.
fn join_options(args: &Args, name: Name) -> Result<(JoinOptions, Option<Server>), Error> {
    let (options, server) = if args.local {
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
    let options = if args.spectate { options.spectating() } else { options };
    Ok((JoinOptions { budget: Some(live::BUDGET), ..options }, server))
}

async fn play_live(
    mut seat: Seat,
    options: JoinOptions,
    bot: Option<Program>,
) -> Result<(), Error> {
    let (stopped, mut terminal) = (stopped(bot.is_some())?, Terminal::open(bot.as_ref())?);
    let network = Network::on(Handle::current());
    let mut session = network.join(options);
    let result = tokio::select! {
        result = live::play(&mut seat, &mut session, &mut terminal) => result,
        () = stopped => Ok(()),
    };
    match result {
        Ok(()) => session.leave().await,
        Err(_) => drop(session),
    }
    network.drain().await;
    close(seat, terminal, result).await
}

async fn play_lockstep(
    mut seat: Seat,
    referee: Referee,
    bot: Option<Program>,
) -> Result<(), Error> {
    let (stopped, mut terminal) = (stopped(bot.is_some())?, Terminal::open(bot.as_ref())?);
    let mut session = LockstepSession::join(referee)?;
    let result = tokio::select! {
        result = drive::lockstep::play(&mut seat, &mut session, &mut terminal) => result,
        () = stopped => Ok(()),
    };
    close(seat, terminal, result).await
}

/// Ctrl+C leaves in good order. Other signals end the client at once, which keeps its seat, unless
/// there is a bot to be ended first.
fn stopped(has_bot: bool) -> io::Result<impl Future<Output = ()>> {
    let any_signal = has_bot.then(stop_signal).transpose()?;
    Ok(async {
        match any_signal {
            Some(signal) => signal.await,
            None if tokio::signal::ctrl_c().await.is_ok() => {}
            None => std::future::pending().await,
        }
    })
}

/// A bot that is at fault is ended at once. Any other hears what is left to say.
async fn close(
    mut seat: Seat,
    mut terminal: Terminal,
    result: Result<(), Error>,
) -> Result<(), Error> {
    if matches!(result, Err(Error::Bot(_))) {
        return result;
    }
    let written = terminal.write(seat.output.take());
    let closed = terminal.close().await;
    result.and(written).and(closed.map_err(Error::Bot))
}

fn account_name() -> Name {
    let account = ["USER", "USERNAME"].into_iter().find_map(|key| std::env::var(key).ok());
    account.and_then(|name| name.parse().ok()).unwrap_or_else(|| Name::lossy("Player"))
}
