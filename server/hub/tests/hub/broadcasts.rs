//! Trees of broadcasts, and the one that the hub starts by itself.

use myriad_protocol::control::{Channel, Invite, Request, Text};
use myriad_protocol::{Rewound, Tick};
use myriad_test_kit::client::{connect, options, poll_until};
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::isolated;
use myriad_test_kit::session::{Event, Link, Session, Ways};

use crate::harness::{Hub, QUIET, Service, all_until, join, play, program, start_match, try_join};

const SERVE: &str = "serve --threads 1 --preset classic --teams 2 --ships 2000";

fn start(flags: &str) -> Service {
    Service::start(&mut isolated(&program("myriad-server"), flags))
}

/// A server or a broadcast, with its invite and that of its feed.
fn source(flags: &str) -> (Service, Invite, Invite) {
    let service = start(&format!("{flags} --listen 127.0.0.1:0"));
    let (invite, feed) = (service.printed("invite: "), service.printed("feed: "));
    (service, invite, feed)
}

fn watch(invite: &Invite, name: &str) -> Session {
    let mut session = connect(options(invite, name).spectating());
    poll_until(&mut session, |it| {
        it.replica().ship_count() > 500 || matches!(it.link(), Link::Closed(_))
    });
    session
}

fn tick(session: &Session) -> Option<Tick> {
    Some(session.replica().stamp()?.tick)
}

/// What `listener` hears, up to and with `last`.
fn chat_until(listener: &mut Session, last: &str) -> Vec<String> {
    let mut heard = Vec::new();
    while heard.last().is_none_or(|it| it != last) {
        heard.push(wait_for("a message", || {
            std::iter::from_fn(|| listener.poll()).find_map(|event| match event {
                Event::Chat(chat) => Some(chat.text.to_string()),
                _ => None,
            })
        }));
    }
    heard
}

#[test]
fn a_full_broadcast_sends_a_viewer_down_the_chain_where_they_watch_and_rewind() {
    let (_host, _, feed) = source(&format!("{SERVE} --autostart"));
    let (_first, entrance, feed) = source(&format!("broadcast {feed} --max-spectators 1"));
    let (_second, further, _) = source(&format!("broadcast {feed} --max-spectators 1"));

    let _first_viewer = watch(&entrance, "Ada");
    let mut bo = wait_for("a vacancy", || {
        Some(watch(&entrance, "Bo")).filter(|it| *it.link() == Link::Joined)
    });
    assert_eq!(bo.options().invite, further);
    assert!(matches!(watch(&entrance, "Cy").link(), Link::Closed(why) if why.code() == "full"));

    let earlier = tick(&bo).unwrap();
    poll_until(&mut bo, |it| tick(it) > Some(Tick(earlier.0 + 90)));
    bo.request(Request::Rewind(Some(earlier)));
    let is_rewound =
        |it: &Session| it.strategic()?.tables.get::<Rewound>(it.chart()?).map(|it| it.to);
    poll_until(&mut bo, |it| is_rewound(it) == Some(earlier) && it.replica().ship_count() > 500);
    assert!(tick(&bo) < Some(Tick(earlier.0 + 90)));
    assert_eq!((bo.replica().stats().checksum_mismatches, bo.traffic().decode_errors), (0, 0));
}

#[test]
fn a_broadcast_gives_no_way_into_the_match_and_its_chat_stays_with_it() {
    let (_host, invite, feed) = source(SERVE);
    let (_broadcast, entrance, _) = source(&format!("broadcast {feed}"));
    let mut players = [join(&invite, "Ada", Ways::Any)];
    start_match(&mut players);

    assert!(try_join(&invite.with_token(entrance.token()), "Max", Ways::Any).is_err());
    for way in [&entrance, &feed] {
        let mut max = join(way, "Max", Ways::Any);
        max.request(Request::Sit(None));
        wait_for("a refusal", || matches!(max.poll()?, Event::Refused(_)).then_some(()));
        assert_eq!(max.team(), None);
    }

    let say = |text| Request::Say(Channel::All, Text::lossy(text));
    let mut eve = watch(&entrance, "Eve");
    eve.request(say("they are coming from the north"));
    chat_until(&mut eve, "they are coming from the north");
    players[0].request(say("hello"));
    assert_eq!(chat_until(&mut players[0], "hello"), ["hello"]);
    chat_until(&mut eve, "hello");
}

#[test]
fn viewers_wait_while_a_broadcast_gets_its_source_back() {
    let (mut host, invite, feed) = source(&format!("{SERVE} --autostart"));
    let (_broadcast, entrance, _) = source(&format!("broadcast {feed}"));
    let mut eve = watch(&entrance, "Eve");

    let address = invite.to_string().split('#').next().unwrap().replace("myriad://", "");
    let again = format!("{SERVE} --autostart --listen {}", address.trim_end_matches('/'));
    host.restart("KILL", &mut isolated(&program("myriad-server"), &again));
    wait_for("the source", || {
        matches!(eve.poll()?, Event::Notice(it) if it.contains("match again")).then_some(())
    });
    let since = tick(&eve);
    poll_until(&mut eve, |it| tick(it) > since && it.replica().ship_count() > 500);
    assert_eq!((eve.traffic().rejoins, eve.replica().stats().checksum_mismatches), (0, 0));
}

#[test]
fn the_hub_takes_a_crowd_off_its_host() {
    let hub = Hub::start(QUIET);
    let (_host, link) = hub.host("--preset classic --teams 2 --ships 2000");
    let mut players = [join(&link, "Ada", Ways::WebSocket)];
    start_match(&mut players);
    let mut crowd = Vec::from_iter((0..5).map(|number| watch(&link, &format!("Guest {number}"))));

    poll_until(&mut players[0], |it| it.members().count() == 7);
    let latecomer = wait_for("a referral", || {
        Some(watch(&link, "Eve")).filter(|it| it.options().invite != link)
    });
    assert_eq!(*latecomer.link(), Link::Joined);
    crowd.push(latecomer);
    play(&mut players);
    let now = tick(&players[0]);
    all_until(&mut crowd, |it| tick(it) > now);
}
