//! Wormholes are announced, carry fleets while they are open, and make them think again.

use myriad_protocol::*;
use myriad_sim::Command;

use crate::game::*;

/// Red has taken the near end of a wormhole that is announced and not yet open. Returns the fleet
/// that holds there, and the wormhole's near and far planets.
fn at_the_mouth() -> (Game, FleetId, Wormhole, [PlanetId; 2]) {
    let rules = "[wormholes]\nenabled = true\nfirst_seconds = 600\nwarning_seconds = 595\n\
                 open_seconds = 60\nevery_seconds = 3000\n[victory]\nshare = 0";
    let mut game = Game::by_hand(rules);
    let wormholes = game.sim.strategic().wormholes.clone();
    let home = game.home(RED);
    let ways =
        wormholes.iter().flat_map(|wormhole| wormhole.ways_through().map(|way| (*wormhole, way)));
    let (wormhole, way) =
        ways.min_by_key(|(_, [entry, _])| game.chart.distance(home, entry.planet) as u32).unwrap();
    let fleet = game.take(RED, Share::All, way[0].planet);
    assert!(game.sim.tick() < wormhole.opens);
    (game, fleet, wormhole, way.map(|mouth| mouth.planet))
}

fn run_to(game: &mut Game, tick: Tick) {
    game.run(tick.since(game.sim.tick()).seconds());
}

#[test]
fn a_fleet_on_the_long_way_turns_back_for_a_wormhole_that_opens_and_takes_the_far_end() {
    let (mut game, fleet, wormhole, [near, far]) = at_the_mouth();
    assert!(game.way(RED, near, far).len() > 3);
    run_to(&mut game, Tick(wormhole.opens.0 - 60));
    game.redirect(RED, fleet, far, Timing::Now);
    game.run(1.0);
    assert_ne!(game.fleet(fleet).next, far);

    run_to(&mut game, wormhole.opens + Ticks(5));
    assert_eq!(game.way(RED, near, far), [near, far]);
    let seconds = game.run_until(55.0, |game| game.owner(far) == Some(RED));
    assert!(seconds < game.chart.distance(near, far) / game.chart.fleet_speed);

    run_to(&mut game, wormhole.closes + Ticks(5));
    assert!(game.sim.strategic().wormholes.is_empty());
    assert!(game.way(RED, near, far).len() > 3);
}

#[test]
fn a_fleet_that_a_wormhole_closes_on_goes_by_the_lanes_instead() {
    let (mut game, fleet, wormhole, [near, far]) = at_the_mouth();
    run_to(&mut game, Tick(wormhole.closes.0 - 20));
    game.redirect(RED, fleet, far, Timing::Now);
    game.run(0.5);
    assert!(game.fleet(fleet).through.is_some());

    game.run(8.0);
    let fleet = game.fleet(fleet);
    assert_eq!((fleet.through, fleet.target()), (None, far));
    assert!(fleet.next == near || game.sim.strategic().lanes[near.index()].contains(&fleet.next));
    assert!(fleet.onward.len() > 1);
}

#[test]
fn closing_another_lane_of_its_planet_turns_no_fleet_from_a_wormhole() {
    let (mut game, fleet, wormhole, [near, far]) = at_the_mouth();
    run_to(&mut game, Tick(wormhole.closes.0 - 20));
    game.redirect(RED, fleet, far, Timing::Now);
    game.run(0.5);

    let other = game.sim.strategic().lanes[near.index()][0];
    game.sim.command(Command::SetLane { between: [near, other], open: false }).unwrap();
    assert_eq!(game.fleet(fleet).next, far);
}

#[test]
fn every_start_gets_the_same_wormhole_after_the_same_warning() {
    let mut game = Game::new(&setup("frontier", 4, 1, "wormholes.first_seconds = 40"));
    game.run_until(400.0, |game| !game.sim.strategic().wormholes.is_empty());
    let wormholes = game.sim.strategic().wormholes.clone();
    assert_eq!(wormholes[0].opens.since(game.sim.tick()).seconds(), 30.0);
    let from_home = |team: usize| {
        wormholes[team].planets().map(|end| game.chart.distance(PlanetId(team as u16), end))
    };
    assert!(
        (1..4).all(|team| (0..2).all(|end| (from_home(team)[end] - from_home(0)[end]).abs() < 0.1))
    );
}

#[test]
fn commanders_send_fleets_through() {
    let uses_one = |&seed: &u64| {
        let mut game = Game::new(&setup("skirmish", 4, seed, "wormholes.enabled = true"));
        (0..900).any(|_| {
            game.run(1.0);
            game.sim.strategic().fleets.values().any(|fleet| fleet.through.is_some())
        })
    };
    assert_eq!((0..4).filter(uses_one).take(2).count(), 2);
}
