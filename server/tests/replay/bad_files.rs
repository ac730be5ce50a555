//! Files that are cut off, damaged, foreign or from the future.

use std::collections::BTreeSet;
use std::fs;

use myriad_protocol::Tick;
use myriad_replay::{Replay, ReplayError};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tempfile::TempDir;

use crate::harness::{Digest, RecordedWar, record, replay_info, skirmish};

const CHUNK: u32 = 3;
const NOTES: u32 = 4;

/// Four chunks of a second each.
fn recorded() -> (TempDir, RecordedWar, Vec<u8>) {
    let (folder, mut war) = record(skirmish(100));
    (0..3).for_each(|_| war.run_chunk(30));
    war.run(30);
    let bytes = fs::read(war.close()).unwrap();
    (folder, war, bytes)
}

/// Each block's kind, last tick and end, read as `docs/replays.md` describes.
fn blocks(file: &[u8]) -> Vec<(u32, u32, usize)> {
    let (mut blocks, mut start) = (Vec::new(), 16);
    while start < file.len() {
        let word = |index: usize| u32::from_le_bytes(file[start..].as_chunks().0[index]);
        let end = start + 28 + word(3) as usize;
        blocks.push((word(0), word(2), end));
        start = end;
    }
    blocks
}

fn block(kind: u32, tick: u32, plain: &[u8], stated_size: u32) -> Vec<u8> {
    let stored = compress_to_vec(plain, CompressionLevel::Fastest);
    let mut block =
        [kind, tick, tick, stored.len() as u32, stated_size].map(u32::to_le_bytes).concat();
    block.extend(crc32fast::hash(&stored).to_le_bytes());
    block.extend(crc32fast::hash(&block).to_le_bytes());
    [block, stored].concat()
}

#[test]
fn a_file_cut_anywhere_gives_every_chunk_that_is_whole() {
    let (folder, war, bytes) = recorded();
    let (path, blocks) = (folder.path().join("cut"), blocks(&bytes));
    let borders = blocks.iter().flat_map(|&(_, _, end)| [end - 1, end, end + 1, end + 28]);
    let lengths = (1..50).chain((50..bytes.len()).step_by(bytes.len() / 100)).chain(borders);
    let mut ends = BTreeSet::new();
    for length in lengths.filter(|&length| length <= bytes.len()) {
        fs::write(&path, &bytes[..length]).unwrap();
        if length < blocks[0].2 {
            assert!(matches!(Replay::open(&path), Err(ReplayError::NoMatch { .. })), "{length}");
            continue;
        }
        let whole = blocks.iter().rfind(|&&(kind, _, end)| kind == CHUNK && end <= length);
        let end = whole.map(|&(_, last, _)| Tick(last));
        let mut replay = Replay::open(&path).unwrap();
        assert_eq!(replay.summary().state_hash.is_some(), length == bytes.len());
        assert_eq!(war.check(&mut replay).last().copied(), end, "cut at {length}");
        ends.insert(replay.summary().end.0);
    }
    assert_eq!(ends, [0, 30, 60, 90, 120].into());
}

#[test]
fn a_tail_of_zeros_is_ignored() {
    let (folder, war, mut bytes) = recorded();
    let (_, _, end) = blocks(&bytes).into_iter().rfind(|block| block.0 == CHUNK).unwrap();
    bytes[end - 100..].fill(0);
    fs::write(folder.path().join("torn"), bytes).unwrap();
    let mut replay = Replay::open(&folder.path().join("torn")).unwrap();
    assert!(replay.summary().ignored_bytes > 100);
    assert_eq!(war.check(&mut replay).last(), Some(&Tick(90)));
}

#[test]
fn a_damaged_chunk_is_reported_and_spoils_no_other() {
    let (folder, war, mut bytes) = recorded();
    let (_, _, end) = blocks(&bytes).into_iter().find(|it| (it.0, it.1) == (CHUNK, 60)).unwrap();
    bytes[end - 100] ^= 1;
    let path = folder.path().join("flipped");
    fs::write(&path, bytes).unwrap();

    let mut replay = Replay::open(&path).unwrap();
    assert_eq!(replay.seek(Tick(27)).unwrap(), Some(Tick(27)));
    assert_eq!(Digest::of_replica(replay.replica()), war.truth[&Tick(27)]);
    let error = replay.seek(Tick(45)).unwrap_err().to_string();
    assert!(error.contains("damaged at 0:01 (a checksum is wrong)"), "{error}");
    assert_eq!(war.check(&mut replay).len(), 21);
    assert_eq!(replay_info(&path, &["--verify"]).0, Some(2));
}

#[test]
fn unknown_kinds_are_skipped_and_stated_sizes_are_enforced() {
    let (folder, war, bytes) = recorded();
    let open_with = |blocks: &[Vec<u8>]| {
        fs::write(folder.path().join("more"), [bytes.clone(), blocks.concat()].concat()).unwrap();
        Replay::open(&folder.path().join("more")).unwrap()
    };
    // A record of five bytes and kind 99, at tick 120.
    let record = [5, 99, 120, 0, 0, 0, 42];
    let mut replay = open_with(&[block(99, 120, b"graphs", 6), block(CHUNK, 120, &record, 7)]);
    assert_eq!(replay.summary().ignored_bytes, 0);
    assert_eq!(war.check(&mut replay), war.ticks());

    let mut bomb = open_with(&[block(CHUNK, 123, &vec![0; 4 << 20], 1000)]);
    let error = bomb.seek(Tick(200)).unwrap_err().to_string();
    assert!(error.contains("not of its stated size"), "{error}");
    let boast = open_with(&[block(CHUNK, 123, &record, 3 << 30)]);
    assert_eq!((boast.summary().end, boast.summary().ignored_bytes > 0), (Tick(120), true));
}

#[test]
fn a_few_unreadable_notes_are_passed_over_but_not_any_number() {
    let (folder, _, bytes) = recorded();
    let (path, rubble) = (folder.path().join("more"), block(NOTES, 120, b"rubble", 1 << 20));
    let players_after = |count: usize| {
        fs::write(&path, [bytes.clone(), rubble.repeat(count)].concat()).unwrap();
        Replay::open(&path).unwrap().summary().players.len()
    };
    assert_eq!([7, 8].map(players_after), [1, 0]);
}

#[test]
fn each_kind_of_bad_file_gets_its_own_sentence() {
    let (folder, _, bytes) = recorded();
    let newer = [&bytes[..12], &[2, 0, 0, 0], &bytes[16..]].concat();
    let cases: [(_, &[u8], _); 5] = [
        ("empty", b"", "is empty"),
        ("short", b"hi", "is not a Myriad replay"),
        ("picture", b"\x89PNG\r\n\x1a\n and a good deal more", "is not a Myriad replay"),
        ("newer", &newer, "format 2, and this release reads up to format 1; update Myriad"),
        ("stub", &bytes[..200], "before its match begins"),
    ];
    let written = cases.map(|(name, bytes, words)| {
        fs::write(folder.path().join(name), bytes).unwrap();
        (name, words)
    });
    let others = [("missing", "Cannot read"), (".", "not a regular file")];
    for (name, words) in written.into_iter().chain(others) {
        let (code, text, error) = replay_info(&folder.path().join(name), &[]);
        assert_eq!((code, &*text, error.lines().count()), (Some(2), "", 1), "{error}");
        assert!(error.contains(name) && error.contains(words), "{error}");
    }
}
