//! A bot that fails forfeits with its reason, and the league goes on.

use std::fs;
use std::path::Path;

use myriad_test_kit::patience::eventually;
use serde_json::json;
use tempfile::tempdir;

use crate::harness::{file, json, myriad, refusal};

#[test]
fn each_way_to_fail_has_its_reason() {
    for (script, reason) in [
        (
            "echo 'wait 2'; echo 'no such name' >&2; exit 3",
            "it crashed (exit status: 3): no such name",
        ),
        ("sleep 300 & exit 5", "it crashed (exit status: 5)"),
        ("kill -9 $$", "it crashed (signal: 9"),
        ("echo quit", "it left before the end"),
        ("exec yes", "it flooded: it sent over 10000 lines"),
        ("exec yes 'wait 0'", "it flooded: it sent over 10000 lines"),
        ("exec cat /dev/zero", "it flooded: it sent a line of over 16 KiB"),
        ("exec yes observe", "it flooded: it left over 16 MiB of answers unread"),
    ] {
        let folder = tempdir().unwrap();
        let ai = format!("exec:sh {}", file(folder.path(), "bot.sh", script).display());
        let mut league = myriad("league --seeds 0..2 --teams 2 --bot-timeout 100 --ai easy --ai");
        let report = json(league.arg(&ai));

        for (played, team) in report["matches"].as_array().unwrap().iter().zip([1, 0]) {
            let forfeit = &played["forfeits"][0];
            assert!(forfeit["reason"].as_str().unwrap().contains(reason), "{script}: {forfeit}");
            assert_eq!([&forfeit["team"], &played["winner"]], [&json!(team), &json!(1 - team)]);
        }
        let last = &report["ratings"][1];
        assert_eq!((&last["name"], &last["forfeits"]), (&json!(ai), &json!(2)));
    }
}

#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
#[test]
fn a_bot_that_hangs_is_ended_with_all_that_it_has_started() {
    let folder = tempdir().unwrap();
    let note = folder.path().join("child");
    let script = format!("sleep 300 & echo $! >{}; yes chatter >&2", note.display());
    let ai = format!("exec:sh {}", file(folder.path(), "bot.sh", script).display());
    let output = myriad("sim --teams 2 --bot-timeout 3 --ai easy --ai").arg(ai).output().unwrap();

    let [report, log] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(report.contains("forfeited: it hung: it took over 3 s for one turn"), "{report}");
    assert_eq!(log.matches("bot: chatter").count(), 1000);
    let status = Path::new("/proc").join(fs::read_to_string(note).unwrap().trim()).join("status");
    eventually(|| fs::read_to_string(&status).map_or(true, |it| it.contains("zombie")));
}

#[test]
fn neither_a_suspended_seat_nor_a_slow_farewell_costs_a_bot_anything() {
    let folder = tempdir().unwrap();
    let script = format!(
        "kill -STOP $PPID; sleep 6; kill -CONT $PPID; sleep 0.3; echo surrender; echo 'wait ended'
        cat >/dev/null; touch {}/saved",
        folder.path().display()
    );
    let ai = format!(
        "exec:sh {}",
        file(folder.path(), "bot.sh", format!("read -r _; {script}")).display()
    );
    let report = json(myriad("sim --teams 2 --bot-timeout 5 --ai easy --ai").arg(ai));
    assert_eq!((&report["winner"], &report["forfeits"]), (&json!(0), &json!([])));
    assert!(folder.path().join("saved").exists());
}

#[test]
fn a_command_that_starts_nothing_is_the_users_mistake() {
    for (ai, cause) in [
        ("exec:pyhton3 bot.py", "cannot start the bot \"pyhton3\""),
        ("exec:", "is no command"),
        ("exec:python3 'bot.py", "with its quotes paired"),
    ] {
        let said = refusal(myriad("league --seeds 0..9 --ai").arg(ai));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_live_server_starts_no_program() {
    let folder = tempdir().unwrap();
    let ai = format!("exec:touch {}/ran", folder.path().display());
    let mut serve = myriad("serve --listen 127.0.0.1:0 --ai");
    let said = refusal(serve.arg(ai).arg("--data-dir").arg(folder.path().join("data")));
    assert!(said.contains("myriad-text INVITE --bot COMMAND"), "{said}");
    assert!(!folder.path().join("ran").exists());
}
