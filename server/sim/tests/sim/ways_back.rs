//! What keeps a lead from deciding everything: long supply lines, the guns of those who give up, and handicaps.

use myriad_protocol::*;

use crate::game::*;

const FIXED_ARMIES: &str =
    "victory = { share = 0, deadline_seconds = 0 }\nstart.planets = 8\nlimits.ships = 1";

#[test]
fn an_attacker_far_from_home_loses_more_and_the_preview_says_so() {
    let attack = |reach: u32| {
        let rules = format!("{FIXED_ARMIES}\ncombat.supply_reach = {reach}");
        let mut game = Game::without_autopilot(&led_by(None, setup("blitz", 2, 7, &rules)));
        let [from, to] = game.border(RED, Some(GREEN));
        let mut view = game.sim.strategic().clone();
        view.tables = game.sim.tables();
        let sources = [Source::Planet(from)];
        let foreseen =
            forecast(&game.chart, &view, RED, (&sources, Share::All), to, Timing::Now).unwrap();
        assert!(foreseen.relief > 0, "green has garrisons next door");
        game.send(RED, Share::All, from, to);
        game.run(70.0);
        (foreseen.fatigue, game.score(RED).kills)
    };
    let (fresh, tired) = (attack(5000), attack(50));
    assert_eq!((fresh.0, tired.0), (0, 40));
    assert!(tired.1 * 10 < fresh.1 * 9, "{tired:?} against {fresh:?}");
}

#[test]
fn a_team_that_gives_up_leaves_guns_that_fire_on_whoever_comes() {
    let mut game = Game::without_autopilot(&led_by(None, setup("blitz", 4, 7, FIXED_ARMIES)));
    let [from, to] = game.border(RED, Some(GREEN));
    game.order(GREEN, Order::Surrender);
    game.run(1.0);
    assert_eq!(
        (game.owner(to), game.buildings(to)),
        (None, vec!["starbase", "heavy_turret", "heavy_turret"])
    );
    game.send(RED, Share::All, from, to);
    game.run(70.0);
    assert_eq!((game.owner(to), game.force(to, RED).fighters.ships), (None, 0));
}

#[test]
fn a_handicap_takes_its_share_of_the_supply_and_of_the_factories_speed() {
    let mut game = Game::by_hand("teams.handicaps = [50]\nstart.stock = [4000, 4000, 4000]");
    let before = [RED, GREEN].map(|team| game.score(team).supply_used);
    game.run(120.0);
    let [red, green] = [RED, GREEN].map(|team| game.score(team));
    let built = (red.supply_used - before[0]) as f32 / (green.supply_used - before[1]) as f32;
    assert!(red.supply_cap * 2 == green.supply_cap && (0.4..0.6).contains(&built), "{built}");
}
