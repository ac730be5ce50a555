//! Shows what a bot writes to its standard error on ours.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;

use myriad_protocol::control::{Name, Text};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::ChildStderr;
use tokio::task::JoinHandle;

use super::input::MAX_LINE_BYTES;

/// No more of a bot's lines are shown.
const MOST_LINES: usize = 1000;

/// A thread does the writing, so that a slow reader of ours cannot make the bot seem to hang.
/// Dropping this waits until it has caught up.
pub(super) struct Remarks {
    /// It ends with the bot's standard error, and gives its last line.
    pub(super) last: JoinHandle<Option<Text>>,
    /// `None` stops the writer.
    lines: Sender<Option<String>>,
    writer: Option<thread::JoinHandle<()>>,
}

impl Remarks {
    pub(super) fn follow(pipe: ChildStderr, name: Name) -> Self {
        let (lines, unwritten) = mpsc::channel::<Option<String>>();
        let writer = thread::spawn(move || {
            while let Ok(Some(line)) = unwritten.recv() {
                io::stderr().write_all(line.as_bytes()).ok();
            }
        });
        Self { last: tokio::spawn(read(pipe, name, lines.clone())), lines, writer: Some(writer) }
    }
}

async fn read(pipe: ChildStderr, name: Name, shown: Sender<Option<String>>) -> Option<Text> {
    let (mut pipe, mut line, mut last) = (BufReader::new(pipe), Vec::new(), None);
    for count in 0.. {
        line.clear();
        match (&mut pipe).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await {
            Ok(0) | Err(_) => break,
            Ok(_) if line.trim_ascii().is_empty() => continue,
            Ok(_) => {}
        }
        let remark = last.insert(Text::lossy(&String::from_utf8_lossy(&line)));
        let line = match count {
            ..MOST_LINES => format!("{name}: {remark}\n"),
            MOST_LINES => format!("{name}: (its further lines are left out)\n"),
            _ => continue,
        };
        shown.send(Some(line)).ok();
    }
    last
}

impl Drop for Remarks {
    fn drop(&mut self) {
        self.lines.send(None).ok();
        self.writer.take().map(thread::JoinHandle::join);
    }
}
