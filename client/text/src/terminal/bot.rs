//! A program that plays the seat through its standard input and output.

use std::collections::VecDeque;
use std::future::pending;
use std::process::Stdio;
use std::time::Duration;

use myriad_local::Program;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::input::{self, Line, MAX_LINE_BYTES};
use super::remarks::Remarks;
use crate::error::{BotFault, Error};

const MAX_UNREAD_BYTES: usize = 16 << 20;
/// How long a bot has to end by itself.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Bot {
    pub(super) patience: Duration,
    child: Child,
    group: ProcessGroup,
    /// `None` once it has stopped reading.
    input: Option<ChildStdin>,
    unread: VecDeque<u8>,
    output: BufReader<ChildStdout>,
    /// As much of its next line as has come.
    line: Vec<u8>,
    remarks: Remarks,
}

/// A bot may be a script that starts others. Dropping this ends them all.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has process groups"))]
struct ProcessGroup(Option<u32>);

impl Bot {
    pub(super) fn start(program: &Program) -> Result<Self, Error> {
        let mut command = Command::new(&program.words[0]);
        command.args(&program.words[1..]).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        command.process_group(0);
        let unstartable = |cause| Error::Unstartable { program: program.words[0].clone(), cause };
        let mut child = command.spawn().map_err(unstartable)?;
        let (output, remarks) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        Ok(Self {
            patience: program.patience,
            group: ProcessGroup(child.id()),
            input: child.stdin.take(),
            unread: VecDeque::new(),
            output: BufReader::new(output),
            line: Vec::new(),
            remarks: Remarks::follow(remarks, program.nickname()),
            child,
        })
    }

    /// It never waits, so a bot that does not read cannot hold anything up.
    pub(super) fn write(&mut self, text: &str) -> Result<(), BotFault> {
        if self.input.is_some() {
            self.unread.extend(text.as_bytes());
        }
        if self.unread.len() > MAX_UNREAD_BYTES {
            return Err(BotFault::Deaf(MAX_UNREAD_BYTES >> 20));
        }
        Ok(())
    }

    pub(super) async fn read(&mut self, listening: bool) -> Result<Option<Line>, BotFault> {
        let Self { child, group, input, unread, output, line, .. } = self;
        let mut rest = output.take(MAX_LINE_BYTES - line.len() as u64);
        tokio::select! {
            biased;
            () = async { deliver(input, unread).await; pending().await } => {}
            _ = rest.read_until(b'\n', line), if listening => {}
            // What it has started may hold its output open.
            () = async { child.wait().await.ok(); group.end(); pending().await } => {}
        }
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            return Err(BotFault::LongLine(MAX_LINE_BYTES >> 10));
        }
        Ok((!line.is_empty()).then(|| input::decode(std::mem::take(line))))
    }

    /// An error if it has ended with one.
    pub(super) async fn close(mut self) -> Result<(), BotFault> {
        let ending = async {
            deliver(&mut self.input, &mut self.unread).await;
            self.input = None;
            self.child.wait().await
        };
        let status = timeout(GRACE, ending).await;
        self.group.end();
        let last_remark =
            timeout(GRACE, &mut self.remarks.last).await.ok().and_then(Result::ok).flatten();
        match status {
            Ok(Ok(status)) if !status.success() => Err(BotFault::Crash { status, last_remark }),
            _ => Ok(()),
        }
    }
}

/// Cancelling it loses nothing.
async fn deliver(input: &mut Option<ChildStdin>, unread: &mut VecDeque<u8>) {
    while let Some(pipe) = input.as_mut().filter(|_| !unread.is_empty()) {
        match pipe.write(unread.as_slices().0).await {
            Ok(written) => drop(unread.drain(..written)),
            Err(_) => (*input, *unread) = (None, VecDeque::new()),
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}

impl ProcessGroup {
    fn end(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.0.take().and_then(|id| rustix::process::Pid::from_raw(id as i32))
        {
            rustix::process::kill_process_group(group, rustix::process::Signal::KILL).ok();
        }
    }
}
