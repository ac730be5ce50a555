//! Under fog an alliance knows what it sees, remembers what it saw, and can find out nothing else.

use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

const FOG: &str = "fog.enabled = true";

fn view(game: &Game, team: TeamId) -> Strategic {
    FogFilter::new(&game.sim, game.chart.team(team).alliance).unwrap().view(&game.sim)
}

/// Two empires that meet, with nothing moving unless it is told to and nobody getting hurt.
fn armistice(changes: &str) -> Game {
    let harmless = "
        ai.attack.weight = 0
        ai.capture.weight = 0
        ships.interceptor.gun.damage = 0
        ships.frigate.gun.damage = 0
        ships.capital_ship.turret.damage = 0
        buildings.light_turret.turret.damage = 0
        buildings.heavy_turret.turret.damage = 0";
    let setup = mid_war(1200, setup("skirmish", 2, 7, &format!("{FOG}\n{changes}{harmless}")));
    let mut game = Game::without_autopilot(&setup);
    game.run(30.0);
    game
}

/// A planet of red's with fighters, and one of green's next to it that red does not see.
fn border(game: &Game) -> (PlanetId, PlanetId) {
    let red = view(game, RED);
    let lanes = game.chart.lanes.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let mut borders = lanes.filter(|&(a, b)| {
        (game.owner(a), game.owner(b)) == (Some(RED), Some(GREEN))
            && !red.sees(b)
            && [(a, RED), (b, GREEN)]
                .iter()
                .all(|&(at, team)| game.force(at, team).fighters.ships > 9)
    });
    borders.next().unwrap()
}

#[test]
fn a_match_begins_with_the_own_home_in_sight_and_only_the_others_homes_known() {
    let mut game = Game::new(&setup("skirmish", 4, 1, FOG));
    game.run(1.0);
    let red = view(&game, RED);
    assert!(red.sees(game.home(RED)) && red.lit(game.chart.planet(game.home(RED)).position));
    assert_eq!(red.scores[RED.index()], game.score(RED));
    assert_eq!(
        (red.owner(game.home(GREEN)), red.seen(game.home(GREEN))),
        (Some(GREEN), Seen::Never)
    );
    assert_eq!(red.scores[GREEN.index()], Score { planets: 1, ..Score::default() });
    assert!(red.knows(&game.chart, RED) && !red.knows(&game.chart, GREEN));
}

#[test]
fn a_planet_that_was_scouted_stays_as_it_was_last_seen() {
    let mut game = armistice("");
    let (ours, theirs) = border(&game);
    game.order(GREEN, Order::Role { planets: vec![theirs], role: PlanetRole::Lab });
    let scouts = game.send(RED, Share::All, ours, theirs);
    game.run_until(60.0, |game| view(game, RED).sees(theirs));
    let (red, truth) = (view(&game, RED), game.sim.strategic().clone());
    assert_eq!(
        red.planets[theirs.index()],
        PlanetState { owner: Some(GREEN), ..Default::default() }
    );
    assert_eq!(red.turrets(&game.chart, theirs), truth.turrets(&game.chart, theirs));
    assert_eq!(red.stocks[theirs.index()], [0; 3]);

    game.order(RED, Order::Recall { from: vec![Source::Fleet(scouts)] });
    game.run_until(60.0, |game| !view(game, RED).sees(theirs));
    let (left, moons) = (game.sim.tick(), view(&game, RED).moons[theirs.index()].clone());
    let Seen::Last { at, enemies } = view(&game, RED).seen(theirs) else { panic!("forgotten") };
    assert!(at == left && enemies.ships > 9, "{at:?} {enemies:?}");

    game.send(GREEN, Share::All, theirs, game.home(GREEN));
    game.run(20.0);
    let mut red = view(&game, RED);
    assert_eq!(
        (red.seen(theirs), &red.moons[theirs.index()]),
        (Seen::Last { at, enemies }, &moons)
    );
    assert_eq!(red.enemies_reported(&game.chart, theirs, RED), enemies);

    // A memory can foretell a loss, but never a win.
    for (strength, words) in [(1, "likely loss"), (100_000, "when last seen")] {
        red.fleets.get_mut(&scouts).unwrap().might.strength = strength;
        let preview = forecast(
            &game.chart,
            &red,
            RED,
            (&[Source::Fleet(scouts)], Share::All),
            theirs,
            Timing::Now,
        );
        assert!(preview.unwrap().describe(&game.chart).contains(words), "{words}");
    }
}

