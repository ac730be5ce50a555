//! No figure that a server sends can crash the bots or cost the report.

use std::time::Duration;

use myriad_protocol::Epoch;
use myriad_test_kit::mock::{MockServer, Script};

use crate::harness::start;

const PACE: Duration = Duration::from_millis(20);

#[test]
fn a_bot_plays_through_extreme_matches_and_reports_why_they_ended() {
    let mut server = MockServer::start();
    let test = start(&format!("{} --players 1 --order-rate 20/s --duration 1h", server.invite));

    // The measurement, and with it the orders, begins once the bot has a seat in a war.
    assert!(server.play(&Script::honest(Epoch(u64::MAX)), PACE), "the bot did not get in");
    let lost_at = MockServer::seeds(12).find(|&seed| !server.play(&Script::extreme(seed), PACE));
    server.stop();

    let test = test.finish().expect(1).because("The script is over.");
    assert_eq!((lost_at, test.get("decode_errors")), (None, 0.0));
    assert!(test.get("orders_applied") > 0.0 && test.html.contains("<svg"));
}
