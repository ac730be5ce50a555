//! How `serve` starts, refuses to start, and stops.

use std::net::UdpSocket;
use std::path::Path;
use std::process::{Command, Stdio};

use myriad_protocol::control::{Invite, Phase, Request};
use myriad_protocol::{Mix, Order, TeamId, Tick, Ticks};
use myriad_test_kit::client::{admitted, connect, options, until, until_event};
use myriad_test_kit::process::Process;
use myriad_test_kit::session::{Event, Session};
use tempfile::tempdir;

use crate::harness::myriad;

fn serve(data: &Path) -> Command {
    let mut command = myriad("serve");
    command.env("MYRIAD_DATA_DIR", data).env("MYRIAD_LISTEN", "127.0.0.1:0");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Waits for the invite, or for the process to end without one.
fn start(command: &mut Command) -> (Process, Option<Invite>) {
    let mut server = Process::spawn(command);
    let line = server.first_line();
    assert!(line.is_empty() || line.starts_with("invite: myriad://127.0.0.1:"), "{line}");
    (server, line.parse().ok())
}

async fn join(invite: &Option<Invite>, name: &str) -> Session {
    admitted(connect(options(invite.as_ref().unwrap(), name))).await
}

/// The exit code, and everything written to stderr.
fn finish(mut server: Process) -> (Option<i32>, String) {
    let log = std::io::read_to_string(server.stderr.take().unwrap()).unwrap();
    (server.wait().unwrap().code(), log)
}

#[track_caller]
fn assert_fails(command: &mut Command, code: i32, words: &[&str]) {
    let (server, invite) = start(command);
    assert_eq!(invite, None, "{command:?} started");
    let (exit, log) = finish(server);
    assert_eq!(exit, Some(code), "{log}");
    assert!(log.starts_with("error: ") && words.iter().all(|word| log.contains(word)), "{log}");
}

#[test]
fn a_busy_port_is_a_failure() {
    let (data, taken) = (tempdir().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap();
    let port = format!("port {} is already in use", address.port());
    assert_fails(serve(data.path()).args(["--listen", &address.to_string()]), 1, &[&port]);
}

#[test]
fn a_bad_flag_is_bad_usage_and_leaves_no_files() {
    let data = tempdir().unwrap();
    for (flags, words) in [
        ("--frobnicate", "--frobnicate"),
        ("--listen 127.0.0.1:99999", "65535"),
        ("--preset skirmsh", "`skirmish`"),
        ("--teams 0", "--teams"),
        ("--teams 1", "2 to 32"),
        ("--teams 40", "2 to 32"),
        ("--seed soon", "--seed"),
        ("--brawl", "--ships"),
        ("--ships 1", "ships"),
        ("--max-spectators many", "--max-spectators"),
        ("--ai hrad", "`hard`"),
    ] {
        assert_fails(serve(data.path()).args(flags.split(' ')), 2, &[words]);
    }
    assert_eq!(data.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_bad_rules_file_is_named_with_its_line() {
    let data = tempdir().unwrap();
    let rules = data.path().join("house.toml");
    assert_fails(serve(data.path()).arg("--rules").arg(&rules), 2, &["cannot read", "house.toml"]);
    std::fs::write(&rules, "[galaxy]\nradiuss = 5\n").unwrap();
    assert_fails(
        serve(data.path()).arg("--rules").arg(&rules),
        2,
        &["house.toml, line 2", "`radius`"],
    );
}

#[test]
fn an_unusable_data_folder_is_named_and_left_alone() {
    let data = tempdir().unwrap();
    let identity = data.path().join("identity.toml");
    std::fs::write(&identity, "version = 1").unwrap();
    assert_fails(&mut serve(data.path()), 1, &["identity.toml", "damaged"]);
    assert_fails(&mut serve(&identity), 1, &["identity.toml", "--data-dir"]);
    assert_eq!(std::fs::read_to_string(identity).unwrap(), "version = 1");
}

#[test]
fn a_data_folder_serves_one_server_at_a_time() {
    let data = tempdir().unwrap();
    let (first, _) = start(&mut serve(data.path()));
    let words = ["Another server is using", data.path().to_str().unwrap(), "--data-dir"];
    assert_fails(&mut serve(data.path()), 1, &words);

    // Killed, it has no chance to tidy up.
    drop(first);
    assert!(start(&mut serve(data.path())).1.is_some());
}

#[test]
fn the_token_lives_in_the_data_folder() {
    let (data, other) = (tempdir().unwrap(), tempdir().unwrap());
    let token = |data: &Path| start(&mut serve(data)).1.unwrap().token().unwrap();
    assert_eq!(token(data.path()), token(data.path()));
    assert_ne!(token(data.path()), token(other.path()));
}

#[tokio::test]
async fn flags_beat_variables() {
    let data = tempdir().unwrap();
    let variables = [
        ("MYRIAD_TEAMS", "3"),
        ("MYRIAD_SEED", "5"),
        ("MYRIAD_AUTOSTART", "1"),
        ("MYRIAD_BRAWL", "0"),
    ];
    let (_server, invite) = start(serve(data.path()).envs(variables).args(["--seed", "6"]));
    let session = join(&invite, "Ada").await;
    let lobby = session.lobby().unwrap();
    assert_eq!((lobby.seats.len(), lobby.seed, lobby.phase), (3, 6, Phase::Playing));
}

#[cfg_attr(windows, ignore = "needs signals")]
#[tokio::test]
async fn sigterm_says_goodbye_and_the_log_keeps_the_secret() {
    let data = tempdir().unwrap();
    let (server, invite) = start(serve(data.path()).env("RUST_LOG", "debug"));
    let mut session = join(&invite, "Zoë").await;
    let invite = invite.unwrap().to_string();

    server.signal("TERM");
    let why = until(&mut session, |event| match event {
        Event::Dropped(why) => Some(why),
        _ => None,
    });

    assert_eq!(why.await.code(), "restarting");
    let (exit, log) = finish(server);
    assert_eq!(exit, Some(0), "{log}");
    assert!(log.contains("Zoë") && log.contains("receive_buffer"), "{log}");
    assert!(!log.contains(&invite[invite.len() - 16..]) && !log.contains('\x1b'), "{log}");
}

async fn snapshot(session: &mut Session) -> Tick {
    until(session, |event| match event {
        Event::Snapshot { stamp, .. } => Some(stamp.tick),
        _ => None,
    })
    .await
}

async fn notice(session: &mut Session, words: &str) {
    until_event(session, |event| matches!(event, Event::Notice(text) if text.contains(words)))
        .await;
}

#[cfg_attr(windows, ignore = "needs signals")]
#[tokio::test]
async fn a_player_rides_through_a_restart_and_then_a_crash() {
    let data = tempdir().unwrap();
    let flags = "--autostart --teams 2 --save-interval 3600";
    let launch = || start(serve(data.path()).args(flags.split(' ')));
    let (first, invite) = launch();
    let mut ada = join(&invite, "Ada").await;
    ada.request(Request::Sit(Some(TeamId(1))));
    notice(&mut ada, "Ada plays").await;
    let seen = snapshot(&mut ada).await;

    first.signal("TERM");
    until_event(&mut ada, |event| matches!(event, Event::Dropped(_))).await;
    let number = ada.order(&Order::Mix(Mix::Heavy)).unwrap();
    let (exit, log) = finish(first);
    assert!(exit == Some(0) && log.contains("saved"), "{log}");
    let (second, second_invite) = launch();
    assert_eq!(second_invite, invite);

    notice(&mut ada, "nothing was lost").await;
    let reply = until(&mut ada, |event| match event {
        Event::Reply(reply) => Some(reply),
        _ => None,
    });
    let reply = reply.await;
    assert!(
        reply.number == number && reply.result.clone().is_ok_and(|tick| tick >= seen),
        "{reply:?}"
    );
    while snapshot(&mut ada).await < reply.result.clone().unwrap() + Ticks(45) {}
    assert_eq!(ada.strategic().unwrap().teams[1].mix, Mix::Heavy);

    drop(second);
    let _third = launch();
    notice(&mut ada, "was cut off").await;
    snapshot(&mut ada).await;
    assert_eq!(ada.team(), Some(TeamId(1)));
    assert_eq!(ada.strategic().unwrap().teams[1].mix, Mix::Heavy);
}
