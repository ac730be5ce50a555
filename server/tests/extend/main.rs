//! Mods and bots, as their authors run them.

mod bad_bots;
mod bad_mods;
mod example_mods;
mod harness;
mod league;
