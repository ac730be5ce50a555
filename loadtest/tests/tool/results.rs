//! The reports, the thresholds and the search.

use myriad_server::Server;
use myriad_test_kit::server::replays_in;
use serde_json::{Value, json};

use crate::harness::{LOCAL, run, server_with, skirmish, start};

#[test]
fn the_reports_hold_what_scripts_depend_on() {
    let server = Server::start(skirmish()).unwrap();
    let invite = server.local_invite().to_string();
    let mut test = run(&format!("{invite} --players 1 --spectators 1 --duration 4s --json -"));
    test.json = serde_json::from_str(&test.stdout).unwrap();
    let test = test.expect(0);

    let counts = "connected unexpected_drops decode_errors checksums_verified checksum_mismatches \
        orders_sent orders_applied orders_refused ships_min server_speed hardware.cores";
    counts.split(' ').for_each(|key| assert!(test.get(key) >= 0.0));
    let distributions = "join_ms join_sampled_ms order_ack_ms snapshot_age_ms kbit_per_client \
        budget_share ships_followed server_tick_ms";
    for key in distributions.split(' ') {
        let [mean, p50, p99, max] =
            ["mean", "p50", "p99", "max"].map(|of| test.get(&format!("{key}.{of}")));
        assert!(0.0 < mean && mean <= max && p50 <= p99 && p99 <= max, "{key}");
    }
    assert_eq!(test.get("seed"), 7.0);
    assert_eq!(test.json["versions"]["server"], env!("CARGO_PKG_VERSION"));

    assert!(test.html.matches("<svg").count() >= 8);
    assert!(["<script", "<link", "src=", "href=", "NaN"].iter().all(|s| !test.html.contains(s)));
    let (_, token) = invite.split_once('#').unwrap();
    assert!([&test.stdout, &test.stderr, &test.html].iter().all(|text| !text.contains(token)));
    assert!(test.stderr.contains("measuring") && !test.stderr.contains(['\x1b', '\r']));
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn a_local_server_records_its_match_and_leaves_nothing_behind() {
    let mut test = start(&format!("{LOCAL} --spectators 1 --duration 10min")).until_measuring();
    assert_eq!(replays_in(&test.folders()[0]).len(), 1);
    test.process.signal("INT");
    test.wait();
    assert!(test.folders().is_empty());
}

#[test]
fn a_missed_threshold_fails_the_test() {
    let bounds = "--require connected==2 --require ships_followed.max>1000000";
    let test = run(&format!("{LOCAL} --spectators 2 --duration 4s {bounds}"));

    let test = test.expect(1).because("Missed ships_followed.max>1000000");
    let met = test.json["requirements"].as_array().unwrap().iter().map(|check| &check["met"]);
    assert_eq!(Vec::from_iter(met), [true, false]);
}

#[test]
fn the_search_finds_a_known_capacity() {
    let server = server_with(|options| options.host.max_spectators = 3);
    let search = "--find-max --spectators 2 --duration 4s --require decode_errors==0";

    let test = run(&format!("{} {search}", server.local_invite())).expect(0);

    assert_eq!((test.get("find_max.spectators"), test.get("connected")), (3.0, 3.0));
    assert_eq!(test.json["find_max"]["limited_by"], "server");
    let trials = test.json["find_max"]["trials"].as_array().unwrap();
    let trials: Value = trials.iter().map(|t| json!([t["spectators"], t["verdict"]])).collect();
    assert_eq!(trials, json!([[2, "pass"], [4, "fail"], [3, "pass"]]));
}
