//! The commands of `myriad-server`.

pub(crate) mod admin;
pub(crate) mod config;
pub(crate) mod league;
pub(crate) mod log;
mod measure;
pub(crate) mod ping;
mod reach;
pub(crate) mod replay_info;
pub(crate) mod serve;
pub(crate) mod sim;
