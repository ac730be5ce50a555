//! Runs the real `myriad-trials` on a few seeds.

use std::process::Command;
use std::sync::LazyLock;

use myriad_sim::Rules;

/// The seeds take the presets in turn.
static ONE_FOR_EACH_PRESET: LazyLock<Vec<String>> =
    LazyLock::new(|| faults(0, Rules::PRESETS.len()));

/// What it prints. Every seed must pass.
fn run(flags: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_myriad-trials"));
    let output =
        command.env_remove("RUST_LOG").arg("faults").args(flags.split(' ')).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{stdout}\n{stderr}");
    stdout
}

/// A line for each seed, with its fingerprint and what was played.
fn faults(seed: usize, count: usize) -> Vec<String> {
    let printed = run(&format!("--seed={seed} --count={count}"));
    printed.lines().filter(|line| line.starts_with("seed ")).map(String::from).collect()
}

#[test]
fn no_broadcast_rewind_or_download_sees_through_the_fog() {
    let printed = run("--broadcast --count=4");
    let is_taken =
        |line: &&str| line.contains("checked for fog: ") && !line.trim().starts_with("0 ");
    assert_eq!(printed.lines().filter(is_taken).count(), 7, "a route is not tried:\n{printed}");
}

#[test]
fn every_preset_heals_after_a_storm() {
    let played = ONE_FOR_EACH_PRESET.iter().map(|line| line.split(' ').nth(3).unwrap());
    assert_eq!(Vec::from_iter(played), Rules::PRESETS);
}

#[test]
fn a_seed_repeats_exactly_in_another_process_and_without_the_seeds_before_it() {
    // It has the most that could go astray: a secret salt, fog, wildlife and wormholes.
    let seed = Rules::PRESETS.iter().position(|&preset| preset == "frontier").unwrap();
    assert_eq!(faults(seed, 1)[0], ONE_FOR_EACH_PRESET[seed]);
}

#[test]
fn a_client_gives_up_a_connection_that_a_long_stall_has_left_silent() {
    assert!(run("--broadcast --seed=20").contains("seed 20"));
}

#[test]
fn a_refusal_that_a_crash_has_lost_is_not_taken_for_an_old_answer() {
    assert!(run("--seed=1274").contains("seed 1274"));
}

#[test]
fn requests_that_arrive_late_or_in_a_burst_break_no_rule() {
    for seed in [461, 1516, 2664, 4204] {
        assert!(run(&format!("--seed={seed}")).contains(&format!("seed {seed}")));
    }
}

#[test]
fn saving_is_not_said_to_work_again_before_a_save_leads_to_the_journal() {
    for seed in [2893, 4435] {
        assert!(run(&format!("--seed={seed}")).contains(&format!("seed {seed}")));
    }
}

#[test]
fn somebody_whose_match_is_gone_is_not_told_that_nothing_was_lost() {
    assert!(run("--seed=7883").contains("seed 7883"));
}
