//! Running a dedicated server: its config file, its admin, and what it tells of itself.

mod admin;
mod config;
mod observe;
mod resting;
mod rig;
