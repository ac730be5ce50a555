//! When saves are made, which are kept, and what a bad disk or a bad file leads to.

use std::fs;
use std::path::{Path, PathBuf};

use myriad_protocol::Tick;
use myriad_protocol::control::{OrderNumber, Phase, Request};
use myriad_server::save::{SaveError, Saved, Saves};
use tempfile::{TempDir, tempdir};

use crate::harness::{GREEN, Memory, RED, Table, lobby_of, sortie, war_of};

fn tick(table: &Table) -> Tick {
    table.host.simulation().unwrap().tick()
}

/// Runs as a server does, and returns what came of each save.
fn run_saving(table: &mut Table, saves: &mut Saves, seconds: u32) -> Vec<Result<Saved, SaveError>> {
    let mut outcomes = Vec::new();
    for _ in 0..seconds * 10 {
        table.run(0.095);
        if table.host.wants_save() {
            outcomes.push(saves.store(&table.host.save()));
            table.host.saved(outcomes.last().unwrap());
        }
    }
    outcomes
}

fn files(data: &TempDir) -> Vec<String> {
    let entries = data.path().join("saves").read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A war on a real disk, saved at one, two and three seconds.
fn three_saves() -> (Table, TempDir, Saves, [Saved; 3]) {
    let (mut table, data) = (Table::new(war_of(2)), tempdir().unwrap());
    let mut saves = Saves::in_data_dir(data.path());
    let saved = [(); 3].map(|()| {
        table.run(1.0);
        saves.store(&table.host.save()).unwrap()
    });
    (table, data, saves, saved)
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, &bytes).unwrap();
    bytes
}

/// Changes what the checksum covers, as another release would have written it.
fn rewrite(path: &Path, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    edit(path, |bytes| {
        bytes.truncate(bytes.len() - 32);
        change(bytes);
        let checksum = ring::digest::digest(&ring::digest::SHA256, bytes);
        bytes.extend(checksum.as_ref());
    })
}

#[test]
fn a_war_is_saved_every_thirty_seconds_and_the_last_three_are_kept() {
    let (mut table, data) = (Table::new(war_of(2)), tempdir().unwrap());
    let outcomes = run_saving(&mut table, &mut Saves::in_data_dir(data.path()), 125);
    let seconds = outcomes.into_iter().map(|saved| saved.unwrap().tick.unwrap().seconds() as u32);
    assert_eq!(Vec::from_iter(seconds), [0, 30, 60, 90, 120]);
    assert_eq!(files(&data), ["000003.save", "000004.save", "000005.save"]);
}

#[test]
fn an_empty_lobby_is_saved_once_and_a_ban_at_once() {
    let (mut table, mut saves) = (Table::new(lobby_of(2)), Saves::new(Memory::default()));
    assert_eq!(run_saving(&mut table, &mut saves, 100).len(), 1);
    let (ada, eve) = (table.join("Ada"), table.join("Eve"));
    assert_eq!(run_saving(&mut table, &mut saves, 2).len(), 1);
    table.ask(ada, Request::Ban(table.id(eve))).unwrap();
    assert_eq!(run_saving(&mut table, &mut saves, 2).len(), 1);
}

#[test]
fn a_damaged_save_is_set_aside_for_good_and_the_one_before_is_used() {
    let damages: [fn(&mut Vec<u8>); 6] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.fill(0),
        // The version, which must not pass for a newer one.
        |bytes| bytes[9] ^= 1,
        |bytes| bytes[2000] ^= 1,
        |bytes| *bytes.last_mut().unwrap() ^= 1,
    ];
    for damage in damages {
        let (mut table, data, mut saves, [_, before, newest]) = three_saves();
        let damaged = edit(&newest.path, damage);

        table.crash(&war_of(2), &mut saves).unwrap();
        assert_eq!(Some(tick(&table)), before.tick);

        (0..3).for_each(|_| drop(saves.store(&table.host.save()).unwrap()));
        assert_eq!(
            files(&data),
            ["000003.save.damaged", "000004.save", "000005.save", "000006.save"]
        );
        assert_eq!(fs::read(newest.path.with_extension("save.damaged")).unwrap(), damaged);
    }
}

#[test]
fn with_no_sound_save_a_new_match_begins() {
    let (mut table, data, mut saves, [oldest, before, newest]) = three_saves();
    edit(&oldest.path, Vec::clear);
    // These pass the checksum: one has no sections, and the other's simulation is nonsense.
    rewrite(&before.path, |bytes| bytes.truncate(12));
    rewrite(&newest.path, |bytes| bytes.iter_mut().rev().take(500).for_each(|byte| *byte = 0xff));

    table.crash(&war_of(2), &mut saves).unwrap();

    assert_eq!(tick(&table), Tick(0));
    assert_eq!(files(&data), [1, 2, 3].map(|number| format!("00000{number}.save.damaged")));
}

