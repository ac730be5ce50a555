//! Planets and the buildings on their moons.

mod capture;
mod construction;
mod economy;
mod factories;

pub(crate) use capture::{Transfer, can_capture};
pub(crate) use construction::next_job;
use legion::Resources;
use myriad_protocol::{
    BuildingTypeId, MoonState, MoonUse, PlanetId, PlanetRole, TeamId, Tick, Ticks,
};
use serde::{Deserialize, Serialize};

use crate::rules::{Goods, Units};
use crate::schedule::{ScheduleBuilder, Stage};
use crate::ships::{Bonuses, Target};

/// Rates are per second, so nothing is lost by applying them once a snapshot instead of each tick.
pub(crate) const PERIOD: Ticks = Ticks(3);

pub(crate) fn install(schedule: &mut ScheduleBuilder, resources: &mut Resources) {
    schedule.add_event::<Transfer>(resources);
    schedule.add(Stage::Arrivals, capture::transfer_planets_system());
    schedule.add(Stage::Planets, capture::capture_planets_system()).every(PERIOD);
    schedule
        .add(Stage::Planets, economy::earn_income_system())
        .every(PERIOD)
        .after("capture_planets");
    (schedule.add(Stage::Planets, construction::construct_system()).every(PERIOD))
        .after("capture_planets")
        .after("earn_income");
    schedule
        .add(Stage::Planets, factories::run_factories_system())
        .every(PERIOD)
        .after("construct");
}

/// Component of a planet: whose it is, and what they want of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Holding {
    pub owner: Option<TeamId>,
    pub role: PlanetRole,
    pub rally: Option<PlanetId>,
    pub siege: Option<Siege>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Siege {
    pub by: TeamId,
    /// From 0 to 1.
    pub progress: f32,
    pub stalled: bool,
}

/// Component of a planet.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Economy {
    pub stock: Goods,
    /// Per second, with research.
    pub income: Goods,
    pub bonuses: Bonuses,
}

/// Component of a moon.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Building {
    pub planet: PlanetId,
    pub lot: Lot,
    /// From a Build order.
    pub planned: Option<BuildingTypeId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Lot {
    Empty,
    /// `progress` goes from 0 to 1.
    Site {
        kind: BuildingTypeId,
        progress: f32,
    },
    Standing(Structure),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Structure {
    pub kind: BuildingTypeId,
    pub owner: TeamId,
    pub hit_points: f32,
    line: factories::Production,
    pub target: Option<Target>,
    pub reloaded: Tick,
}

impl Structure {
    pub(crate) fn new(kind: BuildingTypeId, owner: TeamId, units: &Units) -> Self {
        let hit_points = units.building(kind).health;
        Self {
            kind,
            owner,
            hit_points,
            line: factories::Production::Idle,
            target: None,
            reloaded: Tick(0),
        }
    }
}

impl Building {
    pub(crate) fn standing(&self) -> Option<&Structure> {
        match &self.lot {
            Lot::Standing(structure) => Some(structure),
            Lot::Empty | Lot::Site { .. } => None,
        }
    }

    /// As viewers and the AI see it.
    pub(crate) fn state(&self, units: &Units) -> MoonState {
        let holds = match self.lot {
            Lot::Empty => MoonUse::Empty,
            Lot::Site { kind, progress } => {
                MoonUse::Site { kind, percent_built: (progress * 100.0) as u8 }
            }
            Lot::Standing(Structure { kind, hit_points, .. }) => {
                let percent = hit_points / units.building(kind).health * 100.0;
                MoonUse::Building { kind, percent_health: (percent as u8).max(1) }
            }
        };
        MoonState { holds, planned: self.planned }
    }
}
