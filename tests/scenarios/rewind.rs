//! After a match, the server shows whoever asks its replay.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{Order, Rewound, Tick};
use myriad_session::SessionCore;
use tempfile::TempDir;

use crate::harness::{GREEN, GuestId, SteppedGame, lobby_of};

fn rewound(session: &SessionCore) -> Option<Rewound> {
    session.strategic()?.tables.get(session.chart()?)
}

fn ships(session: &SessionCore) -> Vec<String> {
    let mut ships = Vec::from_iter(session.replica().ships().map(|(_, it)| format!("{it:?}")));
    ships.sort();
    ships
}

fn tick(session: &SessionCore) -> Tick {
    session.replica().stamp().unwrap().tick
}

fn recorded() -> (TempDir, SteppedGame, [GuestId; 2]) {
    let (folder, mut options) = (TempDir::new().unwrap(), lobby_of(2));
    options.host.replay_folder = Some(folder.path().into());
    let (game, players) = SteppedGame::new(options).started_by(["Ada", "Bob"]);
    (folder, game, players)
}

fn end(game: &mut SteppedGame, loser: GuestId) {
    game.order(loser, GREEN, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(loser) == Phase::Ended);
    game.run(0.5);
    game.host.wait_for_recording();
}

#[test]
fn a_rewind_shows_the_ships_that_were_there_and_runs_on_to_the_end() {
    let (_folder, mut game, [ada, bob]) = recorded();
    game.run(25.0);
    let (moment, then) = (tick(&game[ada]), ships(&game[ada]));
    game.run(3.0);
    end(&mut game, bob);

    let to = Tick(moment.0 - 240);
    game.ask(ada, Request::Rewind(Some(to))).unwrap();
    game.until("that moment", |game| tick(&game[ada]) == moment);

    assert!(then.len() > 300 && ships(&game[ada]) == then);
    assert_eq!([ada, bob].map(|it| rewound(&game[it])), [Some(Rewound { to }), None]);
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
fn nobody_rewinds_a_running_match_or_past_its_end_or_in_a_crowd() {
    let (_folder, mut game, [ada, bob]) = recorded();
    let start = Request::Rewind(Some(Tick(0)));
    game.run(25.0);
    assert!(game.ask(ada, start.clone()).unwrap_err().is(Reason::WrongPhase));
    end(&mut game, bob);
    assert!(game.ask(ada, Request::Rewind(Some(Tick::NEVER))).unwrap_err().is(Reason::NoReplay));

    for number in 0..8 {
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
    assert_eq!(refusal.message.as_str(), "This match was not recorded.");
}
