//! The two doctrines that act by themselves. The others change a rule where that rule is applied.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{
    Doctrine, Empires, Health, PlanetId, ShipRole, ShipTypeId, Strategic, TeamId, Tick,
};

use crate::constants::MatchConstants;
use crate::random::Purpose;
use crate::schedule::{Outbox, columns};
use crate::ships::{Body, Census, Launch, SightingLog};

/// A militia rises this far above the surface.
const MUSTER_HEIGHT: f32 = 5.0;

/// The planets whose owners follow the doctrine.
fn under<'a>(
    doctrine: Doctrine,
    constants: &'a MatchConstants,
    view: &'a Strategic,
    empires: &'a Empires,
) -> impl Iterator<Item = (PlanetId, TeamId)> {
    let owned =
        constants.chart.planet_ids().filter_map(|planet| Some((planet, view.owner(planet)?)));
    owned.filter(move |&(_, owner)| empires.follows(owner, doctrine))
}

/// The weakest type of fighter rises for nothing, wherever the garrison is outmatched.
#[system]
pub(super) fn raise_militia(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
    #[resource] census: &Census,
    #[resource] empires: &Empires,
    #[resource] launches: &mut Outbox<Launch>,
) {
    let (chart, figures) = (&constants.chart, &constants.figures);
    let fighters =
        (0..=u8::MAX).zip(&constants.units.ships).filter(|it| it.1.role == ShipRole::Fighter);
    let Some((kind, _)) = fighters.min_by_key(|(_, ship)| ship.strength) else { return };
    for (id, owner) in under(Doctrine::Militia, constants, view, empires) {
        let is_outmatched =
            view.enemies_at(chart, id, owner).strength > view.friends_at(chart, id, owner).strength;
        let room =
            figures.limits.ships.saturating_sub(census.ships() + launches.waiting().len() as u32);
        let count = u32::from(figures.treasury.doctrines.militia).min(room);
        let (planet, mut random) =
            (chart.planet(id), constants.random(id.0.into(), *now, Purpose::Muster));
        for _ in (0..count).filter(|_| is_outmatched && view.standing.outcome.is_none()) {
            let position = planet.position + random.direction() * (planet.radius + MUSTER_HEIGHT);
            launches.send(Launch::new(owner, ShipTypeId(kind), position, id));
        }
    }
}

/// Ships mend at their own planets, even under fire.
#[system]
pub(super) fn repair_ships(
    world: &mut SubWorld,
    ships: &mut Query<&mut Body>,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
    #[resource] census: &Census,
    #[resource] empires: &Empires,
    #[resource] sighting_log: &mut SightingLog,
) {
    let (bodies, share) = (columns!(mut ships, world), constants.figures.treasury.doctrines.repair);
    let docked = under(Doctrine::Drydocks, constants, view, empires)
        .filter_map(|(planet, owner)| census.presence(planet, owner));
    for &slot in docked.flat_map(|presence| &presence.roster) {
        let body = &mut bodies[slot.index()];
        body.hit_points =
            (body.hit_points + body.full_hit_points * share).min(body.full_hit_points);
        let health = Health::from_fraction(body.hit_points / body.full_hit_points);
        if std::mem::replace(&mut body.ship.health, health) != health {
            sighting_log.seen(slot, body);
        }
    }
}
