//! Wakes the pilots that are due: they decide in parallel, and their decisions apply in order.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Course, Empires, PlanetId, ShipRole, ShipSlot, Strategic, Tick, Ticks};

use super::context::{PilotContext, SharedContext};
use super::trader::{self, Docking};
use super::{fighter, worker};
use crate::combat::{Hit, Hits};
use crate::constants::MatchConstants;
use crate::fleets::Fleets;
use crate::planets::Building;
use crate::plans::TeamPlans;
use crate::schedule::{columns, prefetch};
use crate::sensors::{Grids, Sensors};
use crate::ships::{Body, Census, Pilot, SightingLog, Wake, Work};
use crate::tiles::{ChunkPos, ChunkSlot, TileMap, WayRequest};

/// Slots per job. It is fixed, so the order of effects does not depend on the thread count.
const CHUNK: usize = 4096;
const CHUNKS_WORTH_SHARING: usize = 6;

/// This tick's effects, by chunk of slots.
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
    slot: ShipSlot,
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
    #[resource] constants: &MatchConstants,
    #[resource] grids: &Grids,
    #[resource] plans: &TeamPlans,
    #[resource] fleets: &Fleets,
    #[resource] view: &Strategic,
    #[resource] empires: &Empires,
    #[resource] tiles: &TileMap,
    #[resource] decisions: &mut Decisions,
) {
    let (mut ship_world, moon_world) = world.split_for_query(ships);
    let (bodies, pilots, wakes) = columns!(mut ships, &mut ship_world);
    let ways = &tiles.ways;
    let (buildings, tiles) =
        (columns!(moons, &moon_world), tiles.cursor(&constants.chart, ChunkSlot::default()));
    let sensors = Sensors { now: *now, constants, grids, bodies, buildings, tiles };
    let shared = SharedContext { sensors, plans, fleets, view, empires, ways };

    let chunks = wakes.len().div_ceil(CHUNK);
    decisions.0.resize_with(chunks, Effects::default);
    let jobs = pilots.chunks_mut(CHUNK).zip(wakes.chunks_mut(CHUNK)).zip(&mut decisions.0);
    let work = |(chunk, ((pilots, wakes), effects))| {
        fly_chunk(&shared, chunk * CHUNK, pilots, wakes, effects)
    };
    constants.threads.each(chunks >= CHUNKS_WORTH_SHARING, jobs.enumerate(), work);
}

fn fly_chunk(
    shared: &SharedContext,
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
    let Sensors { now, constants, bodies, .. } = shared.sensors;
    let mut due = [0; CHUNK];
    let due = find_due(wakes, now, &mut due);
    let due = due.iter().map(|&index| usize::from(index));
    prefetch(due.clone().map(|index| bodies[first + index].serial ^ pilots[index].luck));
    for index in due {
        let (slot, body) = (ShipSlot::at(first + index), &bodies[first + index]);
        let rules = constants.units.ship(body.ship.kind);
        let mut context = PilotContext {
            now,
            constants,
            shared,
            slot,
            body,
            rules,
            pilot: &mut pilots[index],
            effects,
            course: body.ship.course,
            zone: body.zone,
            work: Work::None,
        };
        let next = match rules.role {
            ShipRole::Fighter => fighter::fly(&mut context),
            ShipRole::Worker => worker::fly(&mut context),
            ShipRole::Trader => trader::fly(&mut context),
        };
        // A course is only known to be safe until its next steering is due.
        wakes[index] = Wake(next.min(context.pilot.steering_due).max(now + Ticks(1)));
        let PilotContext { course, zone, work, .. } = context;
        if course != body.ship.course || zone != body.zone || work != body.work {
            effects.moves.push(Move { slot, course, zone, work });
        }
    }
}

/// The indices that are due. Comparing 32 at a time into a mask compiles to vector instructions.
fn find_due<'a>(wakes: &[Wake], now: Tick, due: &'a mut [u16; CHUNK]) -> &'a [u16] {
    let (blocks, rest) = wakes.as_chunks::<32>();
    debug_assert!(rest.is_empty(), "slots come in multiples of 32");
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
    #[resource] constants: &MatchConstants,
    #[resource] decisions: &Decisions,
    #[resource] census: &mut Census,
    #[resource] sighting_log: &mut SightingLog,
    #[resource] hits: &mut Hits,
) {
    let bodies = columns!(mut ships, world);
    for effects in &decisions.0 {
        hits.0.extend_from_slice(&effects.hits);
        for &Move { slot, course, zone, work } in &effects.moves {
            let body = &mut bodies[slot.index()];
            body.ship.course = course;
            if zone != body.zone || work != body.work {
                census.amend(slot, body, &constants.units, |body| {
                    (body.zone, body.work) = (zone, work)
                });
            }
            sighting_log.seen(slot, body);
        }
    }
}
