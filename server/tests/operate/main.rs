//! Running a dedicated server: its config file, its admin, and what it tells of itself.

mod admin;
mod config;
mod data_folder;
mod observe;
mod resting;
mod rig;
#[cfg(target_os = "linux")]
mod small_disk;
mod typed;
#[cfg(unix)]
mod unread_log;