#[test]
fn an_enemy_fleet_is_known_by_an_alias_without_its_orders_and_no_refusal_tells_of_a_hidden_one() {
    let mut game = armistice("");
    let (ours, theirs) = border(&game);
    let raid = game.send(GREEN, Share::All, theirs, ours);
    game.redirect(GREEN, raid, game.home(RED), Timing::Queued);
    let recall = |game: &mut Game, id| {
        game.sim.order(RED, None, &Order::Recall { from: vec![Source::Fleet(id)] }).unwrap_err()
    };
    assert!(view(&game, RED).fleets.is_empty());
    assert_eq!(recall(&mut game, raid), OrderRefusal::FleetGone(raid));

    game.run_until(60.0, |game| !view(game, RED).fleets.is_empty());
    let (alias, seen) = view(&game, RED).fleets.pop_first().unwrap();
    assert!(alias != raid && !game.fleet(raid).onward.is_empty());
    assert_eq!((seen.team, seen.next, seen.author, seen.onward), (GREEN, ours, None, vec![]));
    assert_eq!(recall(&mut game, alias), OrderRefusal::NotYourFleet(alias));
}

#[test]
fn gunfire_shows_an_enemy_that_the_sensors_do_not_reach() {
    let mut game = armistice(
        "fog.ship_range = 0
        fog.planet_range = 0
        fog.building_range = 0
        ships.frigate.gun.range = 90
        ships.frigate.gun.search_reach = 100",
    );
    let (ours, theirs) = border(&game);
    game.send(GREEN, Share::All, theirs, ours);
    let beyond_the_orbits = |game: &Game| {
        let (red, planet) = (view(game, RED), game.chart.planet(ours).position);
        game.ships().any(|(_, zone, ship)| {
            let place = ship.course.position_at(game.sim.tick());
            let is_near = |(_, _, own): (_, _, Ship)| {
                own.team == RED && own.course.position_at(game.sim.tick()).distance(place) < 35.0
            };
            (ship.team, zone) == (GREEN, ours)
                && (place - planet).with_y(0.0).length() > 60.0
                && red.lit(place)
                && !game.ships().any(is_near)
        })
    };
    game.run_until(60.0, beyond_the_orbits);
}

#[test]
fn allies_share_their_sight_and_their_figures() {
    let mut setup = setup("skirmish", 4, 1, FOG);
    setup.seats[BLUE.index()].alliance = setup.seats[RED.index()].alliance;
    let mut game = Game::new(&setup);
    game.run(2.0);
    let red = view(&game, RED);
    assert!(red.sees(game.home(BLUE)) && !red.sees(game.home(GREEN)));
    assert_eq!(red.scores[BLUE.index()], game.score(BLUE));
}

#[test]
fn a_match_with_fog_is_the_same_on_any_threads_and_across_a_save() {
    for (preset, ships) in [("frontier", 2000), ("classic", 25_000)] {
        let mut setup = setup(preset, 4, 2, FOG);
        (setup.scenario, setup.salt) = (Scenario::MidWar { ships }, 99);
        let mut twins = [1, 3].map(|n| Simulation::new(&setup, n).unwrap());
        (0..4).for_each(|_| assert_resumes(&mut twins, 3, 97));
        let [_, broken] = twins;
        let red = FogFilter::new(&broken, AllianceId(0)).unwrap().view(&broken);
        assert!(red.scores[1..].iter().any(|score| score.ships() > 0), "{preset}: nobody met");
    }
}

#[test]
fn the_salt_changes_the_match_but_not_the_map() {
    let mut setup = setup("frontier", 2, 1, "");
    let plain = Game::new(&setup);
    setup.salt = 1;
    let salted = Game::new(&setup);
    assert_eq!(plain.chart, salted.chart);
    assert!(plain.ships().ne(salted.ships()));
}

#[test]
fn more_sides_than_fog_can_light_are_refused_unless_some_are_allied() {
    let mut setup = setup("classic", 33, 1, FOG);
    assert_eq!(
        setup.chart().unwrap_err().to_string(),
        "fog of war is for at most 32 sides, not 33; use fewer teams, ally some, or set \
         fog.enabled = false"
    );
    setup.seats[32].alliance = AllianceId(0);
    Game::new(&setup).run(1.0);
}
