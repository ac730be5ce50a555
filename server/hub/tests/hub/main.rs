//! The real hub, with real servers and clients.

mod agones;
mod broadcasts;
mod harness;
#[cfg(target_os = "linux")]
mod https;
mod matches;
#[cfg(target_os = "linux")]
mod nat;
#[cfg(target_os = "linux")]
mod nginx;
mod pem;
mod replays;
mod rooms;
