//! The commands of `myriad-server`.

pub(crate) mod admin;
pub(crate) mod broadcast;
pub(crate) mod config;
mod entrants;
pub(crate) mod league;
mod measure;
mod network;
pub(crate) mod ping;
pub(crate) mod replay_info;
pub(crate) mod serve;
pub(crate) mod sim;
mod web;
