//! Whatever is wrong, the client says so in one line and exits with the documented code.

use std::{fs, net::UdpSocket, process::Command};

use crate::{
    harness::{Account, Desktop},
    replays::FIXTURE,
};

const FAILURE: i32 = 1;
const BAD_INPUT: i32 = 2;

#[track_caller]
fn assert_says(account: &Account, command: &mut Command, code: i32, words: &str) {
    let mut client = account.run(command);
    let (exit_code, said) = (client.exit_code(), client.stderr());
    assert_eq!(exit_code, Some(code), "{said}");
    assert!(said.starts_with("error: ") && said.contains(words), "expected {words:?} in: {said}");
    // clap adds a usage line of its own after a blank one.
    assert_eq!(said.split("\n\n").next().unwrap().lines().count(), 1, "{said}");
}

#[track_caller]
fn assert_refuses(account: &Account, arguments: &[&str], words: &str) {
    assert_says(account, &mut account.myriad(arguments), BAD_INPUT, words);
}

#[test]
fn bad_flags() {
    let account = Account::new();
    assert_refuses(&account, &["watch", "--fast"], "--fast");
    assert_refuses(&account, &["play", "--teams", "1"], "2 to 32 teams");
    assert_refuses(&account, &["play", "--preset", "chess"], "skirmish");
    assert_refuses(&account, &["watch", "127.0.0.1:1", "--seed", "1"], "chooses its own match");
    assert_refuses(
        &account,
        &["watch", "--screenshot", "a.png", "--after", "-1"],
        "number of seconds",
    );
    assert_refuses(&account, &["watch", "--screenshot", "nowhere/a.png"], "folder does not exist");
    assert_refuses(&account, &["watch", "--screenshot", "a.png", "--offscreen", "9x9"], "960x540");
}

#[test]
fn a_bad_invite() {
    assert_refuses(&Account::new(), &["join", "myriad://127.0.0.1:1/#short"], "invite");
}

#[test]
fn a_bad_or_missing_rules_file() {
    let account = Account::new();
    fs::write(account.path("rules.toml"), "[galaxy\n").unwrap();
    assert_refuses(&account, &["watch", "--rules", "rules.toml"], "rules.toml");
    assert_refuses(&account, &["play", "--rules", "absent.toml"], "absent.toml");
}

#[test]
fn a_bad_settings_file_is_left_as_it_is() {
    let (account, text) = (Account::new(), "version = 1\nquality = \"ultra\"\n");
    fs::create_dir(account.path("profile")).unwrap();
    fs::write(account.path("profile/settings.toml"), text).unwrap();

    assert_refuses(&account, &["play"], "settings.toml line 2");
    assert_eq!(fs::read_to_string(account.path("profile/settings.toml")).unwrap(), text);
}

#[test]
fn a_bad_replay() {
    let (account, replay) = (Account::new(), fs::read(FIXTURE).unwrap());
    let newer = [&replay[..12], &[9], &replay[13..]].concat();
    for (bytes, words) in [
        (&[][..], "is empty"),
        (b"GIF89a, and no replay", "is not a Myriad replay"),
        (&replay[..100], "is cut off"),
        (&newer, "of format 9"),
    ] {
        fs::write(account.path("file"), bytes).unwrap();
        assert_refuses(&account, &["replay", "file"], words);
    }
    assert_refuses(&account, &["replay", "absent"], "Cannot read absent");
    assert_refuses(&account, &["replay", FIXTURE, "--at", "1:00"], "ends at 0:15");
    assert_refuses(&account, &["replay", FIXTURE, "--at", "1:75"], "such as 12:30");
}

#[test]
fn no_display() {
    let account = Account::new();
    assert_says(&account, &mut account.myriad(&["watch"]), FAILURE, "There is no display");
    let gone = account.path("no-such-socket");
    assert_says(
        &account,
        account.myriad(&["watch"]).env("WAYLAND_DISPLAY", gone),
        FAILURE,
        "Cannot open a window",
    );
}

#[test]
fn no_usable_gpu() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut command = account.myriad(&["watch"]);
    // Older Vulkan loaders know only the second name.
    command.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
    assert_says(&account, desktop.show(&mut command), FAILURE, "no usable GPU");
}

#[test]
fn no_server() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    assert_says(
        &account,
        desktop.show(&mut account.myriad(&["join", &address])),
        FAILURE,
        "No reply from",
    );
}

#[test]
fn a_busy_port() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    assert_says(
        &account,
        desktop.show(&mut account.myriad(&["host", "--listen", &address])),
        FAILURE,
        "already in use",
    );
}
