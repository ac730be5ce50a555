//! How a trader decides: carry one resource from where it is plentiful to where it is short.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Berth, PlanetId, Tick, Ticks};

use super::cockpit::Cockpit;
use super::flight::Decisions;
use crate::dice::Purpose;
use crate::planets::Economy;
use crate::schedule::columns::columns;
use crate::setting::Setting;
use crate::ships::{Goal, Pilot};
use crate::totals::Totals;

const RETRY: Ticks = Ticks::SECOND;

/// Stock is shared, so cargo changes hands after all pilots have decided.
pub(super) struct Docking {
    berth: Berth,
    planet: PlanetId,
    resource: usize,
    /// The size of the hold, or `None` to unload it.
    load: Option<f32>,
}

/// Returns when to wake next.
pub(super) fn fly(cockpit: &mut Cockpit) -> Tick {
    let Some(hold) = &cockpit.rules.hold else { return Tick::NEVER };
    let goal = review(cockpit);
    cockpit.set_goal(goal);
    if cockpit.is_helm_due() {
        let ring = match goal {
            Goal::Hold(_) => cockpit.holding_ring(),
            _ => cockpit.ring_above(0.35, hold.docking_reach, true),
        };
        let helm = cockpit.helm();
        cockpit.approach(helm, &ring);
    }
    if !cockpit.pilot.on_station {
        return cockpit.pilot.helm_due;
    }
    let (resource, load, next) = match goal {
        Goal::Fetch { to, resource, .. } => {
            (resource, Some(hold.capacity), Goal::Deliver { to, resource })
        }
        Goal::Deliver { to, resource } => (resource, None, Goal::Hold(to)),
        _ => return cockpit.now + RETRY,
    };
    let (berth, planet) = (cockpit.berth, goal.planet());
    cockpit.effects.dockings.push(Docking { berth, planet, resource: resource.into(), load });
    cockpit.set_goal(next);
    // It idles in its docking orbit for a moment.
    cockpit.pilot.helm_due = cockpit.now + RETRY;
    cockpit.pilot.helm_due
}

/// A route stands unless the planet ahead is lost.
fn review(cockpit: &Cockpit) -> Goal {
    let (chart, team) = (&cockpit.setting.chart, cockpit.body.ship.team);
    let is_ours = |planet| cockpit.sky.view.owner(planet) == Some(team);
    let nearest_own = || {
        let own = chart.planet_ids().filter(|&planet| is_ours(planet));
        own.min_by_key(|&planet| chart.distance(planet, cockpit.zone).to_bits())
    };
    match cockpit.pilot.goal {
        goal @ (Goal::Fetch { .. } | Goal::Deliver { .. }) if is_ours(goal.planet()) => goal,
        goal @ Goal::Deliver { resource, .. } => {
            nearest_own().map_or(Goal::Hold(goal.planet()), |to| Goal::Deliver { to, resource })
        }
        goal => {
            cockpit.plan().markets.route(cockpit.dice(cockpit.now, Purpose::Trade)).unwrap_or_else(
                || {
                    let here = goal.planet();
                    Goal::Hold(if is_ours(here) { here } else { nearest_own().unwrap_or(here) })
                },
            )
        }
    }
}

#[system]
pub(super) fn move_cargo(
    world: &mut SubWorld,
    ships: &mut Query<&mut Pilot>,
    planets: &mut Query<&mut Economy>,
    #[resource] setting: &Setting,
    #[resource] decisions: &Decisions,
    #[resource] totals: &mut Totals,
) {
    let (mut ship_world, mut planet_world) = world.split_for_query(ships);
    let pilots = columns!(mut ships, &mut ship_world);
    let economies = columns!(mut planets, &mut planet_world);
    for docking in decisions.0.iter().flat_map(|effects| &effects.dockings) {
        let cargo = &mut pilots[docking.berth.index()].cargo;
        let stock = &mut economies[docking.planet.index()].stock[docking.resource];
        if let Some(capacity) = docking.load {
            *cargo = capacity.min(*stock);
            *stock -= *cargo;
        } else {
            totals.trades += u64::from(*cargo > 0.0);
            *stock = (*stock + std::mem::take(cargo)).min(setting.figures.galaxy.storage);
        }
    }
}