#[test]
fn a_newer_format_stops_the_start_and_is_not_touched() {
    let (mut table, data, mut saves, [.., newest]) = three_saves();
    let (names, bytes) = (files(&data), rewrite(&newest.path, |bytes| bytes[8] = 2));

    let message = table.crash(&war_of(2), &mut saves).unwrap_err().to_string();

    let words = ["A newer Myriad", "000003.save", "format 2", "up to 1"];
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert_eq!((files(&data), fs::read(newest.path).unwrap()), (names, bytes));
}

#[test]
fn an_unknown_section_is_skipped() {
    let (mut table, _data, mut saves, [.., newest]) = three_saves();
    rewrite(&newest.path, |bytes| bytes.extend([2, 99, 0, 0]));
    table.crash(&war_of(2), &mut saves).unwrap();
    assert_eq!(Some(tick(&table)), newest.tick);
}

#[test]
fn a_full_disk_is_reported_and_the_match_goes_on() {
    let (mut table, disk) = (Table::new(war_of(2)), Memory::default());
    let (ada, mut saves) = (table.watch("Ada"), Saves::new(disk.clone()));
    let last_good = run_saving(&mut table, &mut saves, 65).pop().unwrap().unwrap();
    let kept = disk.files();

    disk.set_full(true);
    let failures = run_saving(&mut table, &mut saves, 60);
    assert_eq!(failures, vec![Err(SaveError::DiskFull("memory".into())); 2]);
    assert!(table.was_told(ada, "disk is full") && !table.was_told(ada, "save again"));
    assert!(tick(&table).seconds() > 125.0 && disk.files() == kept);

    // It can even be resumed from.
    let mut next = Table::new(lobby_of(2));
    next.crash(&war_of(2), &mut saves).unwrap();
    assert_eq!(Some(tick(&next)), last_good.tick);

    disk.set_full(false);
    assert!(matches!(run_saving(&mut table, &mut saves, 30)[..], [Ok(_)]));
    assert!(table.was_told(ada, "save again"));
}

/// Ada and Bob, paused, with one order given and Eve banned.
fn make_fixture(path: &Path) {
    let (mut table, data) = (Table::new(lobby_of(3)), tempdir().unwrap());
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|who| table.join(who));
    table.ask(ada, Request::Ban(table.id(eve))).unwrap();
    table.ask(ada, Request::SetAi(crate::harness::BLUE, crate::harness::name("hard"))).unwrap();
    table.start(&[ada, bob]);
    table.run(60.0);
    let order = sortie(&table[ada]);
    table.order(ada, RED, &order).result.unwrap();
    table.ask(bob, Request::Pause).unwrap();
    let saved = Saves::in_data_dir(data.path()).store(&table.host.save()).unwrap();
    fs::copy(saved.path, path).unwrap();
}

#[test]
fn a_save_of_format_1_still_opens() {
    let fixture = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1.save");
    if std::env::var_os("MYRIAD_REMAKE_FIXTURES").is_some() {
        make_fixture(&fixture);
    }
    let data = tempdir().unwrap();
    fs::create_dir(data.path().join("saves")).unwrap();
    fs::copy(fixture, data.path().join("saves/000001.save")).unwrap();
    let (mut table, mut saves) = (Table::new(lobby_of(2)), Saves::in_data_dir(data.path()));
    let unfinished = saves.unfinished_match().unwrap();

    table.crash(&lobby_of(3), &mut saves).unwrap();

    assert_eq!(files(&data), ["000001.save"]);
    assert_eq!((unfinished.preset.as_str(), unfinished.tick), ("skirmish", tick(&table)));
    assert_eq!(unfinished.tick.seconds() as u32, 60);
    let [bob, ada, eve] = ["Bob", "Ada", "Eve"].map(|who| table.join(who));
    assert_eq!([ada, bob].map(|guest| table[guest].team()), [Some(RED), Some(GREEN)]);
    assert_eq!(table.closed_by(eve), Some("banned"));
    assert_eq!(table[ada].welcome().unwrap().last_order, OrderNumber(1));
    assert!(matches!(table.phase(ada), Phase::Paused { by, .. } if by == table.id(bob)));
    let fleets = &table[ada].strategic().unwrap().fleets;
    assert!(fleets.values().any(|fleet| fleet.author == Some(table.id(ada))));

    let ships = table.host.simulation().unwrap().ships();
    table.ask(ada, Request::Resume).unwrap();
    table.run(30.0);
    assert!(table.host.simulation().unwrap().ships() > ships);
}
