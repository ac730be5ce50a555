//! How a match begins, runs, stands still and ends.

mod attendance;
mod controls;
mod inquiries;
mod lobby;
mod orders;
pub(super) mod pauses;
mod phases;
mod play_on;
pub(super) mod shortage;
pub(super) mod status;
