//! The matches that the hub runs itself.

use std::fs;

use myriad_protocol::control::{Name, Phase, Request};
use myriad_relay::Denial;
use myriad_test_kit::client::poll_until;
use myriad_test_kit::http;
use myriad_test_kit::patience::{eventually, wait_for};
use myriad_test_kit::process::isolated;
use myriad_test_kit::session::{Event, JoinError, Link, Session, Ways};
use serde_json::Value;
use tempfile::tempdir;

use crate::harness::{
    HUB, Hub, QUIET, all_until, join, link_in, play, start_match, token_of, try_join,
};

fn refusal(player: &mut Session, request: Request) -> String {
    player.request(request);
    wait_for("a refusal", || match player.poll()? {
        Event::Refused(why) => Some(why.to_string()),
        _ => None,
    })
}

fn match_folders(hub: &Hub) -> usize {
    fs::read_dir(hub.service.data().join("matches")).unwrap().count()
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGTERM")]
fn a_created_match_is_as_asked_and_outlasts_a_stop_and_a_kill_of_the_hub() {
    let mut hub = Hub::start(QUIET);
    let link = hub.create(r#"{"preset": "Frontier", "teams": 3}"#);
    assert_eq!((link.site().unwrap().room().unwrap().0, hub.rooms()), (hub.url.clone(), vec![]));
    let mut players = [join(&link, "Ada", Ways::WebSocket), join(&link, "Bo", Ways::WebSocket)];
    let lobby = players[0].lobby().unwrap();
    assert_eq!((&*lobby.preset, lobby.seats.len()), ("frontier", 3));
    start_match(&mut players);
    let seats = players.each_ref().map(|it| (it.team(), it.chart().unwrap().seed));

    for (restarts, signal) in (1..).zip(["TERM", "KILL"]) {
        hub.restart(signal, QUIET);
        all_until(&mut players, |it| {
            it.traffic().rejoins >= restarts
                && *it.link() == Link::Joined
                && it.strategic().is_some()
        });
        assert_eq!(players.each_ref().map(|it| (it.team(), it.chart().unwrap().seed)), seats);
        play(&mut players);
    }
    assert!(!hub.service.log().contains(&token_of(&link)[32..]));
}

#[test]
fn a_bad_request_is_told_its_mistake_and_leaves_nothing_behind() {
    let hub = Hub::start(QUIET);
    for (body, status, words) in [
        ("", 400, "Expected JSON"),
        (r#"{"prset": "classic"}"#, 400, "prset"),
        (r#"{"preset": "epic"}"#, 400, "choose from blitz, skirmish, classic"),
        (r#"{"preset": "--rules=/etc/hosts"}"#, 400, "no such preset"),
        (r#"{"teams": 17}"#, 400, "1 to 16"),
        (r#"{"preset": "classic", "teams": 1}"#, 400, "not 1"),
        (&" ".repeat(2000), 413, ""),
    ] {
        let answer = hub.ask_to_create(body);
        assert!(answer.status == status && answer.body.contains(words), "{body}: {answer:?}");
    }
    let elsewhere = http::post(&hub.address(), "/api/rooms", &["Origin: https://a.example"], "{}");
    assert_eq!(elsewhere.status, 403);
    eventually(|| match_folders(&hub) == 0);
}

#[test]
fn a_name_stays_a_name_and_a_leader_stays_within_the_hubs_limits() {
    let hub = Hub::start(QUIET);
    let link = hub.create(r#"{"name": "--ships=900000", "listed": true}"#);
    let room = hub.rooms().remove(0);
    assert_eq!(
        [&room["name"], &room["kind"], &room["phase"]],
        ["--ships=900000", "created", "lobby"]
    );

    let mut ada = join(&link, "Ada", Ways::Any);
    assert!(refusal(&mut ada, Request::SetPreset(Name::lossy("epic"))).contains("no preset"));
    assert!(refusal(&mut ada, Request::SetTeams(17)).contains("up to 16"));
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGTERM")]
fn creations_are_limited_and_an_empty_match_gives_its_place_back() {
    let limits = "--max-matches 3 --max-creations 3 --trusted-proxy 127.0.0.1";
    let mut hub = Hub::start(&format!("{QUIET} {limits}"));
    let create = |hub: &Hub, by: u8| {
        let from = format!("X-Forwarded-For: 192.0.2.{by}");
        let answer = http::post(&hub.address(), "/api/rooms", &[&from], "{}");
        (answer.status, serde_json::from_str::<Value>(&answer.body).unwrap())
    };
    let (kept, left) = (link_in(&create(&hub, 1).1), link_in(&create(&hub, 1).1));
    assert_eq!([1, 2, 3].map(|by| create(&hub, by).0), [429, 200, 503]);

    let mut ada = join(&kept, "Ada", Ways::WebSocket);
    hub.restart("TERM", &format!("{QUIET} {limits} --idle-seconds 8"));
    poll_until(&mut ada, |_| match_folders(&hub) == 1);
    assert_eq!(*ada.link(), Link::Joined);
    assert_eq!(try_join(&left, "Bo", Ways::Any).err(), Some(JoinError::Denied(Denial::NoRoom)));

    // Those that fail to start count too, since each has cost a process.
    let unplayable = r#"{"preset": "classic", "teams": 1}"#;
    assert_eq!([(); 4].map(|()| hub.ask_to_create(unplayable).status), [400, 400, 400, 429]);
}

#[test]
fn a_public_lobby_starts_by_itself_and_another_opens_beside_the_live_war() {
    let hub = Hub::start("--lobby-seconds 2");
    let find = |kind: &str, phase: &str| {
        wait_for(kind, || {
            hub.rooms().into_iter().find(|it| it["kind"] == kind && it["phase"] == phase)
        })
    };
    let first = link_in(&find("public", "lobby"));

    let mut ada = join(&first, "Ada", Ways::Any);
    poll_until(&mut ada, |it| it.phase() == Some(Phase::Playing) && it.strategic().is_some());
    assert_eq!((ada.members().count(), ada.lobby().unwrap().seats.len()), (1, 4));
    assert_eq!(link_in(&find("public", "playing")), first);
    assert_ne!(link_in(&find("public", "lobby")), first);

    let mut eve = join(&link_in(&find("live", "playing")), "Eve", Ways::WebSocket);
    poll_until(&mut eve, |it| it.replica().ship_count() > 1000);
}

#[test]
fn a_spectator_cannot_keep_a_deserted_public_match_in_the_way_of_a_lobby() {
    let hub = Hub::start(
        "--no-live-war --galaxy-teams 0 --public-matches 1 --lobby-seconds 1 --idle-seconds 2",
    );
    let lobby = || hub.rooms().iter().find(|it| it["phase"] == "lobby").map(link_in);
    let first = wait_for("a lobby", lobby);
    let mut spoiler = join(&first, "Eve", Ways::WebSocket);
    poll_until(&mut spoiler, |it| it.phase() == Some(Phase::Playing));
    spoiler.request(Request::Spectate);

    poll_until(&mut spoiler, |_| lobby().is_some_and(|next| next != first));
}

#[test]
fn the_galaxy_starts_for_one_player_seats_a_latecomer_and_opens_afresh_once_deserted() {
    let hub = Hub::start("--no-live-war --lobby-seconds 1 --idle-seconds 6");
    let is_open = |it: &&serde_json::Value| it["kind"] == "galaxy" && it["phase"] == "lobby";
    let lobby = || hub.rooms().iter().find(is_open).map(link_in);
    let first = wait_for("the galaxy", lobby);
    let mut ada = join(&first, "Ada", Ways::Any);
    poll_until(&mut ada, |it| it.phase() == Some(Phase::Playing) && it.strategic().is_some());
    assert_eq!(ada.lobby().unwrap().seats.len(), 128);

    let mut bo = join(&first, "Bo", Ways::WebSocket);
    bo.request(Request::Sit(None));
    poll_until(&mut bo, |it| it.strategic().is_some() && it.team().is_some());
    assert_ne!(bo.team(), ada.team());

    drop(ada);
    bo.request(Request::Spectate);
    poll_until(&mut bo, |_| lobby().is_some_and(|next| next != first));
}

#[test]
fn a_mistake_in_the_flags_stops_the_hub_at_once() {
    for (flags, words) in [
        ("--presets skirmish,chess", "chess"),
        ("--galaxy-teams 1", "2 to 128"),
        ("--server /nowhere", "no program"),
        ("--page-dir /nowhere", "play.html"),
        ("--domain https://a.example/b", "a name alone"),
        ("--allocator https://127.0.0.1:1 --allocator-tls /nowhere", "ca.crt"),
    ] {
        let folder = tempdir().unwrap();
        let mut serve = isolated(HUB, &format!("serve --listen 127.0.0.1:0 {flags} --data-dir"));
        let done = serve.arg(folder.path()).output().unwrap();
        let said = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(2) && said.contains(words), "{flags}: {said}");
    }
}
