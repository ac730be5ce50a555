//! The autopilot's four switches, and the commanders above it.

use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

fn with_only(switches: Autopilot, seconds: f32) -> Game {
    let mut game = Game::by_hand("");
    game.order(RED, Order::Autopilot(switches));
    game.run(seconds);
    game
}

#[test]
fn with_every_switch_off_a_team_stays_at_home() {
    let game = with_only(Autopilot::OFF, 120.0);
    assert_eq!((game.score(RED).planets, game.score(RED).buildings), (1, 1));
    assert_eq!(game.force(game.home(RED), RED).ships(), game.score(RED).ships());
}

#[test]
fn economy_builds_and_expansion_takes_neutral_planets() {
    let builder = with_only(Autopilot { economy: true, ..Autopilot::OFF }, 150.0).score(RED);
    assert_eq!((builder.planets, builder.buildings), (1, 6));
    let settler = with_only(Autopilot { expansion: true, ..Autopilot::OFF }, 150.0).score(RED);
    assert!(settler.planets >= 4 && settler.buildings == 1, "{settler:?}");
}

#[test]
fn defence_gathers_idle_fighters_at_the_border() {
    let game = with_only(Autopilot::CHORES, 600.0);
    let border: u32 =
        game.next_door(GREEN).iter().map(|&planet| game.force(planet, RED).fighters.ships).sum();
    assert!(border > game.score(RED).fighters.ships / 2, "{border} of {:?}", game.score(RED));
}

#[test]
fn only_offence_attacks_and_it_comes_on_while_the_player_is_away() {
    let mut game = Game::by_hand("victory.share = 0");
    game.order(RED, Order::Autopilot(Autopilot::CHORES));
    game.run(600.0);
    assert_eq!((game.score(RED).planets, game.score(GREEN).planets), (23, 1));

    game.sim.set_attended(RED, false);
    assert_eq!(game.sim.strategic().teams[0].autopilot, Autopilot::CHORES);
    game.run_until(300.0, |game| game.sim.outcome().is_some());
}

#[test]
fn a_commander_keeps_to_its_orders_per_minute() {
    let mut game = Game::new(&led_by(Some("easy"), setup("skirmish", 2, 3, "")));
    let (mut newest, mut sends) = (FleetId(0), Vec::new());
    while game.sim.tick().seconds() < 900.0 && game.sim.outcome().is_none() {
        game.run(0.5);
        let state = game.sim.strategic();
        if let Some((&id, _)) =
            state.fleets.iter().rfind(|&(&id, fleet)| fleet.team == RED && id > newest)
        {
            newest = id;
            sends.push(game.sim.tick().seconds());
        }
    }
    assert!(
        sends.len() >= 2 && sends.windows(2).all(|pair| pair[1] - pair[0] >= 39.5),
        "{sends:?}"
    );
}

#[test]
fn a_hopeless_ai_concedes() {
    let setup = led_by(None, setup("skirmish", 2, 3, "victory.share = 0"));
    let mut game = Game::without_autopilot(&setup);
    game.order(RED, Order::Autopilot(Autopilot::CHORES));
    game.run(610.0);
    game.sim.set_commander(GREEN, Personality::named("normal").ok());
    game.run_until(5.0, |game| {
        game.sim.outcome().is_some_and(|outcome| outcome.ended_by == Ending::Surrender)
    });
}

#[test]
fn taking_over_from_an_ai_releases_its_idle_fleets() {
    let mut game = Game::new(&setup("skirmish", 2, 3, ""));
    let holding = |game: &Game, team| {
        let state = game.sim.strategic();
        state.fleets.values().any(|fleet| fleet.team == team && fleet.task == FleetTask::Holding)
    };
    game.run_until(300.0, |game| holding(game, RED) && holding(game, GREEN));
    game.sim.set_commander(RED, None);
    assert!(!holding(&game, RED) && holding(&game, GREEN));
}

#[test]
fn unclaimed_fighters_go_round_an_enemy_planet_that_is_only_on_their_way() {
    // Red has no Offence and comes to surround Green's home, so it loses only ships that cut a corner.
    let losses = |detours: bool| {
        let mut game = Game::by_hand(&format!("victory.share = 0\nai.fronts.detours = {detours}"));
        game.order(RED, Order::Autopilot(Autopilot::CHORES));
        game.run(600.0);
        game.score(RED).losses
    };
    let [straight, round] = [false, true].map(losses);
    assert!(straight > 100 && round < straight / 2, "{round} against {straight}");
}
