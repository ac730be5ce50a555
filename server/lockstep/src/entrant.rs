//! Who can play a team in lockstep: an AI, or a program.

use std::path::Path;
use std::time::Duration;

use myriad_protocol::control::Name;
use myriad_protocol::lockstep::PROGRAM_PREFIX;
use myriad_sim::Personality;

use crate::LockstepError;

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    Ai(Personality),
    Program(Program),
}

/// A bot's command. Only a command line makes one: no setup, save or message can hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub command: String,
    /// The program and its arguments. The command is split as a shell would, but no shell sees it.
    pub words: Vec<String>,
    /// The real time that it may take over one turn.
    pub patience: Duration,
}

impl Entrant {
    /// From a personality's name, a TOML file or `exec:COMMAND`.
    pub fn load(typed: &str, patience: Duration) -> Result<Self, LockstepError> {
        match typed.strip_prefix(PROGRAM_PREFIX) {
            Some(command) => Program::new(command, patience).map(Self::Program),
            None => Ok(Self::Ai(Personality::load(typed)?)),
        }
    }

    /// As reports call it.
    pub fn name(&self) -> String {
        match self {
            Self::Ai(ai) => ai.name().to_owned(),
            Self::Program(program) => format!("{PROGRAM_PREFIX}{}", program.command),
        }
    }
}

impl Program {
    pub const DEFAULT_PATIENCE_SECONDS: u16 = 10;

    pub fn new(command: &str, patience: Duration) -> Result<Self, LockstepError> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| LockstepError::NoCommand(command.into()))?;
        Ok(Self { command: command.trim().into(), words, patience })
    }

    /// As the players call it: `rush` for `python3 bots/rush.py`.
    pub fn nickname(&self) -> Name {
        let mut paths = self.words.iter().map(Path::new);
        let script = paths.rfind(|path| path.extension().is_some() && path.is_file());
        let stem = script.unwrap_or(Path::new(&self.words[0])).file_stem().unwrap_or_default();
        Name::lossy(&stem.to_string_lossy())
    }
}
