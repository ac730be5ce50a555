//! How a trader decides: carry one resource from where it is plentiful to where it is short, or to the capital.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Doctrine, Empires, PlanetId, ShipSlot, TeamId, Tick, Ticks};

use super::context::{PilotContext, SharedContext};
use super::flight::Decisions;
use crate::constants::MatchConstants;
use crate::planets::Economy;
use crate::plans::Market;
use crate::random::Purpose;
use crate::rules::Goods;
use crate::schedule::columns;
use crate::ships::{Goal, Pilot};
use crate::teams::Takings;
use crate::totals::Totals;

const RETRY: Ticks = Ticks::SECOND;
/// Below this distance from the capital, being nearer makes a planet little more worth a trip.
const NEAR_ENOUGH: f32 = 300.0;

/// Stock is shared, so cargo changes hands after all pilots have decided.
pub(super) struct Docking {
    slot: ShipSlot,
    team: TeamId,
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
    let (slot, team, planet) = (context.slot, context.body.ship.team, goal.planet());
    context.effects.dockings.push(Docking { slot, team, planet, resource: resource.into(), load });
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
        goal => haul(context)
            .or_else(|| context.plan().markets.route(context.random(context.now, Purpose::Trade)))
            .unwrap_or_else(|| {
                let here = goal.planet();
                Goal::Hold(if is_ours(here) { here } else { nearest_own().unwrap_or(here) })
            }),
    }
}

/// A trip for the treasury, to a surplus that is large and near.
fn haul(context: &PilotContext) -> Option<Goal> {
    let (SharedContext { view, empires, .. }, team) = (context.shared, context.body.ship.team);
    let (capital, rules) = (empires.of(team)?.capital?, &context.constants.figures.treasury);
    let mut random = context.random(context.now, Purpose::Haul);
    if empires.follows(team, Doctrine::Mobilisation) || random.unit() >= rules.haul_share {
        return None;
    }
    let markets = &context.plan().markets.0;
    let surpluses = markets.iter().flat_map(|&Market { planet, importance, .. }| {
        let is_open = planet != capital && !empires.province(planet).is_cut_off;
        let worth = f32::from(is_open) * importance
            / (context.constants.chart.distance(planet, capital) + NEAR_ENOUGH);
        view.stocks[planet.index()].map(|stock| (stock as f32 - rules.reserve).max(0.0) * worth)
    });
    let drawn = random.draw(surpluses)?;
    Some(Goal::Fetch { from: markets[drawn / 3].planet, to: capital, resource: (drawn % 3) as u8 })
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn move_cargo(
    world: &mut SubWorld,
    ships: &mut Query<&mut Pilot>,
    planets: &mut Query<&mut Economy>,
    #[resource] constants: &MatchConstants,
    #[resource] decisions: &Decisions,
    #[resource] empires: &Empires,
    #[resource] takings: &mut Takings,
    #[resource] totals: &mut Totals,
) {
    let (mut ship_world, mut planet_world) = world.split_for_query(ships);
    let pilots = columns!(mut ships, &mut ship_world);
    let economies = columns!(mut planets, &mut planet_world);
    for docking in decisions.0.iter().flat_map(|effects| &effects.dockings) {
        let cargo = &mut pilots[docking.slot.index()].cargo;
        let stock = &mut economies[docking.planet.index()].stock[docking.resource];
        let capital = empires.of(docking.team).map(|empire| empire.capital);
        let reserve = capital.map_or(0.0, |_| constants.figures.treasury.reserve);
        if let Some(capacity) = docking.load {
            *cargo = capacity.min((*stock - reserve).max(0.0));
            *stock -= *cargo;
        } else {
            totals.trades += u64::from(*cargo > 0.0);
            *stock += std::mem::take(cargo);
            let spilt = (*stock - constants.figures.galaxy.storage).max(0.0);
            *stock = stock.min(constants.figures.galaxy.storage);
            // The rest of a capital's surplus is counted once a second.
            if capital == Some(Some(docking.planet)) {
                takings.add(docking.team, Goods::AXES[docking.resource] * spilt);
            }
        }
    }
}
