//! A server's life in a Fleet, as its sidecar sees it.

use std::cell::Cell;
use std::net::{TcpListener, UdpSocket};
use std::process::Stdio;
use std::{env, fs, io};

use myriad_protocol::control::{Invite, Phase, Reason, Request};
use myriad_server::agones::{self, ServerState, Sidecar, Stage};
use myriad_test_kit::client::{connect, options, poll_until};
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{Process, isolated};
use myriad_test_kit::server::ServerProcess;
use myriad_test_kit::session::{Event, JoinError};
use tempfile::tempdir;
use tokio_tungstenite::tungstenite;

use crate::SERVER;
use crate::sidecar::{MockSidecar, Pod};

#[track_caller]
fn wait_until(sidecar: &MockSidecar, what: &str, check: impl Fn(&Pod) -> bool) {
    wait_for(what, || check(&sidecar.pod()).then_some(()));
}

#[test]
fn a_server_offers_itself_counts_its_players_and_retires_after_the_match() {
    let (sidecar, rules) = (MockSidecar::start(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&rules, "[victory]\ndeadline_seconds = 1").unwrap();
    let mut serve = isolated(SERVER, "serve --agones --rules");
    serve.arg(rules.path()).env("AGONES_SDK_HTTP_PORT", sidecar.port.to_string());
    let mut server = ServerProcess::launch(&mut serve, tempdir().unwrap());
    wait_until(&sidecar, "a question", |pod| pod.count("/gameserver") > 0);
    assert_eq!(sidecar.pod().count("/ready"), 0, "ready without an address");
    sidecar.pod().scheduled = true;
    wait_until(&sidecar, "ready", |pod| pod.state == "Ready");
    let invite: Invite =
        sidecar.pod().invite_when_ready.as_ref().expect("no invite").parse().unwrap();
    assert_eq!(invite.address(), "203.0.113.9:7123");

    // The node would pass that address on to the pod's.
    let pod = server.invite.socket_address().unwrap();
    let mut player = connect(options(&invite.via(pod), "Ada"));
    poll_until(&mut player, |it| it.phase() == Some(Phase::Lobby));
    player.request(Request::Ready(true));
    wait_until(&sidecar, "the count", |pod| pod.players.as_deref() == Some("1"));
    wait_until(&sidecar, "the allocation", |pod| pod.state == "Allocated");
    poll_until(&mut player, |it| it.phase() == Some(Phase::Ended));
    assert_eq!(sidecar.pod().count("/shutdown"), 0, "the end screen was cut short");

    player.request(Request::Rematch);
    let farewell = wait_for("the goodbye", || match player.poll()? {
        Event::Closed(why) => Some(why),
        _ => None,
    });
    assert!(
        matches!(&farewell, JoinError::Refused(why) if why.is(Reason::ServerStopped)),
        "{farewell}"
    );
    assert_eq!(server.process.exit_code(), Some(0), "{}", server.log());
    let pod = sidecar.pod();
    assert_eq!((pod.state, pod.players.as_deref()), ("Shutdown", Some("1")));
    assert!(pod.count("/health") > 3);
    let text = invite.to_string();
    assert!(!server.log().contains(&text[text.len() - 16..]), "the secret is in the log");
    // deploy/check holds these against the sidecar's published API.
    if let Some(file) = env::var_os("MYRIAD_TEST_SIDECAR_CALLS") {
        fs::write(file, serde_json::to_vec(&pod.calls).unwrap()).unwrap();
    }
}

#[test]
fn a_server_with_a_hub_offers_its_link_and_sets_its_lobby_up_as_it_is_allocated() {
    let sidecar = MockSidecar::start();
    sidecar.pod().scheduled = true;
    let hub = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", hub.local_addr().unwrap());
    let mut serve = isolated(SERVER, &format!("serve --agones --hub {url}"));
    serve.env("AGONES_SDK_HTTP_PORT", sidecar.port.to_string());
    let server = ServerProcess::launch(&mut serve, tempdir().unwrap());
    let mut registration = tungstenite::accept(hub.accept().unwrap().0).unwrap();
    registration.read().unwrap();
    assert_eq!(sidecar.pod().calls.len(), 0, "offered before the hub has its room");
    let welcome = r#"{"pass": [0, 0, 0, 0, 0, 0, 0, 0], "relay_port": PORT}"#;
    let relay = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = relay.local_addr().unwrap().port().to_string();
    registration.send(welcome.replace("PORT", &port).into()).unwrap();
    wait_until(&sidecar, "ready", |pod| pod.state == "Ready");

    let mut pod = sidecar.pod();
    let link: Invite = pod.annotations["agones.dev/sdk-link"].as_str().unwrap().parse().unwrap();
    assert!(link.address().starts_with(&url) && link.token() == server.invite.token());
    let wanted = [("myriad/preset", "frontier"), ("myriad/teams", "5")];
    pod.annotations.extend(wanted.map(|(key, value)| (key.into(), value.into())));
    pod.state = "Allocated";
    drop(pod);

    poll_until(&mut connect(options(&server.invite, "Ada")), |it| {
        it.lobby().is_some_and(|lobby| (&*lobby.preset, lobby.seats.len()) == ("frontier", 5))
    });
}

#[tokio::test]
async fn health_stops_with_the_main_loop_and_not_with_a_missing_counter() {
    let sidecar = MockSidecar::start();
    (sidecar.pod().scheduled, sidecar.pod().lacks_counter) = (true, true);
    let reports = [const { Cell::new(0) }; 7];
    let round = Cell::new(0);
    let state = async || {
        let now = round.replace(round.get() + 1);
        reports[now].set(sidecar.pod().count("/health"));
        let stage = if now == 6 { Stage::Ended } else { Stage::Playing };
        (!matches!(now, 3 | 4)).then_some(ServerState { stage, players: 0, spectators: 0 })
    };
    agones::attend(Sidecar::on_port(sidecar.port), None, None, state, async |_| ()).await.unwrap();
    assert_eq!(reports.map(Cell::into_inner), [0, 1, 2, 3, 3, 3, 4]);
    assert_eq!(sidecar.pod().state, "Shutdown");
}

#[test]
fn outside_a_pod_it_is_bad_usage() {
    let folder = tempdir().unwrap();
    let mut serve = isolated(SERVER, "serve --agones --listen 127.0.0.1:0 --data-dir");
    serve.arg(folder.path().join("data")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = Process::spawn(&mut serve);
    assert_eq!((server.first_line().parse::<Invite>().ok(), server.exit_code()), (None, Some(2)));
    let log = io::read_to_string(server.stderr.take().unwrap()).unwrap();
    assert!(log.contains("AGONES_SDK_HTTP_PORT"), "{log}");
}
