//! Plans each wave from the seed and its number, and launches it.

use glam::{Vec3, Vec3Swizzles};
use myriad_protocol::trig::Angle;
use myriad_protocol::{Front, Horde, Might, Mix, PlanetId, TeamId, Tick, Ticks, Wave};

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

pub(super) fn plan(
    constants: &MatchConstants,
    rules: &OnslaughtRules,
    horde: &Horde,
    number: u32,
) -> Wave {
    let seats = constants.chart.seat_ids().len() as u32;
    let earlier = (number - 1) as f32;
    let all_nests = horde.nests.len() as u32 + horde.fallen_nests;
    let per_seat = (rules.strength + rules.strength_per_wave * earlier)
        * libm::powf(rules.growth, earlier)
        * (1.0 - rules.nests.share * horde.fallen_nests as f32 / all_nests.max(1) as f32);
    // A force is worth its number times the root of its health times its damage, so past the most
    // ships, making both as much greater keeps the curve.
    let toughness = ((per_seat / rules.most_strength).clamp(1.0, MOST_TOUGHNESS) * 100.0) as u32;
    let fronts = (seats.div_ceil(2) + (number - 1) / u32::from(rules.waves_per_front))
        .min((seats + 2).min(MOST_FRONTS));
    let mut random = constants.random(number, Tick(0), Purpose::Wave);
    let ways = ways(constants, horde, fronts, &mut random);
    let strength = per_seat.min(rules.most_strength) * seats as f32 / ways.len() as f32;
    let mix = MIXES[(number as usize - 1) % MIXES.len()];
    let shown = worth_of_toughness(constants, toughness);
    let plain = constants.units.muster(mix, strength).map(|(kind, ships)| Might {
        ships,
        strength: ships * u32::from(constants.units.ship(kind).strength),
    });
    let plain: Might = plain.sum();
    let might = Might { strength: (plain.strength as f32 * shown) as u32, ..plain };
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
        toughness,
        fronts: gates(constants, &ways, random).into_iter().map(front).collect(),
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
        let plain = front.might.strength as f32 / worth_of_toughness(constants, wave.toughness);
        let kinds = constants.units.muster(wave.mix, plain.round());
        for kind in kinds.flat_map(|(kind, ships)| (0..ships).map(move |_| kind)).take(share) {
            let offset = random.direction() * GATE_RADIUS * random.unit().sqrt();
            let launch = Launch::new(team, kind, front.gate.as_vec3() + offset, front.planet);
            let delay = Ticks(random.below(15) as u32);
            launches.send(Launch { bonuses, delay, patience: Ticks::SECOND, ..launch });
        }
    }
}

/// She is as many times as tough as there are seats.
pub(super) fn queen(
    constants: &MatchConstants,
    rules: &OnslaughtRules,
    wave: &Wave,
    team: TeamId,
) -> Launch {
    let kind =
        constants.figures.ship_named(&rules.queen.ship).expect("the map's draft has checked it");
    let (Front { gate, planet, .. }, seats) =
        (wave.fronts[0], constants.chart.seat_ids().len() as f32);
    let might = seats * rules.queen.might;
    let bonuses = Bonuses { health: might, damage: might, ..Bonuses::NONE };
    Launch { bonuses, patience: Ticks::SECOND, ..Launch::new(team, kind, gate.as_vec3(), planet) }
}

/// What a toughness, in percent, multiplies the strength that is shown by.
fn worth_of_toughness(constants: &MatchConstants, percent: u32) -> f32 {
    if constants.figures.combat.bonuses_count { percent as f32 / 100.0 } else { 1.0 }
}

/// The directions that a wave comes from: those of some nests or, with none left, evenly spread.
fn ways(constants: &MatchConstants, horde: &Horde, fronts: u32, random: &mut Random) -> Vec<Vec3> {
    if horde.nests.is_empty() {
        let (sin, cos) = Angle(random.word()).sin_cos();
        let way = |index| turn(index, fronts as usize) * Vec3::new(cos, 0.0, sin);
        return (0..fronts as usize).map(way).collect();
    }
    let nests = horde.nests.iter().cycle().skip(random.below(horde.nests.len()));
    let way = |&nest| constants.chart.planet(nest).position.with_y(0.0).normalize_or(Vec3::X);
    nests.take(horde.nests.len().min(fronts as usize)).map(way).collect()
}

/// Points on the rim, clear of rock, and as near to those directions as that allows.
fn gates(constants: &MatchConstants, ways: &[Vec3], mut random: Random) -> Vec<Vec3> {
    let radius = constants.chart.radius + BEYOND_THE_RIM;
    let free = free_arcs(&constants.chart.terrain, Vec3::ZERO, radius, GATE_RADIUS + 1.0);
    let gate = |&way: &Vec3| {
        let ideal = way * radius;
        let draws = (0..CANDIDATES * ways.len()).filter_map(|_| free.draw(&mut random));
        // A rim that is all rock has open space outside it.
        draws.min_by_key(|gate| gate.distance(ideal).to_bits()).unwrap_or(ideal * 1.5)
    };
    ways.iter().map(gate).collect()
}

fn nearest_planet(constants: &MatchConstants, gate: Vec3) -> PlanetId {
    let distance = |&id: &PlanetId| constants.chart.planet(id).position.xz().distance(gate.xz());
    constants.chart.planet_ids().min_by_key(|id| distance(id).to_bits()).unwrap_or_default()
}
