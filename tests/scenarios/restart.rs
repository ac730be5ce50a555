//! A server stops or is killed, and the next one carries on from its saves.

use myriad_host::Start;
use myriad_protocol::control::{OrderNumber, Phase, Reason, Request};
use myriad_protocol::{Mix, Order, Tick};
use myriad_server::ServerOptions;
use myriad_session::Event;
use myriad_sim::Command;
use myriad_store::save::{Saves, Saving};

use crate::harness::{GREEN, GuestId, MemoryDisk, RED, SteppedGame, lobby_of, sortie, war_of};

fn wait_for(game: &mut SteppedGame, guest: GuestId) {
    game.run(0.1);
    game.plug_in(guest);
}

/// Ada against two real AIs, with a fleet under way.
fn ada_at_war() -> (SteppedGame, ServerOptions, GuestId) {
    let mut options = lobby_of(3);
    options.host.ai = Some("hard".into());
    let (mut game, [ada]) = SteppedGame::new(options.clone()).started_by(["Ada"]);
    let order = sortie(&game[ada]);
    game.order(ada, RED, &order).result.unwrap();
    (game, options, ada)
}

#[test]
fn stopping_twice_gives_the_same_hash_as_never_stopping() {
    let end = Tick(80 * 30);
    let (mut steady, ..) = ada_at_war();
    steady.until("the end", |game| game.tick() == end);

    let (mut game, mut options, ada) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    for threads in [2, 1] {
        game.run(17.3);
        let epoch = game[ada].lobby().unwrap().epoch;
        options.host.threads = Some(threads);
        game.restart(&options, &saves);
        wait_for(&mut game, ada);
        assert_ne!(game[ada].lobby().unwrap().epoch, epoch);
        assert_eq!(game[ada].replica().epoch(), Some(game[ada].lobby().unwrap().epoch));
    }
    game.until("the end", |game| game.tick() == end);

    assert_eq!(game.state_hash(), steady.state_hash());
    assert!(game.was_told(ada, "nothing was lost") && !game.was_told(ada, "went back"));
}

#[test]
fn a_crash_that_goes_back_to_the_lobby_is_told_as_a_crash() {
    let (options, saves) = (lobby_of(2), Saves::new(MemoryDisk::default()));
    let (mut game, [ada]) = SteppedGame::new(options.clone()).joined_by(["Ada"]);
    game.restart(&options, &saves);
    wait_for(&mut game, ada);
    assert!(game.was_told(ada, "has restarted") && !game.was_told(ada, "cut off"));

    // This server does not save by itself, as if its disk were full.
    game.start(&[ada]);
    game.crash(&options, &saves).unwrap();
    wait_for(&mut game, ada);

    assert_eq!(game.phase(ada), Phase::Lobby);
    assert!(game.was_told(ada, "was cut off, and is back in the lobby"));
}

#[test]
fn seats_bans_and_a_pause_outlast_a_restart() {
    let (options, saves) = (lobby_of(3), Saves::new(MemoryDisk::default()));
    let (mut game, [ada, bob, eve]) =
        SteppedGame::new(options.clone()).joined_by(["Ada", "Bob", "Eve"]);
    game.ask(ada, Request::Ban(game.id(eve))).unwrap();
    game.start(&[ada, bob]);
    game.ask(bob, Request::Pause).unwrap();
    game.run(20.0);
    let (members, paused_at) = (Vec::from_iter(game[ada].members().cloned()), game.tick());

    game.restart(&options, &saves);
    [bob, ada].into_iter().for_each(|guest| wait_for(&mut game, guest));

    assert_eq!(Vec::from_iter(game[ada].members().cloned()), members);
    assert_eq!((game[bob].team(), game.tick()), (Some(GREEN), paused_at));
    let eve = game.join("Eve");
    assert_eq!(game.closed_by(eve), Some("banned"));
    let rest = game.until("the pause's end", |game| game.phase(ada) == Phase::Playing);
    assert!((35.0..40.0).contains(&rest), "{rest}");
}

#[test]
fn the_autopilot_takes_over_only_from_a_player_who_stays_away() {
    let (mut game, options, ada) = ada_at_war();
    let commands = |game: &SteppedGame| game.sim().log().len();
    let before = commands(&game);
    game.restart(&options, &Saves::new(MemoryDisk::default()));
    game.unplug(ada);

    let waited = game.until("the autopilot", |game| commands(game) > before);
    assert!((19.0..21.0).contains(&waited), "{waited}");
}

#[test]
fn a_continued_local_game_waits_for_its_player_although_they_had_left() {
    let (mut game, mut options, ada) = ada_at_war();
    game.unplug(ada);
    options.host.start = Start::FirstPlayer;
    game.restart(&options, &Saves::new(MemoryDisk::default()));

    let (_, command) = game.sim().log().last().unwrap();
    assert!(matches!(command, Command::Attend { team: RED, attended: true }), "{command:?}");
}

