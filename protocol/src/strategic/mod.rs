//! The war at a glance: planets, fleets, scores and exact counts.
//!
//! Unlike ships it is never sampled, so every number on screen comes from here. The AI reads
//! nothing else, and so knows no more than a player does.

mod battles;
mod changes;
mod diplomacy;
mod empire;
mod fleet;
mod fog;
mod handbook;
mod makeup;
mod mods;
mod onslaught;
mod patch;
mod published;
mod rewound;
mod rivalry;
pub(crate) mod tables;
mod wildlife;
mod wormhole;

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

pub use battles::{Battle, Battles, Belligerent, Decider, LostFleet};
pub use diplomacy::{Diplomacy, Gift, Relation, Stance, Tribute};
pub use empire::{Empire, Empires, Keel, Landmark, Province};
pub use fleet::{Fleet, FleetTask};
pub use fog::{Delay, Fog, Limits, Seen};
pub use handbook::{Blurb, Handbook};
pub use makeup::{Makeup, Makeups};
pub use mods::{ModBoard, ModBoards, ModText};
pub use onslaught::{Front, Horde, Queen, Survival, Wave};
pub use published::{Table, Tables};
pub use rewound::{Beyond, Rewound};
pub use rivalry::Side;
use serde::{Deserialize, Serialize};
pub use wildlife::{Creature, Leg, Mood, Species, Wildlife, ZoneLife};
pub use wormhole::{Mouth, Wormhole};

use crate::{
    AllianceId, Autopilot, BuildingKind, BuildingTypeId, Chart, FleetId, Mix, PlanetId, PlanetRole,
    TeamId, Tick,
};

/// The first five tables have a row per planet, and the next two a row per team.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strategic {
    pub planets: Vec<PlanetState>,
    /// The planets that each has a lane to.
    pub lanes: Vec<Vec<PlanetId>>,
    pub moons: Vec<Vec<MoonState>>,
    /// Metal, crystal and fuel.
    pub stocks: Vec<[u32; 3]>,
    /// The ships in each planet's zone, by ascending team.
    pub forces: Vec<Vec<Force>>,
    pub teams: Vec<TeamState>,
    pub scores: Vec<Score>,
    pub fleets: BTreeMap<FleetId, Fleet>,
    pub standing: Standing,
    pub wildlife: Wildlife,
    /// This and `survival` are `None` unless the match is an onslaught.
    pub next_wave: Option<Wave>,
    pub survival: Option<Survival>,
    /// Replaces [`Chart::fleet_speed`] once live tuning has changed it.
    pub fleet_speed: Option<f32>,
    /// Those that are announced or open.
    pub wormholes: Vec<Wormhole>,
    /// `None` in a match without it.
    pub diplomacy: Option<Diplomacy>,
    /// `None` for a viewer that sees everything.
    pub fog: Option<Fog>,
    /// `None` for a viewer that sees the present.
    pub delay: Option<Delay>,
    /// Only viewers have these. In the simulation, each is its module's own state.
    #[serde(skip)]
    pub tables: Tables,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlanetState {
    pub owner: Option<TeamId>,
    pub capture: Option<Capture>,
    pub role: PlanetRole,
    pub rally: Option<PlanetId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Capture {
    pub by: TeamId,
    pub percent: u8,
    /// Stronger defenders are holding it up.
    pub stalled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoonState {
    pub holds: MoonUse,
    /// What a Build order has asked for.
    pub planned: Option<BuildingTypeId>,
}

/// A building belongs to its planet's owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoonUse {
    #[default]
    Empty,
    Site {
        kind: BuildingTypeId,
        percent_built: u8,
    },
    Building {
        kind: BuildingTypeId,
        percent_health: u8,
    },
}

/// One team's ships in one zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Force {
    pub team: TeamId,
    pub fighters: Might,
    /// Those of the fighters that are in no fleet.
    pub unclaimed: Might,
    pub workers: u32,
    pub traders: u32,
}

/// A number of fighters and their worth in a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Might {
    pub ships: u32,
    pub strength: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TeamState {
    pub defeated: bool,
    pub mix: Mix,
    /// The switches as the players left them.
    pub autopilot: Autopilot,
    /// Nobody is giving orders, so all four switches count as on.
    pub unattended: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    pub planets: u32,
    pub buildings: u32,
    pub fighters: Might,
    pub workers: u32,
    pub traders: u32,
    pub supply_used: u32,
    pub supply_cap: u32,
    /// Metal, crystal and fuel per second.
    pub income: [u32; 3],
    pub kills: u32,
    pub losses: u32,
    /// Planets held, summed over every second: the tie-break at the deadline.
    pub planet_seconds: u32,
}

/// How near the match is to its end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Standing {
    /// The planets that the leader must hold to start a countdown, if the rules have one.
    pub planets_to_win: Option<u32>,
    pub countdown: Option<Countdown>,
    pub deadline: Option<Tick>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Countdown {
    pub alliance: AllianceId,
    pub ends: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// The winning alliance's teams, the one with most planets first. Empty if nobody won.
    pub winners: Vec<TeamId>,
    pub ended_by: Ending,
    pub at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The last rival lost its last planet.
    Conquest,
    /// The last rival gave up.
    Surrender,
    /// The countdown ran out.
    Domination,
    /// The deadline came.
    Clock,
    /// The defenders of an onslaught lost their last home. They win if they had slain its queen.
    Overrun,
    /// A mod said so. Its [`ModBoard`] has the reason.
    Mod,
}

