//! A match that is left is kept, and only the server's own autosaves are ever deleted.

use myriad_host::admin::Directive;
use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{Mix, Order};
use myriad_server::ServerOptions;
use myriad_store::disk::Storage;
use myriad_store::save::{SaveKind, SaveListing, Saves, Saving};

use crate::harness::{GREEN, GuestId, MemoryDisk, RED, SteppedGame, lobby_of, war_of};

fn friends_at_war(options: &ServerOptions, saves: &Saves) -> (SteppedGame, GuestId, GuestId) {
    let (mut game, [ada, bob]) = SteppedGame::saving(options, saves).started_by(["Ada", "Bob"]);
    game.run(3.0);
    (game, ada, bob)
}

fn of_kind(saves: &Saves, kind: SaveKind) -> Vec<SaveListing> {
    saves.list().unwrap().into_iter().filter(|save| save.kind == kind).collect()
}

fn save_as(name: &str) -> Directive {
    Directive::Save { name: Some(name.parse().unwrap()) }
}

#[test]
fn a_match_left_overnight_waits_for_its_players_whoever_watches() {
    let (mut game, ada, bob) = friends_at_war(&lobby_of(3), &Saves::new(MemoryDisk::default()));
    game.ask(ada, Request::Pause).unwrap();
    let (paused_at, eve) = (game.tick(), game.join("Eve"));
    [ada, bob].into_iter().for_each(|guest| game.unplug(guest));

    game.skip(9 * 3600);
    assert!(game[eve].rights().is_waiting && game[eve].strategic().is_some());
    assert!(
        game.ask(eve, Request::Sit(None)).unwrap_err().message.contains("waits for its players")
    );
    assert_eq!(game.tick(), paused_at);

    let ada = game.join("Ada");
    assert_eq!((game.phase(ada), game[ada].team()), (Phase::Playing, Some(RED)));
    assert!(game.tick() > paused_at && !game[eve].rights().is_waiting);
}

#[test]
fn a_newcomer_may_shelve_it_after_five_minutes_and_the_admin_brings_it_back() {
    let saves = Saves::new(MemoryDisk::default());
    let (mut game, ada, bob) = friends_at_war(&lobby_of(2), &saves);
    game.order(bob, GREEN, &Order::Mix(Mix::Heavy)).result.unwrap();
    [ada, bob].into_iter().for_each(|guest| game.unplug(guest));
    game.skip(20);
    let (left_at, hash, cy) = (game.tick(), game.state_hash(), game.join("Cy"));
    assert!(game.ask(cy, Request::Rematch).unwrap_err().is(Reason::WrongPhase));

    game.skip(300);
    assert!(game[cy].rights().starts_anew);
    game.ask(cy, Request::Rematch).unwrap();
    game.start(&[cy]);
    game.skip(200);
    let [shelved] = &of_kind(&saves, SaveKind::Shelved)[..] else { panic!("{:?}", saves.list()) };
    assert_eq!((shelved.tick, shelved.players.len()), (Some(left_at), 2));

    game.admin(Directive::Load { name: shelved.name.clone() }).unwrap();
    assert_eq!((game.tick(), game.state_hash(), game[cy].team()), (left_at, hash, None));
    let [bob, ada] = ["Bob", "Ada"].map(|who| game.join(who));
    assert!(game[ada].is_host() && game[bob].team() == Some(GREEN));
    game.order(bob, GREEN, &Order::Mix(Mix::Swarm)).result.unwrap();
    assert_eq!(of_kind(&saves, SaveKind::Shelved).len(), 2, "Cy's match is kept too");
}

#[test]
fn with_no_room_to_watch_a_waiting_match_does_not_lock_newcomers_out_for_ever() {
    let (mut options, saves) = (lobby_of(2), Saves::new(MemoryDisk::default()));
    options.host.max_spectators = 0;
    let (mut game, ada, bob) = friends_at_war(&options, &saves);
    [ada, bob].into_iter().for_each(|guest| game.unplug(guest));
    game.skip(301);
    let cy = game.join("Cy");
    assert_eq!((game.phase(cy), of_kind(&saves, SaveKind::Shelved).len()), (Phase::Lobby, 1));
}

#[test]
fn a_new_match_shelves_the_old_as_far_as_its_journal_goes() {
    let (mut options, saves) = (lobby_of(2), Saves::new(MemoryDisk::default()));
    let (mut game, ..) = friends_at_war(&options, &saves);
    let reached = game.tick();
    options.host.saving = Saving::Fresh;
    game.crash(&options, &saves).unwrap();
    game.skip(200);
    assert_eq!(game.host.phase(), Phase::Lobby);

    options.host.saving = Saving::Load("shelved".into());
    game.crash(&options, &saves).unwrap();
    assert_eq!(game.tick(), reached);
}

