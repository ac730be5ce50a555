//! The example mods, built from their source.

use std::collections::BTreeSet;

use myriad_protocol::{Ending, ModBoards, Tick};
use myriad_sim::{MatchSetup, Rules, Simulation};
use myriad_test_kit::client::until;
use myriad_test_kit::process::succeeds;
use myriad_test_kit::server::ServerProcess;
use myriad_test_kit::session::Session;
use myriad_test_kit::war::simulate;
use tempfile::tempdir;

use crate::harness::{bot, example_mod, file, json, myriad};

fn modded(preset: &str, mods: &[&str], changes: &str) -> MatchSetup {
    let rules = Rules::preset(preset).unwrap();
    let rules = mods.iter().fold(rules, |rules, name| rules.with_mod(&example_mod(name)).unwrap());
    MatchSetup::new(rules.with_overrides(changes).unwrap(), 3, 5).unwrap()
}

#[test]
fn a_modded_match_repeats_on_two_threads_and_across_a_save() {
    let setup = modded("frontier", &["king_of_the_hill", "ion_storms"], "");
    let whole = simulate(&setup, 1, 4500);
    assert!(whole.mod_boards().iter().all(|it| it.failure.is_none() && !it.notices.is_empty()));
    assert_eq!(simulate(&setup, 2, 4500).state_hash(), whole.state_hash());

    let save = simulate(&setup, 1, 2011).checkpoint().to_bytes();
    let mut resumed = Simulation::restore(&save, 2).unwrap();
    while resumed.tick() < whole.tick() {
        resumed.step();
    }
    assert_eq!(resumed.state_hash(), whole.state_hash());
    assert_eq!(resumed.mod_boards(), whole.mod_boards());
}

#[test]
fn the_hills_owner_scores_and_wins() {
    let changes = "king_of_the_hill = { points_to_win = 100, move_seconds = 70 }";
    let mut sim = Simulation::new(&modded("skirmish", &["king_of_the_hill"], changes), 1).unwrap();
    let (mut hills, mut held) = (BTreeSet::new(), [0; 3]);
    while sim.outcome().is_none() {
        (0..30).for_each(|_| sim.step());
        let hill = sim.mod_boards()[0].marks[0].0;
        hills.insert(hill);
        sim.strategic().owner(hill).into_iter().for_each(|king| held[king.index()] += 1);
    }

    let (outcome, board) = (sim.outcome().unwrap(), sim.mod_boards().remove(0));
    assert_eq!((outcome.ended_by, &board.scores[..]), (Ending::Mod, &held[..]));
    assert_eq!(held[outcome.winners[0].index()], 100);
    assert!(hills.len() > 1 && board.verdict.unwrap().contains("for 100 seconds"));
}

#[test]
fn a_storm_closes_one_lane_and_opens_it_again() {
    let mut sim = Simulation::new(&modded("skirmish", &["ion_storms"], ""), 1).unwrap();
    let all = sim.chart().lanes.len();
    let closed = [44, 46, 104, 106].map(|second| {
        while sim.tick() < Tick(second * 30) {
            sim.step();
        }
        all - sim.strategic().lanes.iter().flatten().count() / 2
    });
    assert_eq!(closed, [0, 1, 1, 0]);
}

#[test]
fn a_rust_mods_panic_is_told_in_its_own_words() {
    let changes = "king_of_the_hill.move_seconds = 4294967";
    let sound = simulate(&modded("skirmish", &["king_of_the_hill"], changes), 1, 30);
    assert_eq!(sound.mod_boards()[0].failure, None);

    // The manifest is plain text in the file, and this one now names a key that the code lacks.
    let wasm = std::fs::read(example_mod("ion_storms")).unwrap();
    let at = wasm.windows(14).position(|it| it == b"calm_seconds =").unwrap();
    let folder = tempdir().unwrap();
    let path = file(folder.path(), "typo.wasm", [&wasm[..at], b"clam", &wasm[at + 4..]].concat());
    let report = json(myriad("sim --ticks 1 --mod").arg(path));
    let reason = report["failed_mods"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("missing field `calm_seconds`"), "{reason}");
}

#[test]
fn the_replay_of_a_bots_modded_match_verifies() {
    let folder = tempdir().unwrap();
    let rules = file(folder.path(), "short.toml", "king_of_the_hill.points_to_win = 20");
    let mut league = myriad("league --seeds 3..4 --teams 2 --ai normal");
    league.arg(bot("forge")).arg("--mod").arg(example_mod("king_of_the_hill"));
    league.arg("--rules").arg(rules);
    let unrecorded = json(&mut league)["matches"][0].take();
    let played = succeeds(league.arg("--replays").arg(folder.path().join("kept")));
    let played = &serde_json::from_str::<serde_json::Value>(&played).unwrap()["matches"][0];

    let info = json(myriad("replay-info --verify").arg(played["replay"].as_str().unwrap()));
    assert_eq!(played["ended_by"], "mod");
    assert_eq!([&info["state_hash"], &played["state_hash"]], [&unrecorded["state_hash"]; 2]);
    assert!(info["verified"].is_object(), "{info}");
}

#[tokio::test]
async fn a_server_names_its_mod_and_goes_on_without_the_file() {
    let folder = tempdir().unwrap();
    let path = file(folder.path(), "hill.wasm", std::fs::read(example_mod("king")).unwrap());
    let config = file(folder.path(), "server.toml", "mod = ['hill.wasm']\nthreads = 1");
    let mut server = ServerProcess::launch(myriad("serve --config").arg(config), folder);
    let board = |session: &Session| {
        let boards = session.strategic()?.tables.get::<ModBoards>(session.chart()?)?;
        boards.0.into_iter().next()
    };
    let mut ada = server.join("Ada").await;
    assert_eq!(ada.mods()[0].title.as_str(), "King of the Hill");
    ada.request(myriad_protocol::control::Request::Start);
    while board(&ada).is_none() {
        until(&mut ada, |_| Some(())).await;
    }
    let hill = board(&ada).unwrap().marks;

    server.process.kill().unwrap();
    std::fs::remove_file(path).unwrap();
    server.relaunch(&mut myriad("serve --threads 1"));
    let mut bo = server.join("Bo").await;
    while board(&bo).is_none() {
        until(&mut bo, |_| Some(())).await;
    }
    assert_eq!((bo.mods(), board(&bo).unwrap().marks), (ada.mods(), hill));
    assert!(server.log().contains("--mod"), "{}", server.log());
}
