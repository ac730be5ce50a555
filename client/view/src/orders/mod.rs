//! From what is selected to an order, with the words before it and after it.

pub mod choices;
mod convoy;
mod envoys;
mod offers;
mod preview;
pub mod roster;
mod selection;
mod wording;

pub use self::convoy::{Convoy, Convoys, is_garrison};
pub use self::envoys::{Counterpart, counterparts, is_asked, truce_terms};
pub use self::offers::{Offer, Shop, affordable};
pub use self::preview::{Preview, rally_targets, send_targets};
pub use self::selection::{Selection, commands};
pub use self::wording::{confirmation, describe, fleet_task, outlook, summary};
