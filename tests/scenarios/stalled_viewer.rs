//! A client that stops reading holds up nobody, and recovers when it reads again.

use myriad_protocol::control::Request;
use myriad_protocol::{Mix, Order};
use myriad_server::Server;
use myriad_session::Event;

use crate::harness::live::{self, Client, options, until};
use crate::harness::war_of;

fn snapshots(client: &Client) -> u64 {
    client.session.replica().stats().snapshots
}

#[test]
fn stalled_snapshots_block_neither_the_others_nor_the_viewer_s_own_orders() {
    let mut war = war_of(4);
    (war.host.game.ships, war.host.ai) = (Some(4000), None);
    let server = Server::start(war).unwrap();
    let [mut ada, mut bob] =
        ["Ada", "Bob"].map(|who| live::join(options(server.invite(), who)).unwrap());
    ada.session.request(Request::Sit(None));
    until("the war", [&mut ada, &mut bob], |[ada, _]| {
        snapshots(ada) > 5 && ada.session.team().is_some()
    });

    ada.session.set_reading(false);
    let (stalled_at, others_at) = (snapshots(&ada), snapshots(&bob));
    until("the other viewer", [&mut ada, &mut bob], |[_, bob]| snapshots(bob) > others_at + 40);
    ada.session.order(&Order::Mix(Mix::Heavy)).unwrap();
    until("a reply", [&mut ada, &mut bob], |[ada, _]| ada.session.unanswered_orders() == 0);
    assert_eq!(snapshots(&ada), stalled_at);

    ada.session.set_reading(true);
    let present = bob.session.replica().stamp().unwrap().tick;
    until("catching up", [&mut ada, &mut bob], |[ada, _]| {
        ada.session.replica().stamp().is_some_and(|stamp| stamp.tick > present)
    });
    for Client { session, events } in [&ada, &bob] {
        assert_eq!(
            (session.traffic().rejoins, session.replica().stats().checksum_mismatches),
            (0, 0)
        );
        assert!(events.iter().any(|event| matches!(event, Event::Shots(_))));
    }
}
