//! Counts the draw calls of a quiet galaxy and of a crowded battle.

use std::fs::{self, File};

use crate::harness::{Account, Desktop, wait_for};

#[derive(Debug)]
struct Frame {
    drawn: u32,
    effects: u32,
    draw_calls: u32,
}

impl Frame {
    fn from_stats(line: &str) -> Option<Self> {
        let figure = |name: &str| line.split_once(name)?.0.rsplit(' ').next()?.parse().ok();
        Some(Self {
            drawn: figure(" drawn")?,
            effects: figure(" effects")?,
            draw_calls: figure(" draw calls")?,
        })
    }
}

/// The first frame that `--frame-stats` reports and that is as `wanted`.
fn watch(quality: &str, flags: &[&str], wanted: fn(&Frame) -> bool) -> Frame {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut command = account.myriad(&["watch", "--seed", "7", "--teams", "2", "--frame-stats"]);
    command
        .args(["--quality", quality])
        .args(flags)
        .stdout(File::create(account.path("stats")).unwrap());
    let client = account.run(desktop.show(&mut command));

    wait_for("a frame's figures", || {
        assert!(!client.stderr().contains("ERROR"), "{}", client.stderr());
        let stats = fs::read_to_string(account.path("stats")).unwrap();
        let lines = stats.lines().filter(|line| line.ends_with(&format!("{quality} quality")));
        lines.filter_map(Frame::from_stats).find(wanted)
    })
}

#[test]
fn thousands_of_ships_and_their_effects_take_no_more_draw_calls_than_a_few() {
    let few = watch("low", &["--ships", "100", "--camera", "galaxy"], |frame| frame.drawn > 0);
    let many = watch("medium", &["--ships", "6000", "--brawl", "--camera", "battle"], |frame| {
        frame.drawn > 4000 && frame.effects > 200
    });

    assert!(few.drawn < 1000 && few.effects < 100 && few.draw_calls > 0, "{few:?}");
    assert_eq!(many.draw_calls, few.draw_calls, "{many:?} against {few:?}");
}
