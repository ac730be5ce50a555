//! `myriad-loadtest`: runs one test or one search, and writes its reports.

mod args;
mod progress;
mod signals;
mod units;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use myriad_loadtest::{Report, TestedServer, Verdict};
use myriad_server::{Server, ServerError, ServerOptions};
use tracing_subscriber::EnvFilter;

use self::args::Args;
use self::progress::Console;

#[derive(Debug, thiserror::Error)]
enum TestError {
    #[error(transparent)]
    Server(#[from] ServerError),
    #[error("Cannot write the report to {} ({cause}); name another file.", path.display())]
    Unwritable { path: PathBuf, cause: io::Error, foreseen: bool },
    #[error(
        "The system refused the bots a thread or a socket ({0}); use fewer, or raise ulimit -n."
    )]
    System(#[from] io::Error),
    #[error("Cannot make a folder for the server's saves and replay ({0}); set TMPDIR.")]
    NoFolder(io::Error),
}

fn main() -> ExitCode {
    let args = Args::read();
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("error"));
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr).init();
    ExitCode::from(test(&args).map(Verdict::exit_code).unwrap_or_else(|error| {
        writeln!(io::stderr(), "error: {error}").ok();
        match error {
            TestError::Server(error) => error.exit_code(),
            TestError::Unwritable { foreseen: true, .. } => 2,
            TestError::Unwritable { .. } => 1,
            TestError::System(_) | TestError::NoFolder(_) => Verdict::Invalid.exit_code(),
        }
    }))
}

fn test(args: &Args) -> Result<Verdict, TestError> {
    let files = || args.json.iter().chain(&args.html);
    for path in files().filter(|path| !is_stdout(path)) {
        let unwritable =
            |cause| TestError::Unwritable { path: path.clone(), cause, foreseen: true };
        check_writable(path).map_err(unwritable)?;
    }
    let report = measure(args)?;

    match files().any(|path| is_stdout(path)) {
        true => writeln!(io::stderr(), "{report}").ok(),
        false => writeln!(io::stdout(), "{report}").ok(),
    };
    if let Some(path) = &args.json {
        write(path, serde_json::to_string_pretty(&report).map_err(io::Error::from)? + "\n")?;
    }
    if let Some(path) = &args.html {
        write(path, report.to_html())?;
    }
    Ok(report.verdict)
}

fn measure(args: &Args) -> Result<Report, TestError> {
    let plan = args.plan();
    let mut console = Console::new(signals::catch()?);
    let (target, _server) = match &args.invite {
        Some(invite) => (TestedServer { invite: invite.clone(), in_process: false }, None),
        None => {
            let mut options = ServerOptions::watch(args.game.clone());
            // A server would pick a random galaxy, and no two tests could be compared.
            options.host.game.seed = Some(args.game.setup().map_err(ServerError::from)?.seed);
            options.host.max_spectators = u16::MAX;
            // Nobody but the bots can join, so there is nobody to keep the present from.
            options.host.spectator_delay = Some(Duration::ZERO);
            // It records and saves, since a real server pays for both, but never in a host's folder.
            let folder = tempfile::tempdir().map_err(TestError::NoFolder)?;
            options.host.data_dir = Some(folder.path().into());
            let server = Server::start(options)?;
            let invite = server.local_invite().clone();
            (TestedServer { invite, in_process: true }, Some((server, folder)))
        }
    };
    Ok(match args.ceiling() {
        Some(ceiling) => myriad_loadtest::find_max(&plan, ceiling, &target, &mut console)?,
        None => myriad_loadtest::run(&plan, &target, &mut console)?,
    })
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Finds out before a long test, not after it, and leaves an earlier report as it is.
fn check_writable(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(_) => File::options().append(true).create(true).open(path).map(drop),
        Err(_) => File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
    }
}

fn write(path: &Path, text: String) -> Result<(), TestError> {
    let written = if is_stdout(path) {
        io::stdout().write_all(text.as_bytes())
    } else {
        fs::write(path, text)
    };
    written.map_err(|cause| TestError::Unwritable { path: path.into(), cause, foreseen: false })
}
