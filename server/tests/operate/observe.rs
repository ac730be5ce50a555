//! The metrics and the JSON log.

use std::net::{TcpListener, TcpStream};

use data_encoding::{BASE64, HEXLOWER};
use myriad_protocol::Order;
use myriad_protocol::control::Request;
use myriad_test_kit::client::until_event;
use myriad_test_kit::patience::eventually;
use myriad_test_kit::server::{ServerProcess, http_get};
use myriad_test_kit::session::Event;
use serde_json::Value;
use tempfile::tempdir;

use crate::harness::{Operate, fails, launch, myriad, serve};

fn events(log: &str) -> impl Iterator<Item = Value> {
    let whole = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    whole.map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}")))
}

pub(crate) fn metrics_address(server: &ServerProcess) -> String {
    let event = events(&server.log()).find(|event| event["message"] == "serving metrics");
    event.unwrap()["address"].as_str().unwrap().to_owned()
}

pub(crate) fn get(address: &str, path: &str) -> String {
    http_get(address, path).unwrap()
}

/// The value of the first series that starts with `start`, or zero.
pub(crate) fn value(page: &str, start: &str) -> f64 {
    let line = page.lines().find(|line| line.starts_with(start));
    line.map_or(0.0, |line| line.rsplit(' ').next().unwrap().parse().unwrap())
}

#[tokio::test]
async fn metrics_and_log_tell_what_happened_and_hold_no_secret() {
    let mut serve = myriad("serve --autostart --teams 2 --metrics 0 --log-format json");
    let server = launch(serve.env("RUST_LOG", "trace"), tempdir().unwrap());
    let address = metrics_address(&server);

    let mut zoe = server.join("Zoë \"Z\"").await;
    zoe.request(Request::Pause);
    zoe.order_for(Default::default(), &Order::Surrender).unwrap();
    until_event(&mut zoe, |event| matches!(event, Event::Reply(_))).await;
    fails(&mut myriad(&format!("ping {} --timeout 2m", server.invite.address())), 1, "full invite");
    server.admin("say hello");

    eventually(|| {
        let page = get(&address, "/metrics");
        let rising =
            ["tick_seconds_count", "system_seconds{", "ships", "speed", "sent_bytes_total"];
        (rising.iter().chain(&["received_bytes_total", "clients{role=\"spectator\"}"]))
            .all(|name| value(&page, &format!("myriad_{name}")) > 0.0)
    });
    let page = get(&address, "/metrics");
    assert!(page.starts_with("HTTP/1.1 200") && page.ends_with("# EOF\n"), "{page}");
    for series in [
        "phase{phase=\"playing\"}",
        "joins_total",
        "matches_total",
        "refusals_total{of=\"join\",reason=\"secret_needed\"}",
        "refusals_total{of=\"request\",reason=\"spectator\"}",
        "refusals_total{of=\"order\",reason=\"spectator\"}",
    ] {
        assert_eq!(value(&page, &format!("myriad_{series} ")), 1.0, "{series}: {page}");
    }
    assert!(get(&address, "/healthz").starts_with("HTTP/1.1 200"));
    assert!(get(&address, "/").starts_with("HTTP/1.1 404"));

    eventually(|| events(&server.log()).any(|event| event["message"] == "joined"));
    let log = server.log();
    let joined = events(&log).find(|event| event["message"] == "joined").unwrap();
    assert!(joined["name"] == "Zoë \"Z\"" && joined["level"] == "INFO", "{joined}");
    assert!(humantime::parse_rfc3339(joined["time"].as_str().unwrap()).is_ok());

    let stored = |file: &str, key: &str| {
        let table: toml::Table =
            std::fs::read_to_string(server.data().join(file)).unwrap().parse().unwrap();
        table[key].as_str().unwrap().to_owned()
    };
    let (invite, secret) = (server.invite.to_string(), server.invite.token().unwrap().secret.0);
    let told = [log, page, server.admin("status --json"), server.admin("players --json")].concat();
    for secret in [
        invite[invite.len() - 16..].to_owned(),
        BASE64.encode(&secret),
        HEXLOWER.encode(&secret),
        format!("{secret:?}"),
        stored("identity.toml", "private_key_pkcs8"),
        stored("admin.toml", "key"),
    ] {
        assert!(!told.contains(&secret), "{secret} was told");
    }
}

#[test]
fn silent_connections_do_not_keep_a_scraper_out() {
    let server = serve("--metrics 0 --log-format json");
    let address = metrics_address(&server);
    let _silent: Vec<_> = (0..80).map(|_| TcpStream::connect(&address).unwrap()).collect();
    assert!(get(&address, "/metrics").contains("myriad_build_info"));
}

#[test]
fn a_busy_metrics_port_is_a_failure_in_the_log_s_format() {
    let (folder, taken) = (tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap();
    let mut serve =
        myriad(&format!("serve --listen 127.0.0.1:0 --log-format json --metrics {address}"));
    let output = serve.arg("--data-dir").arg(folder.path()).output().unwrap();
    let last = events(&String::from_utf8(output.stderr).unwrap()).last().unwrap();
    assert_eq!((output.status.code(), last["level"].as_str()), (Some(1), Some("ERROR")));
    assert!(last["message"].as_str().unwrap().contains("--metrics"), "{last}");
}
