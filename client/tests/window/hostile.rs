//! No figure that a server sends can crash the game.

use std::time::Duration;

use myriad_protocol::Epoch;
use myriad_test_kit::mock::{MockServer, Script};

use crate::harness::{Account, Desktop};

/// Slow enough for a software renderer to draw some frames of each match.
const PACE: Duration = Duration::from_millis(80);

#[test]
fn extreme_matches_are_drawn_with_their_map_and_graphs() {
    draw_until_the_goodbye(["--panel", "graphs"]);
}

#[test]
fn extreme_matches_are_drawn_with_their_reasons_and_figures() {
    draw_until_the_goodbye(["--overlay", "why,stats"]);
}

fn draw_until_the_goodbye(flags: [&str; 2]) {
    let (desktop, account, mut server) = (Desktop::open(), Account::new(), MockServer::start());
    let mut command = account.myriad(&["join", &server.invite.to_string()]);
    // While it waits to take a picture, a goodbye ends the game instead of leading to the menu.
    command.args(flags).args(["--screenshot", "never.png", "--after", "86400"]);
    let mut client = account.run(desktop.show(command.env("RUST_LOG", "myriad::ui::map=debug")));

    assert!(server.play(&Script::honest(Epoch(u64::MAX)), PACE), "{}", client.stderr());
    client.wait_for("the map", |client| client.stderr().contains(" is at ").then_some(()));
    for seed in MockServer::seeds(6) {
        assert!(server.play(&Script::extreme(seed), PACE), "seed {seed}: {}", client.stderr());
    }
    server.stop();

    let (code, said) = (client.exit_code(), client.stderr());
    assert_eq!(code, Some(1), "{said}");
    assert!(said.contains("error: The script is over.") && !said.contains("panicked"), "{said}");
}
