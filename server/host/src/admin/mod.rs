//! What an admin can ask of a server, and what it answers.

mod answer;
mod directive;
mod vitals;

pub use answer::{Answer, FigureList, Listed, PlayerEntry, PlayerList, SaveList};
pub use directive::Directive;
pub use vitals::{DiskHealth, HEALTH_TIMEOUT, Shortage, Vitals};
