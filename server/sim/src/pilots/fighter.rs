//! How a fighter decides: follow orders or the AI, and fight whatever is near.

use glam::Vec3;
use myriad_protocol::{Shot, TICKS_PER_SECOND, Tick, Ticks};

use super::cockpit::Cockpit;
use super::helm::Helm;
use crate::combat::Hit;
use crate::dice::Purpose;
use crate::rules::Weapon;
use crate::sensors::{Contact, Sensors};
use crate::ships::Goal;

/// How long a fighter sleeps in a zone at peace: less than an enemy needs to cross to the planet.
const CALM: Ticks = Ticks(2 * TICKS_PER_SECOND);
const RETHINK: Ticks = Ticks(3 * TICKS_PER_SECOND);

/// Returns when to wake next.
pub(super) fn fly(cockpit: &mut Cockpit) -> Tick {
    let now = cockpit.now;
    let may_fight = take_orders(cockpit) && cockpit.sky.sensors.grids.is_contested(cockpit.zone);
    let mut wake = now + CALM;
    let mut helm = None;
    if may_fight {
        let helm = helm.insert(cockpit.helm());
        if let Some(turret) = &cockpit.rules.turret {
            wake = wake.min(fire_turrets(cockpit, helm, turret));
        }
        if let Some(gun) = &cockpit.rules.gun {
            match fight(cockpit, helm, gun) {
                Some(next) => return wake.min(next),
                None => wake = wake.min(now + gun.search_period),
            }
        }
    }
    if cockpit.pilot.target.take().is_some() {
        cockpit.leave_station();
    }
    if cockpit.is_helm_due() {
        let mut helm = helm.unwrap_or_else(|| cockpit.helm());
        if cockpit.body.fleet.is_some() {
            helm.top_speed = cockpit.setting.chart.fleet_speed;
        }
        cockpit.approach(helm, &cockpit.holding_ring());
    }
    // A ship under way looks around whenever it steers, which is soon enough.
    let is_cruising =
        !cockpit.pilot.on_station && !cockpit.sky.sensors.grids.is_contested(cockpit.zone);
    if is_cruising { cockpit.pilot.helm_due } else { wake }
}

/// Updates the goal. False while an order forbids stopping for a fight.
fn take_orders(cockpit: &mut Cockpit) -> bool {
    if let Some(slot) = cockpit.body.fleet {
        let fleet = &cockpit.sky.fleets[slot];
        cockpit.set_goal(Goal::Hold(fleet.shown.next));
        return !fleet.avoids_fights(cockpit.now);
    }
    if cockpit.now >= cockpit.pilot.rethink_due && cockpit.pilot.target.is_none() {
        let plan = cockpit.plan();
        if !matches!(cockpit.pilot.goal, Goal::Rally(point) if plan.rally_points.contains(&point)) {
            // A capital ship turns too slowly to change its mind on a whim.
            cockpit.rethink(&plan.fighters, RETHINK, cockpit.rules.gun.is_some());
        }
    }
    true
}

/// Chases and shoots. `None` if there is nobody to fight.
fn fight(cockpit: &mut Cockpit, helm: &mut Helm, gun: &Weapon) -> Option<Tick> {
    let (now, zone, side) = (cockpit.now, cockpit.zone, cockpit.body.alliance);
    let sensors = &Sensors { tiles: helm.tiles, ..cockpit.sky.sensors };
    let here = helm.position;
    let range_to = |contact: &Contact| contact.position.distance(here);
    let held = cockpit.pilot.target.and_then(|target| sensors.locate(target, zone, side));
    let held = held.filter(|held| sensors.has_line_to(here, held));
    let contact = match held {
        Some(held) if range_to(&held) <= gun.range => held,
        _ => {
            let dice = || cockpit.dice(now, Purpose::Search);
            let found = sensors.search(zone, side, here, gun.search_reach(), dice);
            let in_reach = held.filter(|held| range_to(held) <= gun.search_reach());
            in_reach.into_iter().chain(found).min_by_key(|contact| range_to(contact).to_bits())?
        }
    };
    if cockpit.pilot.target.replace(contact.target).is_none() {
        cockpit.leave_station();
    }

    let range = range_to(&contact);
    let is_in_cone = (contact.position - here).dot(helm.heading) >= gun.cone * range;
    if now >= cockpit.pilot.reloaded && range <= gun.range && is_in_cone {
        let damage = gun.damage_to(contact.kind) * cockpit.pilot.damage_bonus;
        fire(cockpit, here, &contact, damage, false);
        cockpit.pilot.reloaded = now + gun.reload;
    }
    if cockpit.is_helm_due() {
        cockpit.pilot.helm_due = now + helm.chase(contact.position);
        cockpit.course = helm.course;
    }
    Some(if cockpit.pilot.reloaded > now { cockpit.pilot.reloaded } else { Tick::NEVER })
}

/// Each mount picks its own target. Returns when they have reloaded.
fn fire_turrets(cockpit: &mut Cockpit, helm: &Helm, turret: &Weapon) -> Tick {
    let now = cockpit.now;
    if now >= cockpit.pilot.reloaded {
        let right = Vec3::Y.cross(helm.heading).normalize_or(Vec3::X);
        let up = helm.heading.cross(right);
        for (index, mount) in cockpit.rules.mounts.iter().enumerate() {
            let muzzle = helm.position + right * mount.x + up * mount.y + helm.heading * mount.z;
            // The same dice for a second keep a mount on one target without remembering it.
            let round = Tick(now.0 / TICKS_PER_SECOND * 16 + index as u32);
            let (dice, side) = (|| cockpit.dice(round, Purpose::Turret), cockpit.body.alliance);
            if let Some(contact) =
                cockpit.sky.sensors.search(cockpit.zone, side, muzzle, turret.range, dice)
            {
                fire(cockpit, muzzle, &contact, turret.damage_to(contact.kind), true);
            }
        }
        cockpit.pilot.reloaded = now + turret.reload;
    }
    cockpit.pilot.reloaded
}

fn fire(cockpit: &mut Cockpit, from: Vec3, contact: &Contact, damage: f32, heavy: bool) {
    let shot = Some(Shot { from, to: contact.position, team: cockpit.body.ship.team, heavy });
    cockpit.effects.hits.push(Hit { victim: contact.target, damage, zone: cockpit.zone, shot });
}
