//! The commands of `myriad-server`.

pub(crate) mod serve;
