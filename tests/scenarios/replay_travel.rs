//! A finished match's replay is handed out and shown, and a running one's is not.

use myriad_protocol::control::{Reason, ReplayName, ReplayWish, Request};
use myriad_protocol::{Beyond, Tick};
use myriad_session::{Event, JoinOptions};

use crate::harness::recorded::{end, recorded, replays, rewound, ships, tick};
use crate::harness::{GuestId, SteppedGame, lobby_of};

fn visit(game: &mut SteppedGame, name: &ReplayName, at: Tick) -> GuestId {
    let replay = Some(ReplayWish { name: name.clone(), at });
    game.join_with("Visitor", |options| JoinOptions { replay, ..options.spectating() })
}

fn fetched(game: &SteppedGame, guest: GuestId) -> Vec<u8> {
    let parts = game.events(guest).iter().filter_map(|event| match event {
        Event::ReplayPart(part) => Some(part.bytes.to_vec()),
        _ => None,
    });
    parts.flatten().collect()
}

#[test]
fn a_replay_is_kept_from_everybody_until_the_end_and_then_survives_a_broken_connection() {
    let (folder, mut game, [ada, bob]) = recorded(lobby_of(2));
    // Long enough for more parts than are asked for at once.
    game.run(120.0);
    game.host.wait_for_recording();
    let [path] = &replays(&folder)[..] else { panic!("one match has one replay") };
    let name: ReplayName = path.file_stem().unwrap().to_str().unwrap().parse().unwrap();

    game[ada].fetch_replay(name.clone());
    game.run(0.5);
    let is_refusal = |it: &Event| matches!(it, Event::Refused(why) if why.is(Reason::NotKept));
    assert!(game.events(ada).iter().any(is_refusal) && fetched(&game, ada).is_empty());
    let early = visit(&mut game, &name, Tick(0));
    assert_eq!((game.closed_by(early), game[ada].recorded()), (Some("not_kept"), None));

    end(&mut game, bob);
    assert_eq!(game[ada].recorded(), Some(&name));
    game[ada].fetch_replay(name);
    game.until("a first part", |game| game[ada].download_progress() > Some(0.01));
    game.unplug(ada);
    assert!(game[ada].download_progress().is_some());
    game.plug_in(ada);
    game.until("the rest", |game| game[ada].download_progress().is_none());
    assert!(fetched(&game, ada) == std::fs::read(path).unwrap());
}

#[test]
fn a_link_shows_a_moment_of_an_earlier_match_while_the_next_is_played() {
    let (_folder, mut game, [ada, bob]) = recorded(lobby_of(2));
    game.run(25.0);
    let (moment, then) = (tick(&game[ada]), ships(&game[ada]));
    game.run(3.0);
    end(&mut game, bob);
    let name = game[ada].recorded().unwrap().clone();
    [ada, bob].into_iter().for_each(|it| game.ask(it, Request::Rematch).unwrap());
    game.start(&[ada, bob]);

    let visitor = visit(&mut game, &name, Tick(moment.0 - 60));
    game.until("that moment", |game| {
        game[visitor].strategic().is_some() && tick(&game[visitor]) == moment
    });
    assert!(ships(&game[visitor]) == then);
    assert_eq!(rewound(&game[visitor]).unwrap().beyond, Beyond::Nothing);
    assert!(game.ask(visitor, Request::Sit(None)).unwrap_err().is(Reason::Spectator));
    assert_eq!(game[ada].members().count(), 2);

    game.run(10.0);
    assert!(game[visitor].strategic().unwrap().standing.outcome.is_some());
    game.ask(visitor, Request::Rewind(Some(Tick(0)))).unwrap();
    assert!(tick(&game[visitor]) < Tick(30));
}
