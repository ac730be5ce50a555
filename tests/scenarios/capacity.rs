//! Spectators have places of their own, in every phase.

use myriad_protocol::Order;
use myriad_protocol::control::{Phase, Reason, Request};
use myriad_server::Server;
use myriad_session::Event;
use tokio::task::JoinSet;

use crate::harness::{BLUE, GREEN, RED, SteppedGame, live, lobby_of};

fn game(teams: u8, max_spectators: u16) -> SteppedGame {
    let mut options = lobby_of(teams);
    options.host.max_spectators = max_spectators;
    SteppedGame::new(options)
}

#[test]
fn the_limit_holds_in_every_phase_and_takes_no_seat_from_a_player() {
    let mut game = game(2, 1);
    let eve = game.watch("Eve");
    let (ada, bob) = (game.join("Ada"), game.join("Bob"));
    assert_eq!([eve, ada, bob].map(|guest| game[guest].team()), [None, Some(RED), Some(GREEN)]);
    let assert_full_in = |game: &mut SteppedGame, phase| {
        let (watcher, player) = (game.watch("Mal"), game.join("Pat"));
        assert_eq!(game.phase(eve).name(), phase);
        assert_eq!([game.closed_by(watcher), game.closed_by(player)], [Some("full"); 2]);
    };

    assert_full_in(&mut game, "lobby");
    game.ask(ada, Request::Start).unwrap();
    assert_full_in(&mut game, "countdown");
    game.until("the match", |game| game.phase(eve) == Phase::Playing);
    assert_full_in(&mut game, "playing");
    game.ask(ada, Request::Pause).unwrap();
    assert_full_in(&mut game, "paused");
    game.ask(ada, Request::Resume).unwrap();
    game.order(ada, RED, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(eve) == Phase::Ended);
    assert_full_in(&mut game, "ended");
}

#[test]
fn a_full_gallery_keeps_out_neither_a_returning_player_nor_one_who_takes_an_ai_s_team() {
    let mut game = game(3, 1);
    let (ada, bob, _eve) = (game.join("Ada"), game.join("Bob"), game.watch("Eve"));
    game.start(&[ada, bob]);

    game.unplug(ada);
    game.plug_in(ada);
    let cy = game.join("Cy");

    assert_eq!([ada, cy].map(|guest| game.closed_by(guest)), [None; 2]);
    assert_eq!([ada, cy].map(|guest| game[guest].team()), [Some(RED), Some(BLUE)]);
    assert!(game.ask(bob, Request::Spectate).unwrap_err().is(Reason::Full));
}

#[test]
fn a_spectator_s_place_survives_their_stale_connection_and_is_freed_when_they_go() {
    let mut game = game(2, 1);
    let eve = game.watch("Eve");
    game.cut(eve);
    game.run(1.0);
    assert_eq!((game.closed_by(eve), game[eve].traffic().rejoins), (None, 1));

    game.unplug(eve);
    let mal = game.watch("Mal");
    assert_eq!((game.closed_by(mal), game[mal].members().count()), (None, 1));
}

#[tokio::test]
async fn of_a_crowd_that_arrives_at_once_exactly_as_many_get_in_as_fit() {
    let mut options = lobby_of(2);
    options.host.max_spectators = 64;
    let (server, network) = (Server::start(options).unwrap(), live::network());

    let crowd = (0..100).map(|number| {
        let mut session =
            network.join(live::options(server.invite(), &number.to_string()).spectating());
        async move { (session.next().await, session) }
    });
    let answers = JoinSet::from_iter(crowd).join_all().await;

    let count = |is: fn(&Event) -> bool| {
        answers.iter().flat_map(|(event, _)| event).filter(|e| is(e)).count()
    };
    assert_eq!(count(|event| matches!(event, Event::Joined { .. })), 64);
    assert_eq!(count(|event| matches!(event, Event::Closed(why) if why.code() == "full")), 36);
}
