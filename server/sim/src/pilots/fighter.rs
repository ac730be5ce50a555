//! How a fighter decides: follow orders or the AI, and fight whatever is near.

use glam::Vec3;
use myriad_protocol::{Shot, TICKS_PER_SECOND, Tick, Ticks};

use super::context::PilotContext;
use super::steering::Steering;
use crate::combat::Hit;
use crate::random::Purpose;
use crate::rules::Weapon;
use crate::sensors::{Contact, Searcher};
use crate::ships::Goal;

/// How long a fighter sleeps in a zone at peace: less than an enemy needs to cross to the planet.
const CALM: Ticks = Ticks(2 * TICKS_PER_SECOND);
const RETHINK: Ticks = Ticks(3 * TICKS_PER_SECOND);

/// Returns when to wake next.
pub(super) fn fly(context: &mut PilotContext) -> Tick {
    let now = context.now;
    let may_fight = take_orders(context) && context.shared.sensors.grids.is_contested(context.zone);
    let mut wake = now + CALM;
    let mut steering = None;
    if may_fight {
        let steering = steering.insert(context.steering());
        if let Some(turret) = &context.rules.turret {
            wake = wake.min(fire_turrets(context, steering, turret));
        }
        if let Some(gun) = &context.rules.gun {
            match fight(context, steering, gun) {
                Some(next) => return wake.min(next),
                None => wake = wake.min(now + gun.search_period),
            }
        }
    }
    if context.pilot.target.take().is_some() {
        context.leave_station();
    }
    if context.is_steering_due() {
        let mut steering = steering.unwrap_or_else(|| context.steering());
        if context.body.fleet.is_some() {
            steering.top_speed = context.constants.chart.fleet_speed;
        }
        context.approach(steering, &context.holding_ring());
    }
    // A ship under way looks around whenever it steers, which is soon enough.
    let is_cruising =
        !context.pilot.on_station && !context.shared.sensors.grids.is_contested(context.zone);
    if is_cruising { context.pilot.steering_due } else { wake }
}

/// Updates the goal. False while an order forbids stopping for a fight.
fn take_orders(context: &mut PilotContext) -> bool {
    if let Some(slot) = context.body.fleet {
        let fleet = &context.shared.fleets[slot];
        context.set_goal(Goal::Hold(fleet.shown.next));
        return !fleet.avoids_fights(context.now);
    }
    if context.now >= context.pilot.rethink_due && context.pilot.target.is_none() {
        let plan = context.plan();
        if !matches!(context.pilot.goal, Goal::Rally(point) if plan.rally_points.contains(&point)) {
            // A capital ship turns too slowly to change its mind on a whim.
            context.rethink(&plan.fighters, RETHINK, context.rules.gun.is_some());
        }
    }
    true
}

/// Chases and shoots. `None` if there is nobody to fight.
fn fight(context: &mut PilotContext, steering: &mut Steering, gun: &Weapon) -> Option<Tick> {
    let (now, here, contact) = (context.now, steering.position, context.prey?);
    if context.pilot.target.replace(contact.target).is_none() {
        context.leave_station();
    }

    let range = contact.position.distance(here);
    let is_in_cone = (contact.position - here).dot(steering.heading) >= gun.cone * range;
    if now >= context.pilot.reloaded && range <= gun.range && is_in_cone {
        let damage = gun.damage_to(contact.kind) * context.pilot.damage_bonus;
        fire(context, here, &contact, damage, false);
        context.pilot.reloaded = now + gun.reload;
    }
    if context.is_steering_due() {
        context.pilot.steering_due = now + steering.chase(contact.position);
        context.course = steering.course;
    }
    Some(if context.pilot.reloaded > now { context.pilot.reloaded } else { Tick::NEVER })
}

/// Each mount picks its own target. Returns when they have reloaded.
fn fire_turrets(context: &mut PilotContext, steering: &Steering, turret: &Weapon) -> Tick {
    let now = context.now;
    if now >= context.pilot.reloaded {
        let has_bonus = context.constants.figures.combat.bonuses_count;
        let bonus = if has_bonus { context.pilot.damage_bonus } else { 1.0 };
        let right = Vec3::Y.cross(steering.heading).normalize_or(Vec3::X);
        let up = steering.heading.cross(right);
        for (index, mount) in context.rules.mounts.iter().enumerate() {
            let muzzle =
                steering.position + right * mount.x + up * mount.y + steering.heading * mount.z;
            // The same roll for a second keeps a mount on one target without remembering it.
            let round = Tick(now.0 / TICKS_PER_SECOND * 16 + index as u32);
            let searcher = Searcher {
                zone: context.zone,
                side: context.body.alliance,
                from: muzzle,
                reach: turret.range,
                chunk: context.pilot.chunk,
            };
            let random = || context.random(round, Purpose::Turret);
            if let Some(contact) = context.shared.sensors.search(searcher, random) {
                fire(context, muzzle, &contact, turret.damage_to(contact.kind) * bonus, true);
            }
        }
        context.pilot.reloaded = now + turret.reload;
    }
    context.pilot.reloaded
}

fn fire(context: &mut PilotContext, from: Vec3, contact: &Contact, damage: f32, heavy: bool) {
    let shot = Some(Shot { from, to: contact.position, team: context.body.ship.team, heavy });
    context.effects.hits.push(Hit { victim: contact.target, damage, zone: context.zone, shot });
}
