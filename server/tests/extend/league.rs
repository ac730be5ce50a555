//! Leagues of the example bots, and their reports.

use std::fs;

use myriad_test_kit::process::succeeds;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::harness::{bot, file, json, myriad, refusal};

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn every_example_bot_plays_to_the_end_and_beats_an_idle_team() {
    let folder = tempdir().unwrap();
    let rules = file(folder.path(), "short.toml", "victory.deadline_seconds = 120");
    for name in ["big_fleet", "rush", "expand_and_turtle", "forge"] {
        let mut sim = myriad("sim --teams 2 --threads 1 --bot-timeout 100 --rules");
        let report = json(sim.arg(&rules).arg(bot(name)).args(["--ai", "idle"]));
        assert_eq!((&report["winner"], &report["forfeits"]), (&json!(0), &json!([])), "{name}");
    }
}

#[test]
fn bots_repeat_to_the_hash_however_long_they_think() {
    let folder = tempdir().unwrap();
    let rules = file(folder.path(), "short.toml", "victory.deadline_seconds = 150");
    let dawdler = "
import random, runpy, sys, time
sys.path.insert(0, 'bots')
import myriad
ask = myriad.ask
myriad.ask = lambda *args, **fields: time.sleep(random.random() / 200) or ask(*args, **fields)
runpy.run_path('bots/forge.py')";
    let dawdler =
        format!("--ai=exec:python3 -B {}", file(folder.path(), "slow.py", dawdler).display());
    let hashes = |first: &str, threads: u8| {
        let flags = "--seeds 0..2 --preset frontier --teams 2 --bot-timeout 100 --rules";
        let mut league = myriad(&format!("league --threads {threads} {flags}"));
        let report = json(league.arg(&rules).arg(first).arg(bot("rush")));
        assert_eq!(each(&report["matches"], "forfeits"), json!([[], []]));
        each(&report["matches"], "state_hash")
    };

    let brisk = hashes(&bot("forge"), 1);
    assert_eq!(hashes(&dawdler, 2), brisk);
    assert_ne!(hashes(&bot("expand_and_turtle"), 2), brisk);
}

#[test]
fn ratings_and_records_tell_who_beats_whom() {
    let folder = tempdir().unwrap();
    let rules = file(folder.path(), "short.toml", "victory.deadline_seconds = 130");
    let odd = file(folder.path(), "<b>&.toml", "expands = false\nautopilot.expansion = false");
    let page = folder.path().join("league.html");
    let mut league = myriad("league --seeds 0..6 --teams 2 --ai idle --ai hard --ai");
    league.arg(odd).arg("--rules").arg(rules).arg("--report").arg(&page);
    let table = succeeds(&mut league);
    let report = json(&mut league);

    let (best, played) = (&report["ratings"][0], &report["matches"][0]);
    assert_eq!(
        [&best["name"], &best["wins"], &best["matches"]],
        [&json!("hard"), &json!(4), &json!(4)]
    );
    assert_eq!(each(&best["against"], "won"), json!([0, 2, 2]));
    assert!(best["rating"].as_f64() > Some(25.0) && best["uncertainty"].as_f64() < Some(8.3));
    assert!(
        table.lines().any(|line| line.contains("#1") && line.ends_with("2–0  hard")),
        "{table}"
    );

    assert_eq!(played["planets_by_minute"][0], json!([1, 1]));
    assert!(played["planets_by_minute"][2][1].as_u64() > Some(1));
    assert_eq!(played["ships_by_minute"][0], 2 * 170);
    assert_eq!(played["ships_by_minute"].as_array().unwrap().len(), 3);

    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>"));
    assert_eq!(page.matches("<svg").count(), 2 + 2 * 6);
}

#[test]
fn namesakes_are_rated_apart_and_no_replay_is_overwritten() {
    let folder = tempdir().unwrap();
    let rules = file(folder.path(), "short.toml", "victory.deadline_seconds = 5");
    let mine = file(folder.path(), "hard.toml", "margin = 2");
    let mut league = myriad("league --seeds 0..1 --ai hard --ai hard --ai");
    league.arg(&mine).arg("--rules").arg(rules).arg("--replays").arg(folder.path());
    let first = json(&mut league);
    let again: Value = serde_json::from_str(&succeeds(&mut league)).unwrap();

    assert_eq!(first["matches"][0]["seats"], json!(["hard", "hard", mine, "hard"]));
    assert_eq!(first["ratings"].as_array().unwrap().len(), 2);
    for (report, name) in [(first, "seed-0.myriad-replay"), (again, "seed-0-2.myriad-replay")] {
        assert_eq!(report["matches"][0]["replay"], json!(folder.path().join(name)));
        succeeds(myriad("replay-info --verify").arg(folder.path().join(name)));
    }
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_any_match() {
    let said = refusal(&mut myriad("league --seeds 0..1000 --report no/such/folder.html"));
    assert!(
        said.contains("Cannot create no/such/folder.html") && !said.contains("seed 0"),
        "{said}"
    );
}
