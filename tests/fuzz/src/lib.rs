//! Each parser that reads what somebody else wrote, as a function of bytes. The property tests and
//! the fuzz targets share them. `docs/testing.md` has the commands.

pub mod client_frames;
pub mod commands;
pub mod courses;
pub mod hub_messages;
pub mod invites;
pub mod mods;
pub mod replays;
pub mod routers;
pub mod rules;
pub mod saves;
pub mod server_frames;

pub struct Subject {
    pub name: &'static str,
    /// Inputs that are accepted, as today's product makes them.
    pub examples: fn() -> Vec<Vec<u8>>,
    /// Reads the input, uses what it has read, and returns whether it was accepted. Any panic is
    /// a bug.
    pub exercise: fn(&[u8]) -> bool,
}

pub const SUBJECTS: [Subject; 11] = [
    client_frames::SUBJECT,
    server_frames::SUBJECT,
    courses::SUBJECT,
    invites::SUBJECT,
    saves::SUBJECT,
    replays::SUBJECT,
    commands::SUBJECT,
    hub_messages::SUBJECT,
    mods::SUBJECT,
    routers::SUBJECT,
    rules::SUBJECT,
];
