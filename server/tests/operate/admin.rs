//! `admin`, `health` and `ping`, against a server with people on it.

use myriad_protocol::control::{Phase, Reason, Request, Secret, Token};
use myriad_test_kit::client::{until, until_event};
use myriad_test_kit::patience::eventually;
use myriad_test_kit::process::succeeds;
use myriad_test_kit::server::ServerProcess;
use myriad_test_kit::session::{Event, Identity};
use serde_json::json;

use crate::harness::{Operate, closed, fails, hears, json, myriad, serve};

#[tokio::test]
async fn people_are_listed_told_kicked_banned_and_let_back() {
    let (server, key) = (serve(""), Identity::throwaway());
    let mut ada = server.join_as("Ada", &key).await;
    let mut bob = server.join("Bob").await;
    let roster = json(&mut server.command("admin players"));
    assert_eq!(roster["players"][0]["key"], key.key().to_string());
    assert_eq!(roster["players"][1]["name"], "Bob");
    assert_eq!(server.status()["players"], 2);

    server.admin("say back in five");
    hears(&mut bob, "Admin: back in five").await;
    fails(&mut server.command("admin kick Carol"), 2, "admin players");
    server.admin("kick ada");
    assert_eq!(closed(&mut ada).await, "kicked");
    hears(&mut bob, "The admin kicked Ada.").await;

    let mut ada = server.join_as("Ada", &key).await;
    server.admin(&format!("ban {}", key.key()));
    assert_eq!(closed(&mut ada).await, "banned");
    assert_eq!(closed(&mut server.session("Eve", &key)).await, "banned");
    assert!(server.admin("players").contains(&format!("banned: {} (Ada)", key.key())));
    fails(&mut server.command("admin unban Bob"), 2, "admin players");
    server.admin("unban Ada");
    server.join_as("Ada", &key).await;
}

#[tokio::test]
async fn a_name_that_is_another_s_id_is_not_guessed_at() {
    let server = serve("");
    let _ada = server.join("Ada").await;
    let _one = server.join("1").await;
    fails(&mut server.command("admin kick 1"), 2, "name the key");
    assert!(server.admin("kick 2").starts_with("Kicked 1 "));
}

#[tokio::test]
async fn only_the_admin_ends_the_admin_s_pause() {
    let server = serve("--autostart --teams 2");
    let mut ada = server.join("Ada").await;
    ada.request(Request::Sit(None));
    server.admin("pause");
    until_event(&mut ada, |event| event == Event::Phase(Phase::HELD)).await;
    let paused = server.status();
    assert_eq!((&paused["phase"], &paused["speed"]), (&json!("paused"), &json!(0.0)));

    ada.request(Request::Resume);
    let refused = |event| if let Event::Refused(why) = event { Some(why) } else { None };
    assert!(until(&mut ada, refused).await.is(Reason::NotHost));
    until_event(&mut ada, |event| event == Event::Status).await;
    assert_eq!(server.status()["tick"], paused["tick"]);

    server.admin("resume");
    eventually(|| server.status()["tick_ms"]["max"].as_f64() > Some(0.0));
    assert!(server.status()["tick"].as_u64() > paused["tick"].as_u64());
}

#[test]
fn the_game_runs_no_faster_than_the_admin_says() {
    let server = serve("--autostart --teams 2");
    for bad in ["0", "-1", "NaN", "fast"] {
        fails(&mut server.command(&format!("admin speed {bad}")), 2, "<FACTOR>");
    }
    let since = std::time::Instant::now();
    server.admin("speed 0.1");
    let first = server.tick();
    eventually(|| server.tick() >= first + 4);
    assert!(since.elapsed().as_secs_f32() >= 1.0, "four ticks span three thirds of a second");
}

#[tokio::test]
async fn next_goes_round_the_rotation_and_nobody_loses_their_place() {
    let server = serve("--rotation skirmish:3,Classic:2 --seed 5");
    let mut sessions = Vec::new();
    for name in ["Ada", "Bob", "Cy"] {
        sessions.push(server.join(name).await);
    }
    fails(&mut server.command("admin pause"), 1, "no running match");
    // With two teams, Cy watches until there is a third again.
    for (preset, teams, seed) in [("skirmish", 3, 5), ("classic", 2, 6), ("skirmish", 3, 7)] {
        let status = server.status();
        let seen = ["preset", "teams", "seed", "players"].map(|key| status[key].clone());
        assert_eq!(seen, [json!(preset), json!(teams), json!(seed), json!(teams)]);
        assert!(server.admin("players").contains("Cy"));
        server.admin("next");
    }
}

