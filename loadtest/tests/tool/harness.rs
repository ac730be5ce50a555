//! Starts the tool, follows its progress and reads its report.

use std::io::{BufRead, BufReader, Lines};
use std::path::PathBuf;
use std::process::{ChildStderr, Stdio};

use myriad_host::MatchFlags;
use myriad_server::{Server, ServerOptions};
use myriad_test_kit::process::{Process, isolated};
use serde_json::Value;
use tempfile::TempDir;

/// A small war in the tool's own process.
pub(crate) const LOCAL: &str = "--local --ships 2000 --teams 2 --seed 7";
/// A busy test machine must not make a run invalid. Any other run is a test of that very guard.
const LENIENT: [&str; 2] = ["--max-lag", "10min"];

pub(crate) struct RunningTool {
    pub(crate) process: Process,
    progress: Lines<BufReader<ChildStderr>>,
    stderr: String,
    folder: TempDir,
}

#[derive(Debug)]
pub(crate) struct FinishedTool {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) json: Value,
    pub(crate) html: String,
}

/// Starts the tool with `args`, which are split at spaces, in a folder of its own.
pub(crate) fn start(args: &str) -> RunningTool {
    let folder = TempDir::new().unwrap();
    let mut command = isolated(env!("CARGO_BIN_EXE_myriad-loadtest"), args);
    command.env("TMPDIR", folder.path()).current_dir(&folder);
    for [flag, value] in [LENIENT, ["--json", "r.json"], ["--html", "r.html"], ["--warmup", "0s"]] {
        if !args.contains(flag) {
            command.args([flag, value]);
        }
    }
    let mut process = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    let progress = BufReader::new(process.stderr.take().unwrap()).lines();
    RunningTool { process, progress, stderr: String::new(), folder }
}

pub(crate) fn run(args: &str) -> FinishedTool {
    start(args).finish()
}

impl RunningTool {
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
        self.process.wait().unwrap();
    }

    pub(crate) fn finish(mut self) -> FinishedTool {
        let stdout = self.process.stdout.take().unwrap();
        let stdout = std::thread::spawn(|| std::io::read_to_string(stdout).unwrap());
        self.wait();
        let file =
            |name| std::fs::read_to_string(self.folder.path().join(name)).unwrap_or_default();
        FinishedTool {
            code: self.process.wait().unwrap().code(),
            stdout: stdout.join().unwrap(),
            json: serde_json::from_str(&file("r.json")).unwrap_or_default(),
            html: file("r.html"),
            stderr: self.stderr,
        }
    }
}

impl FinishedTool {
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
    let game = MatchFlags { teams: Some(2), seed: Some(7), ..Default::default() };
    let mut options = ServerOptions::watch(game);
    options.host.threads = Some(1);
    options
}

pub(crate) fn server_with(adjust: impl FnOnce(&mut ServerOptions)) -> Server {
    let mut options = skirmish();
    adjust(&mut options);
    Server::start(options).unwrap()
}
