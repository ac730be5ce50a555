//! Tests that go wrong must say so, and never pass.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use myriad_server::Server;

use crate::harness::{LOCAL, run, server_with, skirmish, start};

#[test]
fn a_refused_join_is_a_failure_with_its_reason() {
    let server = server_with(|options| options.host.max_spectators = 2);

    let full = run(&format!("{} --spectators 3 --duration 1s", server.local_invite()));
    assert_eq!(full.expect(1).because("1 bot could not join: ").get("connected"), 2.0);

    let no_secret = run(&format!("{} --spectators 2", server.local_invite().address()));
    no_secret.expect(1).because("2 bots could not join: ").because("invite");
}

#[test]
fn too_many_bots_for_one_address_are_told_a_limit_with_which_they_pass() {
    let run_with = |max_per_address, bots: &str| {
        let server = server_with(|options| options.max_per_address = Some(max_per_address));
        run(&format!("{} --spectators 4 {bots}", server.local_invite()))
    };

    run_with(2, "--duration 1s").expect(1).because("start it with --max-per-address 8;");

    let test = run_with(8, "--duration 6s --reconnect-at 1s").expect(0);
    assert_eq!((test.get("connected"), test.get("reconnects")), (4.0, 4.0));
}

#[test]
fn a_link_that_loses_everything_gets_no_reply() {
    run(&format!("{LOCAL} --spectators 1 --loss 100%")).expect(1).because("No reply from");
}

#[test]
fn a_server_that_stops_is_a_failure_with_its_reason() {
    let server = Server::start(skirmish()).unwrap();
    let test = start(&format!("{} --spectators 2 --duration 10min", server.local_invite()));

    let test = test.until_measuring();
    drop(server);

    test.finish().expect(1).because("2 bots lost the server: ");
}

#[test]
fn a_server_that_falls_silent_is_a_failure_even_just_before_the_end() {
    let server = Server::start(skirmish()).unwrap();
    let (address, alive) = relay(server.local_invite().socket_address().unwrap());
    let test =
        start(&format!("{} --spectators 1 --duration 8s", server.local_invite().via(address)));

    let test = test.until_measuring();
    drop(alive);

    test.finish().expect(1).because("server");
}

/// Passes one client's packets on for as long as the second value is kept.
fn relay(server: SocketAddr) -> (SocketAddr, Arc<()>) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    let (address, alive) = (socket.local_addr().unwrap(), Arc::new(()));
    let watched = Arc::downgrade(&alive);
    std::thread::spawn(move || {
        let (mut buffer, mut client) = ([0; 2048], address);
        while watched.strong_count() > 0 {
            let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
            client = if from == server { client } else { from };
            socket.send_to(&buffer[..length], if from == server { client } else { server }).ok();
        }
    });
    (address, alive)
}

#[test]
fn a_test_with_no_samples_is_not_valid() {
    let no_players =
        run(&format!("{LOCAL} --spectators 1 --duration 4s --require order_ack_ms.p99<9999"));
    no_players.expect(3).because("order_ack_ms.p99 has no samples");
}

#[cfg_attr(windows, ignore = "needs signals")]
#[test]
fn a_generator_that_cannot_keep_up_is_not_valid() {
    let server = Server::start(skirmish()).unwrap();
    let args = format!("{} --spectators 2 --duration 8s --max-lag 100ms", server.local_invite());
    let test = start(&args).until_measuring();

    test.process.signal("STOP");
    std::thread::sleep(Duration::from_secs(1));
    test.process.signal("CONT");

    let test = test.finish().expect(3).because("generator was saturated");
    assert!(test.get("snapshot_age_ms.max") >= 700.0, "an age counts from when it was due");
}

#[cfg_attr(windows, ignore = "needs signals")]
#[test]
fn ctrl_c_still_writes_the_reports() {
    let test = start(&format!("{LOCAL} --spectators 2 --duration 10min")).until_measuring();

    test.process.signal("INT");

    let test = test.finish().expect(3).because("Interrupted after");
    assert!(test.json["interrupted"] == true && test.get("snapshot_age_ms.count") > 0.0);
    assert!(test.html.contains("<svg"));
}

#[test]
fn bad_usage_gets_a_sentence_and_exit_code_2() {
    for (args, words) in [
        ("--spectators 2", "no default target"),
        ("myriad://127.0.0.1:1/#short", "copy the whole invite"),
        ("127.0.0.1:1 --teams 5", "--teams sets up a --local server"),
        ("--local --spectators 0", "no bots"),
        ("--local --duration 30", "a number with a unit"),
        ("--local --loss 2", "such as 2%"),
        ("--local --churn 10", "such as 10/min"),
        ("--local --reconnect-at 1min", "less than --duration"),
        ("--local --require order_ack.p99<1", "did you mean order_ack_ms.p99?"),
        ("--local --preset nonesuch", "nonesuch"),
        ("--local --json missing/r.json", "Cannot write the report to missing/r.json"),
    ] {
        let test = run(args).expect(2);
        assert!(test.stderr.contains(words) && test.stdout.is_empty(), "{args}: {}", test.stderr);
    }
}
