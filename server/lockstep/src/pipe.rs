//! The process of `myriad-text` that seats one bot.

use std::env;
use std::io::{self, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use myriad_protocol::lockstep::{self, Ask, Turn};

use crate::Program;

/// It times its bot, and ends whatever that has started. Dropping this waits until it has.
pub(crate) struct Pipe {
    /// Before `_process`, so that the seat sees the end of its input and goes.
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    _process: Reaped,
}

struct Reaped(Child);

impl Pipe {
    pub(crate) fn open(program: &Program) -> io::Result<Self> {
        let mut child = Command::new(text_client())
            .arg(format!("--referee={}", myriad_protocol::release()))
            .arg(format!("--bot={}", program.command))
            .arg(format!("--bot-timeout={}", program.patience.as_secs()))
            // They were meant for this program, which has warned of any mistake in them.
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| !name.to_string_lossy().starts_with("MYRIAD_")))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Self { input, output: BufReader::new(output), _process: Reaped(child) })
    }

    /// A seat that has gone is found out by [`Self::hear`].
    pub(crate) fn tell(&mut self, turn: &Turn) {
        lockstep::write(&mut self.input, turn).ok();
    }

    pub(crate) fn hear(&mut self) -> io::Result<Ask> {
        lockstep::read(&mut self.output)
    }
}

impl Drop for Reaped {
    fn drop(&mut self) {
        self.0.wait().ok();
    }
}

fn text_client() -> PathBuf {
    let name = format!("myriad-text{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().map(|own| own.with_file_name(&name));
    beside.ok().filter(|path| path.is_file()).unwrap_or(name.into())
}
