//! Seats, settings, readiness and the countdown.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{AllianceId, Order, TeamId};
use myriad_session::Event;

use crate::harness::{BLUE, GREEN, RED, Table, lobby_of, name, sortie, war_of};

#[test]
fn the_leader_s_settings_reach_everybody_and_make_the_match() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    let first_map = table[bob].chart().unwrap().clone();

    table.ask(ada, Request::SetSeed(99)).unwrap();
    table.ask(ada, Request::SetTeams(3)).unwrap();
    table.ask(ada, Request::SetAi(BLUE, name("Hard"))).unwrap();
    table.ask(bob, Request::SetAlliance(GREEN, AllianceId(0))).unwrap();

    let preview = table[bob].chart().unwrap().clone();
    assert_ne!(preview.planets, first_map.planets);
    assert_eq!((preview.seed, preview.teams.len(), preview.allied(RED, GREEN)), (99, 3, true));
    assert_eq!(&*table[bob].lobby().unwrap().seats[BLUE.index()].ai, "hard");
    table.start(&[ada, bob]);
    assert_eq!(table[bob].chart(), Some(&preview));
}

#[test]
fn another_preset_brings_its_own_number_of_teams() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).joined_by(["Ada"]);
    table.ask(ada, Request::SetPreset(name("EPIC"))).unwrap();
    let lobby = table[ada].lobby().unwrap();
    assert_eq!((&*lobby.preset, lobby.seats.len()), ("epic", 16));
}

#[test]
fn a_bad_request_is_refused_with_its_reason_and_changes_nothing() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob, eve) = (table.join("Ada"), table.join("Bob"), table.watch("Eve"));
    let before = table[ada].lobby().cloned();

    for (guest, request, reason, words) in [
        (bob, Request::SetSeed(1), Reason::NotLeader, "Only Ada"),
        (bob, Request::SetAlliance(RED, AllianceId(1)), Reason::NotLeader, "Only Ada"),
        (bob, Request::Start, Reason::NotLeader, "Only Ada"),
        (ada, Request::SetPreset(name("chess")), Reason::Invalid, "skirmish"),
        (ada, Request::SetAi(RED, name("/etc/hosts")), Reason::Invalid, "no AI"),
        (ada, Request::SetAi(TeamId(9), name("easy")), Reason::Invalid, "no such team"),
        (ada, Request::SetTeams(200), Reason::Invalid, "2 to 32"),
        (ada, Request::SetAlliance(GREEN, AllianceId(0)), Reason::Invalid, "nobody to fight"),
        (ada, Request::SetAlliance(GREEN, AllianceId(200)), Reason::Invalid, "alliances"),
        (ada, Request::Pause, Reason::WrongPhase, "no match"),
        (ada, Request::Rematch, Reason::WrongPhase, "follow a match"),
        (eve, Request::Ready(true), Reason::Spectator, "take a seat"),
        (eve, Request::Sit(None), Reason::SeatTaken, "Every team"),
        (eve, Request::Sit(Some(TeamId(9))), Reason::Invalid, "no such team"),
    ] {
        let why = table.ask(guest, request).unwrap_err();
        assert!(why.is(reason) && why.message.contains(words), "{why:?}");
    }
    assert_eq!(table[ada].lobby().cloned(), before);
}

#[test]
fn two_players_can_share_a_team_and_the_latest_order_shows_its_author() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    table.share(bob, ada);
    table.start(&[ada, bob]);

    let fleet = table.order(ada, RED, &sortie(&table[ada])).fleets[0];
    assert_eq!(table[bob].strategic().unwrap().fleets[&fleet].author, Some(table.id(ada)));
    let recall = Order::Recall { from: vec![myriad_protocol::Source::Fleet(fleet)] };
    table.order(bob, RED, &recall).result.unwrap();
    assert_eq!(table[ada].strategic().unwrap().fleets[&fleet].author, Some(table.id(bob)));
}

#[test]
fn second_thoughts_or_new_settings_stop_the_countdown() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    table.ask(ada, Request::Ready(true)).unwrap();
    assert_eq!(table.phase(bob), Phase::Lobby);

    for (guest, objection) in [(bob, Request::Ready(false)), (ada, Request::SetSeed(1))] {
        table.ask(bob, Request::Ready(true)).unwrap();
        assert!(matches!(table.phase(ada), Phase::Countdown { .. }));
        table.ask(guest, objection).unwrap();
        table.run(5.0);
        assert_eq!(table.phase(ada), Phase::Lobby);
    }
    assert!(table[ada].members().all(|member| !member.ready));
}

#[test]
fn a_player_whose_team_is_removed_gets_another() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    table.ask(bob, Request::Sit(Some(TeamId(3)))).unwrap();
    table.ask(ada, Request::SetTeams(2)).unwrap();
    assert_eq!(table[bob].team(), Some(GREEN));
}

#[test]
fn a_seat_in_the_lobby_is_kept_for_half_a_minute() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    table.unplug(bob);
    let waited = table.until("the seat to be freed", |table| table[ada].members().count() == 1);
    assert_eq!(waited.round(), 30.0);
}

#[test]
fn an_autostart_server_runs_with_nobody_there_and_follows_one_match_with_the_next() {
    let mut table = Table::new(war_of(2));
    table.run(2.0);
    let ada = table.join("Ada");
    assert!(table[ada].replica().stamp().unwrap().tick.seconds() >= 2.0);

    table.ask(ada, Request::Sit(None)).unwrap();
    table.run(300.0);
    table.order(ada, RED, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(ada) == Phase::Ended);
    let waited = table.until("the next match", |table| table.phase(ada) == Phase::Playing);
    assert_eq!((waited.round(), table[ada].team()), (30.0, Some(RED)));
}

#[test]
fn a_sync_is_answered_once_after_the_requests_before_it_even_across_a_drop() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).joined_by(["Ada"]);
    let syncs = |table: &Table| table.events(ada).iter().filter(|&e| *e == Event::Synced).count();

    table[ada].sync();
    table.run(0.01);
    table.cut(ada);
    table[ada].request(Request::SetSeed(5));
    table[ada].sync();
    table.until("an answer", |table| syncs(table) > 0);

    assert_eq!(table[ada].lobby().unwrap().seed, 5);
    table.run(5.0);
    assert_eq!(syncs(&table), 2);
}
