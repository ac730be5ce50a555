//! When saves are made, which are kept, and what a bad disk or a bad file leads to.

use std::fs;
use std::path::{Path, PathBuf};

use myriad_host::admin::Directive;
use myriad_protocol::control::{OrderNumber, Phase, Request};
use myriad_protocol::{Empires, Tick};
use myriad_store::save::{SaveError, Saved, Saves, Saving};
use tempfile::{TempDir, tempdir};

use crate::harness::{GREEN, MemoryDisk, RED, SteppedGame, lobby_of, war_of};

/// Those that `ls` shows.
fn files(data: &TempDir) -> Vec<String> {
    let entries = data.path().join("saves").read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

/// A war on a real disk, saved at one, two and three seconds.
fn three_saves() -> (SteppedGame, TempDir, Saves, [Saved; 3]) {
    let (mut game, data) = (SteppedGame::new(war_of(2)), tempdir().unwrap());
    let saves = Saves::in_data_dir(data.path());
    let saved = [(); 3].map(|()| {
        game.run(1.0);
        saves.store(&game.host.save()).unwrap()
    });
    (game, data, saves, saved)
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
    let (mut options, data) = (war_of(2), tempdir().unwrap());
    options.host.replays.quota_bytes = 0;
    let mut game = SteppedGame::saving(&options, &Saves::in_data_dir(data.path()));
    game.run(125.0);
    let seconds = game.saved.drain(..).map(|it| it.unwrap().tick.unwrap().seconds().round() as u32);
    assert_eq!(Vec::from_iter(seconds), [0, 30, 60, 90, 120]);
    let kept = [
        "000003.journal.old",
        "000003.save",
        "000004.journal.old",
        "000004.save",
        "000005.journal",
        "000005.save",
    ];
    assert_eq!(files(&data), kept);
}

#[test]
fn an_empty_lobby_is_saved_once_and_then_left_alone() {
    let disk = MemoryDisk::default();
    let mut game = SteppedGame::saving(&lobby_of(2), &Saves::new(disk.clone()));
    let files = disk.files();
    game.run(100.0);
    assert!(game.saved.len() == 1 && disk.files() == files);
    game.join("Ada");
    assert_eq!(game.saved.len(), 2);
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
        let (mut game, data, saves, [_, before, newest]) = three_saves();
        let damaged = edit(&newest.path, damage);

        game.crash(&war_of(2), &saves).unwrap();
        assert_eq!(Some(game.tick()), before.tick);

        (0..3).for_each(|_| drop(saves.store(&game.host.save()).unwrap()));
        assert_eq!(
            files(&data),
            ["000003.save.damaged", "000004.save", "000005.save", "000006.save"]
        );
        assert_eq!(fs::read(newest.path.with_extension("save.damaged")).unwrap(), damaged);
    }
}

#[test]
fn with_every_save_damaged_a_new_match_begins() {
    let (mut game, data, saves, saved) = three_saves();
    saved.iter().for_each(|saved| drop(edit(&saved.path, Vec::clear)));

    game.crash(&war_of(2), &saves).unwrap();

    assert_eq!(game.tick(), Tick(0));
    assert_eq!(files(&data), [1, 2, 3].map(|number| format!("00000{number}.save.damaged")));
}

#[test]
fn a_save_that_cannot_be_decoded_is_not_called_damaged_and_is_never_replaced() {
    // These pass the checksum: one has no sections, and the other's simulation is nonsense.
    let changes: [fn(&mut Vec<u8>); 2] = [
        |bytes| bytes.truncate(12),
        |bytes| bytes.iter_mut().rev().take(500).for_each(|byte| *byte = 0xff),
    ];
    for change in changes {
        let (mut game, data, saves, [.., newest]) = three_saves();
        let (names, bytes) = (files(&data), rewrite(&newest.path, change));

        let message = game.crash(&war_of(2), &saves).unwrap_err().to_string();
        assert!(message.contains("cannot resume") && message.contains("000003.save"), "{message}");
        assert!(!message.contains("damaged") && files(&data) == names, "{message}");

        let mut afresh = war_of(2);
        afresh.host.saving = Saving::Fresh;
        let mut game = SteppedGame::saving(&afresh, &saves);
        game.skip(200);
        assert!(game.saved.len() > 4 && fs::read(&newest.path).unwrap() == bytes);
    }
}

