//! Matches on a bare simulation, and the ships in them.

use myriad_protocol::{
    Order, PlanetId, Replica, Share, Ship, ShipSlot, Sighting, Source, TeamId, Timing,
};
use myriad_sim::{MatchSetup, Personality, Rules, Scenario, Simulation};

pub const RED: TeamId = TeamId(0);
pub const GREEN: TeamId = TeamId(1);
pub const BLUE: TeamId = TeamId(2);

/// `changes` is the text of a rules file.
pub fn setup(preset: &str, teams: usize, seed: u64, changes: &str) -> MatchSetup {
    let rules = Rules::preset(preset).unwrap().with_overrides(changes).unwrap();
    MatchSetup::new(rules, teams, seed).unwrap()
}

pub fn mid_war(ships: u32, setup: MatchSetup) -> MatchSetup {
    MatchSetup { scenario: Scenario::MidWar { ships }, ..setup }
}

/// Gives every team the AI of this name, or none.
pub fn led_by(ai: Option<&str>, mut setup: MatchSetup) -> MatchSetup {
    let ai = ai.map(|name| Personality::named(name).unwrap());
    setup.seats.iter_mut().for_each(|seat| seat.ai = ai.clone());
    setup
}

/// The match after its first `ticks`.
pub fn simulate(setup: &MatchSetup, threads: usize, ticks: u32) -> Simulation {
    let mut sim = Simulation::new(setup, threads).unwrap();
    (0..ticks).for_each(|_| sim.step());
    sim
}

pub fn send(from: Source, share: Share, to: PlanetId) -> Order {
    Order::Send { from: vec![from], share, to, timing: Timing::Now }
}

/// Those of the sightings that are of a living ship.
pub fn living(
    sightings: impl IntoIterator<Item = Sighting>,
) -> impl Iterator<Item = (ShipSlot, PlanetId, Ship)> {
    sightings.into_iter().filter_map(|sighting| match sighting {
        Sighting::Seen { slot, zone, ship, .. } => Some((slot, zone, ship)),
        Sighting::Gone { .. } => None,
    })
}

/// Each with its zone, as [`held_ships`] gives them.
pub fn true_ships(sim: &Simulation) -> impl Iterator<Item = (PlanetId, Ship)> {
    living(sim.survey()).map(|(_, zone, ship)| (zone, ship))
}

pub fn held_ships(replica: &Replica) -> impl Iterator<Item = (PlanetId, Ship)> {
    let zones = replica.chart().into_iter().flat_map(|chart| chart.planet_ids());
    zones.flat_map(move |zone| replica.ships_in(zone).map(move |(_, ship)| (zone, *ship)))
}
