//! Where lines come from and go to: standard input and output, or a bot.

mod bot;
pub(crate) mod input;
pub(crate) mod output;
mod remarks;

use std::future::pending;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use myriad_local::Program;
use tokio::sync::mpsc::Receiver;

use self::bot::Bot;
use self::input::Line;
use crate::error::{BotFault, Error};

pub(crate) enum Terminal {
    Standard(Receiver<Line>),
    Bot(Box<Bot>),
}

impl Terminal {
    pub(crate) fn open(bot: Option<&Program>) -> Result<Self, Error> {
        Ok(match bot {
            Some(program) => Self::Bot(Bot::start(program)?.into()),
            None => Self::Standard(input::lines()?),
        })
    }

    pub(crate) fn is_typed(&self) -> bool {
        matches!(self, Self::Standard(_)) && io::stdin().is_terminal()
    }

    /// How long a turn in lockstep may take. A person, or a program that has started us, has for ever.
    pub(crate) fn patience(&self) -> Option<Duration> {
        match self {
            Self::Standard(_) => None,
            Self::Bot(bot) => Some(bot.patience),
        }
    }

    pub(crate) fn write(&mut self, text: String) -> Result<(), Error> {
        match self {
            Self::Standard(_) => Ok(io::stdout().write_all(text.as_bytes())?),
            Self::Bot(bot) => Ok(bot.write(&text)?),
        }
    }

    /// The next line, or `None` at the end. Unless `listening`, it only keeps the output flowing.
    /// Cancelling it loses nothing.
    pub(crate) async fn read(&mut self, listening: bool) -> Result<Option<Line>, BotFault> {
        match self {
            Self::Standard(lines) if listening => Ok(lines.recv().await),
            Self::Standard(_) => pending().await,
            Self::Bot(bot) => bot.read(listening).await,
        }
    }

    /// Gives a bot a moment to end by itself, and then ends it with all that it has started.
    pub(crate) async fn close(self) -> Result<(), BotFault> {
        match self {
            Self::Standard(_) => Ok(()),
            Self::Bot(bot) => bot.close().await,
        }
    }
}
