//! What is said of one planet: at a glance, and in full.

pub mod inspector;
pub mod plate;
pub mod traffic;