#[test]
fn a_match_that_finds_no_room_on_the_shelf_is_kept_until_there_is_some() {
    let disk = MemoryDisk::default();
    let saves = Saves::new(disk.clone());
    let (mut game, ..) = friends_at_war(&lobby_of(2), &saves);
    disk.set_full(true);
    assert_eq!(&*game.admin(Directive::Next).unwrap_err().code, "not_saved");
    disk.set_full(false);
    game.skip(200);
    assert_eq!(of_kind(&saves, SaveKind::Shelved).len(), 1);
}

#[test]
fn saves_that_were_asked_for_renamed_or_put_there_are_never_deleted() {
    let disk = MemoryDisk::default();
    let saves = Saves::new(disk.clone());
    let mut game = SteppedGame::saving(&war_of(2), &saves);
    let backup = disk.files()["saves/000001.save"].clone();
    game.admin(Directive::Save { name: None }).unwrap();
    game.admin(save_as("Before the siege")).unwrap();
    game.skip(200);

    let [newest, before, oldest] = &of_kind(&saves, SaveKind::Automatic)[..] else { panic!() };
    let path = |name: &str| format!("saves/{name}.save");
    disk.rename(&path(&oldest.name), &path("20261230-final")).unwrap();
    for name in ["000001", &before.name] {
        disk.write(&path(name), &backup).unwrap();
    }
    game.skip(200);

    let mut kept: Vec<_> = of_kind(&saves, SaveKind::Kept).into_iter().map(|it| it.name).collect();
    kept.sort();
    assert_eq!(
        kept,
        ["000001", "000002-manual", "000003-Before the siege", &before.name, "20261230-final"]
    );
    assert!(!disk.files().contains_key(&path(&newest.name)));
}

#[test]
fn a_renamed_save_is_not_resumed_for_the_number_in_its_name() {
    let disk = MemoryDisk::default();
    let saves = Saves::new(disk.clone());
    let mut game = SteppedGame::saving(&war_of(2), &saves);
    game.run(2.0);
    game.stop(&saves).unwrap();
    let stopped_at = game.tick();
    disk.rename("saves/000001.save", "saves/20261230-start.save").unwrap();
    game.crash(&war_of(2), &saves).unwrap();
    assert_eq!(game.tick(), stopped_at);
}

#[test]
fn going_back_by_either_way_undoes_the_war_and_not_a_ban() {
    let disk = MemoryDisk::default();
    let (options, saves) = (lobby_of(2), Saves::new(disk.clone()));
    let (mut game, ada, bob) = friends_at_war(&options, &saves);
    let early = game.tick();
    game.admin(save_as("early")).unwrap();
    game.ask(ada, Request::Ban(game.id(bob))).unwrap();
    game.run(5.0);
    let assert_back = |game: &mut SteppedGame| {
        assert!(game.tick().since(early).seconds() < 0.5);
        let bob = game.join("Bob");
        assert_eq!(game.closed_by(bob), Some("banned"));
    };

    game.admin(Directive::Load { name: "EARLY".into() }).unwrap();
    assert_back(&mut game);
    assert!(game.admin(Directive::Load { name: "late".into() }).unwrap_err().is(Reason::Invalid));

    game.run(5.0);
    game.stop(&saves).unwrap();
    let later = disk
        .files()
        .into_keys()
        .filter(|path| path.ends_with(".save"))
        .skip_while(|it| !it.contains("early"));
    later.skip(1).for_each(|path| disk.remove(&path).unwrap());
    game.crash(&options, &saves).unwrap();
    assert_back(&mut game);
}

#[test]
fn a_load_test_s_flags_neither_play_in_people_s_match_nor_resume_another_size() {
    let (mut load, saves) = (war_of(2), Saves::new(MemoryDisk::default()));
    load.host.game.ships = Some(400);
    let (mut game, ..) = friends_at_war(&lobby_of(2), &saves);
    let message = game.crash(&load, &saves).unwrap_err().to_string();
    assert!(message.contains("--data-dir") && message.contains("--new-match"), "{message}");

    let saves = Saves::new(MemoryDisk::default());
    let mut game = SteppedGame::saving(&load, &saves);
    load.host.game.ships = Some(2000);
    game.restart(&load, &saves);
    assert!(game.sim().ships() > 1800);
}
