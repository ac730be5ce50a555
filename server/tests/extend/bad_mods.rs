//! A mod that cannot be loaded is refused, and one that fails is switched off.

use std::path::{Path, PathBuf};

use myriad_protocol::control::Request;
use myriad_protocol::{Ending, TeamId};
use myriad_sim::{MatchSetup, Rules, Simulation};
use myriad_test_kit::client::until;
use myriad_test_kit::server::ServerProcess;
use myriad_test_kit::session::Event;
use myriad_test_kit::war::simulate;
use tempfile::tempdir;

use crate::harness::{file, json, myriad, refusal};

const MANIFEST: &str = r#"abi = 1
name = "trial"
title = "Trial"
description = "A test's."
stage = "aftermath"
period = 30
reads = ["planets"]
rules = { points = 3 }
"#;

/// `run` is the body of `myriad_run`, and the memory begins with `data`.
fn assemble(manifest: &str, data: &str, run: &str) -> Vec<u8> {
    let module = format!(
        r#"(module (@custom "myriad" {manifest:?})
            (memory (export "memory") 8) (data (i32.const 0) {data:?})
            (func (export "myriad_input") (param i32) (result i32) i32.const 400000)
            (func $run (export "myriad_run") (result i64) {run}))"#
    );
    wat::parse_str(module).unwrap()
}

fn running(run: &str) -> Vec<u8> {
    assemble(MANIFEST, "", run)
}

fn answering(answer: &str) -> Vec<u8> {
    assemble(MANIFEST, answer, &format!("i64.const {}", answer.len()))
}

