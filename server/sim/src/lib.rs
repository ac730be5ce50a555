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
mod galaxy;
mod journal;
mod log;
pub mod module;
mod modules;
mod orders;
mod planets;
mod presets;
mod rules;
mod scenario;
mod schedule;
mod setting;
mod setup;
mod ships;
mod simulation;
mod spelling;
mod teams;
mod tiles;
pub mod toml_file;
mod victory;
mod view;
mod ways;
mod workers;

pub use ai::Personality;
pub use checkpoint::{Checkpoint, RestoreError};
pub use error::SetupError;
pub use journal::{Sighting, Totals};
pub use modules::{Books, Lookout};
pub use orders::Command;
pub use rules::{Rules, TuneError};
pub use schedule::SystemTiming;
pub use setup::{MatchSetup, Scenario, Seat};
pub use ships::Berth;
pub use simulation::Simulation;
