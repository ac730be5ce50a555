//! Looks at each zone's ships in its turn: where they shed light, and whose light they are in.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::terrain::Tile;
use myriad_protocol::tile_set::TileSet;
use myriad_protocol::{Chart, FleetId, Force, Might, PlanetId, ShipRole, ShipSlot, Tick};
use serde::{Deserialize, Serialize};

use super::light::{Lamps, light_new_chunks, sides_that_see};
use super::rays::cut;
use super::{Sides, is_turn};
use crate::constants::MatchConstants;
use crate::fleets::Fleets;
use crate::rules::Units;
use crate::schedule::{columns, prefetch};
use crate::ships::{BATCH, Body, Census, Fixes, Presence, SightingLog};
use crate::teams::Views;
use crate::tiles::{ChunkPos, TileMap};

const SHIPS_WORTH_SHARING: usize = 1500;
const SIDE: usize = TileSet::SIDE as usize;
/// A neighbourhood is this many chunks across.
const CHUNKS: usize = 4;

/// What the latest turns found.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Watch {
    pub zones: Vec<ZoneReport>,
    pub lamps: Lamps,
    /// By slot: the ship that was last looked at there, and the enemies who saw it.
    ships: Vec<(ShipId, Sides)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ZoneReport {
    pub planet_seen_by: Sides,
    pub contacts: Vec<Contact>,
}

/// Ships of one team, and of one fleet or none, that the same enemies see.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Contact {
    pub seen_by: Sides,
    pub fleet: Option<FleetId>,
    pub force: Force,
}

/// Tells a ship from the others that have had its slot.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct ShipId(u32);

/// The chunks around a planet, found once for all of the zone's ships.
struct Neighbourhood<'a> {
    corner: Tile,
    light: [Option<&'a [u32; SIDE * SIDE]>; CHUNKS * CHUNKS],
    views: &'a Views,
}

/// What a turn reads. Any number of threads may look through it.
struct Watcher<'a> {
    now: Tick,
    constants: &'a MatchConstants,
    fleets: &'a Fleets,
    bodies: &'a [Body],
    watch: &'a Watch,
}

/// What a look at one team's ships in one zone finds.
struct ZoneFindings {
    /// The neighbourhood's tiles that have a ship, a row to a word.
    occupied: [u64; CHUNKS * SIDE],
    /// Those outside the neighbourhood.
    strays: Vec<Tile>,
    /// The ships that other enemies see than before.
    changes: Vec<(ShipSlot, Sides)>,
    contacts: Vec<Contact>,
}

impl ShipId {
    pub(super) fn of(body: &Body) -> Self {
        Self(u32::from(body.ship.team.0) << 24 | body.serial & 0xff_ffff)
    }
}

impl Watch {
    pub(super) fn new(chart: &Chart, views: &Views) -> Self {
        let zones = vec![ZoneReport::default(); chart.planets.len()];
        Self { zones, lamps: Lamps::new(views), ships: Vec::new() }
    }

