//! Consent, votes, free pauses and matches that wait: each gets its answer at once.

use myriad_host::admin::Directive;
use myriad_local::{MatchFlags, Server, ServerOptions};
use myriad_server::admin::{self, AdminListener};
use myriad_session::Profile;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Bot, LOCAL, lobby, script};

fn join(server: &Server, name: &str, profile: &TempDir) -> Bot {
    Bot::start(&format!("{} --name {name}", server.local_invite()), profile)
}

fn folders<const N: usize>() -> [TempDir; N] {
    [(); N].map(|()| TempDir::new().unwrap())
}

/// A lobby for two teams, which is saved in `data`.
fn saving(preset: &str, data: &TempDir) -> ServerOptions {
    let mut game = MatchFlags::default();
    (game.preset, game.teams, game.seed) = (Some(preset.into()), Some(2), Some(7));
    let mut options = ServerOptions::local(game);
    (options.host.ai, options.host.threads) = (Some("idle".into()), Some(1));
    options.host.data_dir = Some(data.path().into());
    options
}

fn start(leader: &mut Bot) {
    leader.must(json!({"cmd": "start"}));
    leader.must(json!({"cmd": "wait", "until": "playing"}));
}

fn code(bot: &mut Bot, cmd: &str) -> Value {
    bot.ask(json!({"cmd": cmd}))["code"].take()
}

fn hear(bot: &mut Bot, words: &str) {
    while !bot.event("notice")["message"].as_str().unwrap().contains(words) {}
}

#[test]
fn a_team_is_shared_by_consent_and_surrendered_by_vote() {
    let (server, profiles) = (lobby(""), folders::<3>());
    let mut ada = join(&server, "Ada", &profiles[0]);
    start(&mut ada);
    let [mut bo, mut cy] = [("Bo", 1), ("Cy", 2)].map(|(it, n)| join(&server, it, &profiles[n]));
    let team = ada.event("joined")["team"].take();
    assert_eq!(code(&mut ada, "accept"), "invalid");

    for (bot, name) in [(&mut bo, "Bo"), (&mut cy, "Cy")] {
        assert_eq!(bot.ask(json!({"cmd": "sit", "team": team}))["code"], "consent_needed");
        let applicant = ada.event("applicant");
        assert_eq!([&applicant["name"], &applicant["wish"]], [name, "sit"]);
        assert_eq!(applicant["team"], team);
    }
    assert_eq!(ada.must(json!({"cmd": "players"}))["rights"]["applicants"][1]["name"], "Cy");
    assert_eq!(code(&mut ada, "accept"), "ambiguous_name");
    ada.must(json!({"cmd": "decline", "player": "cy"}));
    hear(&mut cy, "turned you down");
    assert_eq!(ada.must(json!({"cmd": "accept"}))["message"], "You have let Bo in.");
    hear(&mut bo, "Bo plays");
    assert_eq!(bo.must(json!({"cmd": "status"}))["team"], team);
    assert_eq!(cy.must(json!({"cmd": "status"}))["team"], Value::Null);
    assert_eq!(ada.must(json!({"cmd": "status"}))["rights"]["applicants"], json!([]));

    assert_eq!(code(&mut bo, "surrender"), "votes_needed");
    ada.must(json!({"cmd": "surrender"}));
    assert_eq!(cy.event("ended")["ended_by"], "surrender");
}

#[test]
fn in_words_an_applicant_is_waiting_and_not_refused() {
    let (server, [profile]) = (lobby(""), folders());
    let _ada = join(&server, "Ada", &profile);

    let (exit, out, _) = script(&format!("{} --name Bo", server.local_invite()), "sit red\n");

    assert_eq!(exit, Some(0));
    assert!(
        out.contains("\n* To join red takes the consent of Ada") && !out.contains("\n! "),
        "{out}"
    );
}

