//! The seat as a person, or a shell script, has it.

use std::process::{Command, Stdio};

use crate::harness::{LOCAL, lobby, script};

#[test]
fn a_script_is_answered_in_order_and_its_end_leaves() {
    let (_, planets, _) = script(LOCAL, "planets mine");
    let row = planets.lines().find(|line| line.contains(" you ") && !line.contains("Ada")).unwrap();
    let words: Vec<_> = row.split_whitespace().collect();
    let (home, neighbour) = (words[0], words[words.len() - 1]);

    let input = format!(
        "ready\n# a comment\n\nsend 50% {home} {neighbour}\nfleets\nsay well, hello\nwait 0.2"
    );
    let (code, out, errors) = script(LOCAL, input.to_lowercase());

    assert_eq!((code, errors.as_str()), (Some(0), ""));
    let sent = format!("Arrow. To {neighbour}: ");
    let places = [
        "You are Ada, and play",
        "planets to win",
        "already running",
        &sent,
        "Ordered by",
        "<Ada> well, hello",
    ];
    let places = places.map(|words| out.find(words).unwrap_or_else(|| panic!("no {words}: {out}")));
    assert!(places.is_sorted(), "{out}");
}

#[test]
fn an_invite_a_path_and_a_variable_are_read_as_people_give_them() {
    let (server, home) = (lobby(""), tempfile::tempdir().unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_myriad-text"));
    command.env_clear().env("HOME", home.path()).env("USERPROFILE", home.path());
    command.env("MYRIAD_PROFILE", "\"~/ada\"\r").env("MYRIAD_PROFIL", "").env("MYRIAD_OPEN", "1");
    command.arg(format!("join ||{}|| at 20:30", server.local_invite()));

    let output = command.current_dir(&home).stdin(Stdio::null()).output().unwrap();

    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "warning: MYRIAD_PROFIL is not a known variable; did you mean MYRIAD_PROFILE?\n"
    );
    assert!(output.status.success() && home.path().join("ada").is_dir());
}

#[test]
fn quit_stops_reading() {
    let (code, out, _) = script(LOCAL, "quit\nsay too late\n");
    assert!(code == Some(0) && !out.contains("too late"), "{out}");
}

#[test]
fn each_mistake_gets_one_helpful_line_and_play_goes_on() {
    let mistakes = [
        ("staus", "Did you mean status?"),
        ("send", "Usage: send"),
        ("send 30% all all", "A share is"),
        ("planet zzzzzz", "Type planets for a list."),
        ("recall arrow", "There is no planet or fleet of yours called \"arrow\"."),
        ("wait -1", "A wait lasts"),
        ("wait NaN", "A wait lasts"),
        ("seed 3", "already begun"),
        (&format!("say {}", "a".repeat(500)), "shorten it to 400"),
        (&"a".repeat(20_000), "That line is over"),
    ];
    let input = mistakes.map(|(line, _)| line).join("\n");

    let (code, out, _) = script(LOCAL, [input.as_bytes(), b"\n\xff\xfe\nhelp send"].concat());

    let errors: Vec<_> = out.lines().filter(|line| line.starts_with("! ")).collect();
    let expected = mistakes.map(|(_, words)| words).into_iter().chain(["not UTF-8"]);
    assert_eq!((code, errors.len()), (Some(0), mistakes.len() + 1), "{out}");
    expected.zip(errors).for_each(|(words, line)| assert!(line.contains(words), "{line}"));
    assert!(out.contains("for example: send"));
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let nasty = "x\x1b[2J\x07\u{9b}\u{202e}\x7fy";
    let commands =
        ["say", "name", "kick", "planet", "help", ""].map(|verb| format!("{verb} {nasty}\n"));
    let json = serde_json::json!({"cmd": "say", "text": "a\nb", "id": nasty, nasty: 1});

    for mode in ["", "--json"] {
        let (code, out, _) =
            script(&format!("{LOCAL} {mode}"), format!("{}{json}", commands.concat()));

        assert_eq!(code, Some(0));
        assert!(out.contains("control code U+001B"), "{out}");
        assert!(
            !out.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{out:?}"
        );
    }
}

#[test]
fn a_client_that_cannot_start_says_why() {
    let server = lobby("");
    for (args, exit, words) in [
        ("", 2, "give an invite"),
        ("myriad://127.0.0.1:1/#short", 2, "copy the whole invite"),
        ("127.0.0.1:1 --teams 3", 2, "--teams sets up a --local match"),
        ("--local --preset nonesuch", 2, "nonesuch"),
        ("--local --speed 0", 2, "from 0.1 to 100"),
        ("--rejoin", 2, "no match to rejoin"),
        (&server.local_invite().address(), 1, "invite"),
    ] {
        let (code, out, errors) = script(args, "status");
        assert_eq!((code, out.as_str()), (Some(exit), ""), "{args}");
        assert!(errors.contains(words), "{args}: {errors}");
    }
}

#[test]
fn a_spectator_of_an_endless_war_gets_the_economy_and_the_graphs() {
    let flags = "--local --spectate --teams 2 --ships 400 --seed 1";
    let (code, out, _) = script(flags, "wait playing\nwait 1\nstatus\ngraphs\nevents\n");

    assert_eq!(code, Some(0), "{out}");
    for words in
        ["Buildings  Income  Stocks", "  autopilot\n", "economy: resources a second", "0:00"]
    {
        assert!(out.contains(words), "no {words}: {out}");
    }
    assert!(!out.contains(" AI") && !out.contains("\n! "), "{out}");
}

#[test]
fn why_explains_your_own_team_and_a_spectator_s_choice() {
    let (code, out, _) = script(LOCAL, "why\nwhy green\nwhy mauve\n");
    assert_eq!(code, Some(0));
    for words in ["The autopilot of red:", "% of free fighters are ", "own team only", "mauve"] {
        assert!(out.contains(words), "no {words}: {out}");
    }
    let (_, out, _) = script("--local --teams 2 --seed 7 --spectate", "why\nwhy green\n");
    for words in ["name a team: why red", "The autopilot of green:", "Its normal commander:"] {
        assert!(out.contains(words), "no {words}: {out}");
    }
}
