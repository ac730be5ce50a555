//! Rooms of people's own servers.

use myriad_protocol::control::{Invite, Reason};
use myriad_relay::Denial;
use myriad_test_kit::client::poll_until;
use myriad_test_kit::http;
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{isolated, succeeds};
use myriad_test_kit::session::{Event, JoinError, Link, Session, Way, Ways};

use crate::harness::{
    HUB, Hub, QUIET, Service, all_until, join, link_in, play, program, start_match, token_of,
    try_join,
};

#[test]
fn a_match_is_played_over_udp_and_websockets_and_rides_through_a_restart_of_the_hub() {
    let mut hub = Hub::start(QUIET);
    let (server, link) = hub.host("");
    let mut players = [join(&link, "Ada", Ways::Any), join(&link, "Bo", Ways::WebSocket)];
    assert_eq!(players.each_ref().map(|it| it.way()), [Way::Relayed, Way::WebSocket].map(Some));
    start_match(&mut players);
    play(&mut players);
    let seats = players.each_ref().map(|it| (it.team(), it.lobby().unwrap().epoch));

    hub.restart("KILL", QUIET);
    play(&mut players);

    assert_eq!(players.each_ref().map(|it| (it.team(), it.lobby().unwrap().epoch)), seats);
    assert!(players.iter().all(|it| it.traffic().rejoins > 0));
    for log in [hub.service.log(), server.log()] {
        assert!(!log.contains(&token_of(&link)[32..]), "{log}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGTERM")]
fn a_servers_goodbye_gets_through_and_its_link_holds_when_it_is_back() {
    let hub = Hub::start(QUIET);
    let (mut server, link) = hub.host("");
    let mut players = [join(&link, "Ada", Ways::Any), join(&link, "Bo", Ways::WebSocket)];
    start_match(&mut players);

    server.process.signal("TERM");
    let dropped = |player: &mut Session| {
        wait_for("the drop", || match player.poll()? {
            Event::Dropped(why) => Some(why),
            _ => None,
        })
    };
    assert!(players.each_mut().map(dropped).iter().all(JoinError::is_restart));
    let flags = format!("serve --listen 127.0.0.1:0 --threads 1 --hub {}", hub.url);
    server.restart("TERM", &mut isolated(&program("myriad-server"), &flags));

    assert_eq!(server.printed::<Invite>("hub link: "), link);
    all_until(&mut players, |it| *it.link() == Link::Joined && it.strategic().is_some());
    play(&mut players);
}

#[test]
fn a_room_is_unlisted_and_needs_its_token_unless_its_host_says_otherwise() {
    let hub = Hub::start(QUIET);
    let (_private, private) = hub.host("--name Private");
    let (_public, public) = hub.host("--name <b>Public --hub-listed");

    let [listed] = &hub.rooms()[..] else { panic!("{:?}", hub.rooms()) };
    assert_eq!([&listed["name"], &listed["kind"]], ["<b>Public", "hosted"]);
    assert_eq!(link_in(listed), public.with_token(None));
    assert!(!listed.to_string().contains(&token_of(&public)[32..]));
    let mut stranger = join(&link_in(listed), "Eve", Ways::Any);
    wait_for("the count", || {
        stranger.poll().is_none().then(|| hub.rooms()).filter(|it| it[0]["players"] == 1)
    });

    let refusal = try_join(&private.with_token(None), "Eve", Ways::Any).err();
    assert!(matches!(refusal, Some(JoinError::Refused(why)) if why.is(Reason::SecretNeeded)));
    let impostor = try_join(&private.with_token(public.token()), "Ada", Ways::WebSocket).err();
    assert!(matches!(impostor, Some(JoinError::WrongIdentity { .. })), "{impostor:?}");
}

#[test]
fn each_limit_gives_a_guest_or_a_host_its_reason() {
    let limits = "--max-guests-per-room 1 --max-guests-per-address 2 --max-rooms-per-address 2";
    let hub = Hub::start(&format!("{QUIET} {limits} --metrics 0"));
    let ((_first, first), (_second, second)) = (hub.host(""), hub.host(""));
    let denials = |link: &Invite| {
        [Ways::Udp, Ways::WebSocket].map(|ways| match try_join(link, "Eve", ways) {
            Err(JoinError::Denied(denial)) => Some(denial),
            _ => None,
        })
    };

    let mut ada = join(&first, "Ada", Ways::WebSocket);
    assert_eq!(denials(&first), [Some(Denial::RoomFull); 2]);
    let _bo = join(&second, "Bo", Ways::Udp);
    assert_eq!(denials(&second), [Some(Denial::TooManyFromAddress); 2]);
    for room in ["aaaaaaaaaaaaaaaa", "typo"] {
        assert_eq!(denials(&Invite::link(hub.url.join(room), None)), [Some(Denial::NoRoom); 2]);
    }
    let flags = format!("serve --listen 127.0.0.1:0 --hub {}", hub.url);
    let third = Service::start(&mut isolated(&program("myriad-server"), &flags));
    let invite: Invite = third.printed("invite: ");
    wait_for("the refusal", || third.log().contains("too many rooms").then_some(()));
    join(&invite, "Cy", Ways::Any);
    poll_until(&mut ada, |it| *it.link() == Link::Joined);

    let log = hub.service.log();
    let address = log.split("serving metrics address=").nth(1).unwrap().lines().next().unwrap();
    let metrics = http::get(address, "/metrics", &[]).body;
    for line in ["rooms 2", "guests 2", "refusals_total{reason=\"no_room\"} 4"] {
        assert!(metrics.contains(&format!("myriad_hub_{line}\n")), "{line}\n{metrics}");
    }
    assert!(!http::get(&hub.address(), "/metrics", &[]).body.contains("myriad_hub"));
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGTERM")]
fn health_follows_the_hub_which_has_its_folder_to_itself() {
    let mut hub = Hub::start(QUIET);
    let data = hub.service.data();
    let run = |args| isolated(HUB, args).arg(&data).output().unwrap();
    assert!(succeeds(isolated(HUB, "health --data-dir").arg(&data)).starts_with("ok"));

    let second = run("serve --listen 127.0.0.1:0 --data-dir");
    assert!(String::from_utf8_lossy(&second.stderr).contains("Another hub"), "{second:?}");
    assert!(run("health --data-dir").status.success());

    hub.service.process.signal("TERM");
    assert_eq!(hub.service.process.exit_code(), Some(0));
    assert_eq!(run("health --data-dir").status.code(), Some(1));
}
