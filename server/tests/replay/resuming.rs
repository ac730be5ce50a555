//! A resumed match's replay is continued from the save, in a copy if it goes further.

use std::fs;
use std::path::Path;

use myriad_protocol::{PlanetRole, Tick};
use myriad_replay::Replay;
use myriad_sim::Simulation;

use crate::harness::{DEFAULT, RecordedWar, record, skirmish};

/// Ends `old` as a crash would, and goes on from `save` with what was true before it.
fn resume(folder: &Path, mut old: RecordedWar, save: &[u8]) -> RecordedWar {
    let mut truth = std::mem::take(&mut old.truth);
    drop(old);
    let mut war = RecordedWar::new(folder, DEFAULT, Simulation::restore(save, 1).unwrap());
    truth.retain(|&tick, _| tick < war.sim.tick());
    war.truth.append(&mut truth);
    war
}

#[test]
fn what_came_after_the_save_stays_in_the_old_replay_and_is_not_in_the_new() {
    // At the start, in a chunk, on the border of two, and between two snapshots.
    for saved_at in [0, 12, 30, 40] {
        let (folder, mut war) = record(skirmish(200));
        let mut save = Vec::new();
        for tick in 0..90 {
            if tick == saved_at {
                war.assign(PlanetRole::Fortress);
                save = war.sim.checkpoint().to_bytes();
                war.assign(PlanetRole::Forge);
            }
            if tick % 30 == 29 { war.run_chunk(1) } else { war.run(1) }
        }
        let old_path = war.close();
        let whole = fs::read(&old_path).unwrap();

        let mut war = resume(folder.path(), war, &save);
        war.recording.wait();
        let path = war.recording.path().to_owned();
        let cut = Replay::open(&path).unwrap().summary().clone();
        assert_eq!((cut.end.0, cut.commands, cut.state_hash), (saved_at / 3 * 3, 1, None));

        war.run(60);
        assert!(war.close() == path && fs::read(old_path).unwrap() == whole);
        let mut replay = Replay::open(&path).unwrap();
        assert_eq!(war.check(&mut replay), war.ticks(), "saved at {saved_at}");
        assert!(replay.summary().gaps.is_empty());
        war.assert_verifies(&mut replay);
    }
}

#[test]
fn a_replay_that_ends_before_the_save_has_a_gap_but_the_whole_log() {
    let (folder, mut war) = record(skirmish(200));
    war.run_chunk(30);
    war.assign(PlanetRole::Forge);
    war.run(60);
    let save = war.sim.checkpoint().to_bytes();
    let mut war = resume(folder.path(), war, &save);
    war.run(30);

    let mut replay = Replay::open(&war.close()).unwrap();
    assert_eq!(replay.summary().gaps, [[Tick(30), Tick(90)]]);
    assert_eq!(war.check(&mut replay).len(), 22);
    war.assert_verifies(&mut replay);
}

#[test]
fn a_replay_that_cannot_be_continued_is_set_aside() {
    let (folder, mut war) = record(skirmish(200));
    war.run(30);
    let (path, save) = (war.close(), war.sim.checkpoint().to_bytes());
    fs::write(&path, "rubble").unwrap();
    let mut war = resume(folder.path(), war, &save);
    war.run(30);

    let mut replay = Replay::open(&war.close()).unwrap();
    assert_eq!(war.check(&mut replay).first(), Some(&Tick(30)));

    fs::write(&path, "more rubble").unwrap();
    resume(folder.path(), war, &save).close();
    let aside = |mark| fs::read(path.with_extension(format!("{mark}.myriad-replay"))).unwrap();
    assert_eq!(aside("damaged"), b"rubble");
    assert_eq!(aside("damaged-again"), b"more rubble");
}
