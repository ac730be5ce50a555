//! Wakes the pilots that are due: they decide in parallel, and their decisions apply in order.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Berth, Course, PlanetId, ShipRole, Strategic, Tick, Ticks};

use super::cockpit::{Cockpit, Sky};
use super::trader::{self, Docking};
use super::{fighter, worker};
use crate::combat::{Hit, Hits};
use crate::fleets::Fleets;
use crate::planets::Building;
use crate::plans::Plans;
use crate::schedule::columns::{columns, prefetch};
use crate::sensors::{Grids, Sensors};
use crate::setting::Setting;
use crate::ships::{Body, Census, Journal, Pilot, Wake, Work};
use crate::tiles::{ChunkPos, ChunkSlot, TileMap, WayRequest};

/// Berths per job. It is fixed, so the order of effects does not depend on the thread count.
const CHUNK: usize = 4096;
const CHUNKS_WORTH_SHARING: usize = 6;

/// This tick's effects, by chunk of berths.
#[derive(Default)]
pub(crate) struct Decisions(pub Vec<Effects>);

/// Aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Effects {
    moves: Vec<Move>,
    pub hits: Vec<Hit>,
    pub(super) dockings: Vec<Docking>,
    pub visits: Vec<ChunkPos>,
    pub way_requests: Vec<WayRequest>,
}

struct Move {
    berth: Berth,
    course: Course,
    zone: PlanetId,
    work: Work,
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn wake_pilots(
    world: &mut SubWorld,
    ships: &mut Query<(&Body, &mut Pilot, &mut Wake)>,
    moons: &mut Query<&Building>,
    #[resource] now: &Tick,
    #[resource] setting: &Setting,
    #[resource] grids: &Grids,
    #[resource] plans: &Plans,
    #[resource] fleets: &Fleets,
    #[resource] view: &Strategic,
    #[resource] tiles: &TileMap,
    #[resource] decisions: &mut Decisions,
) {
    let (mut ship_world, moon_world) = world.split_for_query(ships);
    let (bodies, pilots, wakes) = columns!(mut ships, &mut ship_world);
    let ways = &tiles.ways;
    let (buildings, tiles) =
        (columns!(moons, &moon_world), tiles.cursor(&setting.chart, ChunkSlot::default()));
    let sensors = Sensors { now: *now, setting, grids, bodies, buildings, tiles };
    let sky = Sky { sensors, plans, fleets, view, ways };

    let chunks = wakes.len().div_ceil(CHUNK);
    decisions.0.resize_with(chunks, Effects::default);
    let jobs = pilots.chunks_mut(CHUNK).zip(wakes.chunks_mut(CHUNK)).zip(&mut decisions.0);
    let work = |(chunk, ((pilots, wakes), effects))| {
        fly_chunk(&sky, chunk * CHUNK, pilots, wakes, effects)
    };
    setting.workers.each(chunks >= CHUNKS_WORTH_SHARING, jobs.enumerate(), work);
}

fn fly_chunk(
    sky: &Sky,
    first: usize,
    pilots: &mut [Pilot],
    wakes: &mut [Wake],
    effects: &mut Effects,
) {
    effects.moves.clear();
    effects.hits.clear();
    effects.dockings.clear();
    effects.visits.clear();
    effects.way_requests.clear();
    let Sensors { now, setting, bodies, .. } = sky.sensors;
    let mut due = [0; CHUNK];
    let due = find_due(wakes, now, &mut due);
    let due = due.iter().map(|&index| usize::from(index));
    prefetch(due.clone().map(|index| bodies[first + index].serial ^ pilots[index].luck));
    for index in due {
        let (berth, body) = (Berth::at(first + index), &bodies[first + index]);
        let rules = setting.units.ship(body.ship.kind);
        let mut cockpit = Cockpit {
            now,
            setting,
            sky,
            berth,
            body,
            rules,
            pilot: &mut pilots[index],
            effects,
            course: body.ship.course,
            zone: body.zone,
            work: Work::None,
        };
        let next = match rules.role {
            ShipRole::Fighter => fighter::fly(&mut cockpit),
            ShipRole::Worker => worker::fly(&mut cockpit),
            ShipRole::Trader => trader::fly(&mut cockpit),
        };
        // A course is only known to be safe until the helm is due.
        wakes[index] = Wake(next.min(cockpit.pilot.helm_due).max(now + Ticks(1)));
        let Cockpit { course, zone, work, .. } = cockpit;
        if course != body.ship.course || zone != body.zone || work != body.work {
            effects.moves.push(Move { berth, course, zone, work });
        }
    }
}

/// The indices that are due. Comparing 32 at a time into a mask compiles to vector instructions.
fn find_due<'a>(wakes: &[Wake], now: Tick, due: &'a mut [u16; CHUNK]) -> &'a [u16] {
    let (blocks, rest) = wakes.as_chunks::<32>();
    debug_assert!(rest.is_empty(), "berths come in multiples of 32");
    let mut count = 0;
    for (block, wakes) in blocks.iter().enumerate() {
        let bits = wakes.iter().enumerate().map(|(bit, wake)| u32::from(wake.0 <= now) << bit);
        let mut mask = bits.fold(0, |mask, bit| mask | bit);
        while mask != 0 {
            due[count] = (block * 32) as u16 + mask.trailing_zeros() as u16;
            count += 1;
            mask &= mask - 1;
        }
    }
    &due[..count]
}

#[system]
pub(super) fn set_courses(
    world: &mut SubWorld,
    ships: &mut Query<&mut Body>,
    #[resource] setting: &Setting,
    #[resource] decisions: &Decisions,
    #[resource] census: &mut Census,
    #[resource] journal: &mut Journal,
    #[resource] hits: &mut Hits,
) {
    let bodies = columns!(mut ships, world);
    for effects in &decisions.0 {
        hits.0.extend_from_slice(&effects.hits);
        for &Move { berth, course, zone, work } in &effects.moves {
            let body = &mut bodies[berth.index()];
            body.ship.course = course;
            if zone != body.zone || work != body.work {
                census.amend(berth, body, &setting.units, |body| {
                    (body.zone, body.work) = (zone, work)
                });
            }
            journal.seen(berth, body);
        }
    }
}
