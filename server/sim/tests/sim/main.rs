//! The simulation's behaviour, through its public interface. One binary keeps linking short.

mod autopilot;
mod bounds;
mod checkpoints;
mod classic;
mod determinism;
mod diplomacy;
mod endless;
mod extremes;
mod files;
mod flight;
mod fog;
mod game;
mod insight;
mod maps;
mod modules;
mod onslaught;
mod orders;
mod planets;
mod refusals;
mod terrain;
mod treasury;
mod tuning;
mod victory;
mod wildlife;
mod wormholes;
