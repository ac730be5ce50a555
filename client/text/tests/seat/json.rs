//! The seat as a program has it.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Bot, LOCAL, lobby};

/// Whoever first holds two planets has won.
const QUICK: &str = "[victory]\nshare = 0.1\nlowest_share = 0.1\nhold_seconds = 2";

fn profiles<const N: usize>() -> [TempDir; N] {
    [(); N].map(|()| TempDir::new().unwrap())
}

#[test]
fn two_clients_go_from_lobby_to_capture_victory_and_rematch() {
    let (server, profiles) = (lobby(QUICK), profiles::<2>());
    let invite = server.local_invite();
    let mut ada = Bot::start(&format!("{invite} --name Ada"), &profiles[0]);
    let mut bo = Bot::start(&format!("{invite} --name 波"), &profiles[1]);

    assert_eq!(bo.ask(json!({"cmd": "seed", "seed": 9}))["code"], "not_leader");
    assert_eq!(ada.must(json!({"cmd": "seed", "seed": 8}))["seed"], 8);
    bo.must(json!({"cmd": "say", "text": "你好"}));
    let chat = ada.event("chat");
    assert_eq!([&chat["from"], &chat["text"]], ["波", "你好"]);
    ada.must(json!({"cmd": "ready"}));
    bo.must(json!({"cmd": "ready"}));
    bo.must(json!({"cmd": "wait", "until": "playing"}));
    bo.must(json!({"cmd": "autopilot", "expansion": false}));
    ada.must(json!({"cmd": "wait", "until": "playing"}));

    let (home, target) = ada.home_and_neighbour();
    assert_eq!(
        bo.ask(json!({"cmd": "role", "planets": [home], "role": "lab"}))["code"],
        "not_your_planet"
    );
    ada.must(json!({"cmd": "send", "from": [home], "to": target, "share": 50}));
    ada.must(json!({"cmd": "wait", "until": "ended"}));
    let team = ada.event("joined")["team"].clone();
    assert_eq!(bo.event("captured")["by"], team);
    assert_eq!(bo.event("countdown")["teams"], json!([team]));
    assert_eq!(
        (&ada.event("ended")["won"], &bo.event("ended")["won"]),
        (&json!(true), &json!(false))
    );

    bo.must(json!({"cmd": "wait", "until": "ended"}));
    ada.must(json!({"cmd": "rematch"}));
    bo.must(json!({"cmd": "rematch"}));
    assert_ne!(bo.must(json!({"cmd": "lobby"}))["phase"], "ended");
    assert_eq!((ada.finish(), bo.finish()), (Some(0), Some(0)));
}

#[test]
fn every_order_shows_in_the_very_next_answer() {
    let [profile] = profiles();
    let mut ada = Bot::start(LOCAL, &profile);
    let off = json!({"economy": false, "expansion": false, "defence": false, "offence": false});
    let mut autopilot = off.clone();
    autopilot["cmd"] = "autopilot".into();
    ada.must(autopilot);
    ada.must(json!({"cmd": "mix", "mix": "heavy"}));
    let status = ada.must(json!({"cmd": "status"}));
    assert_eq!((&status["mix"], &status["autopilot"]), (&json!("heavy"), &off));

    let (home, target) = ada.home_and_neighbour();
    let preview = ada.must(json!({"cmd": "preview", "from": [home], "to": target, "share": 50}));
    assert_eq!(preview["route"], json!([home, target]));
    let sent = ada.must(json!({"cmd": "send", "from": [home], "to": target, "share": 50}));
    let fleet = ada.must(json!({"cmd": "fleets"}))["fleets"][0].take();
    assert_eq!(json!([fleet["name"]]), sent["fleets"]);
    assert_eq!(fleet["author"], "Ada");
    ada.must(json!({"cmd": "recall", "from": sent["fleets"]}));
    assert_eq!(ada.must(json!({"cmd": "fleets"}))["fleets"][0]["planet"], home);

    ada.must(json!({"cmd": "pause"}));
    assert_eq!(ada.must(json!({"cmd": "status"}))["phase"], "paused");
    ada.must(json!({"cmd": "role", "planets": [home], "role": "fortress"}));
    ada.must(json!({"cmd": "resume"}));
    ada.must(json!({"cmd": "rally", "from": [home], "to": target}));
    ada.must(json!({"cmd": "build", "planet": home, "moon": 2, "building": "heavy_turret"}));
    let planet = ada.must(json!({"cmd": "planet", "name": home}));
    assert_eq!((&planet["role"], &planet["rally"]), (&json!("fortress"), &target));
    assert_eq!(planet["buildings"][1]["planned"], "heavy_turret");

    ada.must(json!({"cmd": "release", "from": ["all"]}));
    let fleets = ada.must(json!({"cmd": "fleets"}))["fleets"].take();
    assert!(fleets.as_array().unwrap().iter().all(|fleet| fleet["author"].is_null()));
    ada.must(json!({"cmd": "ping", "planet": target}));
    assert_eq!(ada.event("ping")["planet"], target);
    assert_eq!(
        ada.ask(json!({"cmd": "wait", "until": "ended", "seconds": 0.1}))["code"],
        "timeout"
    );
    ada.must(json!({"cmd": "surrender"}));
    assert_eq!(ada.event("ended")["ended_by"], "surrender");
}

