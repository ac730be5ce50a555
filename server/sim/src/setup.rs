//! Everything that decides how a match begins.

use myriad_protocol::limits::MAX_SHIPS;
use myriad_protocol::terrain::Terrain;
use myriad_protocol::{AllianceId, BuildingType, Chart, PlanetId, ShipType, Team};
use serde::{Deserialize, Serialize};

use crate::module::Draft;
use crate::rules::{Shape, Units};
use crate::{Personality, Rules, SetupError, galaxy, liveries};

/// With the orders given later, this determines the whole match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSetup {
    pub rules: Rules,
    pub seed: u64,
    /// Joins the seed in every random draw but the map's. Under fog a server keeps it secret,
    /// or a player could simulate the AIs' side of the match from the seed.
    pub salt: u64,
    pub scenario: Scenario,
    /// One for each team but an outsider.
    pub seats: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scenario {
    /// From the homes, to a winner.
    #[default]
    Fresh,
    /// Developed empires with this many ships, reinforced for ever. Nobody wins.
    MidWar { ships: u32 },
    /// The same, with all the ships fighting over one planet.
    Brawl { ships: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub alliance: AllianceId,
    /// `None` if people command the team.
    pub ai: Option<Personality>,
}

impl Scenario {
    pub(crate) fn ships(self) -> Option<u32> {
        match self {
            Self::Fresh => None,
            Self::MidWar { ships } | Self::Brawl { ships } => Some(ships),
        }
    }
}

impl MatchSetup {
    /// A fresh match of each against all, or of all against an outsider, with the preset's AI in every seat.
    pub fn new(rules: Rules, teams: usize, seed: u64) -> Result<Self, SetupError> {
        check_team_count(&rules, teams)?;
        let ai = rules.default_ai();
        let alliance = |team| AllianceId(if rules.is_cooperative() { 0 } else { team as u8 });
        let seat = |team| Seat { alliance: alliance(team), ai: Some(ai.clone()) };
        let seats = (0..teams).map(seat).collect();
        Ok(Self { rules, seed, salt: 0, scenario: Scenario::Fresh, seats })
    }

    /// Whether the seats' AIs give orders. An endless war is there to be loud, so it is left to
    /// the autopilot, which holds no ships back.
    pub fn has_commanders(&self) -> bool {
        self.scenario == Scenario::Fresh
    }

    /// Generates the map. A setup that has a chart can be simulated.
    pub fn chart(&self) -> Result<Chart, SetupError> {
        let teams = self.seats.len();
        self.rules.require_modules()?;
        check_team_count(&self.rules, teams)?;
        let are_allied = self.seats.iter().all(|seat| seat.alliance == self.seats[0].alliance);
        match (self.rules.is_cooperative(), are_allied) {
            (false, true) => return Err(SetupError::NoEnemies),
            (true, false) => return Err(SetupError::NotAllied),
            (true, _) if self.scenario != Scenario::Fresh => return Err(SetupError::NoMidWar),
            _ => {}
        }
        if let Some(ships) =
            self.scenario.ships().filter(|n| !(teams as u32..=MAX_SHIPS).contains(n))
        {
            return Err(SetupError::Ships { ships, teams });
        }
        let figures = &self.rules.figures;
        let each: u64 = figures.start.ships.values().copied().map(u64::from).sum();
        let first_ships = each * teams as u64 * u64::from(figures.start.planets);
        if self.scenario == Scenario::Fresh && first_ships > u64::from(MAX_SHIPS) {
            return Err(SetupError::StartShips(first_ships));
        }
        let map = galaxy::generate(&figures.galaxy, teams, self.seed)?;
        let ship_types = figures.ships.iter().map(|(name, ship)| ShipType {
            name: name.clone(),
            role: ship.role,
            length: ship.length,
            strength: ship.strength.into(),
        });
        let building_types = figures.buildings.iter().map(|(name, building)| BuildingType {
            name: name.clone(),
            kind: building.kind,
            strength: building.strength.into(),
        });
        let seated =
            self.seats.iter().enumerate().map(|(index, it)| liveries::team(index, it.alliance));
        let outsiders = self.rules.modules.outsiders().map(|outsider| Team {
            name: outsider.name.to_owned(),
            colour: outsider.colour,
            home: PlanetId(0),
            alliance: AllianceId(u8::from(self.seats[0].alliance == AllianceId(0))),
            seated: false,
        });
        let chart = Chart {
            preset: self.rules.name().to_owned(),
            seed: self.seed,
            radius: map.planets.iter().map(|planet| planet.position.length()).fold(0.0, f32::max),
            flat: figures.galaxy.shape != Shape::Ball,
            planets: map.planets,
            lanes: map.lanes,
            teams: seated.chain(outsiders).collect(),
            ship_types: ship_types.collect(),
            building_types: building_types.collect(),
            storage: figures.galaxy.storage as u32,
            fleet_speed: Units::new(figures).fleet_speed(),
            terrain: Terrain::default(),
        };
        let mut draft = Draft { chart, turns: map.turns, orbits: figures.galaxy.orbits() };
        for module in self.rules.modules.on() {
            module.draft(&mut draft).map_err(SetupError::Unplayable)?;
        }
        draft.chart.flaw().map_or(Ok(draft.chart), |flaw| Err(SetupError::Map(flaw)))
    }
}

fn check_team_count(rules: &Rules, teams: usize) -> Result<(), SetupError> {
    let range = rules.team_range();
    if range.contains(&teams) {
        return Ok(());
    }
    Err(SetupError::Teams { preset: rules.name().to_owned(), teams, range })
}
