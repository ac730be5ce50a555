//! Replays: recorded from real matches into real files, then played, damaged and resumed.

mod bad_files;
mod fixture;
mod limits;
mod playing;
mod resuming;
mod rig;
mod seeking;
mod serving;
