//! A server stops or is killed, and the next one carries on from its saves.

use myriad_host::Start;
use myriad_protocol::control::{OrderNumber, Phase, Reason, Request};
use myriad_protocol::{Mix, Order, Tick};
use myriad_server::ServerOptions;
use myriad_session::Event;
use myriad_sim::Command;
use myriad_store::save::{Saves, Saving};

use crate::harness::{GREEN, Guest, MemoryDisk, RED, Table, lobby_of, sortie, war_of};

fn wait_for(table: &mut Table, guest: Guest) {
    table.run(0.1);
    table.plug_in(guest);
}

/// Ada against two real AIs, with a fleet under way.
fn ada_at_war() -> (Table, ServerOptions, Guest) {
    let mut options = lobby_of(3);
    options.host.ai = Some("hard".into());
    let (mut table, [ada]) = Table::new(options.clone()).started_by(["Ada"]);
    let order = sortie(&table[ada]);
    table.order(ada, RED, &order).result.unwrap();
    (table, options, ada)
}

#[test]
fn stopping_twice_gives_the_same_hash_as_never_stopping() {
    let end = Tick(80 * 30);
    let (mut steady, ..) = ada_at_war();
    steady.until("the end", |table| table.tick() == end);

    let (mut table, mut options, ada) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    for threads in [2, 1] {
        table.run(17.3);
        let epoch = table[ada].lobby().unwrap().epoch;
        options.host.threads = Some(threads);
        table.restart(&options, &saves);
        wait_for(&mut table, ada);
        assert_ne!(table[ada].lobby().unwrap().epoch, epoch);
        assert_eq!(table[ada].replica().epoch(), Some(table[ada].lobby().unwrap().epoch));
    }
    table.until("the end", |table| table.tick() == end);

    assert_eq!(table.state_hash(), steady.state_hash());
    assert!(table.was_told(ada, "nothing was lost") && !table.was_told(ada, "went back"));
}

#[test]
fn seats_bans_and_a_pause_outlast_a_restart() {
    let (options, saves) = (lobby_of(3), Saves::new(MemoryDisk::default()));
    let (mut table, [ada, bob, eve]) = Table::new(options.clone()).joined_by(["Ada", "Bob", "Eve"]);
    table.ask(ada, Request::Ban(table.id(eve))).unwrap();
    table.start(&[ada, bob]);
    table.ask(bob, Request::Pause).unwrap();
    table.run(20.0);
    let (members, paused_at) = (Vec::from_iter(table[ada].members().cloned()), table.tick());

    table.restart(&options, &saves);
    [bob, ada].into_iter().for_each(|guest| wait_for(&mut table, guest));

    assert_eq!(Vec::from_iter(table[ada].members().cloned()), members);
    assert_eq!((table[bob].team(), table.tick()), (Some(GREEN), paused_at));
    let eve = table.join("Eve");
    assert_eq!(table.closed_by(eve), Some("banned"));
    let rest = table.until("the pause's end", |table| table.phase(ada) == Phase::Playing);
    assert!((35.0..40.0).contains(&rest), "{rest}");
}

#[test]
fn the_autopilot_takes_over_only_from_a_player_who_stays_away() {
    let (mut table, options, ada) = ada_at_war();
    let commands = |table: &Table| table.sim().log().len();
    let before = commands(&table);
    table.restart(&options, &Saves::new(MemoryDisk::default()));
    table.unplug(ada);

    let waited = table.until("the autopilot", |table| commands(table) > before);
    assert!((19.0..21.0).contains(&waited), "{waited}");
}

#[test]
fn a_continued_local_game_waits_for_its_player_although_they_had_left() {
    let (mut table, mut options, ada) = ada_at_war();
    table.unplug(ada);
    options.host.start = Start::FirstPlayer;
    table.restart(&options, &Saves::new(MemoryDisk::default()));

    let (_, command) = table.sim().log().last().unwrap();
    assert!(matches!(command, Command::Attend { team: RED, attended: true }), "{command:?}");
}

#[test]
fn after_a_crash_players_are_told_and_stale_orders_are_refused() {
    let (mut table, options, ada) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    // A clean stop must not vouch for the crash that follows it.
    table.restart(&options, &saves);
    let saved_at = table.tick();
    table.run(10.0);
    // She is in a later session than the saved one, and Bob is not in the save at all.
    let (old_ada, ada, bob) = (ada, table.join("Ada"), table.watch("Bob"));
    assert_eq!(table.closed_by(old_ada), Some("replaced"));
    table[ada].order(&Order::Mix(Mix::Heavy)).unwrap();

    table.crash(&options, &saves).unwrap();
    assert_eq!(table.tick(), saved_at);
    [ada, bob].into_iter().for_each(|guest| wait_for(&mut table, guest));

    assert_eq!(table[ada].team(), Some(RED));
    assert!([ada, bob].iter().all(|&guest| table.was_told(guest, "the match went back to 0:00")));
    let stale = table.replies(ada).next().unwrap().result.clone().unwrap_err();
    assert!(stale.is(Reason::OtherMatch), "{stale}");
    let reply = table.order(ada, RED, &Order::Mix(Mix::Swarm));
    assert!(reply.result.is_ok() && reply.number == OrderNumber(3), "{reply:?}");
}

