//! The Grafana dashboard asks only for what the server exports.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::isolated;
use myriad_test_kit::server::{ServerProcess, http_get};

use crate::SERVER;

const DASHBOARD: &str = include_str!("../../../deploy/grafana/dashboards/myriad.json");

fn metrics_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with("myriad_"))
}

#[test]
fn every_metric_in_the_dashboard_is_exported() {
    let mut serve = isolated(SERVER, "serve --autostart --metrics 127.0.0.1:0");
    let server = ServerProcess::launch(&mut serve, tempfile::tempdir().unwrap());
    let address: SocketAddr = wait_for("the address of the metrics", || {
        let log = server.log();
        let line = log.lines().find(|line| line.contains("metrics"))?;
        line.split_once("address=")?.1.split(' ').next()?.parse().ok()
    });
    let wanted: BTreeSet<_> = metrics_in(DASHBOARD).collect();
    assert!(wanted.len() > 5, "{wanted:?}");

    // The systems have times only once the match has ticked.
    let scrape = || http_get(&address.to_string(), "/metrics").ok();
    let page = wait_for("a tick", || scrape().filter(|page| page.contains("{system=")));
    let samples = page.lines().filter(|line| !line.starts_with('#'));
    let exported: BTreeSet<_> = samples.flat_map(metrics_in).collect();
    let missing: Vec<_> = wanted.difference(&exported).collect();
    assert!(missing.is_empty(), "the server does not export {missing:?}");
}
