//! A match goes on from a moment of a replay.

use std::path::Path;

use myriad_host::PlayOn;
use myriad_protocol::Tick;
use myriad_protocol::control::{Phase, Request};
use myriad_replay::Replay;
use myriad_store::replay::PastMoment;
use tempfile::{NamedTempFile, TempDir};

use crate::harness::recorded::{end, recorded, replays};
use crate::harness::{GREEN, RED, SteppedGame, lobby_of, sortie};

#[test]
fn with_the_same_orders_any_moment_leads_to_the_original_s_hash() {
    let (folder, mut game, [ada, bob]) = recorded(lobby_of(2));
    for _ in 0..3 {
        game.run(6.0);
        game.order(ada, RED, &sortie(&game[ada])).result.unwrap();
    }
    game.run(3.0);
    let (last, hash) = (game.tick(), game.state_hash());
    game.run(1.0);
    end(&mut game, bob);

    for at in [0, 250, 500].map(Tick) {
        let PastMoment { mut simulation, later, .. } =
            PastMoment::of(&replays(&folder)[0], at, 1).unwrap();
        assert!(at.since(simulation.tick()).0 < 3);
        let mut later = later.into_iter().peekable();
        while simulation.tick() < last {
            while let Some((_, command)) = later.next_if(|it| it.0 <= simulation.tick()) {
                simulation.command(command).unwrap();
            }
            simulation.step();
        }
        assert_eq!(simulation.state_hash(), hash, "from {at:?}");
    }
}

#[test]
fn the_loser_takes_their_team_again_in_a_new_match_that_can_itself_be_played_on_from() {
    let (folder, mut game, [ada, bob]) = recorded(lobby_of(2));
    game.order(ada, RED, &sortie(&game[ada])).result.unwrap();
    game.run(12.0);
    end(&mut game, bob);
    let replay = replays(&folder).remove(0);
    let before = std::fs::read(&replay).unwrap();

    let mut options = lobby_of(4);
    options.host.play_on =
        Some(PlayOn { replay: replay.clone(), at: Tick(300), team: Some(GREEN) });
    let (sequels, mut game, [bob, ada]) = recorded(options);
    assert_eq!([bob, ada].map(|it| game[it].team()), [Some(GREEN), Some(RED)]);
    assert!((300..330).contains(&game.tick().0));
    game.order(bob, GREEN, &sortie(&game[bob])).result.unwrap();
    game.run(5.0);
    end(&mut game, ada);

    assert!(std::fs::read(&replay).unwrap() == before);
    let again = PastMoment::of(&replays(&sequels)[0], Tick(420), 1).unwrap();
    assert_eq!(again.simulation.tick(), Tick(420));
}

#[test]
fn a_released_replay_is_played_on_from_since_its_simulation_is_this_one() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1.myriad-replay");
    assert_eq!(PastMoment::of(&released, Tick(90), 1).unwrap().simulation.tick(), Tick(90));
}

#[test]
fn a_replay_that_another_simulation_made_plays_and_says_why_it_has_no_sequel() {
    // The setup of one war, before the pictures of another.
    let [(opening, _), (_, rest)] = [7, 8].map(|seed| {
        let mut options = lobby_of(2);
        options.host.game.seed = Some(seed);
        let (folder, mut game, [_, bob]) = recorded(options);
        game.run(5.0);
        end(&mut game, bob);
        let mut bytes = std::fs::read(&replays(&folder)[0]).unwrap();
        let rest =
            bytes.split_off(44 + u32::from_le_bytes(bytes[28..32].try_into().unwrap()) as usize);
        (bytes, rest)
    });
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, [opening, rest].concat()).unwrap();

    assert_eq!(Replay::open(file.path()).unwrap().seek(Tick(90)).unwrap(), Some(Tick(90)));
    let why = PastMoment::of(file.path(), Tick(90), 1).err().unwrap().to_string();
    assert!(why.contains("simulates differently"), "{why}");
}

#[test]
fn a_solo_player_takes_back_a_defeat_and_nobody_with_an_opponent_does() {
    let (_folder, mut game, [ada, _]) = recorded(lobby_of(2));
    assert!(game.ask(ada, Request::TakeBack).is_err());

    let (folder, mut options) = (TempDir::new().unwrap(), lobby_of(2));
    options.host.replay_folder = Some(folder.path().into());
    let (mut game, [ada]) = SteppedGame::new(options).started_by(["Ada"]);
    game.run(70.0);
    end(&mut game, ada);
    let lost_at = game.sim().outcome().unwrap().at;

    game.ask(ada, Request::TakeBack).unwrap();
    assert!((1800..1803).contains(&lost_at.since(game.tick()).0));
    assert!(matches!(game.phase(ada), Phase::Paused { .. }));
    game.ask(ada, Request::Resume).unwrap();
    game.until("the war", |game| game.phase(ada) == Phase::Playing);
    game.order(ada, RED, &sortie(&game[ada])).result.unwrap();
    game.host.wait_for_recording();
    assert_eq!(replays(&folder).len(), 2, "what was undone is kept");
}
