//! A private X server, the client running in it, and a server with an onlooker.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use myriad_local::{Server, ServerOptions};
use myriad_protocol::control::Invite;
use myriad_session::{Identity, JoinOptions, Network, Session};
use myriad_test_kit::patience::PATIENCE;
pub(crate) use myriad_test_kit::patience::wait_for;
use tempfile::TempDir;

/// Ends its process when dropped, so that a failed test leaves nothing running.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A folder that holds a profile and whatever else a test needs.
pub(crate) struct Account(TempDir);

impl Account {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The client with no display, and none of the developer's own settings.
    pub(crate) fn myriad(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_myriad"));
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("MYRIAD_")) {
            command.env_remove(name);
        }
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("RUST_LOG");
        command.env("XDG_RUNTIME_DIR", self.0.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        // No sound card, on any machine.
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command.current_dir(self.0.path()).args(arguments).args(["--profile", "profile"]);
        command
    }

    pub(crate) fn run(&self, command: &mut Command) -> Client {
        let log = self.path("stderr");
        let process = Process(command.stderr(File::create(&log).unwrap()).spawn().unwrap());
        Client { process, log }
    }
}

pub(crate) struct Client {
    process: Process,
    log: PathBuf,
}

impl Client {
    pub(crate) fn stderr(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        wait_for("the client to exit", || self.process.0.try_wait().unwrap()).code()
    }

    /// `name` is as `kill` knows it, such as `HUP`.
    pub(crate) fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.process.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub(crate) fn wait_for_the_map(&mut self) {
        self.wait_for("the map", |client| client.stderr().contains(" is at ").then_some(()));
    }

    /// Asks until there is an answer, and fails at once if the client stops.
    #[track_caller]
    pub(crate) fn wait_for<T>(&mut self, what: &str, check: impl Fn(&Self) -> Option<T>) -> T {
        wait_for(what, || {
            let is_running = self.process.0.try_wait().unwrap().is_none();
            assert!(is_running, "the client stopped:\n{}", self.stderr());
            check(self)
        })
    }

    /// Where a planet is in the window, once the match is on screen.
    pub(crate) fn find(&mut self, planet: &str) -> [i32; 2] {
        self.wait_for("the map", |client| client.place_of(planet))
    }

    /// Where the client's debug log says that a planet is.
    pub(crate) fn place_of(&self, planet: &str) -> Option<[i32; 2]> {
        let log = self.stderr();
        let (_, rest) = log.rsplit_once(&format!(" {planet} is at "))?;
        let (x, y) = rest.split_once('\n')?.0.split_once(' ')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    }
}

pub(crate) struct Desktop {
    display: String,
    _xvfb: Process,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// Waits its turn: one software renderer takes every core there is.
    pub(crate) fn open() -> Self {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut xvfb = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("these tests need Xvfb; scripts/check installs it");
        // It picks a free display, and names it once it is ready.
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next();
        Self {
            display: format!(":{}", number.expect("Xvfb did not start").unwrap()),
            _xvfb: xvfb,
            _turn: turn,
        }
    }

    pub(crate) fn show<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display)
    }

    /// Runs the client with the keyboard, and with the log that says where the planets are.
    pub(crate) fn start(&self, account: &Account, arguments: &[&str]) -> Client {
        let log = "myriad::ui::map=debug,myriad_host=info,myriad_server=info,myriad_web=info";
        let client = account.run(self.show(account.myriad(arguments).env("RUST_LOG", log)));
        self.focus();
        client
    }

    /// Real input, as a chain of xdotool commands. The window fills the screen.
    pub(crate) fn input(&self, script: &str) {
        let status = self.show(Command::new("xdotool").args(script.split_whitespace())).status();
        assert!(
            status.expect("these tests need xdotool; scripts/check installs it").success(),
            "{script}"
        );
    }

    /// With no window manager, nothing else gives the window the keyboard.
    pub(crate) fn focus(&self) {
        let script = ["search", "--onlyvisible", "--name", "Myriad", "windowfocus", "--sync"];
        wait_for("the window", || {
            self.show(Command::new("xdotool").args(script))
                .output()
                .unwrap()
                .status
                .success()
                .then_some(())
        });
    }
}

/// Somebody else at the same server.
pub(crate) struct Peer(pub(crate) Session);

impl Peer {
    pub(crate) fn player(invite: &str, name: &str) -> Self {
        Self::join(invite.parse().unwrap(), name, |options| options)
    }

    fn join(invite: Invite, name: &str, role: fn(JoinOptions) -> JoinOptions) -> Self {
        let mut options =
            role(JoinOptions::new(invite, Identity::throwaway(), name.parse().unwrap()));
        options.timeout = PATIENCE;
        Self(Network::background().unwrap().join(options))
    }

    #[track_caller]
    pub(crate) fn wait_for<T>(
        &mut self,
        what: &str,
        mut check: impl FnMut(&Session) -> Option<T>,
    ) -> T {
        wait_for(what, || {
            while self.0.poll().is_some() {}
            check(&self.0)
        })
    }

    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&Session) -> bool) {
        self.wait_for(what, |seen| holds(seen).then_some(()));
    }
}

/// A server on loopback, and a spectator through whom a test sees what the server has done.
pub(crate) struct Arena {
    pub(crate) onlooker: Peer,
    server: Server,
}

impl Arena {
    pub(crate) fn new(options: ServerOptions) -> Self {
        let server = Server::start(options).unwrap();
        let invite = server.local_invite().clone();
        Self { onlooker: Peer::join(invite, "Onlooker", JoinOptions::spectating), server }
    }

    pub(crate) fn invite(&self) -> String {
        self.server.local_invite().to_string()
    }

    #[track_caller]
    pub(crate) fn wait_for<T>(
        &mut self,
        what: &str,
        check: impl FnMut(&Session) -> Option<T>,
    ) -> T {
        self.onlooker.wait_for(what, check)
    }
}
