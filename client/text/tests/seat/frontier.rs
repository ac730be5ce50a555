//! Wildlife and waves, in words and in JSON.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Bot, lobby, script};

#[test]
fn a_bot_hears_of_each_wave_and_is_told_its_score() {
    let server = lobby("[onslaught]\nenabled = true\nfirst_wave_seconds = 3");
    let profile = TempDir::new().unwrap();
    let mut ada = Bot::start(&format!("{} --name Ada", server.local_invite()), &profile);
    ada.must(json!({"cmd": "teams", "teams": 1}));
    ada.must(json!({"cmd": "ready"}));
    ada.must(json!({"cmd": "wait", "until": "playing"}));

    let wave = ada.event("wave");
    assert!(
        wave["number"].as_u64() >= Some(2) && wave["fronts"][0]["planet"].is_string(),
        "{wave}"
    );
    assert_eq!(ada.must(json!({"cmd": "status"}))["survival"]["homes"], 1);
    ada.must(json!({"cmd": "surrender"}));
    let ended = ada.event("ended");
    assert_eq!(ended["ended_by"], "overrun");
    assert!(ended["survival"]["score"].as_u64() >= Some(3), "{ended}");

    let mut standings = || {
        let mut status = ada.must(json!({"cmd": "status"}));
        ada.must(json!({"cmd": "wait", "seconds": 1}));
        ["at", "teams", "survival"].map(|field| status[field].take())
    };
    assert_eq!(standings(), standings(), "the clock and the figures stop at the end");
}

#[test]
fn the_spores_at_home_are_listed_where_there_is_wildlife() {
    let ask = |preset| {
        let args = format!("--local --preset {preset} --teams 2 --seed 7 --name Ada");
        script(&args, "wait playing\nwildlife\nplanets mine\n").1
    };
    let words = ask("frontier");
    assert!(words.contains("In sight: spores ") && words.contains("[spores +"), "{words}");
    assert!(ask("skirmish").contains("There is no wildlife in sight."));
}
