//! The enemies that are elsewhere now, and can be in a fight before it is decided.

use super::{FIGHT_SECONDS, Logistics};
use crate::{Chart, PlanetId, Strategic, TeamId};

/// The share of a garrison that leaves its own planet to save another.
const TURNOUT: f32 = 0.7;
/// The share of a team's strength that turns up at a threatened planet each second, new from its
/// factories or from afar. It is fitted to the attacks of AIs.
const RECRUITS_PER_SECOND: f32 = 0.004;

/// Their strength, against a fleet of `team` that flies `way`.
///
/// A defender knows of an attack from its last leg. What can be there by the end of that counts in
/// full, and what needs the length of a fight more counts for nothing.
pub fn relief(
    chart: &Chart,
    state: &Strategic,
    logistics: &Logistics,
    team: TeamId,
    way: &[PlanetId],
) -> f32 {
    let is_hostile = |planet: PlanetId| !state.is_friendly(chart, planet, team);
    let mut warning = -FIGHT_SECONDS;
    let legs = way.windows(2).filter(|leg| is_hostile(leg[1]));
    let fights = Vec::from_iter(legs.map(|leg| {
        warning += FIGHT_SECONDS + logistics.flight_seconds(chart, state, leg);
        (leg[1], warning)
    }));

    let garrisons = chart.planet_ids().filter(|planet| !way.contains(planet)).map(|from| {
        let Some(helper) = state.owner(from).filter(|_| is_hostile(from)) else { return 0.0 };
        let its_own = fights.iter().filter(|&&(at, _)| claims(chart, state, helper, at));
        let shares = its_own.map(|&(at, warning)| {
            let flight = state.leg_length(chart, from, at) / state.pace(chart);
            (1.0 - (flight - warning) / FIGHT_SECONDS).min(1.0)
        });
        match shares.fold(0.0, f32::max) {
            0.0 => 0.0,
            share => share * state.enemies_reported(chart, from, team).strength as f32,
        }
    });
    let fleets = way.iter().skip(1).map(|&planet| inbound(chart, state, team, planet) as f32);
    TURNOUT * garrisons.sum::<f32>() + fleets.sum::<f32>()
}

/// What the strongest claimant of `to` adds to the relief, while a fleet flies for this long and fights.
pub(super) fn recruits(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    to: PlanetId,
    flight_seconds: f32,
) -> f32 {
    let rivals =
        chart.seat_ids().filter(|&it| !chart.allied(it, team) && claims(chart, state, it, to));
    let strongest = rivals.map(|it| state.scores[it.index()].fighters.strength).max();
    RECRUITS_PER_SECOND * (flight_seconds + FIGHT_SECONDS) * strongest.unwrap_or(0) as f32
}

/// Whether a team would fight for the planet: its side holds it, or it is free and next door.
fn claims(chart: &Chart, state: &Strategic, team: TeamId, planet: PlanetId) -> bool {
    match state.owner(planet) {
        Some(_) => state.is_friendly(chart, planet, team),
        None => state.lanes[planet.index()].iter().any(|&it| state.owner(it) == Some(team)),
    }
}

/// Of the hostile fleets that are bound for the planet, the strength that is not in its zone yet.
fn inbound(chart: &Chart, state: &Strategic, team: TeamId, planet: PlanetId) -> u32 {
    let hostile = |other| !chart.allied(other, team);
    let fleets = state.fleets.values().filter(|it| hostile(it.team) && it.next == planet);
    let forces = state.forces[planet.index()].iter().filter(|it| hostile(it.team));
    let all: crate::Might = fleets.map(|it| it.might).chain(forces.map(|it| it.unclaimed)).sum();
    all.strength.saturating_sub(state.enemies_at(chart, planet, team).strength)
}
