//! The server shows the match again: to a spectator at any time, and to a player once it is over.

use std::time::Duration;

use myriad_protocol::control::{Reason, Request};
use myriad_protocol::{Beyond, Tick};

use crate::harness::recorded::{end, recorded, rewound, ships, tick};
use crate::harness::{SteppedGame, lobby_of};

#[test]
fn a_rewind_shows_the_ships_that_were_there_and_runs_on_to_the_end() {
    let (_folder, mut game, [ada, bob]) = recorded(lobby_of(2));
    game.run(25.0);
    let (moment, then) = (tick(&game[ada]), ships(&game[ada]));
    game.run(3.0);
    end(&mut game, bob);

    let to = Tick(moment.0 - 240);
    game.ask(ada, Request::Rewind(Some(to))).unwrap();
    game.until("that moment", |game| tick(&game[ada]) == moment);

    assert!(then.len() > 300 && ships(&game[ada]) == then);
    assert_eq!(
        [ada, bob].map(|it| rewound(&game[it]).map(|it| (it.to, it.beyond))),
        [Some((to, Beyond::Results)), None]
    );
    assert!(game[ada].strategic().unwrap().standing.outcome.is_none());
    game.until("the present", |game| rewound(&game[ada]).is_none());
    assert!(tick(&game[ada]) > moment && game[ada].strategic().unwrap().standing.outcome.is_some());
    assert_eq!(game[ada].replica().stats().checksum_mismatches, 0);

    game.ask(ada, Request::Rewind(Some(Tick(0)))).unwrap();
    game.until("the start", |game| tick(&game[ada]) < Tick(30));
    game.ask(ada, Request::Rewind(None)).unwrap();
    assert!(game.until("the present", |game| rewound(&game[ada]).is_none()) < 0.5);
}

#[test]
fn no_player_rewinds_a_running_match_and_nobody_in_a_crowd() {
    let (_folder, mut game, [ada, bob]) = recorded(lobby_of(2));
    let start = Request::Rewind(Some(Tick(0)));
    game.run(25.0);
    assert!(game.ask(ada, start.clone()).unwrap_err().is(Reason::WrongPhase));
    end(&mut game, bob);

    for number in 0..16 {
        let guest = game.watch(&format!("Guest {number}"));
        game.ask(guest, start.clone()).unwrap();
    }
    assert!(game.ask(ada, start).unwrap_err().is(Reason::Full));
}

#[test]
fn a_server_that_records_nothing_says_so() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    end(&mut game, bob);
    let refusal = game.ask(ada, Request::Rewind(Some(Tick(0)))).unwrap_err();
    assert_eq!(refusal.message.as_str(), "This match is not recorded.");
}

#[test]
fn a_spectator_rewinds_a_running_match_at_any_speed_and_returns_to_the_present() {
    let (_folder, mut game, _) = recorded(lobby_of(2));
    let eve = game.watch("Eve");
    game.run(25.0);
    let (moment, then) = (tick(&game[eve]), ships(&game[eve]));
    game.run(15.0);

    game.ask(eve, Request::Rewind(Some(Tick(moment.0 - 60)))).unwrap();
    assert_eq!(rewound(&game[eve]).map(|it| it.beyond), Some(Beyond::Live));
    game.until("that moment", |game| tick(&game[eve]) == moment);
    assert!(then.len() > 300 && ships(&game[eve]) == then);

    for (speed, ticks) in [(0.0, 0), (0.5, 30), (4.0, 240)] {
        game.ask(eve, Request::RewindSpeed(speed)).unwrap();
        let before = tick(&game[eve]);
        game.run(2.0);
        assert!(tick(&game[eve]).since(before).0.abs_diff(ticks) <= ticks / 10, "at {speed}");
    }
    assert!(game.ask(eve, Request::RewindSpeed(f32::NAN)).is_err());
    game.until("the present", |game| rewound(&game[eve]).is_none());
    assert!(game.tick().since(tick(&game[eve])).0 < 15);
}

#[test]
fn under_fog_no_rewind_gets_ahead_of_the_spectators_delay() {
    let mut options = lobby_of(2);
    options.host.game.preset = Some("frontier".into());
    options.host.spectator_delay = Some(Duration::from_secs(10));
    let (_folder, mut game, _) = recorded(options);
    let eve = game.watch("Eve");
    game.run(20.0);

    let mut rewound_steps = 0;
    for to in [Tick::NEVER, game.tick(), Tick(200)] {
        game[eve].request(Request::Rewind(Some(to)));
        game[eve].request(Request::RewindSpeed(8.0));
        for _ in 0..300 {
            game.run(0.01);
            assert!(game.tick().since(tick(&game[eve])).0 >= 300);
            rewound_steps += u32::from(rewound(&game[eve]).is_some());
        }
    }
    assert!(rewound_steps > 50);
}
