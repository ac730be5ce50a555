//! What the bots do, and what the link does to them.

use myriad_host::Start;
use myriad_server::Server;

use crate::harness::{LOCAL, run, server_with, skirmish, start};

#[test]
fn players_order_and_spectators_follow_the_war() {
    let test = run(&format!("{LOCAL} --players 3 --spectators 3 --order-rate 3/s --duration 8s"));
    let test = test.expect(0);

    assert_eq!(test.get("connected"), 6.0);
    assert_eq!(test.get("join_ms.count"), 6.0);
    assert!(test.get("checksums_verified") > 0.0 && test.get("ships_followed.max") > 500.0);
    assert!(test.get("ships_min") >= 1800.0 && test.get("kbit_per_client.min") > 0.0);
    let [sent, applied, refused] =
        ["sent", "applied", "refused"].map(|what| test.get(&format!("orders_{what}")));
    assert_eq!((sent, sent), (applied + refused, test.get("order_ack_ms.count")));
    assert!(sent >= 30.0 && applied > 2.0 * refused, "{}", test.json["refusals_by_code"]);
}

#[test]
fn players_start_a_match_that_waits_in_its_lobby() {
    let server = server_with(|options| options.host.start = Start::Lobby);

    let test = run(&format!("{} --players 3 --duration 4s", server.local_invite())).expect(0);

    assert!(test.get("orders_applied") >= 3.0);
}

#[test]
fn churn_and_a_reconnection_of_everyone_are_not_drops() {
    let bots = format!("{LOCAL} --players 2 --spectators 2 --one-battle --duration 6s");

    let churn = run(&format!("{bots} --churn 2/s")).expect(0);
    assert!(churn.get("churned") >= 4.0);
    assert_eq!(churn.get("join_ms.count"), 4.0 + churn.get("churned"));
    assert_eq!((churn.get("connected"), churn.get("unexpected_drops")), (4.0, 0.0));

    let storm = run(&format!("{bots} --reconnect-at 1s")).expect(0);
    assert_eq!((storm.get("reconnects"), storm.get("rejoin_ms.count")), (4.0, 4.0));
    assert_eq!(storm.get("unexpected_drops"), 0.0);
}

#[test]
fn a_ramp_spreads_the_joins() {
    let test = run(&format!("{LOCAL} --spectators 4 --ramp 4s --duration 3s")).expect(0);

    for second in test.json["timeline"].as_array().unwrap() {
        assert!(
            second["online"].as_f64() <= second["at_s"].as_f64().map(|at| at + 1.0),
            "{second}"
        );
    }
}

#[test]
fn a_bad_link_delays_real_packets_and_loses_no_order() {
    let link = "--latency 300ms --jitter 40ms --loss 3%";
    let test = run(&format!("{LOCAL} --players 2 --order-rate 2/s --duration 6s {link}")).expect(0);

    assert!(test.get("order_ack_ms.min") >= 260.0);
    assert!(test.get("join_ms.min") >= 2.0 * 260.0, "a handshake and a welcome");
    assert!(test.get("snapshot_age_ms.p50") >= 100.0);
}

#[test]
fn slow_and_stalled_bots_are_reported_apart() {
    let bots = "--spectators 2 --slow 1 --slow-kbit 64 --stalled 1 --warmup 1s --duration 6s";
    let test = run(&format!("--local --ships 10000 --teams 2 --seed 7 {bots}")).expect(0);

    let connected = ["connected", "slow.connected", "stalled.connected"].map(|path| test.get(path));
    assert_eq!(connected, [2.0, 1.0, 1.0]);
    assert!(test.get("slow.wire_kbit_per_client.max") <= 70.0);
    assert!(test.get("slow.ships_followed.max") < test.get("ships_followed.max"));
    assert_eq!(test.get("stalled.snapshot_age_ms.count"), 0.0);
    assert_eq!(test.get("kbit_per_client.count"), 2.0);
}

#[test]
fn bots_ride_through_a_restart_with_every_order_answered() {
    let (data, mut options) = (tempfile::tempdir().unwrap(), skirmish());
    options.host.data_dir = Some(data.path().into());
    let server = Server::start(options.clone()).unwrap();
    let bots = "--players 2 --spectators 2 --order-rate 3/s --duration 8s";
    let test = start(&format!("{} {bots}", server.local_invite())).until_measuring();

    drop(server);
    let _next = Server::start(options).unwrap();

    let test = test.finish().expect(0);
    assert_eq!((test.get("reconnects"), test.get("unexpected_drops")), (4.0, 0.0));
    assert_eq!(test.get("orders_sent"), test.get("orders_applied") + test.get("orders_refused"));
    assert!(test.json["refusals_by_code"]["other_match"].is_null());
}

#[test]
fn light_bots_take_as_much_as_full_ones_and_are_counted_apart() {
    let test = run(&format!("{LOCAL} --spectators 2 --light 5 --duration 6s")).expect(0);

    assert_eq!((test.get("connected"), test.get("light.connected")), (2.0, 5.0));
    assert!(test.get("checksums_verified") > 0.0 && test.get("light.checksums_verified") == 0.0);
    assert_eq!(test.get("light.ships_followed.count"), 0.0);
    let share = test.get("light.kbit_per_client.p50") / test.get("kbit_per_client.p50");
    assert!((0.8..1.25).contains(&share), "{share}");
}

#[test]
fn light_players_take_seats_and_their_orders_are_timed_apart() {
    let test = run(&format!("{LOCAL} --players 1 --light-players 2 --duration 4s")).expect(0);

    assert_eq!((test.get("connected"), test.get("light.connected")), (1.0, 2.0));
    assert!(test.get("light.orders_applied") > 0.0 && test.get("light.order_ack_ms.count") > 0.0);
    assert_eq!(test.get("light.checksums_verified"), 0.0);
}
