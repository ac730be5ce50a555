//! Starts the tool, follows its progress and reads its report.

use std::io::{BufRead, BufReader, Lines};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, Stdio};

use myriad_host::MatchFlags;
use myriad_server::ServerOptions;
use serde_json::Value;
use tempfile::TempDir;

/// A small war in the tool's own process.
pub(crate) const LOCAL: &str = "--local --ships 2000 --teams 2 --seed 7";
/// A busy test machine must not make a run invalid. Any other run is a test of that very guard.
const LENIENT: [&str; 2] = ["--max-lag", "10min"];

pub(crate) struct Running {
    child: Child,
    progress: Lines<BufReader<ChildStderr>>,
    stderr: String,
    folder: TempDir,
}

#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) json: Value,
    pub(crate) html: String,
}

/// Starts the tool with `args`, which are split at spaces, in a folder of its own.
pub(crate) fn start(args: &str) -> Running {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_myriad-loadtest"));
    command.env_clear().env("TMPDIR", folder.path());
    command.current_dir(&folder).args(args.split_whitespace());
    for [flag, value] in [LENIENT, ["--json", "r.json"], ["--html", "r.html"], ["--warmup", "0s"]] {
        if !args.contains(flag) {
            command.args([flag, value]);
        }
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let progress = BufReader::new(child.stderr.take().unwrap()).lines();
    Running { child, progress, stderr: String::new(), folder }
}

pub(crate) fn run(args: &str) -> Finished {
    start(args).finish()
}

#[cfg(unix)]
pub(crate) fn signal(process: &Child, name: &str) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Running {
    /// Waits until the measurement has seen the server's ticks.
    pub(crate) fn until_measuring(mut self) -> Self {
        let mut measuring = 0;
        while measuring < 2 {
            let line = self.progress.next().unwrap_or_else(|| panic!("{}", self.stderr)).unwrap();
            measuring += u32::from(line.contains("measuring") && line.contains("tick"));
            self.stderr += &(line + "\n");
        }
        self
    }

    /// The folders that the tool has made in its own, which is also where it keeps temporary files.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        let entries = self.folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        entries.filter(|path| path.is_dir()).collect()
    }

    pub(crate) fn wait(&mut self) {
        self.stderr.extend(self.progress.by_ref().map(|line| line.unwrap() + "\n"));
        self.child.wait().unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        signal(&self.child, name);
    }

    pub(crate) fn finish(mut self) -> Finished {
        let stdout = self.child.stdout.take().unwrap();
        let stdout = std::thread::spawn(|| std::io::read_to_string(stdout).unwrap());
        self.stderr.extend(self.progress.by_ref().map(|line| line.unwrap() + "\n"));
        let file =
            |name| std::fs::read_to_string(self.folder.path().join(name)).unwrap_or_default();
        Finished {
            code: self.child.wait().unwrap().code(),
            stdout: stdout.join().unwrap(),
            json: serde_json::from_str(&file("r.json")).unwrap_or_default(),
            html: file("r.html"),
            stderr: std::mem::take(&mut self.stderr),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Finished {
    /// Checks the exit code, and that the report's verdict agrees with it.
    #[track_caller]
    pub(crate) fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stderr, self.stdout);
        let verdict = [Some("pass"), Some("fail"), None, Some("invalid")][code as usize];
        assert_eq!(self.json["verdict"].as_str(), verdict);
        self
    }

    #[track_caller]
    pub(crate) fn because(self, words: &str) -> Self {
        let reasons = self.json["reasons"].to_string();
        assert!(reasons.contains(words) && self.stdout.contains(words), "{}", self.stdout);
        self
    }

    /// The figure at a path such as `slow.join_ms.p50`.
    #[track_caller]
    pub(crate) fn get(&self, path: &str) -> f64 {
        let value = path.split('.').fold(&self.json, |value, key| &value[key]);
        value.as_f64().unwrap_or_else(|| panic!("{path} is {value}\n{}", self.stdout))
    }
}

/// A running skirmish, for a server in the test's process.
pub(crate) fn skirmish() -> ServerOptions {
    let mut game = MatchFlags::default();
    (game.teams, game.seed) = (Some(2), Some(7));
    let mut options = ServerOptions::watch(game);
    options.host.threads = Some(1);
    options
}
