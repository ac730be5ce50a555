//! The quota, the rate, and a disk that fails.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use myriad_protocol::{Epoch, PlanetRole, Tick};
use myriad_replay::Replay;
use myriad_store::replay::ReplayOptions;
use myriad_test_kit::war::{held_ships, true_ships};
use tempfile::tempdir;

use crate::harness::{DEFAULT, RecordedWar, record, replay_info, skirmish};

/// The replay of a short match, padded to 60 kB.
fn earlier_match(id: u64, folder: &Path) -> PathBuf {
    let path = RecordedWar::of_match(Epoch(id), folder, DEFAULT, skirmish(20)).close();
    File::options().write(true).open(&path).unwrap().set_len(60_000).unwrap();
    path
}

#[test]
fn a_replay_that_was_renamed_or_put_there_is_neither_deleted_nor_counted() {
    let (folder, friend_s) = (tempdir().unwrap(), tempdir().unwrap());
    let [own, renamed] = [2, 3].map(|id| earlier_match(id, folder.path()));
    let (kept, gift) =
        (folder.path().join("our-final.myriad-replay"), earlier_match(4, friend_s.path()));
    fs::rename(renamed, &kept).unwrap();
    let gift_here = folder.path().join(gift.file_name().unwrap());
    fs::copy(gift, &gift_here).unwrap();

    let options = ReplayOptions { quota_bytes: 60_000, ..DEFAULT };
    let mut war = RecordedWar::new(folder.path(), options, skirmish(20));
    war.run(30);
    assert!(!Replay::open(&war.close()).unwrap().summary().reached_quota);
    assert_eq!([own, kept, gift_here].map(|path| path.exists()), [false, true, true]);
}

#[test]
fn the_oldest_replays_make_room_and_one_match_cannot_outgrow_the_quota() {
    let folder = tempdir().unwrap();
    let earlier = [2, 3].map(|id| earlier_match(id, folder.path()));
    // A restored backup has any times at all.
    let long_ago = SystemTime::now() - Duration::from_secs(9000);
    File::options().write(true).open(&earlier[1]).unwrap().set_modified(long_ago).unwrap();
    let options = ReplayOptions { quota_bytes: 150_000, ..DEFAULT };
    let mut war = RecordedWar::new(folder.path(), options, skirmish(300));

    let mut stages = Vec::new();
    for _ in 0..60 {
        war.run_chunk(15);
        let paths = [&earlier[0], &earlier[1], war.recording.path()];
        let sizes = paths.iter().filter_map(|path| fs::metadata(path).ok()).map(|it| it.len());
        assert!(sizes.sum::<u64>() <= options.quota_bytes);
        stages.push(earlier.each_ref().map(|path| path.exists()));
    }
    stages.dedup();
    assert_eq!(stages, [[true, true], [false, true], [false, false]]);

    let path = war.close();
    let mut replay = Replay::open(&path).unwrap();
    let summary = replay.summary().clone();
    assert!(summary.reached_quota && (120_000..=150_000).contains(&summary.bytes), "{summary:?}");
    assert!(summary.end < Tick(900) && war.check(&mut replay).last() == Some(&summary.end));
    let (_, text, _) = replay_info(&path, &["--verify"]);
    assert!(text.contains("filled the quota") && text.contains("simulating 900 ticks"), "{text}");
}

#[test]
fn above_the_rate_a_replay_is_an_exact_sample_and_says_so() {
    let folder = tempdir().unwrap();
    let options = ReplayOptions { bytes_per_second: 8000, ..DEFAULT };
    let mut war = RecordedWar::new(folder.path(), options, skirmish(4000));
    let mut truths = Vec::new();
    for _ in 0..13 {
        war.run(99);
        truths.push((war.sim.tick(), true_ships(&war.sim).collect::<HashSet<_>>()));
    }
    let path = war.close();

    let mut replay = Replay::open(&path).unwrap();
    let summary = replay.summary().clone();
    let rate = summary.bytes as f32 / summary.end.seconds();
    assert!(summary.sampling > 1 && (2000.0..8000.0).contains(&rate), "{rate} bytes a second");
    for (tick, truth) in truths {
        replay.seek(tick).unwrap();
        let (ships, least) = (replay.replica().ship_count(), 2000 / summary.sampling as usize);
        assert!((least..3000).contains(&ships), "{ships} ships at {tick:?}");
        assert!(held_ships(replay.replica()).all(|ship| truth.contains(&ship)), "at {tick:?}");
    }
    let (code, text, _) = replay_info(&path, &["--verify"]);
    assert!(code == Some(0) && text.contains(&format!("1 ship in {}", summary.sampling)), "{text}");
}

#[test]
fn a_disk_that_fails_for_a_while_leaves_a_gap_and_loses_no_command() {
    let (folder, mut war) = record(skirmish(200));
    let (path, elsewhere) = (war.recording.path().to_owned(), folder.path().join("elsewhere"));
    war.run_chunk(30);
    fs::rename(&path, &elsewhere).unwrap();
    war.assign(PlanetRole::Forge);
    war.run_chunk(60);
    fs::rename(&elsewhere, &path).unwrap();
    war.run(30);

    let mut replay = Replay::open(&war.close()).unwrap();
    assert_eq!(replay.summary().gaps, [[Tick(30), Tick(90)]]);
    assert_eq!(war.check(&mut replay).len(), 22);
    assert_eq!(replay.seek(Tick(60)).unwrap(), Some(Tick(30)));
    war.assert_verifies(&mut replay);
}
