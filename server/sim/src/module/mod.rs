//! How a feature joins a match, with its own rules, systems, state and table.
//!
//! `server/sim/examples/uprising.rs` is a whole module from outside this crate.

mod installer;
mod keeper;
mod listing;

use std::any::Any;

use glam::Mat3;
pub use installer::Installer;
pub(crate) use installer::Publisher;
pub(crate) use keeper::{Encode, Keeper, Saved};
pub use listing::Listing;
pub(crate) use listing::Modules;
use myriad_protocol::insight::Reason;
use myriad_protocol::{Chart, PlanetId, Strategic, Tick};

pub use crate::schedule::{Entry, Inbox, Outbox, ScheduleError, Stage};
use crate::toml_file::Fault;

/// A feature, as the figures of its table in the rules.
///
/// Only [`check`](Self::check) is called while it is off. No method may depend on anything but its
/// arguments, or matches would not repeat.
pub trait Module: Any + Send + Sync {
    fn is_on(&self) -> bool;

    /// Adds its systems and state, whenever a match is made or restored.
    fn install(&self, installer: &mut Installer);

    /// Refuses figures that it could not run on. Every number is known to be finite and not negative.
    fn check(&self) -> Result<(), Fault> {
        Ok(())
    }

    /// The team that it plays itself. The seats are then all allied against that team.
    fn outsider(&self) -> Option<Outsider> {
        None
    }

    /// Adds to the map of a new match, or says in one sentence why it cannot be played there.
    fn draft(&self, _draft: &mut Draft) -> Result<(), String> {
        Ok(())
    }

    /// The share of its speed that a ship keeps in the map's nebulae.
    fn nebula_pace(&self) -> f32 {
        1.0
    }

    /// What a team's AI should make of a planet. `view` has only what that team knows.
    fn advise(&self, _view: &Strategic, _planet: PlanetId, _now: Tick) -> Advice {
        Advice::default()
    }
}

/// A team with no seat, home or plan, which builds nothing.
///
/// It needs no planet to stay in the match, and its fighters capture without workers or a lane. Its
/// module launches its ships, gives its orders, and says when the match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outsider {
    pub name: &'static str,
    pub colour: [u8; 3],
}

/// A map before its match begins.
#[non_exhaustive]
pub struct Draft {
    pub chart: Chart,
    /// The map's symmetry. Planets come in runs of this length, each a turned copy of the first.
    pub turns: Vec<Mat3>,
    /// Ships and moons orbit within this height of a planet's surface.
    pub orbits: f32,
}

/// What the AI cannot read off the ships and planets themselves. All modules' advice adds up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// Enemy strength that is coming to the planet, and is not yet in any fleet.
    pub threat: f32,
    /// The strength that its traders need near them.
    pub escort: f32,
    /// Why they need it, for those who ask the AI.
    pub escort_for: Option<Reason>,
    /// The share that is added to its income.
    pub bounty: f32,
}

impl Advice {
    fn and(self, other: Self) -> Self {
        Self {
            threat: self.threat + other.threat,
            escort: self.escort + other.escort,
            escort_for: self.escort_for.or(other.escort_for),
            bounty: self.bounty + other.bounty,
        }
    }
}
