//! Who is where, kept up to date as ships change, so that nothing has to count them.

use myriad_protocol::limits::MAX_MOONS;
use myriad_protocol::{Force, Might, PlanetId, ShipRole, ShipSlot, ShipTypeId, TeamId};
use serde::{Deserialize, Serialize};

use super::{Body, FleetSlot, Work};
use crate::constants::MatchConstants;
use crate::rules::Units;
use crate::schedule::prefetch;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Census {
    /// Per zone, the teams that have ships there, in ascending order.
    zones: Vec<Vec<Presence>>,
    crews: Vec<Crew>,
    /// Per team, its ships of each type.
    types: Vec<Vec<u32>>,
    ships: u32,
    /// Per slot, its index in its zone's roster, and in its fleet's.
    zone_places: Vec<u32>,
    crew_places: Vec<u32>,
}

/// One team in one zone.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub force: Force,
    pub roster: Vec<ShipSlot>,
    pub capture_rate: u32,
    pub build_rates: [u32; MAX_MOONS],
}

/// The ships of one fleet.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Crew {
    pub might: Might,
    pub roster: Vec<ShipSlot>,
}

static NO_CREW: Crew = Crew { might: Might { ships: 0, strength: 0 }, roster: Vec::new() };

impl Census {
    pub(crate) fn new(constants: &MatchConstants) -> Self {
        let chart = &constants.chart;
        Self {
            zones: chart.planet_ids().map(|_| Vec::new()).collect(),
            crews: Vec::new(),
            types: vec![vec![0; chart.ship_types.len()]; chart.teams.len()],
            ships: 0,
            zone_places: Vec::new(),
            crew_places: Vec::new(),
        }
    }

    pub(crate) fn ships(&self) -> u32 {
        self.ships
    }

    pub(crate) fn zone(&self, zone: PlanetId) -> &[Presence] {
        &self.zones[zone.index()]
    }

    pub(crate) fn presence(&self, zone: PlanetId, team: TeamId) -> Option<&Presence> {
        self.zone(zone).iter().find(|presence| presence.force.team == team)
    }

    pub(crate) fn crew(&self, fleet: FleetSlot) -> &Crew {
        self.crews.get(fleet.index()).unwrap_or(&NO_CREW)
    }

    pub(crate) fn of_type(&self, team: TeamId, kind: ShipTypeId) -> u32 {
        self.types[team.index()][kind.index()]
    }

    /// The sum of `value` over the team's ships of one role.
    pub(crate) fn total(
        &self,
        units: &Units,
        team: TeamId,
        role: ShipRole,
        value: impl Fn(&crate::rules::ShipRules) -> f32,
    ) -> f32 {
        let types = units.ships.iter().zip(&self.types[team.index()]);
        types.filter(|(ship, _)| ship.role == role).map(|(ship, &n)| value(ship) * n as f32).sum()
    }

    /// The supply that the team's fighters take up, and that all its ships do.
    pub(crate) fn supply(&self, units: &Units, team: TeamId) -> (f32, f32) {
        let of = |role| self.total(units, team, role, |ship| ship.supply);
        let fighters = of(ShipRole::Fighter);
        (fighters, fighters + of(ShipRole::Worker) + of(ShipRole::Trader))
    }