#[tokio::test]
async fn the_admin_s_work_outlasts_a_crash() {
    let flags = "--autostart --rotation skirmish:2,skirmish:3,skirmish:4 --save-interval 3600";
    let mut server = serve(flags);
    let _ada = server.join("Ada").await;
    server.admin("ban Ada");
    server.admin("next");
    eventually(|| server.status()["tick"].as_u64() > Some(5));
    server.admin("pause");
    let tick = server.status()["tick"].clone();

    server.kill_and_restart(flags);
    let status = server.status();
    assert_eq!((&status["tick"], &status["phase"]), (&tick, &json!("paused")));
    assert!(server.admin("players").contains("banned: "));
    assert!(server.admin("next").contains("4 teams"));
}

#[test]
fn only_the_key_administers_and_a_copy_of_it_does() {
    let (mut server, other) = (serve(""), serve(""));
    let read = |server: &ServerProcess| -> toml::Table {
        std::fs::read_to_string(server.data().join("admin.toml")).unwrap().parse().unwrap()
    };
    let (mut pass, copy) = (read(&server), server.folder.path().join("copy.toml"));
    std::fs::write(&copy, pass.to_string()).unwrap();
    succeeds(myriad("admin status --key-file").arg(&copy));

    let key = pass.insert("key".into(), read(&other)["key"].clone()).unwrap();
    std::fs::write(&copy, pass.to_string()).unwrap();
    fails(myriad("admin shutdown --key-file").arg(&copy), 1, "not this server's admin key");
    assert_eq!(succeeds(&mut server.command("health")), "ok\n");
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(server.data().join("admin.toml").metadata().unwrap().mode() & 0o077, 0);
    }

    server.admin("shutdown");
    assert!(server.process.wait().unwrap().success());
    server.restart("");
    assert_eq!(read(&server)["key"], key);
}

#[cfg(unix)]
#[test]
fn a_server_that_is_frozen_gone_or_never_was_is_unhealthy() {
    let mut server = serve("");
    fails(myriad("health --data-dir").arg(server.folder.path()), 1, "no server has started");
    server.process.signal("STOP");
    fails(&mut server.command("health"), 1, "has not answered");
    server.process.kill().unwrap();
    server.process.wait().unwrap();
    assert_eq!(server.command("health").output().unwrap().status.code(), Some(1));
}

#[tokio::test]
async fn ping_says_why_a_join_would_fail_and_takes_no_seat() {
    let server = serve("--name Orion --teams 2 --max-spectators 0");
    let ping = |invite: &dyn ToString| myriad(&format!("ping {} --timeout 2m", invite.to_string()));
    let outlook = json(&mut ping(&server.invite));
    assert_eq!((&outlook["name"], &outlook["seat"]), (&json!("Orion"), &json!(true)));
    assert_eq!(server.admin("players"), "Nobody is here.\n");

    let token = server.invite.token().unwrap();
    let guess = Token { secret: Secret([0; 10]), ..token };
    fails(&mut ping(&server.invite.with_token(Some(guess))), 1, "secret is wrong");
    fails(&mut ping(&server.invite.address()), 1, "needs a full invite");
    fails(&mut ping(&"myriad://127.0.0.1:1/#short"), 2, "copy the whole invite");

    let profile =
        myriad_test_kit::session::Profile::open(server.folder.path().join("ada")).unwrap();
    let _ada = server.join_as("Ada", &profile.identity()).await;
    let _bob = server.join("Bob").await;
    fails(&mut ping(&server.invite), 1, "The server is full");
    succeeds(ping(&server.invite).arg("--profile").arg(profile.folder()));
    assert_eq!(server.status()["players"], 2);
    server.admin("ban Ada");
    fails(ping(&server.invite).arg("--profile").arg(profile.folder()), 1, "banned you");

    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let unanswered = format!("ping {} --timeout 200ms", silent.local_addr().unwrap());
    fails(&mut myriad(&unanswered), 1, "No reply from");
}

#[test]
fn a_tuned_figure_is_checked_and_outlasts_a_crash_but_not_its_match() {
    let mut server = serve("--loop --teams 2");
    for (bad, words) in [
        ("ships.frigate.speed NaN", "a finite number"),
        ("ships.frigate.speed 0", "must be from 1 to"),
        ("ships.frigate.health -3", "must be from 0.01 to"),
        ("ships.frigate.sped 9", "did you mean `speed`?"),
        ("warp", "No figure has `warp`"),
    ] {
        fails(&mut server.command(&format!("admin tune {bad}")), 2, words);
    }
    server.admin("tune ships.frigate.speed 20");
    server.kill_and_restart("--loop --teams 2");
    assert_eq!(server.admin("tune frigate.speed").trim(), "ships.frigate.speed = 20  # was 14");
    server.admin("next");
    assert_eq!(server.admin("tune frigate.speed").trim(), "ships.frigate.speed = 14");
}