impl Strategic {
    /// Tables of the right size for `chart`, with nothing owned.
    pub fn new(chart: &Chart) -> Self {
        let (planets, teams) = (chart.planets.len(), chart.teams.len());
        let mut lanes = vec![Vec::new(); planets];
        for &[a, b] in &chart.lanes {
            lanes[a.index()].push(b);
            lanes[b.index()].push(a);
        }
        let moons = chart.planets.iter().map(|it| vec![MoonState::default(); it.moons.len()]);
        Self {
            planets: vec![PlanetState::default(); planets],
            lanes,
            moons: moons.collect(),
            stocks: vec![[0; 3]; planets],
            forces: vec![Vec::new(); planets],
            teams: vec![TeamState::default(); teams],
            scores: vec![Score::default(); teams],
            wildlife: Wildlife { creatures: Vec::new(), zones: vec![ZoneLife::default(); planets] },
            ..Self::default()
        }
    }

    pub fn owner(&self, planet: PlanetId) -> Option<TeamId> {
        self.planets[planet.index()].owner
    }

    /// Of fleets, in units a second.
    pub fn pace(&self, chart: &Chart) -> f32 {
        self.fleet_speed.unwrap_or(chart.fleet_speed)
    }

    /// The wormholes that have been bought.
    pub fn gates(&self) -> impl Iterator<Item = &Wormhole> {
        self.wormholes.iter().filter(|wormhole| wormhole.is_gate())
    }

    /// The way in and the way out, if an open wormhole is what joins the two planets.
    pub fn wormhole_between(&self, from: PlanetId, to: PlanetId) -> Option<[Mouth; 2]> {
        let mut ways = self.wormholes.iter().flat_map(Wormhole::ways_through);
        let way = ways.find(|[entry, exit]| entry.planet == from && exit.planet == to);
        way.filter(|_| self.lanes[from.index()].contains(&to))
    }

    /// How far a ship flies from one planet to the next.
    pub fn leg_length(&self, chart: &Chart, from: PlanetId, to: PlanetId) -> f32 {
        let mouths = self.wormhole_between(from, to);
        mouths.map_or(chart.distance(from, to), |mouths| {
            mouths.iter().map(|it| it.offset(chart)).sum()
        })
    }

    /// Owned by `team` or an ally.
    pub fn is_friendly(&self, chart: &Chart, planet: PlanetId, team: TeamId) -> bool {
        self.owner(planet).is_some_and(|owner| chart.allied(owner, team))
    }

    pub fn force(&self, planet: PlanetId, team: TeamId) -> Force {
        let found = self.forces[planet.index()].iter().find(|force| force.team == team);
        found.copied().unwrap_or(Force { team, ..Force::default() })
    }

    /// Every ship in the zone, of any team or role.
    pub fn ships_in(&self, zone: PlanetId) -> u32 {
        self.forces[zone.index()].iter().map(Force::ships).fold(0, u32::saturating_add)
    }

    /// The fighters that a Send from `planet` draws on.
    pub fn garrison(&self, planet: PlanetId, team: TeamId) -> Might {
        let stopped =
            self.fleets.values().filter(|f| f.team == team && f.stopped_at() == Some(planet));
        self.force(planet, team).unclaimed + stopped.map(|fleet| fleet.might).sum()
    }

    /// The fighters of `team` and its allies in the planet's zone.
    pub fn friends_at(&self, chart: &Chart, planet: PlanetId, team: TeamId) -> Might {
        let forces = self.forces[planet.index()].iter();
        forces.filter(|force| chart.allied(force.team, team)).map(|force| force.fighters).sum()
    }

    /// The fighters of `team`'s enemies in the planet's zone.
    pub fn enemies_at(&self, chart: &Chart, planet: PlanetId, team: TeamId) -> Might {
        let forces = self.forces[planet.index()].iter();
        forces.filter(|force| !chart.allied(force.team, team)).map(|force| force.fighters).sum()
    }

    /// The planet's standing turrets, with `ships` as their number.
    pub fn turrets(&self, chart: &Chart, planet: PlanetId) -> Might {
        (self.moons[planet.index()].iter())
            .filter_map(|moon| moon.holds.standing().map(|kind| chart.building_type(kind)))
            .filter(|building| building.kind == BuildingKind::Turret)
            .map(|turret| Might { ships: 1, strength: turret.strength })
            .sum()
    }
}

impl Default for TeamState {
    fn default() -> Self {
        Self { defeated: false, mix: Mix::default(), autopilot: Autopilot::FULL, unattended: false }
    }
}

impl Outcome {
    pub fn fits(&self, chart: &Chart) -> bool {
        let teams = chart.teams.len();
        self.winners.len() <= teams && self.winners.iter().all(|team| team.index() < teams)
    }
}

impl MoonUse {
    /// The finished building, if there is one.
    pub fn standing(self) -> Option<BuildingTypeId> {
        match self {
            Self::Building { kind, .. } => Some(kind),
            Self::Empty | Self::Site { .. } => None,
        }
    }
}

impl Force {
    pub fn ships(&self) -> u32 {
        self.fighters.ships.saturating_add(self.workers).saturating_add(self.traders)
    }
}

impl Score {
    pub fn ships(&self) -> u32 {
        self.fighters.ships.saturating_add(self.workers).saturating_add(self.traders)
    }
}

impl Add for Might {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            ships: self.ships.saturating_add(other.ships),
            strength: self.strength.saturating_add(other.strength),
        }
    }
}

impl AddAssign for Might {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Might {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