#[test]
fn a_latecomer_hands_back_and_somebody_kicked_stays_to_watch() {
    let (server, profiles) = (lobby(""), folders::<2>());
    let mut ada = join(&server, "Ada", &profiles[0]);
    start(&mut ada);
    let mut bo = join(&server, "Bo", &profiles[1]);
    bo.must(json!({"cmd": "sit"}));
    let rights = |bot: &mut Bot| bot.must(json!({"cmd": "status"}))["rights"].take();
    let (his, hers) = (rights(&mut bo), rights(&mut ada));
    assert_eq!([&his["surrenders"], &his["moderates"]], [false, false]);
    assert_eq!([&hers["surrenders"], &hers["moderates"]], [true, true]);
    assert_eq!(code(&mut bo, "surrender"), "latecomer");
    bo.must(json!({"cmd": "spectate"}));

    ada.must(json!({"cmd": "kick", "player": "Bo"}));
    assert_eq!(bo.event("closed")["code"], "kicked");
    let mut bo = join(&server, "Bo", &profiles[1]);
    assert_eq!(code(&mut bo, "sit"), "kicked");
    assert_eq!(bo.must(json!({"cmd": "status"}))["phase"], "playing");
    assert_eq!(bo.finish(), Some(0));
}

#[test]
fn somebody_muted_is_told_so() {
    let [data, profile] = folders();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let _context = runtime.enter();
    let desk =
        runtime.block_on(AdminListener::bind(([127, 0, 0, 1], 0).into(), data.path())).unwrap();
    let server = Server::start(saving("skirmish", &data)).unwrap();
    runtime.spawn(desk.serve(&server).unwrap());
    let mut ada = join(&server, "Ada", &profile);

    let mute = Directive::Mute { who: "Ada".into() };
    admin::ask_in(data.path(), &mute, std::time::Duration::from_secs(120)).unwrap();

    assert_eq!(ada.ask(json!({"cmd": "say", "text": "hello"}))["code"], "muted");
}

#[test]
fn a_solo_pause_is_neither_counted_nor_timed_and_no_wait_outlasts_it() {
    let [profile] = folders();
    let mut ada = Bot::start(LOCAL, &profile);
    for _ in 0..4 {
        let answer = ada.must(json!({"cmd": "pause"}));
        assert_eq!(answer["message"], "Paused until you type resume. Orders still work.");
        assert_eq!(ada.ask(json!({"cmd": "wait", "until": "ended"}))["code"], "paused");
        ada.must(json!({"cmd": "resume"}));
    }
    let paused = std::iter::repeat_with(|| ada.event("phase")).find(|it| it["phase"] == "paused");
    assert_eq!(paused.unwrap()["seconds"], Value::Null);
}

#[test]
fn a_match_that_waits_says_so_and_its_owner_can_shelve_it() {
    let [data, profiles @ ..] = folders::<4>();
    let mut options = saving("skirmish", &data);
    options.host.owner = Some(Profile::open(profiles[1].path()).unwrap().identity().key());
    let server = Server::start(options).unwrap();
    let mut ada = join(&server, "Ada", &profiles[0]);
    start(&mut ada);
    let mut bo = join(&server, "Bo", &profiles[1]);
    ada.finish();
    hear(&mut bo, "Type rematch to shelve it");

    let mut cy = join(&server, "Cy", &profiles[2]);
    assert_eq!([code(&mut cy, "sit"), code(&mut cy, "rematch")], ["wrong_phase"; 2]);
    let rights = cy.must(json!({"cmd": "status"}))["rights"].take();
    assert_eq!([&rights["waiting"], &rights["starts_anew"]], [true, false]);

    assert_eq!(
        bo.must(json!({"cmd": "rematch"}))["message"],
        "",
        "he has not said that he is ready"
    );
    cy.must(json!({"cmd": "wait", "until": "lobby"}));
}

#[test]
fn after_a_restart_under_fog_a_spectator_is_told_why_the_map_is_empty() {
    let [data, profiles @ ..] = folders::<3>();
    let server = Server::start(saving("frontier", &data)).unwrap();
    let mut ada = join(&server, "Ada", &profiles[0]);
    start(&mut ada);
    ada.must(json!({"cmd": "mix", "mix": "heavy"}));

    server.stop().unwrap();
    assert_eq!(ada.event("dropped")["code"], "restarting");
    let server = Server::start(saving("frontier", &data)).unwrap();

    let mut bo = join(&server, "Bo", &profiles[1]);
    assert_eq!(bo.must(json!({"cmd": "status"}))["delay"]["empty"], true);
    let (_, out, _) = script(&format!("{} --spectate", server.local_invite()), "status\n");
    assert!(out.contains("It is empty for") && !out.contains("Fighters"), "{out}");
}
