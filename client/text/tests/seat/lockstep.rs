//! A match that moves only during `wait`, and what a bot can ask in it and in a live one.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Bot, LOCAL, script};

fn lockstep(flags: &str, profile: &TempDir) -> Bot {
    Bot::start(&format!("--local --lockstep --teams 2 --seed 7 {flags}"), profile)
}

fn tick(bot: &mut Bot) -> Value {
    bot.must(json!({"cmd": "status"}))["tick"].take()
}

#[test]
fn time_passes_only_in_a_wait_and_an_order_shows_at_once() {
    let profile = TempDir::new().unwrap();
    let mut bot = lockstep("--ai idle", &profile);
    let (home, neighbour) = bot.home_and_neighbour();
    sleep(Duration::from_millis(300));
    let sent = bot.must(json!({"cmd": "send", "from": [home], "to": neighbour, "share": 50}));
    let seen = bot.must(json!({"cmd": "observe"}));
    assert_eq!(
        (&sent["fleets"][0], &seen["status"]["tick"]),
        (&seen["fleets"][0]["name"], &json!(0))
    );
    assert_eq!(seen["fleets"][0]["force"]["ships"], 75);
    assert_eq!(bot.must(json!({"cmd": "why"}))["tick"], 0);

    for (seconds, then) in [(2.5, 75), (0.0, 75), (0.001, 76)] {
        bot.must(json!({"cmd": "wait", "seconds": seconds}));
        assert_eq!(tick(&mut bot), then);
    }
    assert_eq!(bot.ask(json!({"cmd": "wait", "until": "ended", "seconds": 1}))["code"], "timeout");
    bot.must(json!({"cmd": "wait", "until": neighbour}));
    assert_eq!(bot.event("captured")["planet"], neighbour);
    assert_eq!(bot.ask(json!({"cmd": "pause"}))["code"], "wrong_phase");

    bot.must(json!({"cmd": "surrender"}));
    bot.must(json!({"cmd": "wait", "until": "ended"}));
    let end = tick(&mut bot);
    bot.must(json!({"cmd": "wait", "seconds": 5}));
    assert_eq!(bot.ask(json!({"cmd": "wait", "until": "lobby"}))["code"], "match_over");
    assert_eq!((tick(&mut bot), &bot.event("ended")["won"]), (end, &json!(false)));
    assert_eq!(bot.finish(), Some(0));
}

#[test]
fn the_same_commands_give_the_same_hash_at_any_speed() {
    let hash = |flags: &str, commands: &str| {
        let flags = format!("--local --lockstep --teams 2 --seed 7 --ai hard {flags}");
        let (code, out, _) = script(&flags, format!("{commands}\nwait 60\nhash\n"));
        assert_eq!(code, Some(0));
        out.lines().last().unwrap().to_owned()
    };
    let first = hash("", "wait 3\nmix heavy");
    assert!(first.ends_with("at tick 1890."), "{first}");
    assert_eq!(hash("--speed 40 --name Bo", "wait 1\nobserve\nwhy\nwait 2\nmix heavy"), first);
    assert_ne!(hash("", "wait 3\nmix swarm"), first);
}

#[test]
fn fog_hides_from_a_bot_what_it_hides_from_a_player() {
    let profile = TempDir::new().unwrap();
    let seen = |flags| {
        let mut bot = lockstep(&format!("--preset frontier --ai hard {flags}"), &profile);
        bot.must(json!({"cmd": "wait", "seconds": 60}));
        let seen = bot.must(json!({"cmd": "observe"}));
        let is_theirs = |it: &&Value| it["owner"] == "green" || it["team"] == "green";
        let count = |list: &str| seen[list].as_array().unwrap().iter().filter(is_theirs).count();
        let graphs = bot.must(json!({"cmd": "graphs"})).to_string();
        let why = bot.ask(json!({"cmd": "why", "team": "green"}))["type"].take();
        (count("planets"), count("fleets") > 0, graphs.contains("green"), why)
    };
    assert_eq!(seen(""), (1, false, false, json!("error")));
    let (planets, has_fleets, has_graphs, why) = seen("--spectate");
    assert!(planets > 1 && has_fleets && has_graphs && why == "why");
}

#[test]
fn orders_are_rationed_by_game_time() {
    let profile = TempDir::new().unwrap();
    let mut bot = lockstep("--ai idle", &profile);
    let accepted = |bot: &mut Bot| {
        (0..60).filter(|_| bot.ask(json!({"cmd": "mix", "mix": "heavy"}))["type"] == "ok").count()
    };
    assert_eq!(accepted(&mut bot), 40);
    bot.must(json!({"cmd": "wait", "seconds": 1}));
    assert_eq!(accepted(&mut bot), 10);
}

#[test]
fn the_rules_and_an_observation_are_the_same_live() {
    let profile = TempDir::new().unwrap();
    let [mut live, mut stepped] = [Bot::start(LOCAL, &profile), lockstep("--ai idle", &profile)];
    let rules = live.must(json!({"cmd": "rules"}))["rules"].take();
    assert_eq!(rules["ships"]["frigate"]["strength"], 3);
    assert_eq!(stepped.must(json!({"cmd": "rules"}))["rules"], rules);
    let part = live.must(json!({"cmd": "rules", "key": "ships.frig"}));
    assert_eq!(
        (&part["key"], &part["rules"]),
        (&json!("ships.frigate"), &rules["ships"]["frigate"])
    );
    assert_eq!(live.ask(json!({"cmd": "rules", "key": "shisp"}))["code"], "unknown_name");
    assert_eq!(live.ask(json!({"cmd": "hash"}))["code"], "usage");

    let [live, stepped] = [live, stepped].map(|mut bot| bot.must(json!({"cmd": "observe"})));
    let fields = |it: &Value| Vec::from_iter(it.as_object().unwrap().keys().cloned());
    assert_eq!(fields(&live["status"]), fields(&stepped["status"]));
    assert_eq!(live["planets"][0]["lanes"], stepped["planets"][0]["lanes"]);
}

#[cfg(unix)]
#[test]
fn a_program_plays_a_live_match_and_its_crash_is_told() {
    let folder = TempDir::new().unwrap();
    let bot = folder.path().join("ada.sh");
    let source = "#!/bin/sh\necho 'say hello'\ngrep -m 1 '\"chat\"' >&2\nexit 4\n";
    std::fs::write(&bot, source).unwrap();
    let mut command =
        myriad_test_kit::process::isolated(env!("CARGO_BIN_EXE_myriad-text"), "--local");
    let output = command.arg("--bot").arg(format!("sh {}", bot.display())).output().unwrap();

    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.starts_with(r#"ada: {"type":"chat","from":"ada""#), "{said}");
    assert!(said.contains("The bot has failed: it crashed (exit status: 4)"), "{said}");
    assert_eq!(output.status.code(), Some(1));
}
