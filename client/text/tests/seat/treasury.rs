//! The treasury and truces, in words and in JSON.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Bot, script};

const BLITZ: &str = "--local --lockstep --preset blitz --teams 2 --seed 7 --name Ada";

#[test]
fn a_bot_buys_what_the_treasury_offers() {
    let profile = TempDir::new().unwrap();
    let mut ada = Bot::start(BLITZ, &profile);
    ada.must(json!({"cmd": "wait", "until": "playing"}));
    let treasury = ada.must(json!({"cmd": "treasury"}));
    let offer = &treasury["offers"][0];
    assert_eq!((&offer["what"], &offer["affordable"]), (&json!("develop"), &json!(true)));

    ada.must(json!({"cmd": "buy", "what": "develop", "planet": offer["planet"]}));
    ada.must(json!({"cmd": "wait", "seconds": 1}));
    assert_eq!(ada.must(json!({"cmd": "planet", "name": offer["planet"]}))["level"], 1);
    let metal = |treasury: &serde_json::Value| treasury["funds"][0].as_u64().unwrap();
    assert!(metal(&ada.must(json!({"cmd": "status"}))["treasury"]) < metal(&treasury));
}

#[test]
fn a_truce_is_offered_answered_listed_and_broken() {
    let args = "--local --lockstep --preset blitz --teams 4 --seed 7 --name Ada";
    let input = "wait playing\nwait 60\ntribute green\ntruce green\nwait 3\ntruce\ntruce green break\nwait 1\n";
    let words = script(args, input).1;
    for line in [
        "Red gives Green ",
        "Red and Green have a truce for 1:",
        "green: Truce for 1:",
        "Red breaks its truce with Green: war in 0:1",
    ] {
        assert!(words.contains(line), "{words}");
    }
}

#[test]
fn a_purchase_that_cannot_be_made_says_why() {
    let words = script(BLITZ, "wait playing\nbuy titan\nbuy gate\nbuy armada\nbuy moon\n").1;
    for why in [
        "The treasury lacks ",
        "Name a planet too",
        "no doctrine of your next age",
        "Type treasury",
    ] {
        assert!(words.contains(why), "{words}");
    }
    let words =
        script("--local --preset classic --teams 2 --name Ada", "wait playing\ntreasury\n").1;
    assert!(words.contains("This match has no treasuries."), "{words}");
}
