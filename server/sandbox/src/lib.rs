//! Loads a mod's WebAssembly, and runs it within a budget of fuel and memory.
//!
//! A mod imports nothing, so it has no files, network or clock. Each run gets a new instance, so it
//! remembers only what it hands back. This crate knows nothing of what those bytes mean.

mod load;
mod manifest;
mod run;

pub use self::load::{LoadError, Mod};
pub use self::manifest::{Manifest, Reading, Stage};
pub use self::run::Failure;
