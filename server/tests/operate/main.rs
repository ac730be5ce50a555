//! Running a dedicated server: its config file, its admin, and what it tells of itself.

mod admin;
mod config;
mod observe;
#[path = "../common/patience.rs"]
mod patience;
mod resting;
mod rig;
mod typed;
#[cfg(unix)]
mod unread_log;