    /// The enemies who see the ship. A new one is seen by nobody until its zone's turn.
    pub(super) fn watchers(&self, slot: ShipSlot, body: &Body) -> Sides {
        let known = self.ships.get(slot.index()).filter(|(id, _)| *id == ShipId::of(body));
        known.map_or(Sides::NONE, |&(_, sides)| sides)
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn watch_zones(
    world: &SubWorld,
    ships: &mut Query<&Body>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] fleets: &Fleets,
    #[resource] views: &Views,
    #[resource] tiles: &mut TileMap,
    #[resource] watch: &mut Watch,
    #[resource] sighting_log: &mut SightingLog,
) {
    let bodies = columns!(ships, world);
    watch.ships.resize(bodies.len(), Default::default());
    light_new_chunks(tiles, views);
    let zones = constants.chart.planet_ids().filter(|zone| is_turn(zone.index(), *now));
    let zones: Vec<_> =
        zones.map(|zone| (zone, Neighbourhood::of(zone, &constants.chart, tiles, views))).collect();

    let mut rosters = Vec::new();
    for (zone, around) in &zones {
        let planet_seen_by = around.sides_at(Tile::at(constants.chart.planet(*zone).position));
        watch.zones[zone.index()] = ZoneReport { planet_seen_by, contacts: Vec::new() };
        rosters
            .extend(census.zone(*zone).iter().map(|it| (*zone, around, it, ZoneFindings::new())));
    }
    let ships: usize = rosters.iter().map(|(_, _, presence, _)| presence.roster.len()).sum();
    let watcher = Watcher { now: *now, constants, fleets, bodies, watch };
    constants.threads.each(ships >= SHIPS_WORTH_SHARING, rosters.iter_mut(), |roster| {
        let (_, around, presence, findings) = roster;
        watcher.look_at(presence, around, findings);
    });

    for (zone, around, presence, findings) in rosters {
        let sources = &mut watch.lamps.sources(views.side(presence.force.team)).ships;
        findings.strays.into_iter().for_each(|tile| sources.insert(tile));
        for place in places() {
            let corner = around.corner + place.map(|it| it as i16);
            sources.add_block(corner, &cut(&findings.occupied, place));
        }
        for (slot, seen_by) in findings.changes {
            let body = &bodies[slot.index()];
            watch.ships[slot.index()] = (ShipId::of(body), seen_by);
            // Each fog filter then asks again whether its side sees the ship.
            sighting_log.seen(slot, body);
        }
        watch.zones[zone.index()].contacts.extend(findings.contacts);
    }
}

impl ZoneFindings {
    fn new() -> Self {
        Self { occupied: [0; _], strays: Vec::new(), changes: Vec::new(), contacts: Vec::new() }
    }
}

impl Watcher<'_> {
    fn look_at(&self, presence: &Presence, around: &Neighbourhood, findings: &mut ZoneFindings) {
        let Self { now, constants, fleets, bodies, watch } = *self;
        let side = around.views.side(presence.force.team);
        let mut fixes = Fixes::default();
        for batch in presence.roster.chunks(BATCH) {
            let rows = batch.iter().map(|slot| slot.index());
            prefetch(rows.map(|row| bodies[row].serial ^ watch.ships[row].1.0));
            fixes.take(batch.iter().map(|slot| bodies[slot.index()].ship.course), now);
            for (lane, &slot) in batch.iter().enumerate() {
                let (body, tile) = (&bodies[slot.index()], Tile::at(fixes.get(lane).position));
                match around.place(tile) {
                    Some([x, z]) => findings.occupied[z] |= 1_u64 << x,
                    None => findings.strays.push(tile),
                }
                let seen_by = around.sides_at(tile).without(side);
                if seen_by != watch.watchers(slot, body) {
                    findings.changes.push((slot, seen_by));
                }
                if seen_by != Sides::NONE {
                    let fleet = body.fleet.map(|slot| fleets[slot].id);
                    let force = contact(&mut findings.contacts, seen_by, fleet, body);
                    count(force, body, &constants.units);
                }
            }
        }
    }
}

#[inline]
fn contact<'a>(
    contacts: &'a mut Vec<Contact>,
    seen_by: Sides,
    fleet: Option<FleetId>,
    body: &Body,
) -> &'a mut Force {
    let team = body.ship.team;
    let is_same = |it: &Contact| (it.seen_by, it.fleet, it.force.team) == (seen_by, fleet, team);
    let index = contacts.iter().rposition(is_same).unwrap_or_else(|| {
        contacts.push(Contact { seen_by, fleet, force: Force { team, ..Force::default() } });
        contacts.len() - 1
    });
    &mut contacts[index].force
}

#[inline]
fn count(force: &mut Force, body: &Body, units: &Units) {
    match units.ship(body.ship.kind).role {
        ShipRole::Fighter => {
            force.fighters += Might { ships: 1, strength: body.strength(units).into() }
        }
        ShipRole::Worker => force.workers += 1,
        ShipRole::Trader => force.traders += 1,
    }
}

/// Where each chunk of a neighbourhood begins, row by row.
fn places() -> impl Iterator<Item = [usize; 2]> {
    (0..CHUNKS * CHUNKS).map(|index| [index % CHUNKS * SIDE, index / CHUNKS * SIDE])
}

impl<'a> Neighbourhood<'a> {
    fn of(zone: PlanetId, chart: &Chart, tiles: &'a TileMap, views: &'a Views) -> Self {
        let margin = (CHUNKS as i16 - 1) * TileSet::SIDE / 2;
        let corner = TileSet::corner_of(Tile::at(chart.planet(zone).position) + [-margin; 2]);
        let mut light = [None; _];
        for (layer, place) in light.iter_mut().zip(places()) {
            *layer = tiles.pool.light(ChunkPos::of(corner + place.map(|it| it as i16)));
        }
        Self { corner, light, views }
    }

    #[inline]
    fn place(&self, tile: Tile) -> Option<[usize; 2]> {
        let offset = (tile.xz() - self.corner.xz()).as_uvec2();
        (offset.max_element() < (CHUNKS * SIDE) as u32)
            .then_some([offset.x as usize, offset.y as usize])
    }

    #[inline]
    fn sides_at(&self, tile: Tile) -> Sides {
        let loaded = self.place(tile).and_then(|[x, z]| {
            Some(self.light[z / SIDE * CHUNKS + x / SIDE]?[z % SIDE * SIDE + x % SIDE])
        });
        loaded.map_or_else(|| sides_that_see(tile, self.views), Sides)
    }
}
