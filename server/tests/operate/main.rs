//! Running a dedicated server: its flags, its config file, its admin, and what it tells of itself.

mod admin;
mod config;
mod data_folder;
mod harness;
mod observe;
mod resting;
mod serve;
#[cfg(target_os = "linux")]
mod small_disk;
mod typed;
#[cfg(unix)]
mod unread_log;
mod web;
