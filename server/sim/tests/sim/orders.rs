//! Orders do what they say, promptly.

use myriad_protocol::Sighting;
use myriad_protocol::*;
use myriad_sim::Command;

use crate::game::*;

const NO_FACTORY: &str = "start.buildings = []";

#[test]
fn a_send_takes_its_share_flies_together_and_the_workers_capture() {
    let mut game = Game::by_hand(NO_FACTORY);
    let (home, target) = (game.home(RED), game.next_door(RED)[0]);
    let expected = forecast(
        &game.chart,
        &game.sim.strategic(),
        RED,
        (&[Source::Planet(home)], Share::Half),
        target,
        Timing::Now,
    )
    .unwrap();
    let fleet = game.send(RED, Share::Half, home, target);
    assert_eq!((game.fleet(fleet).might.ships, game.fleet(fleet).author), (75, Some(PlayerId(1))));
    assert_eq!((expected.sent.ships, &expected.leaves[..]), (75, &[(home, 75)][..]));

    let flight = game.run_until(60.0, |game| game.fleet(fleet).task == FleetTask::Attacking);
    assert!(
        (flight - expected.flight.seconds()).abs() < 5.0,
        "{flight} s, not {:?}",
        expected.flight
    );
    game.run_until(40.0, |game| game.fleet(fleet).task == FleetTask::Holding);
    assert_eq!(game.owner(target), Some(RED));
    assert_eq!([home, target].map(|planet| game.force(planet, RED).fighters.ships), [75, 75]);
}

#[test]
fn a_far_target_is_taken_hop_by_hop() {
    let mut game = Game::by_hand(NO_FACTORY);
    let way = game.way(RED, game.home(RED), game.home(GREEN));
    let fleet = game.send(RED, Share::All, way[0], way[3]);
    for hop in 1..=3 {
        game.run_until(90.0, |game| game.owner(way[hop]) == Some(RED));
        assert_eq!(
            (game.fleet(fleet).next, game.owner(way[hop + 1]) == Some(RED)),
            (way[hop], false)
        );
    }
}

#[test]
fn queued_targets_are_taken_in_turn() {
    let mut game = Game::by_hand(NO_FACTORY);
    let [first, second, ..] = game.next_door(RED)[..] else { panic!("a home has three lanes") };
    let fleet = game.send(RED, Share::All, game.home(RED), first);
    game.redirect(RED, fleet, second, Timing::Queued);
    assert_eq!(game.fleet(fleet).onward, [first, second]);
    game.run_until(90.0, |game| game.owner(first) == Some(RED));
    assert_eq!(game.owner(second), None);
    game.run_until(120.0, |game| game.owner(second) == Some(RED));
}

#[test]
fn fleets_sent_together_arrive_together_and_merge() {
    let mut game = Game::by_hand(NO_FACTORY);
    let way = game.way(RED, game.home(RED), game.home(GREEN));
    game.take(RED, Share::Half, way[1]);
    let from = vec![Source::Planet(way[0]), Source::Planet(way[1])];
    let fleets = game
        .order(RED, Order::Send { from, share: Share::All, to: way[2], timing: Timing::Together });
    game.run(3.0);
    assert_eq!(
        [0, 1].map(|i| game.fleet(fleets[i]).task),
        [FleetTask::Travelling, FleetTask::Waiting]
    );

    game.run_until(90.0, |game| game.force(way[2], RED).fighters.ships > 10);
    let gap = game.run_until(30.0, |game| game.force(way[2], RED).fighters.ships > 140);
    assert!(gap < 8.0, "{gap} s between the first ships and the last");
    game.run(20.0);
    assert_eq!(
        game.sim.strategic().fleets.values().map(|fleet| fleet.might.ships).collect::<Vec<_>>(),
        [150]
    );
}

