//! The feeds and the replica together, over a simulated link on a fake clock.

mod bytes;
mod delay;
mod fog;
mod harness;
mod large_maps;
mod pacing;
mod replication;
mod tables;
mod wildlife;
