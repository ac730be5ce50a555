//! The link of a replay outlasts the hub's match.

use myriad_protocol::control::{Invite, ReplayWish};
use myriad_protocol::{Order, Tick};
use myriad_test_kit::client::{connect, options, poll_until};
use myriad_test_kit::http;
use myriad_test_kit::patience::eventually;
use myriad_test_kit::session::{JoinOptions, Ways};

use crate::harness::{Hub, QUIET, join, start_match, try_join};

#[test]
fn a_deleted_match_s_replay_is_shown_from_the_archive_which_seats_nobody() {
    let hub = Hub::start(&format!("{QUIET} --idle-seconds 3"));
    let mut players = [join(&hub.create(r#"{"teams": 2}"#), "Ada", Ways::WebSocket)];
    start_match(&mut players);
    let [mut ada] = players;
    poll_until(&mut ada, |it| it.replica().stamp().unwrap().tick > Tick(60));
    ada.order(&Order::Surrender).unwrap();
    poll_until(&mut ada, |it| it.recorded().is_some());
    let name = ada.recorded().unwrap().clone();
    drop(ada);
    eventually(|| {
        hub.service.data().join(format!("archive/replays/{name}.myriad-replay")).exists()
    });

    let query = format!("?replay={name}&t=0:01");
    let answer = http::get(&hub.address(), &format!("/replays{query}"), &[]);
    let place = answer.header("location").unwrap().replace(&query, "");
    let link = Invite::exact(&format!("http://{}{}", hub.address(), &place[1..])).unwrap();
    let replay = Some(ReplayWish { name, at: Tick(30) });
    let mut eve = connect(JoinOptions { replay, ..options(&link, "Eve").spectating() });
    poll_until(&mut eve, |it| it.replica().ship_count() > 0);

    assert!(eve.members().any(|it| it.name.as_str() == "Ada"));
    assert!(try_join(&link, "Max", Ways::Any).is_err());
    assert_eq!(http::get(&hub.address(), "/replays?replay=<b>", &[]).status, 400);
}
