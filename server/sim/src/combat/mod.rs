//! Shots: the turrets that fire some, and the damage that all of them do.

mod damage;
#[cfg(test)]
mod tests;
mod turrets;

use legion::Resources;
use myriad_protocol::{PlanetId, Shot, TeamId};

pub(crate) use self::damage::Graveyard;

use crate::schedule::{ScheduleBuilder, Stage};
use crate::ships::Target;

pub(crate) fn install(schedule: &mut ScheduleBuilder, resources: &mut Resources) {
    resources.insert(Hits::default());
    resources.insert(Casualties::default());
    schedule.add(Stage::Arrivals, damage::scuttle_defeated_system()).after("launch_ships");
    (schedule.add(Stage::Planets, turrets::fire_turrets_system()))
        .after("construct")
        .before("run_factories");
    schedule.add(Stage::Aftermath, damage::deal_damage_system());
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub victim: Target,
    pub damage: f32,
    pub zone: PlanetId,
    /// `None` if no team did it.
    pub shot: Option<Shot>,
}

/// This tick's shots. They land only after everybody has fired, so two ships can kill each other.
#[derive(Default)]
pub(crate) struct Hits(pub Vec<Hit>);

/// The ships that this tick's shots have destroyed. It stays empty in a match without reports.
#[derive(Default)]
pub(crate) struct Casualties(pub Vec<Casualty>);

pub(crate) struct Casualty {
    pub zone: PlanetId,
    pub team: TeamId,
    pub strength: u32,
    /// The call sign of the fleet that it was the last ship of.
    pub last_of: Option<u16>,
}
