//! Who is told the AI's reasons and the simulation's structures, and what that costs.

use myriad_protocol::control::{Reason, Request};
use myriad_protocol::insight::{Insight, Probe, ProbeKind};
use myriad_protocol::{PlanetId, TeamId};
use myriad_session::Event;

use crate::harness::{GREEN, GuestId, RED, SteppedGame, war_of};

fn insight(game: &SteppedGame, guest: GuestId) -> &Insight {
    game[guest].replica().insight().unwrap()
}

fn fighters_of(team: Option<TeamId>) -> Option<Probe> {
    Some(Probe { kind: ProbeKind::FIGHTERS, team, around: PlanetId(0), reach: u16::MAX })
}

#[test]
fn a_spectator_chooses_any_team_and_keeps_it_through_a_reconnection() {
    let mut game = SteppedGame::new(war_of(2));
    let eve = game.watch("Eve");
    game.run(2.0);
    assert_eq!(*insight(&game, eve), Insight::default());
    for team in [GREEN, RED] {
        game[eve].watch_reasoning(Some(team));
        game.run(0.5);
        assert!(insight(&game, eve).reasoning[&team].allotments[0].ships > 100);
    }
    game.unplug(eve);
    game.plug_in(eve);
    game.run(0.5);
    assert!(insight(&game, eve).reasoning.keys().eq([&RED]));
}

#[test]
fn asking_for_another_team_gets_a_player_not_one_byte() {
    // Two games with one seed play the same match, so any difference is the question's.
    let received = |ask: Option<TeamId>, gets_up: bool| {
        let mut game = SteppedGame::new(war_of(2));
        let (ada, eve) = (game.join("Ada"), game.watch("Eve"));
        game.ask(ada, Request::Sit(Some(RED))).unwrap();
        if gets_up {
            game.ask(ada, Request::Spectate).unwrap();
        }
        // The answer exists, since somebody else has a right to it.
        game[eve].watch_reasoning(Some(GREEN));
        game[ada].watch_reasoning(ask);
        game.run(3.0);
        let refused =
            |event: &Event| matches!(event, Event::Refused(why) if why.is(Reason::OtherTeam));
        assert_eq!(game.events(ada).iter().any(refused), ask == Some(GREEN));
        assert!(insight(&game, eve).reasoning.contains_key(&GREEN));
        assert!(insight(&game, ada).reasoning.keys().copied().eq(ask.filter(|&it| it == RED)));
        game.snapshot_bytes_sent(ada)
    };
    for gets_up in [false, true] {
        assert_eq!(received(Some(GREEN), gets_up), received(None, gets_up));
    }
    assert!(received(Some(RED), false) > received(None, false));
}

#[test]
fn a_spectator_who_sits_down_loses_the_other_teams() {
    let mut game = SteppedGame::new(war_of(2));
    let eve = game.watch("Eve");
    game[eve].watch_reasoning(Some(GREEN));
    game[eve].watch_probe(fighters_of(Some(GREEN)));
    game.run(1.0);
    let teams = |game: &SteppedGame| {
        let ships = &insight(game, eve).intentions.as_ref().unwrap().ships;
        std::collections::BTreeSet::from_iter(ships.iter().map(|ship| ship.team))
    };
    assert_eq!(teams(&game), [GREEN].into());

    game.ask(eve, Request::Sit(Some(RED))).unwrap();
    let sat_at = game.tick();
    game.run(3.0);
    assert!(insight(&game, eve).reasoning.get(&GREEN).is_none_or(|it| it.at < sat_at));
    assert_eq!(teams(&game), [RED].into());
}

#[test]
fn answers_fit_a_thin_budget() {
    let mut options = war_of(2);
    (options.host.game.ships, options.host.budget) = (Some(3000), 128_000 / 8);
    let mut game = SteppedGame::new(options);
    let eve = game.watch("Eve");
    game[eve].watch_reasoning(Some(GREEN));
    game[eve].watch_probe(fighters_of(None));
    game.run(3.0);
    let before = game[eve].traffic().snapshot_bytes;
    game.run(10.0);
    assert!(game[eve].traffic().snapshot_bytes - before <= 10 * 128_000 / 8);
    assert!(insight(&game, eve).intentions.is_some());
    assert!(insight(&game, eve).reasoning[&GREEN].at.seconds() > 9.0);
    assert_eq!(game[eve].replica().stats().resyncs, 0);
}
