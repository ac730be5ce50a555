//! The countdown, the falling line, the deadline and alliances.

use myriad_protocol::*;
use myriad_sim::SetupError;

use crate::game::*;

fn standing(game: &Game) -> Standing {
    game.sim.strategic().standing.clone()
}

#[test]
fn the_leader_wins_by_holding_the_line_and_a_tie_stops_the_countdown() {
    let mut game = Game::by_hand("victory = { share = 0.08, hold_seconds = 120 }");
    assert_eq!((standing(&game).planets_to_win, standing(&game).countdown), (Some(2), None));
    game.take(RED, Share::Half, game.next_door(RED)[0]);
    assert_eq!(standing(&game).countdown.map(|it| it.alliance), Some(AllianceId(0)));

    game.take(GREEN, Share::Half, game.next_door(GREEN)[0]);
    assert_eq!(standing(&game).countdown, None);
    game.take(GREEN, Share::Half, game.next_door(GREEN)[1]);
    let held = game.run_until(121.0, |game| game.sim.outcome().is_some());
    let outcome = game.sim.outcome().unwrap();
    assert!(held > 118.0, "{held}");
    assert_eq!((&outcome.winners[..], outcome.ended_by), (&[GREEN][..], Ending::Domination));
}

#[test]
fn the_line_falls_from_fifteen_minutes_and_planet_seconds_settle_the_deadline() {
    let mut game = Game::by_hand("start.buildings = []");
    game.take(GREEN, Share::Half, game.next_door(GREEN)[0]);
    game.take(RED, Share::Half, game.next_door(RED)[0]);
    for (minute, planets) in [(15, 15), (20, 12), (25, 10), (29, 10)] {
        game.run_until(900.0, |game| game.sim.tick().0 > minute * 60 * TICKS_PER_SECOND + 3);
        assert_eq!(standing(&game).planets_to_win, Some(planets), "of 24 at minute {minute}");
    }
    game.run(60.0);
    assert_eq!(
        game.sim.outcome(),
        Some(Outcome { winners: vec![GREEN], ended_by: Ending::Clock, at: Tick(54_000) })
    );
}

#[test]
fn allies_add_up_and_never_fight() {
    let mut setup =
        led_by(None, setup("skirmish", 3, 7, "victory = { share = 0.08, hold_seconds = 900 }"));
    setup.seats[1].alliance = AllianceId(0);
    let mut game = Game::without_autopilot(&setup);
    let fleet = game.send(GREEN, Share::All, game.home(GREEN), game.home(RED));
    game.run_until(600.0, |game| game.fleet(fleet).task == FleetTask::Holding);
    assert_eq!((game.fleet(fleet).next, game.owner(game.home(RED))), (game.home(RED), Some(RED)));
    game.run_until(901.0, |game| game.sim.outcome().is_some());
    assert_eq!(
        (game.sim.outcome().unwrap().winners, game.sim.totals().shots),
        (vec![GREEN, RED], 0)
    );
}

#[test]
fn a_match_needs_two_sides() {
    let mut setup = setup("skirmish", 2, 7, "");
    setup.seats[1].alliance = AllianceId(0);
    assert_eq!(setup.chart(), Err(SetupError::NoEnemies));
}
