//! What has just happened, and what threatens the player.
//!
//! [`News`] is told once, and an [`Alert`] stands for as long as its cause. Both go by [`Threat`].

mod alerts;
mod battles;
mod empires;
mod horde;
pub(crate) mod neighbourhood;
mod reports;
mod story;
mod threat;
mod tracker;
pub(crate) mod truces;
mod wormholes;

pub use self::alerts::{Alert, Alerts, Concern};
pub use self::battles::marked_battles;
pub use self::story::{Happening, News};
pub use self::threat::Threat;
pub use self::tracker::NewsTracker;
pub use self::wormholes::WormholeState;
