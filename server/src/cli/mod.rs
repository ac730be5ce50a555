//! The commands of `myriad-server`.

pub(crate) mod league;
mod measure;
pub(crate) mod serve;
pub(crate) mod sim;
