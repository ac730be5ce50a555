//! What the state of a match means to a player. Each client is a skin on it, and so they agree.
//!
//! A client keeps a [`WarView`] in step with its replica, and hands it to the modules below. This
//! crate knows no Bevy, egui, DOM, sockets, files or clocks.

pub mod camera;
pub mod fixture;
pub mod news;
pub mod notices;
pub mod orders;
pub mod planet;
pub mod rewind;
pub mod scenery;
pub mod seats;
pub mod sound;
pub mod standings;
mod war;
pub mod words;

pub use self::war::WarView;