#[test]
fn a_fleet_under_way_turns_round_at_once() {
    let mut game = Game::by_hand(NO_FACTORY);
    let home = game.home(RED);
    let fleet = game.send(RED, Share::All, home, game.next_door(RED)[0]);
    game.run(8.0);
    game.redirect(RED, fleet, home, Timing::Now);
    game.run_until(9.0, |game| game.fleet(fleet).task == FleetTask::Holding);
    assert_eq!(game.fleet(fleet).stopped_at(), Some(home));
}

#[test]
fn one_recall_turns_3000_engaged_fighters_within_a_second() {
    let armies =
        "[start]\nbuildings = []\nships = { interceptor = 2800, frigate = 665, capital_ship = 35 }";
    let mut game = Game::by_hand(armies);
    let (way, chart) = (game.way(RED, game.home(RED), game.home(GREEN)), game.chart.clone());
    let (battle, haven) = (game.home(GREEN), way[way.len() - 2]);
    let fleet = game.take(RED, Share::All, haven);
    game.redirect(RED, fleet, battle, Timing::Now);
    game.run_until(60.0, |game| game.sim.totals().deaths > 500);

    let is_fighter =
        |ship: &Ship| ship.team == RED && chart.ship_type(ship.kind).role == ShipRole::Fighter;
    let share_running = |game: &Game| {
        let fighters: Vec<_> = game.ships().filter(|(_, _, ship)| is_fighter(ship)).collect();
        let running = fighters.iter().filter(|(_, _, ship)| {
            let (position, heading) = ship.course.arc().at(game.sim.tick().into());
            heading.angle_between(chart.planet(haven).position - position) < 30_f32.to_radians()
        });
        (fighters.len(), running.count() as f32 / fighters.len() as f32)
    };
    let (engaged, before) = share_running(&game);
    assert!(engaged >= 3000 && before < 0.2, "{engaged} fighters, {before} running");
    game.order(RED, Order::Recall { from: vec![Source::Fleet(fleet)] });
    game.run(1.0);
    let (_, after) = share_running(&game);
    println!("{after} of {engaged} turned");
    assert!(after >= 0.95, "only {after} turned");

    game.run_until(60.0, |game| game.fleet(fleet).task == FleetTask::Holding);
    let survivors = game.fleet(fleet);
    assert!(survivors.next == haven && survivors.might.ships > 1500, "{survivors:?}");
}

#[test]
fn the_autopilot_leaves_claimed_ships_alone_until_they_are_released() {
    let mut game = Game::by_hand(NO_FACTORY);
    let home = game.home(RED);
    let fleet = game.send(RED, Share::All, home, home);
    game.order(RED, Order::Autopilot(Autopilot::FULL));
    game.run(120.0);
    assert!(game.score(RED).planets > 2);
    let at_home = game.force(home, RED);
    assert_eq!(at_home.fighters.ships - at_home.unclaimed.ships, 150);

    game.order(RED, Order::Release { from: vec![Source::Fleet(fleet)] });
    game.run(40.0);
    assert!(
        game.sim.strategic().fleets.is_empty()
            && game.force(home, RED).fighters.ships < at_home.fighters.ships - 50
    );
}

#[test]
fn new_fighters_follow_the_rally() {
    let mut game = Game::by_hand("");
    let (home, point) = (game.home(RED), game.next_door(RED)[0]);
    game.order(RED, Order::Rally { from: vec![home], to: Some(point) });
    game.run(10.0);
    let stayed = game.force(home, RED).fighters.ships;
    game.run(80.0);
    assert!(
        game.force(point, RED).fighters.ships > 20
            && game.force(home, RED).fighters.ships < stayed + 10
    );
    assert_eq!(game.owner(point), Some(RED));
}

