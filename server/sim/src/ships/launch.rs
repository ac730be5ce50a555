//! Gives new ships a slot.

use glam::Vec3;
use legion::world::SubWorld;
use legion::{Query, World, system};
use myriad_protocol::pages::Tier;
use myriad_protocol::{
    Course, Health, PlanetId, Pose, Ship, ShipSlot, ShipTypeId, TeamId, Tick, Ticks,
};
use serde::{Deserialize, Serialize};

use super::reservation::Reservation;
use super::{Body, Census, Goal, Pilot, SightingLog, Wake, Work};
use crate::constants::MatchConstants;
use crate::random::Purpose;
use crate::schedule::{Inbox, columns};

/// legion keeps some memory for ever per insertion, so slots are added many at a time.
const SLOTS_AT_A_TIME: usize = 1024;

/// Event: a ship appears, at rest.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub team: TeamId,
    pub kind: ShipTypeId,
    pub position: Vec3,
    /// The zone that `position` is probably in.
    pub near: PlanetId,
    pub bonuses: Bonuses,
    pub rally: Option<PlanetId>,
    /// Staggers the first decisions of ships that appear in their thousands.
    pub delay: Ticks,
    /// How long it keeps its first goal before it listens to the AI.
    pub patience: Ticks,
}

/// Multipliers from a planet's labs. A ship keeps for life those that it was begun with.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Bonuses {
    pub speed: f32,
    pub acceleration: f32,
    pub health: f32,
    pub damage: f32,
    pub production: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SlotAllocator {
    #[serde(alias = "berths")]
    slots: usize,
    /// Used from the end.
    free: Vec<ShipSlot>,
    /// Per team.
    next_serial: Vec<u32>,
}

impl Launch {
    /// A ship without bonuses or a rally point, which decides at once.
    pub(crate) fn new(team: TeamId, kind: ShipTypeId, position: Vec3, near: PlanetId) -> Self {
        let (delay, patience) = (Ticks(0), Ticks(0));
        Self { team, kind, position, near, bonuses: Bonuses::NONE, rally: None, delay, patience }
    }
}

impl Bonuses {
    pub(crate) const NONE: Self =
        Self { speed: 1.0, acceleration: 1.0, health: 1.0, damage: 1.0, production: 1.0 };
}

impl SlotAllocator {
    pub(super) fn new(constants: &MatchConstants) -> Self {
        Self { slots: 0, free: Vec::new(), next_serial: vec![0; constants.chart.teams.len()] }
    }

    pub(crate) fn release(&mut self, slot: ShipSlot) {
        self.free.push(slot);
    }
}

impl MatchConstants {
    /// The slots that a war needs at its limit.
    pub(crate) fn most_slots(&self) -> usize {
        let limit = self.figures.limits.ships.max(self.scenario.ships().unwrap_or(0));
        limit as usize + 2 * SLOTS_AT_A_TIME
    }
}

/// Makes room for `launches` more ships. A system cannot, since it only borrows the world.
pub(crate) fn grow(
    world: &mut World,
    allocator: &mut SlotAllocator,
    launches: usize,
    constants: &MatchConstants,
) {
    if allocator.free.len() > launches {
        return;
    }
    let added = (launches + 1 - allocator.free.len()).next_multiple_of(SLOTS_AT_A_TIME);
    world
        .extend(Reservation { more_slots: constants.most_slots().saturating_sub(allocator.slots) });
    world.extend((0..added).map(|_| (Body::default(), Pilot::default(), Wake(Tick::NEVER))));
    let fresh = (allocator.slots..allocator.slots + added).rev().map(ShipSlot::at);
    allocator.free.splice(..0, fresh);
    allocator.slots += added;
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn launch_ships(
    world: &mut SubWorld,
    ships: &mut Query<(&mut Body, &mut Pilot, &mut Wake)>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] launches: &Inbox<Launch>,
    #[resource] allocator: &mut SlotAllocator,
    #[resource] census: &mut Census,
    #[resource] sighting_log: &mut SightingLog,
) {
    let (bodies, pilots, wakes) = columns!(mut ships, world);
    for launch in launches.iter() {
        let slot = allocator.free.pop().expect("`grow` ran before the tick");
        let serial = &mut allocator.next_serial[launch.team.index()];
        let (body, pilot) = outfit(launch, *serial, *now, constants);
        *serial = serial.wrapping_add(1);
        census.add(slot, &body, &constants.units);
        sighting_log.seen(slot, &body);
        bodies[slot.index()] = body;
        pilots[slot.index()] = pilot;
        wakes[slot.index()] = Wake(*now + launch.delay);
    }
}

fn outfit(launch: &Launch, serial: u32, now: Tick, constants: &MatchConstants) -> (Body, Pilot) {
    let rules = constants.units.ship(launch.kind);
    let mut random = constants.random(launch.team.0.into(), Tick(serial), Purpose::Birth);
    let zone = constants.nearest.zone_of(launch.position, launch.near);
    let hit_points = rules.health * launch.bonuses.health;
    let body = Body {
        ship: Ship {
            course: Course::straight(now, Pose::nearest(launch.position, random.direction()), 0.0),
            team: launch.team,
            kind: launch.kind,
            health: Health::FULL,
            mark: random.word() as u8,
        },
        serial,
        hit_points,
        full_hit_points: hit_points,
        zone,
        fleet: None,
        work: Work::None,
        alliance: constants.alliance(launch.team),
        tier: Tier::of(&constants.chart, launch.kind, random.word()),
    };
    let pilot = Pilot {
        goal: launch.rally.map_or(Goal::Hold(zone), Goal::Rally),
        rethink_due: now + launch.patience,
        luck: random.word(),
        top_speed: (rules.speed * launch.bonuses.speed).min(Course::MAX_SPEED),
        acceleration: rules.acceleration * launch.bonuses.acceleration,
        damage_bonus: launch.bonuses.damage,
        ..Pilot::default()
    };
    (body, pilot)
}
