//! From what is selected to an order, with the words before it and after it.

pub mod choices;
mod preview;
pub mod roster;
mod selection;
mod wording;

pub use self::preview::{Preview, rally_targets, send_targets};
pub use self::selection::{Selection, commands};
pub use self::wording::{confirmation, describe, fleet_task, outlook, summary};