#[test]
fn a_route_is_planned_again_when_a_lane_on_it_closes() {
    let mut game = Game::by_hand(NO_FACTORY);
    let way = game.way(RED, game.home(RED), game.home(GREEN));
    let fleet = game.send(RED, Share::All, way[0], way[3]);
    game.run(2.0);
    assert_eq!(game.fleet(fleet).onward, way[2..=3]);
    game.sim.command(Command::SetLane { between: [way[2], way[3]], open: false }).unwrap();
    game.run(1.0);
    let Fleet { next, onward, .. } = game.fleet(fleet);
    let hops = [vec![next], onward].concat();
    assert!(hops.last() == Some(&way[3]) && !hops.ends_with(&way[2..=3]), "{hops:?}");
    game.run_until(400.0, |game| game.owner(way[3]) == Some(RED));
}

#[test]
fn a_route_is_planned_again_when_a_planet_on_it_falls_to_an_enemy() {
    let mut game = Game::by_hand(NO_FACTORY);
    let (red_home, green_home) = (game.home(RED), game.home(GREEN));
    let way = game.way(RED, red_home, green_home);
    let gate = way[way.len() - 2];
    let fleet = game.send(RED, Share::All, red_home, green_home);
    game.run(1.0);
    assert!(game.fleet(fleet).onward.contains(&gate));
    game.take(GREEN, Share::All, gate);
    assert!(!game.fleet(fleet).onward.contains(&gate), "{:?}", game.fleet(fleet));
    assert_eq!(game.fleet(fleet).target(), green_home);
}

#[test]
fn the_mix_changes_what_is_built() {
    let frigate_share = |mix| {
        let rich = "galaxy.home_income = [900, 900, 900]\nstart.ships.interceptor = 0\nstart.ships.drone = 40";
        let mut game = Game::by_hand(rich);
        game.order(RED, Order::Mix(mix));
        game.run(300.0);
        game.count(RED, "frigate") as f32 / game.score(RED).fighters.ships as f32
    };
    let [swarm, balanced, heavy] = [Mix::Swarm, Mix::Balanced, Mix::Heavy].map(frigate_share);
    assert!(
        swarm < 0.1 && (0.1..0.3).contains(&balanced) && heavy > 0.35,
        "{swarm} {balanced} {heavy}"
    );
}

#[test]
fn surrender_scuttles_the_ships_and_frees_the_planets() {
    let mut game = Game::by_hand("");
    game.sim.watch();
    game.order(GREEN, Order::Surrender);
    game.run(0.5);
    let outcome = game.sim.outcome().unwrap();
    assert_eq!((&outcome.winners[..], outcome.ended_by), (&[RED][..], Ending::Surrender));
    assert_eq!((game.owner(game.home(GREEN)), game.score(GREEN).ships()), (None, 0));
    let mut sightings = Vec::new();
    game.sim.drain_sightings(&mut sightings);
    assert!(
        sightings.iter().filter(|it| matches!(it, Sighting::Gone { died: true, .. })).count()
            >= 170
    );
}

#[test]
fn a_second_recall_keeps_the_course_and_a_queued_send_waits_for_the_retreat() {
    let mut game = Game::by_hand(NO_FACTORY);
    let (home, target) = (game.home(RED), game.next_door(RED)[0]);
    let fleet = game.send(RED, Share::All, home, target);
    game.run(10.0);
    for _ in 0..2 {
        game.order(RED, Order::Recall { from: vec![Source::Fleet(fleet)] });
        game.run(1.0);
    }
    game.redirect(RED, fleet, target, Timing::Queued);
    game.run(1.0);
    assert_eq!((game.fleet(fleet).task, game.fleet(fleet).next), (FleetTask::Retreating, home));
    game.run_until(90.0, |game| game.fleet(fleet).stopped_at() == Some(target));
}

#[test]
fn a_padded_order_is_logged_without_its_padding() {
    let mut game = Game::by_hand("");
    let role = |planets| Order::Role { planets, role: PlanetRole::Lab };
    game.order(RED, role(vec![game.home(RED); 30_000]));
    let Some((_, Command::Order { order, .. })) = game.sim.log().last() else {
        panic!("not logged")
    };
    assert_eq!(*order, role(vec![game.home(RED)]));
}
