//! Gives new ships a berth.

use glam::Vec3;
use legion::world::SubWorld;
use legion::{Query, World, system};
use myriad_protocol::pages::Tier;
use myriad_protocol::{
    Berth, Course, Health, PlanetId, Pose, Ship, ShipTypeId, TeamId, Tick, Ticks,
};
use serde::{Deserialize, Serialize};

use super::{Body, Census, Goal, Journal, Pilot, Wake, Work};
use crate::dice::Purpose;
use crate::schedule::Inbox;
use crate::schedule::columns::columns;
use crate::setting::Setting;

/// legion keeps some memory for ever per insertion, so berths are added many at a time.
const BERTHS_AT_A_TIME: usize = 1024;
/// Ships at least this strong are too conspicuous to leave out of a sample.
const ALWAYS_SHOWN_STRENGTH: u32 = 10;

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
pub(crate) struct Hangar {
    berths: usize,
    /// Used from the end.
    free: Vec<Berth>,
    /// Per team.
    next_serial: Vec<u32>,
}

impl Bonuses {
    pub(crate) const NONE: Self =
        Self { speed: 1.0, acceleration: 1.0, health: 1.0, damage: 1.0, production: 1.0 };
}

impl Hangar {
    pub(super) fn new(setting: &Setting) -> Self {
        Self { berths: 0, free: Vec::new(), next_serial: vec![0; setting.chart.teams.len()] }
    }

    pub(crate) fn release(&mut self, berth: Berth) {
        self.free.push(berth);
    }
}

/// Makes room for `launches` more ships. A system cannot, since it only borrows the world.
pub(crate) fn grow(world: &mut World, hangar: &mut Hangar, launches: usize) {
    if hangar.free.len() > launches {
        return;
    }
    let added = (launches + 1 - hangar.free.len()).next_multiple_of(BERTHS_AT_A_TIME);
    world.extend((0..added).map(|_| (Body::default(), Pilot::default(), Wake(Tick::NEVER))));
    let fresh = (hangar.berths..hangar.berths + added).rev().map(Berth::at);
    hangar.free.splice(..0, fresh);
    hangar.berths += added;
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn launch_ships(
    world: &mut SubWorld,
    ships: &mut Query<(&mut Body, &mut Pilot, &mut Wake)>,
    #[resource] now: &Tick,
    #[resource] setting: &Setting,
    #[resource] launches: &Inbox<Launch>,
    #[resource] hangar: &mut Hangar,
    #[resource] census: &mut Census,
    #[resource] journal: &mut Journal,
) {
    let (bodies, pilots, wakes) = columns!(mut ships, world);
    for launch in launches.iter() {
        let berth = hangar.free.pop().expect("`grow` ran before the tick");
        let serial = &mut hangar.next_serial[launch.team.index()];
        let (body, pilot) = outfit(launch, *serial, *now, setting);
        *serial = serial.wrapping_add(1);
        census.add(berth, &body, &setting.units);
        journal.seen(berth, &body);
        bodies[berth.index()] = body;
        pilots[berth.index()] = pilot;
        wakes[berth.index()] = Wake(*now + launch.delay);
    }
}

fn outfit(launch: &Launch, serial: u32, now: Tick, setting: &Setting) -> (Body, Pilot) {
    let rules = setting.units.ship(launch.kind);
    let mut dice = setting.dice(launch.team.0.into(), Tick(serial), Purpose::Birth);
    let zone = setting.nearest.zone_of(launch.position, launch.near);
    let hit_points = rules.health * launch.bonuses.health;
    let body = Body {
        ship: Ship {
            course: Course::straight(now, Pose::nearest(launch.position, dice.direction()), 0.0),
            team: launch.team,
            kind: launch.kind,
            health: Health::FULL,
            mark: dice.word() as u8,
        },
        serial,
        hit_points,
        full_hit_points: hit_points,
        zone,
        fleet: None,
        work: Work::None,
        alliance: setting.alliance(launch.team),
        tier: match Tier::from_hash(dice.word()) {
            // By the chart, which tuning leaves alone, since clients go by that.
            _ if setting.chart.ship_type(launch.kind).strength >= ALWAYS_SHOWN_STRENGTH => {
                Tier::FIRST
            }
            tier => tier,
        },
    };
    let pilot = Pilot {
        goal: launch.rally.map_or(Goal::Hold(zone), Goal::Rally),
        rethink_due: now + launch.patience,
        luck: dice.word(),
        top_speed: (rules.speed * launch.bonuses.speed).min(Course::MAX_SPEED),
        acceleration: rules.acceleration * launch.bonuses.acceleration,
        damage_bonus: launch.bonuses.damage,
        ..Pilot::default()
    };
    (body, pilot)
}