#[test]
fn a_lobby_keeps_its_settings_unless_the_flags_have_changed() {
    let (mut options, saves) = (lobby_of(3), Saves::new(MemoryDisk::default()));
    let (mut table, [ada]) = Table::new(options.clone()).joined_by(["Ada"]);
    table.ask(ada, Request::SetTeams(5)).unwrap();
    table.ask(ada, Request::Sit(Some(myriad_protocol::TeamId(4)))).unwrap();
    let seen =
        |table: &Table| (table[ada].lobby().unwrap().seats.len(), table[ada].team().unwrap().0);

    table.restart(&options, &saves);
    wait_for(&mut table, ada);
    assert_eq!(seen(&table), (5, 4));

    options.host.game.teams = Some(2);
    table.restart(&options, &saves);
    wait_for(&mut table, ada);
    assert_eq!(seen(&table), (2, 0));
}

#[test]
fn changed_flags_wait_for_the_next_match() {
    let rules = crate::harness::rules_file("[victory]\ndeadline_seconds = 10");
    let (mut options, saves) = (war_of(3), Saves::new(MemoryDisk::default()));
    options.host.game.rules = Some(rules.path().into());
    let mut table = Table::new(options.clone());
    let teams = |table: &Table| table.sim().chart().teams.len();

    (options.host.game.teams, options.host.game.rules) = (Some(2), None);
    for _ in 0..2 {
        table.run(1.0);
        table.restart(&options, &saves);
        assert_eq!(teams(&table), 3);
    }
    // The saved rules end it, although their file is no longer named.
    table.until("the next match", |table| teams(table) == 2);
}

#[test]
fn a_fresh_start_keeps_the_bans() {
    let (mut table, mut options, ada) = ada_at_war();
    let eve = table.watch("Eve");
    table.ask(ada, Request::Ban(table.id(eve))).unwrap();

    options.host.saving = Saving::Fresh;
    table.restart(&options, &Saves::new(MemoryDisk::default()));

    assert!(table.host.simulation().is_none());
    let eve = table.join("Eve");
    assert_eq!(table.closed_by(eve), Some("banned"));
}

#[test]
fn the_graphs_and_events_are_whole_for_a_late_joiner_after_a_restart() {
    let (mut table, options, ada) = ada_at_war();
    table.until("a capture", |table| !table[ada].replica().history().events().is_empty());
    let before = table[ada].replica().history();

    table.restart(&options, &Saves::new(MemoryDisk::default()));
    wait_for(&mut table, ada);
    let late = table.watch("Late");
    table.ask(ada, Request::Pause).unwrap();
    table.run(2.0);

    let after = table[late].replica().history();
    assert_eq!(after, table[ada].replica().history());
    assert!(before.samples().len() > 5 && after.samples().starts_with(before.samples()));
    assert_eq!(after.events()[0], before.events()[0]);
    let (place, _) = after.lines("territory").next().unwrap();
    assert_eq!((after.samples()[0].tick, after.samples()[0].values[place]), (Tick(0), 1));
}

#[test]
fn a_clean_stop_neither_hides_an_earlier_crash_nor_locks_out_a_session_that_it_forgot() {
    let (mut table, options, _) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    saves.store(&table.host.save()).unwrap();
    let (ada, bob) = (table.join("Ada"), table.watch("Bob"));
    [ada, bob].into_iter().for_each(|guest| table.unplug(guest));

    table.crash(&options, &saves).unwrap();
    table.restart(&options, &saves);
    [ada, bob].into_iter().for_each(|guest| wait_for(&mut table, guest));

    assert_eq!((table.closed_by(ada), table[ada].team()), (None, Some(RED)));
    for guest in [ada, bob] {
        assert!(table.was_told(guest, "was cut off") && !table.was_told(guest, "nothing was lost"));
    }
}

#[test]
fn news_of_a_crash_comes_once_however_many_connections_break_before_it() {
    let (mut table, options, ada) = ada_at_war();
    let saves = Saves::new(MemoryDisk::default());
    saves.store(&table.host.save()).unwrap();
    table.crash(&options, &saves).unwrap();

    // The server has let her in again, and its answer is lost.
    table.until("her hello", |table| table.answers_under_way(ada));
    table.cut(ada);
    wait_for(&mut table, ada);
    table.cut(ada);
    wait_for(&mut table, ada);

    let is_news = |it: &&Event| matches!(it, Event::Notice(text) if text.contains("was cut off"));
    assert_eq!(table.events(ada).iter().filter(is_news).count(), 1);
}
