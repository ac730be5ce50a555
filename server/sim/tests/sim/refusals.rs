//! A refused order gives its reason and changes nothing.

use myriad_protocol::OrderRefusal::*;
use myriad_protocol::*;
use myriad_sim::Command;

use crate::game::*;

#[track_caller]
fn refused(game: &mut Game, team: TeamId, order: Order) -> OrderRefusal {
    let before = game.sim.state_hash();
    let refusal = game.sim.order(team, None, &order).unwrap_err();
    assert_eq!(game.sim.state_hash(), before, "{order:?} changed something");
    refusal
}

fn send(from: &[Source], to: PlanetId) -> Order {
    Order::Send { from: from.to_vec(), share: Share::Quarter, to, timing: Timing::Now }
}

#[test]
fn each_bad_order_has_its_own_reason() {
    let mut game = Game::by_hand("");
    let (ours, theirs, nowhere) = (game.home(RED), game.home(GREEN), PlanetId(999));
    let their_fleet = game.send(GREEN, Share::Half, theirs, theirs);
    let released = game.send(RED, Share::Half, ours, ours);
    game.order(RED, Order::Release { from: vec![Source::Fleet(released)] });
    let (home, build) = (Source::Planet(ours), |moon, kind| Order::Build {
        planet: ours,
        moon,
        building: Some(BuildingTypeId(kind)),
    });

    for (order, reason) in [
        (send(&[home], nowhere), NoSuchPlanet(nowhere)),
        (send(&[home, Source::Planet(nowhere)], theirs), NoSuchPlanet(nowhere)),
        (send(&[], theirs), NothingSelected),
        (send(&[Source::Planet(theirs)], ours), NoFighters(theirs)),
        (send(&[home, Source::Fleet(their_fleet)], ours), NotYourFleet(their_fleet)),
        (send(&[home, Source::Fleet(released)], ours), FleetGone(released)),
        (Order::Recall { from: vec![home] }, NowhereToRun),
        (Order::Release { from: vec![home] }, NoFleet(ours)),
        (Order::Role { planets: vec![ours, theirs], role: PlanetRole::Lab }, NotYourPlanet(theirs)),
        (Order::Rally { from: vec![], to: None }, NothingSelected),
        (build(6, 0), NoSuchMoon { planet: ours, moon: 6 }),
        (build(0, 6), OnlyBought(BuildingTypeId(6))),
        (build(0, 7), NoSuchBuilding(BuildingTypeId(7))),
    ] {
        assert_eq!(refused(&mut game, RED, order), reason);
    }
    assert_eq!(refused(&mut game, TeamId(2), Order::Surrender), NoSuchTeam(TeamId(2)));
    game.order(GREEN, Order::Surrender);
    assert_eq!(refused(&mut game, GREEN, Order::Mix(Mix::Heavy)), Defeated);
    game.run(0.5);
    assert_eq!(refused(&mut game, RED, Order::Mix(Mix::Heavy)), MatchOver);
}

#[test]
fn a_rally_beyond_the_front_names_the_planet_to_take_first() {
    let mut game = Game::by_hand("");
    let way = game.way(RED, game.home(RED), game.home(GREEN));
    let refusal = refused(&mut game, RED, Order::Rally { from: vec![way[0]], to: Some(way[3]) });
    let [first, far] = [way[1], way[3]].map(|planet| &game.chart.planet(planet).name);
    assert_eq!(refusal.explain(&game.chart), format!("No lane to {far}. Take {first} first."));
}

#[test]
fn a_planet_without_lanes_cannot_be_sent_to() {
    let mut game = Game::by_hand("");
    let (home, island) = (game.home(RED), game.home(GREEN));
    for neighbour in game.next_door(GREEN) {
        game.sim.command(Command::SetLane { between: [island, neighbour], open: false }).unwrap();
    }
    assert_eq!(
        refused(&mut game, RED, send(&[Source::Planet(home)], island)),
        NoLane { to: island, take_first: None }
    );
}

#[test]
fn fleets_and_queues_are_bounded() {
    let mut game = Game::by_hand("start.ships.interceptor = 5000");
    let (home, far) = (game.home(RED), game.home(GREEN));
    let first = game.send(RED, Share::All, home, far);
    game.run(1.0);
    let queue = Order::Send {
        from: vec![Source::Fleet(first)],
        share: Share::All,
        to: far,
        timing: Timing::Queued,
    };
    (1..16).for_each(|_| drop(game.order(RED, queue.clone())));
    assert_eq!(refused(&mut game, RED, queue), QueueFull { limit: 16 });

    let mut fleets = vec![first];
    while fleets.len() < 48 {
        let largest = *fleets.iter().max_by_key(|&&fleet| game.fleet(fleet).might.ships).unwrap();
        fleets.extend(game.order(RED, send(&[Source::Fleet(largest)], far)));
    }
    assert_eq!(
        refused(&mut game, RED, send(&[Source::Fleet(first)], far)),
        TooManyFleets { limit: 48 }
    );
}
