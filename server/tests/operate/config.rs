//! The config file, as people write it and get it wrong.

use std::path::Path;
use std::process::Command;

use myriad_test_kit::process::succeeds;
use serde_json::json;
use tempfile::tempdir;

use crate::harness::{Operate, fails, hears, json, launch, myriad, serve};

const IDLE_MOD: &str = r#"(module
    (@custom "myriad" "abi = 1\nname = 'idle'\ntitle = 'Idle'\ndescription = 'Does nothing.'\n"
                      "stage = 'aftermath'\nperiod = 30\nreads = []")
    (memory (export "memory") 1)
    (func (export "myriad_input") (param i32) (result i32) i32.const 0)
    (func (export "myriad_run") (result i64) i64.const 0))"#;

/// `config check`, of a file in `folder` that holds `content`.
fn check(folder: &Path, content: impl AsRef<[u8]>) -> Command {
    let file = folder.join("server.toml");
    std::fs::write(&file, content).unwrap();
    let mut command = myriad("config check");
    command.arg(file).env("HOME", folder);
    command
}

#[test]
fn the_template_sets_nothing_and_every_key_in_it_works() {
    let folder = tempdir().unwrap();
    let (folder, template) = (folder.path(), succeeds(&mut myriad("config init")));
    let defaults = json(&mut check(folder, &template));
    assert_eq!(defaults, json(&mut check(folder, "")));
    assert_eq!(
        (&defaults["preset"], &defaults["max_spectators"]),
        (&json!("skirmish"), &json!(256))
    );

    let keys = template.lines().filter_map(|line| line.strip_prefix('#'));
    let keys: Vec<_> = keys.filter(|line| !line.starts_with(' ')).collect();
    assert_eq!(keys.len(), defaults.as_object().unwrap().len());
    std::fs::write(folder.join("rules.toml"), "").unwrap();
    std::fs::write(folder.join("king_of_the_hill.wasm"), wat::parse_str(IDLE_MOD).unwrap())
        .unwrap();
    std::fs::create_dir(folder.join("page")).unwrap();
    std::fs::write(folder.join("page/play.html"), "").unwrap();
    let effective = succeeds(&mut check(folder, keys.join("\n")));
    assert!(!effective.contains("is not set"), "{effective}");
    assert_eq!(succeeds(&mut check(folder, &effective)), effective);
}

#[test]
fn init_never_overwrites() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("server.toml");
    succeeds(myriad("config init").arg(&file));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), succeeds(&mut myriad("config init")));
    fails(myriad("config init").arg(&file), 2, "server.toml");
}

#[test]
fn a_mistake_is_named_with_its_line_and_a_way_out() {
    let folder = tempdir().unwrap();
    for (line, words) in [
        ("max_spectator = 3", "`max_spectator` is not a known key; did you mean `max_spectators`?"),
        ("[server]", "`server` is a section"),
        ("teams = 'four'", "`teams` cannot be \"four\"; expected a whole number"),
        ("teams = [2, 3]", "`teams` takes plain values"),
        ("teams = 40", "`teams` is wrong: skirmish is for 2 to"),
        ("max_spectators = -1", "`max_spectators` cannot be -1; choose from 0 to 65535"),
        ("open = 'maybe'", "`open` cannot be \"maybe\"; write true or false"),
        ("log_format = 'jsno'", "`log_format` cannot be \"jsno\"; did you mean `json`?"),
        ("listen = 'here'", "`listen` cannot be \"here\"; expected a port"),
        ("admin_listen = ':7448'", "`admin_listen` cannot be \":7448\"; admin commands are not"),
        ("preset = 'clasic'", "`preset` is wrong: there is no preset \"clasic\"; did you mean"),
        (
            "rotation = ['epic', 'clasic:4']",
            "`rotation` cannot be \"clasic:4\"; there is no preset",
        ),
        ("rotation = ['skirmish', 'skirmish:1']", "`rotation` is wrong: skirmish is for 2 to"),
        ("rules = 'missing.toml'", "`rules` is wrong: cannot read"),
        ("brawl = true", "`brawl` needs `ships` as well"),
        ("seed = = 3", ""),
        (r#"data_dir = "C:\new""#, "`data_dir` holds a control code"),
    ] {
        let content = format!("# Mine\nname = 'A'\n{line}\n");
        fails(&mut check(folder.path(), content), 2, &format!("server.toml, line 3: {words}"));
    }
}

#[test]
fn serve_blames_the_file_too_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("server.toml");
    std::fs::write(&file, "data_dir = 'data'\nlisten = '127.0.0.1:0'\nai = 'hrad'").unwrap();
    fails(myriad("serve --config").arg(&file), 2, "line 3: `ai` is wrong");
    assert!(!folder.path().join("data").exists());
}

