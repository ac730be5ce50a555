//! Myriad's simulation and AI.
//!
//! A [`MatchSetup`] and the [`Command`]s given, each at its tick, determine a match down to its
//! [`Simulation::state_hash`], on any machine and any number of threads. This crate knows no
//! sockets, cameras or wall-clock time.

mod ai;
mod checkpoint;
mod columns;
mod dice;
mod error;
mod fleets;
mod fog;
mod galaxy;
mod journal;
mod log;
mod modules;
mod onslaught;
mod orders;
mod planets;
mod rules;
mod scenario;
mod schedule;
mod setting;
mod setup;
mod ships;
mod simulation;
mod teams;
mod terrain;
mod tiles;
mod victory;
mod view;
mod ways;
mod wildlife;
mod workers;
mod wormholes;

pub use ai::Personality;
pub use checkpoint::{Checkpoint, RestoreError};
pub use error::SetupError;
pub use fog::Lookout;
pub use journal::{Sighting, Totals};
pub use orders::Command;
pub use rules::{Rules, TuneError};
pub use schedule::SystemTiming;
pub use setup::{MatchSetup, Scenario, Seat};
pub use ships::Berth;
pub use simulation::Simulation;
pub use wildlife::Books;

/// What a feature needs to add its own systems to a match. See [`Simulation::with_modules`].
pub mod module {
    pub use crate::modules::{Installer, Module};
    pub use crate::schedule::{Entry, Inbox, Outbox, ScheduleError, Stage};
}

/// How rules and AI files are read, so that other files get the same tolerance and messages.
pub mod toml_file {
    pub use crate::rules::{Fault, Source, suggest};
}
