//! Invites, variables and paths, as they come out of chats and env files.

use std::path::Path;
use std::process::Command;

use myriad_test_kit::process::succeeds;
use serde_json::json;
use tempfile::tempdir;

use crate::harness::{Operate, fails, json, launch, myriad, serve};

/// `config check` of an empty file, in `folder`, whose `home` is the home folder.
fn check(folder: &Path) -> Command {
    std::fs::write(folder.join("server.toml"), "").unwrap();
    at_home(myriad("config check server.toml"), folder)
}

fn at_home(mut command: Command, folder: &Path) -> Command {
    let home = folder.join("home");
    std::fs::create_dir_all(&home).unwrap();
    command.current_dir(folder).env("HOME", &home).env("USERPROFILE", &home);
    command
}

#[test]
fn an_invite_is_found_in_what_a_chat_made_of_it() {
    let server = serve("");
    let invite = server.invite.to_string();
    for pasted in [
        format!("||{invite}||"),
        format!("**{invite}**"),
        format!("[{invite}]({invite})"),
        format!("{invite}?"),
        format!("{invite}/"),
        invite.replace('#', "%23"),
        format!("[20:30] Ada: {invite} see you"),
    ] {
        succeeds(myriad("ping --timeout 2m").arg(pasted));
    }
}

#[test]
fn a_mistyped_variable_stops_a_server_before_it_starts() {
    let folder = tempdir().unwrap();
    let words = "MYRIAD_MAX_SPECTATOR is not a known variable; did you mean MYRIAD_MAX_SPECTATORS?";
    let serve = at_home(myriad("serve --listen 127.0.0.1:0 --data-dir data"), folder.path());
    for mut command in [serve, check(folder.path())] {
        fails(command.env("MYRIAD_MAX_SPECTATOR", "0"), 2, words);
    }
    assert!(!folder.path().join("data").exists());
}

#[test]
fn any_other_unknown_variable_is_named_and_those_of_kubernetes_and_other_programs_are_not() {
    let mut serve = myriad("serve");
    serve.envs([
        ("MYRIAD_VERSION", "1"),
        ("MYRIAD_PORT", "udp://192.0.2.1:4433"),
        ("MYRIAD_SERVICE_HOST", "192.0.2.1"),
        ("MYRIAD_METRICS_PORT_9447_TCP_ADDR", "192.0.2.1"),
        ("MYRIAD_PROFILE", "profile"),
        ("MYRIAD_KEY_FILE", "admin.toml"),
        ("MYRIAD_IMAGE", "myriad-server"),
    ]);
    let server = launch(&mut serve, tempdir().unwrap());
    let log = server.log();
    assert!(log.contains("MYRIAD_VERSION is not") && log.matches("MYRIAD_").count() == 1, "{log}");

    // Not even a typo keeps an admin from a running server.
    fails(server.command("health").env("MYRIAD_TEAM", "2"), 0, "did you mean MYRIAD_TEAMS?");
}

#[test]
fn the_data_folder_is_the_one_that_was_meant() {
    let folder = tempdir().unwrap();
    let (one, two) = (folder.path().join("home").join("one"), folder.path().join("two"));
    for (typed, meant) in [
        ("~/one".to_owned(), &one),
        ("'~/one'\r".to_owned(), &one),
        (format!("\"{}\"", two.display()), &two),
        (format!("{}\r", two.display()), &two),
    ] {
        let settings = json(check(folder.path()).env("MYRIAD_DATA_DIR", typed));
        assert_eq!(settings["data_dir"], json!(meant));
    }
    let mut serve = at_home(myriad("serve --listen 127.0.0.1:0 --data-dir=~ada/x"), folder.path());
    fails(&mut serve, 2, "~ means the home folder only as the first part");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2, "home and server.toml");
}

#[test]
fn every_command_reads_its_paths_that_way() {
    let server = serve("");
    let (folder, home) = (server.folder.path(), server.folder.path().join("home"));
    let run = |args: &str| at_home(myriad(args), folder);
    succeeds(&mut run("config init ~/empty.toml"));
    std::fs::write(home.join("in.toml"), "data_dir = '~'\nrules = '\"empty.toml\"'").unwrap();
    let settings = json(run("config check '~/in.toml'").env("MYRIAD_AI", "~/empty.toml\r"));
    let [data, rules, ai] = ["data_dir", "rules", "ai"].map(|key| settings[key].as_str().unwrap());
    let empty = home.join("empty.toml");
    assert_eq!([data, rules, ai].map(Path::new), [&home, &empty, &empty]);

    succeeds(&mut run("sim --ticks 1 --teams 2 --rules=~/empty.toml"));
    succeeds(&mut run("admin status --data-dir ~/../data"));
    succeeds(run("health").env("MYRIAD_KEY_FILE", "\"data/admin.toml\"\r"));
    succeeds(&mut run(&format!("ping {} --timeout 2m --profile=~", server.invite)));
    let missing = home.join("none.toml").display().to_string();
    fails(&mut run("league --seeds 0..1 --ai ~/none.toml"), 2, &missing);
    fails(&mut run("replay-info ~/none.toml"), 2, &missing);
    assert!(!folder.join("~").exists());
}

#[test]
fn what_an_env_file_leaves_on_any_other_value_is_named() {
    let folder = tempdir().unwrap();
    for (name, value, cause) in [
        ("MYRIAD_TEAMS", "3\r", "carriage return"),
        ("MYRIAD_OPEN", "yes\r", "carriage return"),
        ("MYRIAD_LOG_FORMAT", "json\r", "carriage return"),
        ("MYRIAD_LISTEN", "\"7447\"", "the quotes are part of the value"),
    ] {
        fails(check(folder.path()).env(name, value), 2, cause);
    }
    let unset = json(check(folder.path()).env("MYRIAD_TEAMS", "\r").env("MYRIAD_RULES", "\"\""));
    assert_eq!(unset, json(&mut check(folder.path())));
}
