//! The real hub, with real servers and clients.

mod agones;
mod harness;
#[cfg(target_os = "linux")]
mod https;
mod matches;
#[cfg(target_os = "linux")]
mod nat;
#[cfg(target_os = "linux")]
mod nginx;
mod pem;
mod rooms;
