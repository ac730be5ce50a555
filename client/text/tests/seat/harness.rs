//! Talks to the client through its pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use myriad_local::{MatchFlags, Server, ServerOptions};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Never reached unless a test has failed, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(180);
/// A match of this process's own, in which nobody troubles the player.
pub(crate) const LOCAL: &str = "--local --teams 2 --seed 7 --ai idle --name Ada";

/// A lobby for two teams whose AIs do nothing, with `rules` on top of the skirmish's.
pub(crate) fn lobby(rules: &str) -> Server {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(rules.as_bytes()).unwrap();
    let mut game = MatchFlags::default();
    (game.teams, game.seed, game.rules) = (Some(2), Some(7), Some(file.path().into()));
    let mut options = ServerOptions::local(game);
    (options.host.ai, options.host.threads, options.host.speed) =
        (Some("idle".into()), Some(1), 4.0);
    Server::start(options).unwrap()
}

pub(crate) fn spawn(args: &str, profile: &Path) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_myriad-text"));
    command.env_clear().args(args.split_whitespace()).arg("--profile").arg(profile);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Pipes all of `input` in, and gives the exit code, standard output and standard error.
pub(crate) fn script(args: &str, input: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    let profile = TempDir::new().unwrap();
    let mut child = spawn(args, profile.path());
    // A client that refuses its arguments has closed the pipe.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    (output.status.code(), stdout, stderr)
}

/// A client with `--json`, and every message from it that was not an answer.
pub(crate) struct Bot {
    child: Child,
    lines: Receiver<String>,
    events: Vec<Value>,
    asked: u64,
}

impl Bot {
    pub(crate) fn start(args: &str, profile: &TempDir) -> Self {
        let mut child = spawn(&format!("{args} --json"), profile.path());
        let (sender, lines) = mpsc::channel();
        let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || stdout.try_for_each(|line| sender.send(line.unwrap())));
        let mut bot = Self { child, lines, events: Vec::new(), asked: 0 };
        bot.ask(json!({"cmd": "players"}));
        bot
    }

    pub(crate) fn ask(&mut self, mut command: Value) -> Value {
        self.asked += 1;
        command["id"] = self.asked.into();
        writeln!(self.child.stdin.as_ref().unwrap(), "{command}").unwrap();
        loop {
            let message = self.read(&command.to_string());
            if message["answer"] == true {
                assert_eq!(message["id"], self.asked, "{message}");
                return message;
            }
            self.events.push(message);
        }
    }

    /// Asks, and expects anything but an error.
    #[track_caller]
    pub(crate) fn must(&mut self, command: Value) -> Value {
        let answer = self.ask(command.clone());
        assert_ne!(answer["type"], "error", "{command}: {answer}");
        answer
    }

    /// Takes the oldest event of this type, waiting for one if need be.
    pub(crate) fn event(&mut self, kind: &str) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(|event| event["type"] == kind) {
                return self.events.remove(index);
            }
            let message = self.read(kind);
            self.events.push(message);
        }
    }

    /// The viewer's first planet, and a neutral one beside it.
    pub(crate) fn home_and_neighbour(&mut self) -> (Value, Value) {
        let home = self.must(json!({"cmd": "planets", "filter": "mine"}))["planets"][0].take();
        let front = self.must(json!({"cmd": "planets", "filter": "front"}))["planets"].take();
        let beside = |p: &&Value| home["lanes"].as_array().unwrap().contains(&p["name"]);
        let neutral =
            front.as_array().unwrap().iter().filter(beside).find(|p| p["owner"].is_null());
        (home["name"].clone(), neutral.unwrap()["name"].clone())
    }

    /// Ends the input, and gives the exit code.
    pub(crate) fn finish(mut self) -> Option<i32> {
        drop(self.child.stdin.take());
        self.child.wait().unwrap().code()
    }

    fn read(&mut self, awaited: &str) -> Value {
        let line = self.lines.recv_timeout(PATIENCE);
        let line =
            line.unwrap_or_else(|why| panic!("{why} awaiting {awaited}: {:#?}", self.events));
        serde_json::from_str(&line).unwrap()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
