//! How a trader decides: carry one resource from where it is plentiful to where it is short.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{PlanetId, ShipSlot, Tick, Ticks};

use super::context::PilotContext;
use super::flight::Decisions;
use crate::constants::MatchConstants;
use crate::planets::Economy;
use crate::random::Purpose;
use crate::schedule::columns;
use crate::ships::{Goal, Pilot};
use crate::totals::Totals;

const RETRY: Ticks = Ticks::SECOND;

/// Stock is shared, so cargo changes hands after all pilots have decided.
pub(super) struct Docking {
    slot: ShipSlot,
    planet: PlanetId,
    resource: usize,
    /// The size of the hold, or `None` to unload it.
    load: Option<f32>,
}

/// Returns when to wake next.
pub(super) fn fly(context: &mut PilotContext) -> Tick {
    let Some(hold) = &context.rules.hold else { return Tick::NEVER };
    let goal = review(context);
    context.set_goal(goal);
    if context.is_steering_due() {
        let ring = match goal {
            Goal::Hold(_) => context.holding_ring(),
            _ => context.ring_above(0.35, hold.docking_reach, true),
        };
        let steering = context.steering();
        context.approach(steering, &ring);
    }
    if !context.pilot.on_station {
        return context.pilot.steering_due;
    }
    let (resource, load, next) = match goal {
        Goal::Fetch { to, resource, .. } => {
            (resource, Some(hold.capacity), Goal::Deliver { to, resource })
        }
        Goal::Deliver { to, resource } => (resource, None, Goal::Hold(to)),
        _ => return context.now + RETRY,
    };
    let (slot, planet) = (context.slot, goal.planet());
    context.effects.dockings.push(Docking { slot, planet, resource: resource.into(), load });
    context.set_goal(next);
    // It idles in its docking orbit for a moment.
    context.pilot.steering_due = context.now + RETRY;
    context.pilot.steering_due
}

/// A route stands unless the planet ahead is lost.
fn review(context: &PilotContext) -> Goal {
    let (chart, team) = (&context.constants.chart, context.body.ship.team);
    let is_ours = |planet| context.shared.view.owner(planet) == Some(team);
    let nearest_own = || {
        let own = chart.planet_ids().filter(|&planet| is_ours(planet));
        own.min_by_key(|&planet| chart.distance(planet, context.zone).to_bits())
    };
    match context.pilot.goal {
        goal @ (Goal::Fetch { .. } | Goal::Deliver { .. }) if is_ours(goal.planet()) => goal,
        goal @ Goal::Deliver { resource, .. } => {
            nearest_own().map_or(Goal::Hold(goal.planet()), |to| Goal::Deliver { to, resource })
        }
        goal => context
            .plan()
            .markets
            .route(context.random(context.now, Purpose::Trade))
            .unwrap_or_else(|| {
                let here = goal.planet();
                Goal::Hold(if is_ours(here) { here } else { nearest_own().unwrap_or(here) })
            }),
    }
}

#[system]
pub(super) fn move_cargo(
    world: &mut SubWorld,
    ships: &mut Query<&mut Pilot>,
    planets: &mut Query<&mut Economy>,
    #[resource] constants: &MatchConstants,
    #[resource] decisions: &Decisions,
    #[resource] totals: &mut Totals,
) {
    let (mut ship_world, mut planet_world) = world.split_for_query(ships);
    let pilots = columns!(mut ships, &mut ship_world);
    let economies = columns!(mut planets, &mut planet_world);
    for docking in decisions.0.iter().flat_map(|effects| &effects.dockings) {
        let cargo = &mut pilots[docking.slot.index()].cargo;
        let stock = &mut economies[docking.planet.index()].stock[docking.resource];
        if let Some(capacity) = docking.load {
            *cargo = capacity.min(*stock);
            *stock -= *cargo;
        } else {
            totals.trades += u64::from(*cargo > 0.0);
            *stock = (*stock + std::mem::take(cargo)).min(constants.figures.galaxy.storage);
        }
    }
}