#[test]
fn fleets_are_followed_as_they_arrive_and_merge() {
    let [profile] = profiles();
    let mut ada = Bot::start(&format!("{LOCAL} --speed 8"), &profile);
    let (home, target) = ada.home_and_neighbour();

    let [first, second] = [50, 100].map(|share| {
        ada.must(json!({"cmd": "send", "from": [home], "to": target, "share": share}))["fleets"][0]
            .take()
    });

    assert_eq!(ada.event("fleet_arrived")["planet"], target);
    let merger = ada.event("fleet_joined");
    assert_eq!((&merger["fleet"], &merger["into"]), (&second, &first));
    ada.must(json!({"cmd": "wait", "until": target}));
    assert_eq!(ada.must(json!({"cmd": "planet", "name": target}))["mine"], true);
}

#[test]
fn the_leader_sets_the_match_up() {
    let [profile] = profiles();
    let mut ada = Bot::start(&format!("{LOCAL} --lobby"), &profile);

    let seats = ada.must(json!({"cmd": "teams", "teams": 3}))["seats"].take();
    let [first, second, third] = [0, 1, 2].map(|seat| &seats[seat]["team"]);
    ada.must(json!({"cmd": "sit", "team": second}));
    ada.must(json!({"cmd": "ai", "team": third, "ai": "hard"}));
    ada.must(json!({"cmd": "name", "name": "Ada L"}));
    let lobby = ada.must(json!({"cmd": "ally", "with": first}));
    assert_eq!(
        (&lobby["seats"][2]["ai"], &lobby["seats"][1]["allies"]),
        (&json!("hard"), &json!([first]))
    );
    assert_eq!(
        (&lobby["players"][0]["name"], &lobby["players"][0]["team"]),
        (&json!("Ada L"), second)
    );
    assert_eq!(ada.must(json!({"cmd": "unally"}))["seats"][1]["allies"], json!([]));
    assert_eq!(ada.ask(json!({"cmd": "mix", "mix": "heavy"}))["code"], "wrong_phase");

    ada.must(json!({"cmd": "spectate"}));
    ada.must(json!({"cmd": "start"}));
    ada.must(json!({"cmd": "wait", "until": "playing"}));
    assert_eq!(ada.ask(json!({"cmd": "mix", "mix": "heavy"}))["code"], "spectator");
}

#[test]
fn a_killed_client_rejoins_its_seat_and_a_banned_one_is_told() {
    let (server, profiles) = (lobby(""), profiles::<2>());
    let invite = server.local_invite();
    let mut ada = Bot::start(&format!("{invite} --name Ada"), &profiles[0]);
    let mut bo = Bot::start(&format!("{invite} --name Bo"), &profiles[1]);
    ada.must(json!({"cmd": "start"}));
    bo.must(json!({"cmd": "wait", "until": "playing"}));
    bo.must(json!({"cmd": "mix", "mix": "swarm"}));
    let team = bo.event("joined")["team"].clone();

    drop(bo);
    let mut bo = Bot::start("--rejoin", &profiles[1]);
    let status = bo.must(json!({"cmd": "status"}));
    assert_eq!((&status["team"], &status["mix"]), (&team, &json!("swarm")));

    assert_eq!(ada.ask(json!({"cmd": "ban", "player": "B"}))["code"], "unknown_name");
    ada.must(json!({"cmd": "ban", "player": "bo"}));
    assert_eq!(bo.event("closed")["code"], "banned");
    assert_eq!(bo.finish(), Some(1));
}