#[test]
fn after_a_crash_players_are_told_and_stale_orders_are_refused() {
    let (mut game, options, ada) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    // A clean stop must not vouch for the crash that follows it.
    game.restart(&options, &saves);
    let saved_at = game.tick();
    game.run(10.0);
    // She is in a later session than the saved one, and Bob is not in the save at all.
    let (old_ada, ada, bob) = (ada, game.join("Ada"), game.watch("Bob"));
    assert_eq!(game.closed_by(old_ada), Some("replaced"));
    game[ada].order(&Order::Mix(Mix::Heavy)).unwrap();

    game.crash(&options, &saves).unwrap();
    assert_eq!(game.tick(), saved_at);
    [ada, bob].into_iter().for_each(|guest| wait_for(&mut game, guest));

    assert_eq!(game[ada].team(), Some(RED));
    assert!([ada, bob].iter().all(|&guest| game.was_told(guest, "the match went back to 0:00")));
    let stale = game.replies(ada).next().unwrap().result.clone().unwrap_err();
    assert!(stale.is(Reason::OtherMatch), "{stale}");
    let reply = game.order(ada, RED, &Order::Mix(Mix::Swarm));
    assert!(reply.result.is_ok() && reply.number == OrderNumber(3), "{reply:?}");
}

#[test]
fn a_lobby_keeps_its_settings_unless_the_flags_have_changed() {
    let (mut options, saves) = (lobby_of(3), Saves::new(MemoryDisk::default()));
    let (mut game, [ada]) = SteppedGame::new(options.clone()).joined_by(["Ada"]);
    game.ask(ada, Request::SetTeams(5)).unwrap();
    game.ask(ada, Request::Sit(Some(myriad_protocol::TeamId(4)))).unwrap();
    let seen =
        |game: &SteppedGame| (game[ada].lobby().unwrap().seats.len(), game[ada].team().unwrap().0);

    game.restart(&options, &saves);
    wait_for(&mut game, ada);
    assert_eq!(seen(&game), (5, 4));

    options.host.game.teams = Some(2);
    game.restart(&options, &saves);
    wait_for(&mut game, ada);
    assert_eq!(seen(&game), (2, 0));
}

#[test]
fn changed_flags_wait_for_the_next_match() {
    let rules = crate::harness::rules_file("[victory]\ndeadline_seconds = 10");
    let (mut options, saves) = (war_of(3), Saves::new(MemoryDisk::default()));
    options.host.game.rules = Some(rules.path().into());
    let mut game = SteppedGame::new(options.clone());
    let teams = |game: &SteppedGame| game.sim().chart().teams.len();

    (options.host.game.teams, options.host.game.rules) = (Some(2), None);
    for _ in 0..2 {
        game.run(1.0);
        game.restart(&options, &saves);
        assert_eq!(teams(&game), 3);
    }
    // The saved rules end it, although their file is no longer named.
    game.until("the next match", |game| teams(game) == 2);
}

#[test]
fn a_fresh_start_keeps_the_bans() {
    let (mut game, mut options, ada) = ada_at_war();
    let eve = game.watch("Eve");
    game.ask(ada, Request::Ban(game.id(eve))).unwrap();

    options.host.saving = Saving::Fresh;
    game.restart(&options, &Saves::new(MemoryDisk::default()));

    assert!(game.host.simulation().is_none());
    let eve = game.join("Eve");
    assert_eq!(game.closed_by(eve), Some("banned"));
}

#[test]
fn the_graphs_and_events_are_whole_for_a_late_joiner_after_a_restart() {
    let (mut game, options, ada) = ada_at_war();
    game.until("a capture", |game| !game[ada].replica().history().events().is_empty());
    let before = game[ada].replica().history();

    game.restart(&options, &Saves::new(MemoryDisk::default()));
    wait_for(&mut game, ada);
    let late = game.watch("Late");
    game.ask(ada, Request::Pause).unwrap();
    game.run(2.0);

    let after = game[late].replica().history();
    assert_eq!(after, game[ada].replica().history());
    assert!(before.samples().len() > 5 && after.samples().starts_with(before.samples()));
    assert_eq!(after.events()[0], before.events()[0]);
    let (place, _) = after.lines("territory").next().unwrap();
    assert_eq!((after.samples()[0].tick, after.samples()[0].values[place]), (Tick(0), 1));
}

#[test]
fn a_clean_stop_neither_hides_an_earlier_crash_nor_locks_out_a_session_that_it_forgot() {
    let (mut game, options, _) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    saves.store(&game.host.save()).unwrap();
    let (ada, bob) = (game.join("Ada"), game.watch("Bob"));
    [ada, bob].into_iter().for_each(|guest| game.unplug(guest));

    game.crash(&options, &saves).unwrap();
    game.restart(&options, &saves);
    [ada, bob].into_iter().for_each(|guest| wait_for(&mut game, guest));

    assert_eq!((game.closed_by(ada), game[ada].team()), (None, Some(RED)));
    for guest in [ada, bob] {
        assert!(game.was_told(guest, "was cut off") && !game.was_told(guest, "nothing was lost"));
    }
}

#[test]
fn news_of_a_crash_comes_once_however_many_connections_break_before_it() {
    let (mut game, options, ada) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    saves.store(&game.host.save()).unwrap();
    game.crash(&options, &saves).unwrap();

    // The server has let her in again, and its answer is lost.
    game.until("her hello", |game| game.answers_under_way(ada));
    game.cut(ada);
    wait_for(&mut game, ada);
    game.cut(ada);
    wait_for(&mut game, ada);

    let is_news = |it: &&Event| matches!(it, Event::Notice(text) if text.contains("was cut off"));
    assert_eq!(game.events(ada).iter().filter(is_news).count(), 1);
}
