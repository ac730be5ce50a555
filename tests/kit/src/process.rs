//! Real programs, as a test runs them.

use std::io::{BufRead, BufReader};
use std::ops::{Deref, DerefMut};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::{env, thread};

use crate::patience::{PATIENCE, wait_for};

/// `program` with `args`, which are split at spaces, and with no variables and no terminal.
pub fn isolated(program: &str, args: &str) -> Command {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).env_clear().stdin(Stdio::null());
    // Windows opens no socket without it.
    command.envs(env::var_os("SystemRoot").map(|it| ("SystemRoot", it)));
    command
}

/// The stdout of a command that must succeed.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    let stdout = String::from_utf8(done.stdout).unwrap();
    let stderr = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout
}

/// Has `launcher`, such as `unshare`, run the calling test again, and checks that it passed.
pub fn repeat_this_test(launcher: &mut Command) {
    let name = thread::current().name().expect("a test's thread has its name").to_owned();
    launcher.arg(env::current_exe().unwrap()).args(["--exact", &name, "--nocapture"]);
    let report = succeeds(launcher);
    assert!(report.contains("1 passed"), "{report}");
}

/// A child that is killed when it is dropped, and so ends with its test, however that goes.
pub struct Process(Child);

impl Process {
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Waits for a line on the piped stdout, and closes the pipe. It is empty if the process ends first.
    pub fn first_line(&mut self) -> String {
        let mut line = String::new();
        BufReader::new(self.stdout.take().unwrap()).read_line(&mut line).unwrap();
        line
    }

    /// Follows the piped stdout.
    pub fn lines(&mut self) -> Printed {
        let (stdout, (sender, lines)) = (self.stdout.take().unwrap(), mpsc::channel());
        let lines_read = BufReader::new(stdout).lines().map_while(Result::ok);
        thread::spawn(move || lines_read.for_each(|line| drop(sender.send(line))));
        Printed(lines)
    }

    /// Sends a signal such as `TERM`. Windows has only `KILL`.
    pub fn signal(&self, name: &str) {
        if cfg!(windows) && name == "KILL" {
            succeeds(Command::new("taskkill").args(["/F", "/PID", &self.id().to_string()]));
        } else {
            succeeds(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())]));
        }
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_for("the process to end", || self.try_wait().unwrap()).code()
    }
}

/// What a process prints, line by line.
pub struct Printed(Receiver<String>);

impl Printed {
    /// The next line. `None` if the process ends first, or says no more.
    pub fn line(&self) -> Option<String> {
        self.0.recv_timeout(PATIENCE).ok()
    }

    /// The rest of the next line that starts with `label`.
    pub fn after(&self, label: &str) -> Option<String> {
        std::iter::from_fn(|| self.line()).find_map(|it| Some(it.strip_prefix(label)?.to_owned()))
    }
}

impl Deref for Process {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Process {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill().ok();
        self.wait().ok();
    }
}