#[test]
fn notepad_s_encodings_and_any_letter_case_are_read() {
    let folder = tempdir().unwrap();
    let text = "\u{feff}name = \"Zoë's\"\r\npreset = \"Classic\"\r\nlog_format = \"JSON\"\r\n";
    let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.into(), little, big] {
        let settings = json(&mut check(folder.path(), bytes));
        assert_eq!((&settings["name"], &settings["preset"]), (&json!("Zoë's"), &json!("classic")));
    }
}

#[test]
fn what_an_editor_or_a_web_page_does_to_a_file_is_named_with_its_line() {
    let folder = tempdir().unwrap();
    for (line, words) in [
        (&b"name = \"Caf\xe9\""[..], "the text is not UTF-8"),
        (b"preset = frontier", "text needs quotes; write preset = \"frontier\""),
        ("name = “Orion”".as_bytes(), "these are curly quotes"),
        (br#"data_dir = "C:\Users""#, "put a path with backslashes in 'single quotes'"),
    ] {
        let content = [b"# Mine\n", line].concat();
        fails(&mut check(folder.path(), content), 2, &format!("server.toml, line 2: {words}"));
    }
    assert_eq!(json(&mut check(folder.path(), "name = 'A “B”'"))["name"], "A “B”");
}

#[test]
fn the_lowest_and_highest_number_that_a_refusal_names_are_accepted() {
    let folder = tempdir().unwrap();
    // With these rules, no other figure stands in the way of the fewest or the most.
    let roomy = "teams.most = 255\ngalaxy = { planets_per_team = 3, radius = 20000 }";
    std::fs::write(folder.path().join("r.toml"), roomy).unwrap();
    let with = |key: &str, value: &str| {
        let others = match (key, value) {
            ("teams", "1") => "preset = 'onslaught'",
            ("teams", _) => "rules = 'r.toml'",
            _ => "teams = 2",
        };
        check(folder.path(), format!("{key} = {value}\n{others}"))
    };
    let mut checked = 0;
    for key in json(&mut check(folder.path(), "")).as_object().unwrap().keys() {
        let refusal = String::from_utf8(with(key, "-1").output().unwrap().stderr).unwrap();
        let range = refusal.trim().split_once("choose from ");
        let Some((low, high)) = range.and_then(|(_, it)| it.split_once(" to ")) else { continue };
        for bound in [low, high] {
            assert_eq!(json(&mut with(key, bound))[key].to_string(), bound);
        }
        checked += 1;
    }
    assert!(checked > 10, "{checked}");
}

#[cfg(unix)]
#[test]
fn an_account_with_no_home_keeps_its_data_where_it_is_started() {
    let folder = tempdir().unwrap();
    let settings = json(check(folder.path(), "").env("HOME", folder.path().join("none")));
    assert_eq!(settings["data_dir"], "myriad-data");
}

#[test]
fn paths_start_at_the_file() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "").unwrap();
    let settings = json(&mut check(folder.path(), "data_dir = 'data'\nai = 'mine.toml'"));
    assert_eq!(settings["data_dir"], json!(folder.path().join("data")));
    assert_eq!(settings["ai"], json!(folder.path().join("mine.toml")));
}

#[tokio::test]
async fn flags_beat_variables_which_beat_the_file() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("server.toml");
    std::fs::write(&file, "name = 'File'\nteams = 2\nseed = 1\nautostart = true").unwrap();
    let mut serve = myriad("serve --seed 3");
    serve.env("MYRIAD_CONFIG", file).env("MYRIAD_NAME", "").env("MYRIAD_AUTOSTART", "0");
    let server = launch(serve.env("MYRIAD_TEAMS", "3").env("MYRIAD_SEED", "2"), folder);

    let status = server.status();
    let settings = ["name", "teams", "seed", "phase"].map(|key| status[key].clone());
    assert_eq!(settings, [json!("File"), json!(3), json!(3), json!("lobby")]);
    hears(&mut server.join("Ada").await, "Welcome to File.").await;
}

#[test]
fn the_invite_names_the_public_address() {
    let server = serve("--public-address play.example:9000");
    assert_eq!(server.invite.address(), "play.example:9000");
    assert!(server.invite.token().is_some());
}
