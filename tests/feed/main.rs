//! The feeds and the replica together, over a simulated link on a fake clock.

mod bytes;
mod delay;
mod fog;
mod pacing;
mod replication;
mod rig;
mod tables;
mod wildlife;
