//! `myriad-text`: a full seat in a terminal, in words for people or in JSON Lines for programs.
//!
//! A line becomes a [`command::Command`], which gets exactly one message in answer.
//! Commands are carried out one at a time, so a script never has to guess how long one takes.

mod answers;
mod args;
pub mod command;
mod drive;
mod error;
mod game;
mod run;
mod seat;
mod terminal;

pub use self::run::main;