#[test]
fn a_newer_format_stops_the_start_and_is_not_touched() {
    let (mut game, data, saves, [.., newest]) = three_saves();
    let (names, bytes) = (files(&data), rewrite(&newest.path, |bytes| bytes[8] = 3));

    let message = game.crash(&war_of(2), &saves).unwrap_err().to_string();

    let words = ["A newer Myriad", "000003.save", "format 3", "up to 2"];
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert_eq!((files(&data), fs::read(newest.path).unwrap()), (names, bytes));
}

#[test]
fn an_unknown_section_is_skipped() {
    let (mut game, _data, saves, [.., newest]) = three_saves();
    rewrite(&newest.path, |bytes| bytes.extend([2, 99, 0, 0]));
    game.crash(&war_of(2), &saves).unwrap();
    assert_eq!(Some(game.tick()), newest.tick);
}

#[test]
fn a_full_disk_is_reported_and_the_match_goes_on() {
    let disk = MemoryDisk::default();
    let saves = Saves::new(disk.clone());
    let mut game = SteppedGame::saving(&war_of(2), &saves);
    let ada = game.watch("Ada");
    game.run(65.0);
    let saves_on = |disk: &MemoryDisk| {
        Vec::from_iter(disk.files().into_iter().filter(|(path, _)| path.ends_with(".save")))
    };
    let (kept, last_good) = (saves_on(&disk), game.tick());

    disk.set_full(true);
    game.saved.clear();
    game.run(65.0);
    assert_eq!(game.saved, vec![Err(SaveError::DiskFull("memory/saves".into())); 3]);
    assert!(game.was_told(ada, "disk is full") && !game.was_told(ada, "save again"));
    assert!(game.tick().seconds() > 125.0 && saves_on(&disk) == kept);
    assert_eq!(&*game.admin(Directive::Pause).unwrap_err().code, "not_saved");
    game.admin(Directive::Resume).unwrap_err();

    // It can even be resumed from.
    let mut next = SteppedGame::new(lobby_of(2));
    next.crash(&war_of(2), &saves).unwrap();
    assert_eq!(next.tick(), last_good);

    disk.set_full(false);
    game.run(30.0);
    assert!(matches!(game.saved[3..], [Ok(_)]) && game.was_told(ada, "save again"));
}

/// It has Ada and Bob, paused by Bob, with one order given and Eve banned.
#[test]
fn a_save_of_format_1_still_opens() {
    let fixture = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1.save");
    let data = tempdir().unwrap();
    fs::create_dir(data.path().join("saves")).unwrap();
    fs::copy(fixture, data.path().join("saves/000001.save")).unwrap();
    let (mut game, saves) = (SteppedGame::new(lobby_of(2)), Saves::in_data_dir(data.path()));
    let unfinished = saves.unfinished_match().unwrap();

    game.crash(&lobby_of(3), &saves).unwrap();

    assert_eq!(files(&data), ["000001.save"]);
    assert_eq!(
        (unfinished.preset.as_deref(), unfinished.tick),
        (Some("skirmish"), Some(game.tick()))
    );
    assert_eq!(game.tick().seconds() as u32, 60);
    let is_treating = game.sim().strategic().diplomacy.is_some();
    let has_treasury = game.sim().tables().get::<Empires>(game.sim().chart()).is_some();
    assert!(!is_treating && !has_treasury, "it goes on under its own rules");
    let [bob, ada, eve] = ["Bob", "Ada", "Eve"].map(|who| game.join(who));
    assert_eq!([ada, bob].map(|guest| game[guest].team()), [Some(RED), Some(GREEN)]);
    assert_eq!(game.closed_by(eve), Some("banned"));
    assert_eq!(game[ada].welcome().unwrap().last_order, OrderNumber(1));
    assert!(matches!(game.phase(ada), Phase::Paused { by, .. } if by == game.id(bob)));
    let fleets = &game[ada].strategic().unwrap().fleets;
    assert!(fleets.values().any(|fleet| fleet.author == Some(game.id(ada))));

    assert!(game[ada].is_host() && game[bob].me().unwrap().pauses_left == 1);

    let ships = game.sim().ships();
    game.ask(ada, Request::Resume).unwrap();
    game.run(30.0);
    assert!(game.sim().ships() > ships);

    // The ban has moved to its own file, and the old save is nobody's to delete.
    (0..4).for_each(|_| game.restart(&lobby_of(3), &saves));
    let eve = game.join("Eve");
    assert!(game.closed_by(eve) == Some("banned") && files(&data)[0] == "000001.save");
}
