//! Where the player bots sit, and what they leave behind.

use myriad_host::Start;
use myriad_protocol::control::Request;
use myriad_server::Server;
use myriad_test_kit::client::poll_until;

use crate::harness::{LOCAL, run, server_with, skirmish, start};
use crate::person::{self, crews};

#[test]
fn bots_share_the_teams_of_a_running_match_evenly() {
    let server = Server::start(skirmish()).unwrap();
    let test = start(&format!("{} --players 8 --duration 6s", server.local_invite()));
    let test = test.until_measuring();

    let onlooker = person::join(person::options(&server).spectating());

    assert_eq!(crews(&onlooker), [4, 4]);
    test.finish().expect(0);
}

#[test]
fn a_crowd_on_two_teams_gets_its_seats_and_most_of_its_orders_through() {
    let test = run(&format!("{LOCAL} --players 140 --ramp 1s --duration 8s")).expect(0);

    assert_eq!((test.get("connected"), test.get("seats_not_returned")), (140.0, 0.0));
    assert!(test.get("orders_applied") > 3.0 * test.get("orders_refused"), "{}", test.stdout);
}

#[test]
fn bots_leave_a_strangers_team_alone() {
    let server = server_with(|options| options.host.start = Start::Lobby);
    let mut ada = person::join(person::options(&server));

    let test = start(&format!("{} --players 4 --duration 4s", server.local_invite()));
    poll_until(&mut ada, |it| crews(it).iter().sum::<usize>() == 5);

    assert_eq!(crews(&ada), [1, 4]);
    ada.request(Request::Ready(true));
    test.finish().expect(0);
}

#[test]
fn bots_hand_their_seats_back_even_when_no_place_to_watch_is_free() {
    let server = server_with(|options| options.host.max_spectators = 1);
    let args =
        format!("{} --players 2 --spectators 1 --ramp 3s --duration 3s", server.local_invite());

    for _ in 0..2 {
        assert_eq!(run(&args).expect(0).get("seats_not_returned"), 0.0);
    }

    assert_eq!(crews(&person::join(person::options(&server).spectating())), [0, 0]);
}
