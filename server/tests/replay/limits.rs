//! The quota, the rate, and a disk that fails.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use myriad_protocol::{PlanetRole, Tick};
use myriad_server::replay::Replay;
use tempfile::tempdir;

use crate::rig::{DEFAULT, Rig, replay_info, ships_of, survey, war};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_oldest_replays_make_room_and_one_match_cannot_outgrow_the_quota() {
    let folder = tempdir().unwrap();
    for (name, age) in [("b.myriad-replay", 300), ("a.myriad-replay", 200), ("notes.txt", 900)] {
        let file = File::create(folder.path().join(name)).unwrap();
        file.set_len(60_000).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
    }
    let mut options = DEFAULT;
    options.quota_bytes = 150_000;
    let mut rig = Rig::new(folder.path(), options, war(300));

    let mut stages: Vec<Vec<String>> = Vec::new();
    for _ in 0..60 {
        rig.run_chunk(15);
        let names = names(folder.path());
        let replays = names.iter().filter(|name| name.ends_with(".myriad-replay"));
        let size = |name| fs::metadata(folder.path().join(name)).unwrap().len();
        assert!(replays.map(size).sum::<u64>() <= options.quota_bytes);
        stages.push(names[1..].to_vec());
    }
    stages.dedup();
    let all = ["a.myriad-replay", "b.myriad-replay", "notes.txt"];
    assert_eq!(stages, [&all[..], &[all[0], all[2]], &all[2..]]);

    let path = rig.close();
    let mut replay = Replay::open(&path).unwrap();
    let summary = replay.summary().clone();
    assert!(summary.reached_quota && (120_000..=150_000).contains(&summary.bytes), "{summary:?}");
    assert!(summary.end < Tick(900) && rig.check(&mut replay).last() == Some(&summary.end));
    let (_, text, _) = replay_info(&path, &["--verify"]);
    assert!(text.contains("filled the quota") && text.contains("simulating 900 ticks"), "{text}");
}

#[test]
fn above_the_rate_a_replay_is_an_exact_sample_and_says_so() {
    let folder = tempdir().unwrap();
    let mut options = DEFAULT;
    options.bytes_per_second = 8000;
    let mut rig = Rig::new(folder.path(), options, war(4000));
    let mut truths = Vec::new();
    for _ in 0..13 {
        rig.run(99);
        truths.push((rig.sim.tick(), survey(&rig.sim).collect::<HashSet<_>>()));
    }
    let path = rig.close();

    let mut replay = Replay::open(&path).unwrap();
    let summary = replay.summary().clone();
    let rate = summary.bytes as f32 / summary.end.seconds();
    assert!(summary.sampling > 1 && (2000.0..8000.0).contains(&rate), "{rate} bytes a second");
    for (tick, truth) in truths {
        replay.seek(tick).unwrap();
        let (ships, least) = (replay.replica().ship_count(), 2000 / summary.sampling as usize);
        assert!((least..3000).contains(&ships), "{ships} ships at {tick:?}");
        assert!(ships_of(replay.replica()).all(|ship| truth.contains(&ship)), "at {tick:?}");
    }
    let (code, text, _) = replay_info(&path, &["--verify"]);
    assert!(code == Some(0) && text.contains(&format!("1 ship in {}", summary.sampling)), "{text}");
}

#[test]
fn a_disk_that_fails_for_a_while_leaves_a_gap_and_loses_no_command() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::new(folder.path(), DEFAULT, war(200));
    let (path, elsewhere) = (rig.recording.path().to_owned(), folder.path().join("elsewhere"));
    rig.run_chunk(30);
    fs::rename(&path, &elsewhere).unwrap();
    rig.assign(PlanetRole::Forge);
    rig.run_chunk(60);
    fs::rename(&elsewhere, &path).unwrap();
    rig.run(30);

    let mut replay = Replay::open(&rig.close()).unwrap();
    assert_eq!(replay.summary().gaps, [[Tick(30), Tick(90)]]);
    assert_eq!(rig.check(&mut replay).len(), 22);
    assert_eq!(replay.seek(Tick(60)).unwrap(), Some(Tick(30)));
    assert_eq!(replay.verify(1).unwrap().state_hash, Some(rig.sim.state_hash()));
}
