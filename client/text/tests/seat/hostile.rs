//! No figure that a server sends can crash the client.

use std::io::Write;
use std::time::Duration;

use myriad_protocol::Epoch;
use myriad_test_kit::mock::{MockServer, Script};
use tempfile::TempDir;

use crate::harness::spawn;

/// Every command that shows something without waiting for the server.
fn looks(script: &Script) -> String {
    let session = script.heard();
    let planets = &session.chart().unwrap().planets;
    let (first, last) = (&planets[0].name, &planets[planets.len() - 1].name);
    format!(
        "status\nplanets\nplanets front\nplanet {first}\nplanet {last}\npreview {first} {last}\n\
         fleets\ngraphs\nevents\nwildlife\nlobby\nplayers\n"
    )
}

#[test]
fn an_extreme_match_is_shown_in_words_and_in_json() {
    for seed in MockServer::seeds(12) {
        let script = Script::extreme(seed);
        for flags in ["", "--json"] {
            let (mut server, profile) = (MockServer::start(), TempDir::new().unwrap());
            let mut client = spawn(&format!("{} {flags}", server.invite), profile.path());
            if server.play(&script, Duration::ZERO) {
                client.stdin.take().unwrap().write_all(looks(&script).as_bytes()).ok();
            } else {
                client.kill().ok();
            }

            let output = client.wait_with_output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success() && said.is_empty(), "seed {seed} {flags}: {said}");
        }
    }
}

#[test]
fn a_goodbye_ends_it_with_the_server_s_words() {
    let (mut server, profile) = (MockServer::start(), TempDir::new().unwrap());
    let mut client = spawn(&server.invite.to_string(), profile.path());
    // The end of the input would end the client too.
    let _input = client.stdin.take();
    assert!(server.play(&Script::honest(Epoch(1)), Duration::ZERO));
    server.stop();

    let output = client.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains("The script is over."), "{said}");
}
