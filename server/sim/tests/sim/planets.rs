//! Capture, construction, research and battle keep to their figures.

use myriad_protocol::*;

use crate::game::*;

#[test]
fn a_capture_takes_its_least_time_however_many_workers_there_are() {
    let mut game = Game::by_hand("start.buildings = []\nstart.ships.drone = 400");
    let (neutral, owned) = (game.next_door(RED)[0], game.home(GREEN));
    game.send(GREEN, Share::All, owned, owned);
    game.send(RED, Share::All, game.home(RED), neutral);
    game.run_until(60.0, |game| game.capture(neutral).is_some());
    let seconds = game.run_until(12.0, |game| game.owner(neutral) == Some(RED));
    assert!(seconds >= 7.8, "{seconds}");
}

#[test]
fn stronger_defenders_stall_a_capture_and_abandoned_progress_decays() {
    // Nobody can hurt anybody, so only the counts matter.
    let harmless = "start.buildings = []\nships.interceptor.gun.damage = 0";
    let mut game = Game::by_hand(harmless);
    let (prize, refuge) = (game.home(GREEN), game.next_door(GREEN)[0]);
    let guard = game.take(GREEN, Share::All, refuge);
    game.redirect(GREEN, guard, prize, Timing::Now);
    let raid = game.send(RED, Share::Half, game.home(RED), prize);
    game.run_until(900.0, |game| game.capture(prize).is_some());
    game.run(20.0);
    assert_eq!(game.capture(prize), Some(Capture { by: RED, percent: 0, stalled: true }));

    game.order(GREEN, Order::Recall { from: vec![Source::Fleet(guard)] });
    game.run_until(30.0, |game| game.capture(prize).is_some_and(|capture| !capture.stalled));
    let seconds = game
        .run_until(20.0, |game| game.capture(prize).is_some_and(|capture| capture.percent >= 50));
    assert!(seconds >= 7.3, "half of 15 s took {seconds}");

    game.order(RED, Order::Recall { from: vec![Source::Fleet(raid)] });
    game.run(15.0);
    assert!(
        game.capture(prize).is_some_and(|capture| (25..55).contains(&capture.percent)),
        "{:?}",
        game.capture(prize)
    );
    game.run_until(40.0, |game| game.capture(prize).is_none());
}

#[test]
fn a_role_builds_its_layout_and_another_role_replaces_it() {
    let mut game = Game::by_hand("");
    let home = game.home(RED);
    game.run(30.0);
    assert_eq!(game.buildings(home), ["factory"]);

    game.order(RED, Order::Role { planets: vec![home], role: PlanetRole::Forge });
    game.run_until(200.0, |game| game.buildings(home).len() == 6);
    assert_eq!(game.buildings(home), ["factory", "factory", "industry_lab"].repeat(2));
    game.run(0.2);
    assert_eq!(game.score(RED).income, [130 + 48, 70 + 24, 12]);

    game.order(RED, Order::Role { planets: vec![home], role: PlanetRole::Fortress });
    game.run_until(300.0, |game| game.sim.strategic().turrets(&game.chart, home).ships == 2);
    assert_eq!(game.buildings(home)[0], "factory");
}

#[test]
fn a_build_order_puts_that_building_on_that_moon() {
    let mut game = Game::by_hand("");
    let home = game.home(RED);
    let lab = game.chart.building_types.iter().position(|kind| kind.name == "combat_lab").unwrap();
    let building = Some(BuildingTypeId(lab as u8));
    game.order(RED, Order::Build { planet: home, moon: 4, building });
    game.run_until(60.0, |game| {
        game.sim.strategic().moons[home.index()][4].holds.standing() == building
    });
    game.run(30.0);
    assert_eq!(game.buildings(home), ["factory", "combat_lab"]);
}

#[test]
fn labs_speed_up_new_ships_as_far_as_the_ceiling() {
    let fastest = |labs: usize| {
        let buildings =
            ["\"factory\""].into_iter().chain(["\"engine_lab\""].repeat(labs)).collect::<Vec<_>>();
        let mut game = Game::by_hand(&format!(
            "start.buildings = [{}]\nstart.ships.drone = 0",
            buildings.join(",")
        ));
        game.order(RED, Order::Autopilot(Autopilot::CHORES));
        game.run(12.0);
        let drones =
            game.ships().filter(|(_, _, ship)| game.chart.ship_type(ship.kind).name == "drone");
        drones.map(|(_, _, ship)| ship.course.speed()).fold(0.0, f32::max)
    };
    assert_eq!([0, 2, 5].map(fastest), [10.0, 13.0, 17.0]);
}

#[test]
fn supply_caps_a_team_and_keeps_a_tenth_from_the_fighters() {
    let mut game =
        Game::by_hand("start.buildings = [\"factory\", \"factory\", \"factory\", \"factory\"]");
    game.run(400.0);
    let score = game.score(RED);
    assert_eq!(score.supply_cap, 730);
    let fighter_supply = score.fighters.strength as f32 * 0.7;
    assert!((657.0..672.0).contains(&fighter_supply) && score.supply_used <= 730, "{score:?}");
}