fn with_effects(effects: &str) -> Vec<u8> {
    answering(&format!(r#"{{"effects":{{{effects}}}}}"#))
}

fn duel(mods: &[PathBuf]) -> MatchSetup {
    let rules =
        mods.iter().fold(Rules::preset("skirmish").unwrap(), |it, path| it.with_mod(path).unwrap());
    MatchSetup::new(rules, 2, 1).unwrap()
}

fn load(folder: &Path, wasm: &[u8]) -> MatchSetup {
    duel(&[file(folder, "trial.wasm", wasm)])
}

#[test]
fn a_mod_that_fails_is_switched_off_and_changes_nothing() {
    let (folder, plain) = (tempdir().unwrap(), simulate(&duel(&[]), 1, 90));
    let defeat = r#"{"defeat":{"team":0}}"#;
    let reinforce = |ship, count| {
        let ships = format!(r#""team":0,"planet":0,"ship":"{ship}","count":{count}"#);
        with_effects(&format!(r#""commands":[{{"reinforce":{{{ships}}}}}]"#))
    };
    for (wasm, reason) in [
        (running("(loop br 0) unreachable"), "ran out of its 60000000 units of fuel"),
        (running("(loop (drop (memory.grow (i32.const 16))) br 0) unreachable"), "over 32 MiB"),
        (running("call $run"), "trapped (call stack exhausted)"),
        (running("unreachable"), "trapped"),
        (running("i64.const 0x7fffffff00000010"), "pointed outside its memory"),
        (running("i64.const 300000"), "over 256 KiB"),
        (answering("hello"), "makes no sense: expected value"),
        (answering(&format!(r#"{{"state":"{}"}}"#, "x".repeat(70_000))), "state is over 64 KiB"),
        (with_effects(r#""scoers":[]"#), "unknown field `scoers`"),
        (with_effects(r#""scores":[1,2,3]"#), "3 scores for 2 teams"),
        (with_effects(r#""notices":["a","b","c","d","e"]"#), "5 notices, and 4 fit"),
        (with_effects(r#""marks":[{"planet":999,"label":"a"}]"#), "no planet 999"),
        (with_effects(r#""ending":{"winners":[9],"reason":"a"}"#), "no team 9"),
        (with_effects(&format!(r#""commands":[{defeat},{{"defeat":{{"team":7}}}}]"#)), "no team 7"),
        (with_effects(&format!(r#""commands":[{}]"#, [defeat; 257].join(","))), "257 commands"),
        (reinforce("dreadnought", 1), "no ship `dreadnought`"),
        (reinforce("frigate", u32::MAX), "4294967295 new ships"),
    ] {
        let modded = simulate(&load(folder.path(), &wasm), 1, 90);

        let (_, why) = modded.mod_boards().remove(0).failure.expect(reason);
        assert!(why.contains(reason), "{why}");
        assert!(*modded.strategic() == *plain.strategic(), "{reason}");
        let restored = Simulation::restore(&modded.checkpoint().to_bytes(), 1).unwrap();
        assert_eq!(restored.mod_boards(), modded.mod_boards());
    }
}

#[test]
fn a_mod_sends_commands_and_its_words_stay_text() {
    let folder = tempdir().unwrap();
    let ships = r#"{"reinforce":{"team":1,"planet":1,"ship":"capital_ship","count":50}}"#;
    let wasm = with_effects(&format!(r#""commands":[{ships}],"notices":["a\u001b[2J\nb"]"#));
    let sim = simulate(&load(folder.path(), &wasm), 1, 6);
    let scores = &sim.strategic().scores;
    assert_eq!(scores[1].fighters.strength - scores[0].fighters.strength, 50 * 20);
    assert_eq!(sim.mod_boards()[0].notices[0].1.as_str(), "a\u{fffd}[2J b");

    let wasm = with_effects(r#""commands":[{"defeat":{"team":0}}]"#);
    let outcome = simulate(&load(folder.path(), &wasm), 1, 6).outcome().unwrap();
    assert_eq!((outcome.winners, outcome.ended_by), (vec![TeamId(1)], Ending::Surrender));
}

#[test]
fn the_match_goes_on_and_says_why_the_mod_is_off() {
    let folder = tempdir().unwrap();
    let endless = file(folder.path(), "endless.wasm", running("(loop br 0) unreachable"));
    let output = myriad("sim --teams 2 --ticks 60 --mod").arg(&endless).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(log.contains("the mod Trial is switched off, and the match goes on"), "{log}");

    let report = json(myriad("sim --teams 2 --ticks 60 --mod").arg(endless));
    assert_eq!(
        (&report["ticks"], &report["failed_mods"][0]["title"]),
        (&60.into(), &"Trial".into())
    );
}

#[tokio::test]
async fn a_lobby_refuses_a_preset_that_lacks_what_the_mod_follows() {
    let folder = tempdir().unwrap();
    let manifest = MANIFEST.replace("period", "after = ['trace_light']\nperiod");
    let path = file(folder.path(), "foggy.wasm", assemble(&manifest, "{}", "i64.const 2"));
    let server = ServerProcess::launch(myriad("serve --preset frontier --mod").arg(path), folder);
    let mut ada = server.join("Ada").await;
    ada.request(Request::SetPreset("skirmish".parse().unwrap()));
    let why =
        until(&mut ada, |event| if let Event::Refused(why) = event { Some(why) } else { None });
    assert!(why.await.message.contains("trace_light, but there is no such system"));
}

#[test]
fn what_is_no_mod_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    let sound = with_effects("");
    let declaring = |old, new| assemble(&MANIFEST.replace(old, new), "", "i64.const 0");
    let wat = |text: &str| wat::parse_str(text).unwrap();
    for (wasm, cause) in [
        (b"fn main() {}".to_vec(), "it is not WebAssembly"),
        (Vec::new(), "it is not WebAssembly"),
        (sound[..sound.len() / 2].to_vec(), "its WebAssembly is damaged"),
        ([&sound[..], &[0; 1 << 20]].concat(), "over the limit of 1 MiB"),
        (wat("(module)"), "it is not a Myriad mod"),
        (wat(r#"(module (import "wasi" "fd_write" (func)))"#), "it imports `wasi.fd_write`"),
        (wat(&format!(r#"(module (@custom "myriad" {MANIFEST:?}))"#)), "does not export `memory`"),
        (declaring("abi = 1", "abi = 2"), "is for a later Myriad"),
        (declaring("period", "perod"), "unknown field `perod`"),
        (declaring("period = 30", "period = 0"), "`period` must be 1 tick or more"),
        (declaring("\"trial\"", "\"victory\""), "`victory` is a table of the rules"),
        (declaring("rules =", "changes.victory.shar = 0\nrules ="), "did you mean `share`?"),
        (declaring("period", "after = ['jugde']\nperiod"), "jugde, but there is no such system"),
        (declaring("period", "before = ['launch_ships']\nperiod"), "in a cycle"),
    ] {
        let path = file(folder.path(), "bad.wasm", wasm);
        for command in ["sim", "serve --listen 127.0.0.1:0 --data-dir /dev/null/none"] {
            let said = refusal(myriad(command).arg("--mod").arg(&path));
            assert!(said.contains(cause), "{cause}: {said}");
        }
    }

    let path = file(folder.path(), "sound.wasm", sound);
    let said = refusal(myriad("sim --mod").arg(&path).arg("--mod").arg(&path));
    assert!(said.contains("`trial` is loaded already"), "{said}");
    for (rules, cause) in [
        ("\ntrial.pionts = 1", "line 2: `trial.pionts` is not a known key; did you mean `points`?"),
        ("trial.points = 'many'", "`trial.points` must be a whole number"),
        ("mods = ['AGFzbQ==']", "`mods` is not a known key"),
    ] {
        let rules = file(folder.path(), "rules.toml", rules);
        let said = refusal(myriad("sim --mod").arg(&path).arg("--rules").arg(rules));
        assert!(said.contains(cause), "{said}");
    }
}
