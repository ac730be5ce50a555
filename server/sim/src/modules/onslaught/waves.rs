//! Plans each wave from the seed and its number, and launches it.

use glam::{Vec3, Vec3Swizzles};
use myriad_protocol::trig::Angle;
use myriad_protocol::{
    Front, Might, Mix, PlanetId, ShipRole, ShipTypeId, TeamId, Tick, Ticks, Wave,
};

use super::OnslaughtRules;
use crate::constants::MatchConstants;
use crate::galaxy::{free_arcs, turn};
use crate::random::{Purpose, Random};
use crate::schedule::Outbox;
use crate::ships::{Bonuses, Launch};

/// How far beyond the outermost planet a wave appears.
const BEYOND_THE_RIM: f32 = 110.0;
/// A front appears within this distance of its gate.
const GATE_RADIUS: f32 = 35.0;
/// Each front takes the best placed of this many gates.
const CANDIDATES: usize = 24;
/// No wave has more fronts, however many seats there are.
const MOST_FRONTS: u32 = 16;
/// Keeps health and damage finite under any rules.
const MOST_TOUGHNESS: f32 = 10_000.0;
/// Every fifth wave is heavy. A defender who reads the announcement can build its counter.
const MIXES: [Mix; 5] = [Mix::Swarm, Mix::Swarm, Mix::Balanced, Mix::Balanced, Mix::Heavy];

pub(super) fn plan(constants: &MatchConstants, rules: &OnslaughtRules, number: u32) -> Wave {
    let seats = constants.chart.seat_ids().len() as u32;
    let earlier = (number - 1) as f32;
    let per_seat =
        (rules.strength + rules.strength_per_wave * earlier) * libm::powf(rules.growth, earlier);
    // A force is worth its number times the root of its health times its damage, so past the most
    // ships, making both as much greater keeps the curve.
    let toughness = (per_seat / rules.most_strength).clamp(1.0, MOST_TOUGHNESS);
    let fronts = (seats.div_ceil(2) + (number - 1) / u32::from(rules.waves_per_front))
        .min((seats + 2).min(MOST_FRONTS));
    let strength = per_seat.min(rules.most_strength) * seats as f32 / fronts as f32;
    let mix = MIXES[(number as usize - 1) % MIXES.len()];
    let might = (muster(constants, mix, strength))
        .map(|(kind, ships)| Might {
            ships,
            strength: ships * u32::from(constants.units.ship(kind).strength),
        })
        .sum();
    let front = |gate: Vec3| {
        let planet = nearest_planet(constants, gate);
        let gate = gate.with_y(constants.chart.planet(planet).position.y).as_ivec3();
        Front { gate, planet, might }
    };
    Wave {
        number,
        arrives: Tick(0)
            + Ticks::from_seconds(rules.first_wave_seconds + rules.wave_seconds * earlier),
        mix,
        toughness: (toughness * 100.0) as u32,
        fronts: gates(constants, fronts, constants.random(number, Tick(0), Purpose::Wave))
            .into_iter()
            .map(front)
            .collect(),
    }
}

/// Launches as much of the wave as `room` ships allow.
pub(super) fn launch(
    constants: &MatchConstants,
    wave: &Wave,
    team: TeamId,
    room: u32,
    launches: &mut Outbox<Launch>,
) {
    let mut random = constants.random(wave.number, wave.arrives, Purpose::Wave);
    let toughness = wave.toughness as f32 / 100.0;
    let bonuses = Bonuses { health: toughness, damage: toughness, ..Bonuses::NONE };
    let share = room as usize / wave.fronts.len().max(1);
    for front in &wave.fronts {
        let kinds = muster(constants, wave.mix, front.might.strength as f32);
        for kind in kinds.flat_map(|(kind, ships)| (0..ships).map(move |_| kind)).take(share) {
            let offset = random.direction() * GATE_RADIUS * random.unit().sqrt();
            let launch = Launch::new(team, kind, front.gate.as_vec3() + offset, front.planet);
            let delay = Ticks(random.below(15) as u32);
            launches.send(Launch { bonuses, delay, patience: Ticks::SECOND, ..launch });
        }
    }
}

/// The fighters of each type that make up `strength` in this mix. The strongest are counted first,
/// so that the weakest make up what rounding leaves, and mustering the result again changes nothing.
fn muster(
    constants: &MatchConstants,
    mix: Mix,
    strength: f32,
) -> impl Iterator<Item = (ShipTypeId, u32)> {
    let types = (0..=u8::MAX)
        .map(ShipTypeId)
        .zip(&constants.units.ships)
        .zip(constants.units.mix_shares(mix));
    let mut fighters: Vec<_> = types
        .filter(|((_, ship), share)| {
            ship.role == ShipRole::Fighter && ship.strength > 0 && *share > 0.0
        })
        .map(|((kind, ship), share)| (kind, f32::from(ship.strength), share))
        .collect();
    fighters.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut left = strength.max(1.0) as u32 as f32;
    let ships = left / fighters.iter().map(|(_, each, share)| each * share).sum::<f32>();
    let last = fighters.len();
    fighters.into_iter().enumerate().map(move |(index, (kind, each, share))| {
        let count = if index + 1 == last { left / each } else { ships * share } as u32;
        left -= count as f32 * each;
        (kind, count)
    })
}

/// Points on the rim, clear of rock, and as evenly spread as that allows.
fn gates(constants: &MatchConstants, count: u32, mut random: Random) -> Vec<Vec3> {
    let radius = constants.chart.radius + BEYOND_THE_RIM;
    let free = free_arcs(&constants.chart.terrain, Vec3::ZERO, radius, GATE_RADIUS + 1.0);
    let (sin, cos) = Angle(random.word()).sin_cos();
    let gate = |index| {
        let ideal = turn(index, count as usize) * Vec3::new(cos, 0.0, sin) * radius;
        let draws = (0..CANDIDATES * count as usize).filter_map(|_| free.draw(&mut random));
        // A rim that is all rock has open space outside it.
        draws.min_by_key(|gate| gate.distance(ideal).to_bits()).unwrap_or(ideal * 1.5)
    };
    (0..count as usize).map(gate).collect()
}

fn nearest_planet(constants: &MatchConstants, gate: Vec3) -> PlanetId {
    let distance = |&id: &PlanetId| constants.chart.planet(id).position.xz().distance(gate.xz());
    constants.chart.planet_ids().min_by_key(|id| distance(id).to_bits()).unwrap_or_default()
}