    /// Fetches what it will take to [`amend`](Self::amend) these ships.
    pub(crate) fn prefetch<'a>(&self, ships: impl Iterator<Item = (ShipSlot, &'a Body)> + Clone) {
        prefetch(ships.clone().map(|(slot, body)| self.zone_places[slot.index()] ^ body.serial));
        prefetch(ships.filter_map(|(slot, body)| {
            let roster = &self.presence(body.zone, body.ship.team)?.roster;
            let own = roster[self.zone_places[slot.index()] as usize].index() as u32;
            Some(own ^ self.zone_places[roster.last()?.index()])
        }));
    }

    /// Changes a ship's zone, work or fleet.
    pub(crate) fn amend(
        &mut self,
        slot: ShipSlot,
        body: &mut Body,
        units: &Units,
        change: impl FnOnce(&mut Body),
    ) {
        self.remove(slot, body, units);
        change(body);
        self.add(slot, body, units);
    }

    /// Follows a change to the figures of a ship and of its type.
    pub(crate) fn recount(
        &mut self,
        (was, before): (&Body, &Units),
        (body, after): (&Body, &Units),
    ) {
        let index = self.zone(body.zone).partition_point(|it| it.force.team < body.ship.team);
        self.count(index, was, before, -1);
        self.count(index, body, after, 1);
    }

    pub(super) fn add(&mut self, slot: ShipSlot, body: &Body, units: &Units) {
        let team = body.ship.team;
        let zone = &mut self.zones[body.zone.index()];
        let index = zone.partition_point(|presence| presence.force.team < team);
        if zone.get(index).is_none_or(|presence| presence.force.team != team) {
            zone.insert(
                index,
                Presence { force: Force { team, ..Force::default() }, ..Presence::default() },
            );
        }
        enrol(&mut zone[index].roster, &mut self.zone_places, slot);
        if let Some(fleet) = body.fleet {
            self.crews.resize_with(self.crews.len().max(fleet.index() + 1), Crew::default);
            enrol(&mut self.crews[fleet.index()].roster, &mut self.crew_places, slot);
        }
        self.count(index, body, units, 1);
    }

    pub(crate) fn remove(&mut self, slot: ShipSlot, body: &Body, units: &Units) {
        let zone = &self.zones[body.zone.index()];
        let index = zone.partition_point(|presence| presence.force.team < body.ship.team);
        self.count(index, body, units, -1);
        if let Some(fleet) = body.fleet {
            strike_off(&mut self.crews[fleet.index()].roster, &mut self.crew_places, slot);
        }
        let zone = &mut self.zones[body.zone.index()];
        strike_off(&mut zone[index].roster, &mut self.zone_places, slot);
        if zone[index].roster.is_empty() {
            zone.remove(index);
        }
    }

    fn count(&mut self, index: usize, body: &Body, units: &Units, sign: i32) {
        let shift =
            |count: &mut u32, by: u16| *count = count.strict_add_signed(sign * i32::from(by));
        let (rules, strength) = (units.ship(body.ship.kind), body.strength(units));
        let shift_might = |might: &mut Might| {
            shift(&mut might.ships, 1);
            shift(&mut might.strength, strength);
        };
        let presence = &mut self.zones[body.zone.index()][index];
        match rules.role {
            ShipRole::Fighter => {
                shift_might(&mut presence.force.fighters);
                shift_might(match body.fleet {
                    Some(fleet) => &mut self.crews[fleet.index()].might,
                    None => &mut presence.force.unclaimed,
                });
            }
            ShipRole::Worker => shift(&mut presence.force.workers, 1),
            ShipRole::Trader => shift(&mut presence.force.traders, 1),
        }
        match (body.work, &rules.tools) {
            (Work::Capture, Some(tools)) => shift(&mut presence.capture_rate, tools.capture_rate),
            (Work::Build { moon }, Some(tools)) => {
                shift(&mut presence.build_rates[usize::from(moon)], tools.build_rate);
            }
            _ => {}
        }
        shift(&mut self.types[body.ship.team.index()][body.ship.kind.index()], 1);
        shift(&mut self.ships, 1);
    }
}

fn enrol(roster: &mut Vec<ShipSlot>, places: &mut Vec<u32>, slot: ShipSlot) {
    places.resize(places.len().max(slot.index() + 1), 0);
    places[slot.index()] = roster.len() as u32;
    roster.push(slot);
}

fn strike_off(roster: &mut Vec<ShipSlot>, places: &mut [u32], slot: ShipSlot) {
    let place = places[slot.index()];
    roster.swap_remove(place as usize);
    if let Some(moved) = roster.get(place as usize) {
        places[moved.index()] = place;
    }
}
