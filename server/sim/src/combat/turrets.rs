//! Turrets on moons shoot at enemies in range, and pay for each shot.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Shot, Tick};

use super::{Hit, Hits};
use crate::constants::MatchConstants;
use crate::planets::{Building, Economy, Lot};
use crate::random::Purpose;
use crate::schedule::columns;
use crate::sensors::{Grids, Searcher, Sensors};
use crate::ships::Body;
use crate::tiles::{ChunkSlot, TileMap};

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn fire_turrets(
    world: &mut SubWorld,
    moons: &mut Query<&mut Building>,
    planets: &mut Query<&mut Economy>,
    ships: &mut Query<&Body>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] grids: &Grids,
    #[resource] tiles: &TileMap,
    #[resource] hits: &mut Hits,
) {
    let (mut moon_world, mut rest) = world.split_for_query(moons);
    let (mut planet_world, ship_world) = rest.split_for_query(planets);
    let buildings = columns!(mut moons, &mut moon_world);
    let economies = columns!(mut planets, &mut planet_world);
    let bodies = columns!(ships, &ship_world);
    let tiles = tiles.cursor(&constants.chart, ChunkSlot::default());
    let contested = constants.chart.planet_ids().filter(|&zone| grids.is_contested(zone));
    for moon in contested.flat_map(|zone| constants.moons_of(zone)) {
        let Some(structure) = buildings[moon].standing().filter(|it| *now >= it.reloaded) else {
            continue;
        };
        let Some(turret) = &constants.units.building(structure.kind).turret else { continue };
        let (zone, team, from) =
            (buildings[moon].planet, structure.owner, constants.moons[moon].position);
        let side = constants.alliance(team);
        let sensors = Sensors { now: *now, constants, grids, bodies, buildings, tiles };
        let held = structure.target.and_then(|target| sensors.locate(target, zone, side));
        let contact = held.filter(|it| sensors.reaches(from, it, turret.range)).or_else(|| {
            let random = || constants.random(moon as u32, *now, Purpose::Turret);
            let (reach, chunk) = (turret.range, tiles.slot);
            sensors.search(Searcher { zone, side, from, reach, chunk }, random)
        });

        let Lot::Standing(structure) = &mut buildings[moon].lot else { continue };
        structure.target = contact.map(|contact| contact.target);
        let Some(contact) = contact else {
            structure.reloaded = *now + turret.search_period;
            continue;
        };
        let stock = &mut economies[zone.index()].stock;
        let richest = stock.max_position();
        if stock[richest] >= turret.cost {
            stock[richest] -= turret.cost;
            structure.reloaded = *now + turret.reload;
            let shot = Some(Shot { from, to: contact.position, team, heavy: true });
            let damage = turret.damage_to(contact.kind);
            hits.0.push(Hit { victim: contact.target, damage, zone, shot });
        }
    }
}
