//! Figures that change in the middle of a match.

use myriad_protocol::*;

use crate::game::*;

fn war() -> Game {
    Game::new(&mid_war(1500, setup("skirmish", 2, 5, "")))
}

#[test]
fn a_tuned_match_resumes_and_replays_to_the_same_hash() {
    let (mut game, mut untuned) = (war(), war());
    for (key, value) in [
        ("ships.interceptor.speed", 25.0),
        ("ships.interceptor.strength", 4.0),
        ("ships.frigate.gun.search_reach", 90.0),
        ("ships.frigate.health", 7.5),
        ("ships.drone.tools.capture_rate", 9.0),
        ("ships.courier.cost.b", 0.0),
        ("ai.attack.threat", 0.1),
    ] {
        game.run(2.0);
        game.sim.tune(key, value).unwrap();
    }
    let mut resumed = Game { sim: restored(&game.sim, 1), ..war() };
    assert_eq!(resumed.sim.figures(), game.sim.figures());
    assert_eq!(*resumed.sim.strategic(), *game.sim.strategic());
    [&mut game, &mut resumed].into_iter().for_each(|game| game.run(10.0));

    let mut replayed = war();
    for (tick, command) in game.sim.log() {
        replayed.run_until(30.0, |game| game.sim.tick() == *tick);
        replayed.sim.command(command.clone()).unwrap();
    }
    replayed.run(10.0);
    untuned.run(24.0);
    assert_eq!([&resumed, &replayed].map(|it| it.sim.state_hash()), [game.sim.state_hash(); 2]);
    assert_ne!(untuned.sim.totals(), game.sim.totals());
}

#[test]
fn ships_that_fly_already_speed_up_and_the_forecast_knows() {
    let mut game = Game::by_hand("");
    let (home, to) = (game.home(RED), game.next_door(RED)[0]);
    let foresee = |game: &Game| {
        forecast(
            &game.chart,
            &game.sim.strategic(),
            RED,
            (&[Source::Planet(home)], Share::All),
            to,
            Timing::Now,
        )
    };
    let before = foresee(&game).unwrap();
    for kind in ["interceptor", "frigate", "capital_ship", "titan"] {
        game.sim
            .tune(&format!("ships.{kind}.speed"), (game.chart.fleet_speed * 2.0).into())
            .unwrap();
    }
    game.sim.tune("ships.interceptor.strength", 3.0).unwrap();

    let after = foresee(&game).unwrap();
    assert!(before.flight.0.abs_diff(2 * after.flight.0) <= 2);
    assert!(after.sent.strength > 2 * before.sent.strength);
    let fleet = game.send(RED, Share::All, home, to);
    let took =
        game.run_until(60.0, |game| game.force(to, RED).fighters.ships > after.sent.ships / 2);
    // Half the fleet has crossed the zones' border, which is half way, well before it could have.
    assert!(took < 0.4 * before.flight.seconds(), "{took} s, for {:?}", game.fleet(fleet));
}

#[test]
fn an_ai_figure_changes_the_plan() {
    let mut game = Game::new(&setup("skirmish", 2, 7, ""));
    let escorts = |game: &mut Game| {
        game.run(1.0);
        let choices = game.sim.reasoning(RED).unwrap().allotments.swap_remove(0).choices;
        choices.iter().filter(|it| it.aim == insight::Aim::EXPAND).count()
    };
    assert!(escorts(&mut game) > 0);
    game.sim.tune("ai.fronts.escort", 0.0).unwrap();
    assert_eq!(escorts(&mut game), 0);
}

#[test]
fn a_bad_figure_is_refused_in_a_sentence_and_changes_nothing() {
    let mut game = Game::by_hand("");
    let (hash, commands) = (game.sim.state_hash(), game.sim.log().len());
    for (key, value, advice) in [
        ("ships.frigate.speed", f64::NAN, "`ships.frigate.speed` must be from 1 to 127"),
        ("ships.frigate.speed", f64::INFINITY, "must be from 1 to 127"),
        ("ships.frigate.speed", 0.0, "must be from 1 to 127"),
        ("ships.frigate.speed", 500.0, "must be from 1 to 127"),
        ("ships.frigate.health", -5.0, "must be from 0.01 to 10000000"),
        ("ships.frigate.gun.reload", 0.0, "must be from 0.001 to 10000000"),
        ("ships.frigate.strength", 2.5, "a whole number"),
        ("ai.far_weight", 2.0, "must be from 0.001 to 1"),
        ("ships.frigat.speed", 9.0, "did you mean `frigate`?"),
        ("ships.frigate.speed.top", 9.0, "did you mean `ships.frigate.speed`?"),
        ("ships.frigate", 9.0, "choose from acceleration"),
        ("ships.frigate.length", 9.0, "no figure that this match can tune"),
        ("ai.attack.threat", 0.5, "no figure that this match can tune"),
        ("galaxy.radius", 900.0, "choose from ai, ships"),
        ("", 1.0, "choose from ai, ships"),
    ] {
        let refusal = game.sim.tune(key, value).unwrap_err().to_string();
        assert!(refusal.contains(advice), "{key} = {value}: {refusal}");
    }
    assert_eq!((game.sim.state_hash(), game.sim.log().len()), (hash, commands));
}

#[test]
fn every_listed_figure_can_be_set_and_says_whether_it_takes_fractions() {
    let mut game = war();
    for figure in game.sim.figures() {
        game.sim.tune(&figure.key, figure.value).unwrap();
        let refusal = game.sim.tune(&figure.key, figure.value + 0.5).err();
        assert_eq!(refusal.is_some_and(|why| why.to_string().contains("whole")), figure.is_whole);
    }
}
