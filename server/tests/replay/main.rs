//! Replays: recorded from real matches into real files, then played, damaged and resumed.

mod bad_files;
mod fixture;
mod harness;
mod limits;
mod playing;
mod resuming;
mod seeking;
mod serving;
