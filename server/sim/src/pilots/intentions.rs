//! Samples what pilots are up to, for the debug views.

use myriad_protocol::insight::{Aim, Intention, Intentions};
use myriad_protocol::{Force, PlanetId, ShipRole, Strategic, TeamId};

use crate::sensors::Sensors;
use crate::ships::{Body, Census, Goal, Pilot};

/// The most ships in a sample.
const MOST_SHOWN: usize = 160;
/// Zones beyond those that hold this many ships are left out, which bounds the work.
const MOST_LOOKED_AT: usize = 100_000;

pub(crate) struct Survey<'a> {
    pub sensors: Sensors<'a>,
    pub census: &'a Census,
    pub pilots: &'a [Pilot],
    /// Says whose planet a fighter is making for.
    pub view: &'a Strategic,
    /// Whether it may be told where a fighter's prey is.
    pub sees_enemies: bool,
}

impl Survey<'_> {
    /// Ships are picked by their serial number, so that one sample has mostly the ships of the last.
    pub(crate) fn intentions(
        &self,
        role: ShipRole,
        team: Option<TeamId>,
        zones: &[PlanetId],
    ) -> Intentions {
        let Sensors { constants, bodies, .. } = self.sensors;
        let count = |force: &Force| match role {
            ShipRole::Fighter => force.fighters.ships,
            ShipRole::Worker => force.workers,
            ShipRole::Trader => force.traders,
        };
        let mut looked_at = 0;
        let presences: Vec<_> = (zones.iter().flat_map(|&zone| self.census.zone(zone)))
            .filter(|it| team.is_none_or(|team| team == it.force.team) && count(&it.force) > 0)
            .take_while(|it| {
                looked_at += it.roster.len();
                looked_at - it.roster.len() < MOST_LOOKED_AT
            })
            .collect();
        let out_of: u32 = presences.iter().map(|it| count(&it.force)).sum();
        let stride = out_of.div_ceil(MOST_SHOWN as u32).next_power_of_two();
        let slots = presences.iter().flat_map(|it| &it.roster).map(|slot| slot.index());
        let mut picked: Vec<_> = slots
            .filter(|&slot| bodies[slot].serial.is_multiple_of(stride))
            .filter(|&slot| constants.units.ship(bodies[slot].ship.kind).role == role)
            .collect();
        // The order of a roster depends on other teams' ships, of which this must give nothing away.
        picked.sort_by_key(|&slot| (bodies[slot].serial, bodies[slot].ship.team));
        picked.truncate(MOST_SHOWN);
        let of = |slot: usize| self.intention(role, &bodies[slot], &self.pilots[slot]);
        Intentions { role, out_of, ships: picked.into_iter().map(of).collect() }
    }

    fn intention(&self, role: ShipRole, body: &Body, pilot: &Pilot) -> Intention {
        let (chart, team) = (&self.sensors.constants.chart, body.ship.team);
        let (mut planet, mut point, mut then) = (pilot.goal.planet(), None, None);
        let aim = match (pilot.target, pilot.goal) {
            (Some(target), _) => {
                let prey = self.sensors.locate(target, body.zone, body.alliance);
                (planet, point) =
                    (body.zone, prey.filter(|_| self.sees_enemies).map(|it| it.position));
                Aim::FIGHT
            }
            _ if body.fleet.is_some() => Aim::FLEET,
            (_, Goal::Rally(_)) => Aim::RALLY,
            (_, Goal::Capture(_)) => Aim::CAPTURE,
            (_, Goal::Build { moon, .. }) => {
                point = Some(chart.planet(planet).moons[usize::from(moon)].position);
                Aim::BUILD
            }
            (_, Goal::Fetch { to, .. }) => {
                then = Some(to);
                Aim::FETCH
            }
            (_, Goal::Deliver { .. }) => Aim::DELIVER,
            _ if role != ShipRole::Fighter => Aim::WAIT,
            _ if self.view.is_friendly(chart, planet, team) => Aim::GUARD,
            _ if self.view.owner(planet).is_some() => Aim::ATTACK,
            _ => Aim::EXPAND,
        };
        let spot = point.map(|point| Intention::spot_of(chart, planet, point));
        Intention { team, course: body.ship.course, aim, planet, spot, then }
    }
}
