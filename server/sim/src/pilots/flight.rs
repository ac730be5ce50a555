//! Wakes the pilots that are due: they decide in parallel, and their decisions apply in order.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{
    Empires, PlanetId, Ship, ShipRole, ShipSlot, Sighting, Strategic, Tick, Ticks,
};

use super::context::{PilotContext, SharedContext};
use super::lookout::Lookout;
use super::trader::{self, Docking};
use super::wormways::Wormways;
use super::{fighter, worker};
use crate::combat::{Hit, Hits};
use crate::constants::MatchConstants;
use crate::fleets::Fleets;
use crate::planets::Building;
use crate::plans::TeamPlans;
use crate::schedule::{columns, prefetch};
use crate::sensors::{Grids, Sensors};
use crate::ships::{BATCH, Body, Census, Pilot, SightingLog, Wake, Work};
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
    /// Each ship that has a new course or a transfer, as it will be.
    moves: Vec<Sighting>,
    transfers: Vec<Transfer>,
    pub hits: Vec<Hit>,
    pub(super) dockings: Vec<Docking>,
    pub visits: Vec<ChunkPos>,
    pub way_requests: Vec<WayRequest>,
}

/// A change that the census must follow.
struct Transfer {
    slot: ShipSlot,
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
    let wormways = Wormways::open_at(*now, view, &constants.chart);
    let shared = SharedContext { sensors, plans, fleets, view, empires, ways, wormways };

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
    effects.transfers.clear();
    let bodies = &shared.sensors.bodies[first..];
    let (mut due, mut lookout) = ([0; CHUNK], Lookout::new());
    for batch in find_due(wakes, shared.sensors.now, &mut due).chunks(BATCH) {
        let batch = batch.iter().map(|&index| usize::from(index));
        prefetch(batch.clone().map(|index| bodies[index].serial ^ pilots[index].luck));
        lookout.look(&shared.sensors, batch.clone().map(|index| (&bodies[index], &pilots[index])));
        for (place, index) in batch.enumerate() {
            let body = &bodies[index];
            wakes[index] = decide(PilotContext {
                now: shared.sensors.now,
                constants: shared.sensors.constants,
                shared,
                slot: ShipSlot::at(first + index),
                body,
                rules: shared.sensors.constants.units.ship(body.ship.kind),
                pilot: &mut pilots[index],
                effects,
                fix: lookout.fix(place),
                zone_of_fix: lookout.zone(place),
                prey: lookout.prey(place),
                course: body.ship.course,
                zone: body.zone,
                work: Work::None,
            });
        }
    }
}

#[inline]
fn decide(mut context: PilotContext) -> Wake {
    let next = match context.rules.role {
        ShipRole::Fighter => fighter::fly(&mut context),
        ShipRole::Worker => worker::fly(&mut context),
        ShipRole::Trader => trader::fly(&mut context),
    };
    let PilotContext { now, slot, body, pilot, effects, course, zone, work, .. } = context;
    let is_transfer = zone != body.zone || work != body.work;
    if is_transfer {
        effects.transfers.push(Transfer { slot, zone, work });
    }
    if is_transfer || course != body.ship.course {
        let ship = Ship { course, ..body.ship };
        effects.moves.push(Sighting::Seen { slot, zone, tier: body.tier, ship });
    }
    // A course is only known to be safe until its next steering is due.
    Wake(next.min(pilot.steering_due).max(now + Ticks(1)))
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
    let jobs = bodies.chunks_mut(CHUNK).zip(&decisions.0);
    constants.threads.each(decisions.0.len() >= CHUNKS_WORTH_SHARING, jobs, |(bodies, effects)| {
        for sighting in &effects.moves {
            if let Sighting::Seen { slot, ship, .. } = sighting {
                bodies[slot.index() % CHUNK].ship.course = ship.course;
            }
        }
    });
    for effects in &decisions.0 {
        hits.0.extend_from_slice(&effects.hits);
        sighting_log.extend(&effects.moves);
    }
    let transfers = Vec::from_iter(decisions.0.iter().flat_map(|effects| &effects.transfers));
    for batch in transfers.chunks(BATCH) {
        census.prefetch(batch.iter().map(|it| (it.slot, &bodies[it.slot.index()])));
        for &&Transfer { slot, zone, work } in batch {
            census.amend(slot, &mut bodies[slot.index()], &constants.units, |body| {
                (body.zone, body.work) = (zone, work)
            });
        }
    }
}
