//! Spectators have places of their own, in every phase.

use myriad_protocol::Order;
use myriad_protocol::control::{Phase, Reason, Request};
use myriad_server::Server;
use myriad_session::Event;
use tokio::task::JoinSet;

use crate::harness::{BLUE, GREEN, RED, Table, live, lobby_of};

fn table(teams: u8, max_spectators: u16) -> Table {
    let mut options = lobby_of(teams);
    options.host.max_spectators = max_spectators;
    Table::new(options)
}

#[test]
fn the_limit_holds_in_every_phase_and_takes_no_seat_from_a_player() {
    let mut table = table(2, 1);
    let eve = table.watch("Eve");
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));
    assert_eq!([eve, ada, bob].map(|guest| table[guest].team()), [None, Some(RED), Some(GREEN)]);
    let assert_full_in = |table: &mut Table, phase| {
        let (watcher, player) = (table.watch("Mal"), table.join("Pat"));
        assert_eq!(table.phase(eve).name(), phase);
        assert_eq!([table.closed_by(watcher), table.closed_by(player)], [Some("full"); 2]);
    };

    assert_full_in(&mut table, "lobby");
    table.ask(ada, Request::Start).unwrap();
    assert_full_in(&mut table, "countdown");
    table.until("the match", |table| table.phase(eve) == Phase::Playing);
    assert_full_in(&mut table, "playing");
    table.ask(ada, Request::Pause).unwrap();
    assert_full_in(&mut table, "paused");
    table.ask(ada, Request::Resume).unwrap();
    table.order(ada, RED, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(eve) == Phase::Ended);
    assert_full_in(&mut table, "ended");
}

#[test]
fn a_full_gallery_keeps_out_neither_a_returning_player_nor_one_who_takes_an_ai_s_team() {
    let mut table = table(3, 1);
    let (ada, bob, _eve) = (table.join("Ada"), table.join("Bob"), table.watch("Eve"));
    table.start(&[ada, bob]);

    table.unplug(ada);
    table.plug_in(ada);
    let cy = table.join("Cy");

    assert_eq!([ada, cy].map(|guest| table.closed_by(guest)), [None; 2]);
    assert_eq!([ada, cy].map(|guest| table[guest].team()), [Some(RED), Some(BLUE)]);
    assert!(table.ask(bob, Request::Spectate).unwrap_err().is(Reason::Full));
}

#[test]
fn a_spectator_s_place_survives_their_stale_connection_and_is_freed_when_they_go() {
    let mut table = table(2, 1);
    let eve = table.watch("Eve");
    table.cut(eve);
    table.run(1.0);
    assert_eq!((table.closed_by(eve), table[eve].traffic().rejoins), (None, 1));

    table.unplug(eve);
    let mal = table.watch("Mal");
    assert_eq!((table.closed_by(mal), table[mal].members().count()), (None, 1));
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
