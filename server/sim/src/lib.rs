//! Myriad's simulation and AI.
//!
//! A [`MatchSetup`] and the [`Command`]s given, each at its tick, determine a match down to its
//! [`Simulation::state_hash`], on any machine and any number of threads. This crate knows no
//! sockets, cameras or wall-clock time.

mod ai;
mod checkpoint;
mod combat;
mod constants;
mod diplomacy;
mod error;
mod fleets;
mod galaxy;
mod handbook;
mod liveries;
mod mods;
pub mod module;
mod modules;
mod orders;
mod pilots;
mod planets;
mod plans;
mod presets;
mod random;
mod reports;
mod rules;
mod scenario;
mod schedule;
mod sensors;
mod setup;
mod ships;
mod simulation;
mod spelling;
mod standing;
mod teams;
mod tiles;
pub mod toml_file;
mod totals;
mod treasury;

pub use checkpoint::{Checkpoint, RestoreError};
pub use error::SetupError;
pub use modules::{Books, FogFilter};
pub use orders::Command;
pub use rules::{Personality, Rules, TuneError};
pub use schedule::SystemTiming;
pub use setup::{MatchSetup, Scenario, Seat};
pub use simulation::Simulation;
pub use totals::Totals;
