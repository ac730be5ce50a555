//! Who is in the fog, who is delayed, and when that ends.

use std::time::Duration;

use myriad_host::Start;
use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{AllianceId, Order, TeamId};
use myriad_server::ServerOptions;
use myriad_store::save::Saves;

use crate::harness::{BLUE, GREEN, Guest, MemoryDisk, RED, Table, lobby_of, rules_file};

fn frontier(teams: u8, delay_seconds: Option<u64>) -> ServerOptions {
    let mut options = lobby_of(teams);
    options.host.game.preset = Some("frontier".into());
    options.host.spectator_delay = delay_seconds.map(Duration::from_secs);
    options
}

/// The teams that the guest has ships of.
fn teams_seen(table: &Table, guest: Guest) -> Vec<TeamId> {
    let mut teams: Vec<_> = table[guest].replica().ships().map(|(_, ship)| ship.team).collect();
    teams.sort();
    teams.dedup();
    teams
}

fn seconds_behind(table: &Table, guest: Guest) -> u32 {
    let shown = table[guest].replica().stamp().unwrap().tick;
    table.tick().since(shown).seconds() as u32
}

#[test]
fn leaving_the_seat_or_the_server_does_not_lift_the_fog_and_the_status_counts_no_hidden_ship() {
    let mut table = Table::new(frontier(3, Some(0)));
    let (ada, eve) = (table.join("Ada"), table.watch("Eve"));
    table.start(&[ada]);
    table.run(2.5);
    assert_eq!(
        (teams_seen(&table, ada), teams_seen(&table, eve)),
        (vec![RED], vec![RED, GREEN, BLUE])
    );
    let ships = |table: &Table, guest| table[guest].status().unwrap().ships;
    assert!(ships(&table, ada) > 0 && ships(&table, ada) * 2 < ships(&table, eve));

    table.ask(ada, Request::Spectate).unwrap();
    assert_eq!(teams_seen(&table, ada), [RED]);
    let again = table.watch("Ada");
    assert_eq!(teams_seen(&table, again), [RED]);
    assert!(ships(&table, again) * 2 < ships(&table, eve));

    table.ask(eve, Request::Sit(Some(GREEN))).unwrap();
    assert_eq!(teams_seen(&table, eve), [GREEN]);
}

#[test]
fn the_beaten_stay_in_their_ally_s_fog_then_watch_with_the_delay_until_the_match_ends() {
    let mut table = Table::new(frontier(4, Some(5)));
    let [ada, bob, cy] = ["Ada", "Bob", "Cy"].map(|who| table.join(who));
    let ours = table[ada].lobby().unwrap().seats[0].alliance;
    table.ask(ada, Request::SetAlliance(GREEN, ours)).unwrap();
    table.start(&[ada, bob, cy]);

    table.order(ada, RED, &Order::Surrender).result.unwrap();
    table.run(10.0);
    assert_eq!((teams_seen(&table, ada), seconds_behind(&table, ada)), (vec![GREEN], 0));

    table.order(bob, GREEN, &Order::Surrender).result.unwrap();
    table.until("the fog to lift", |table| table[bob].strategic().unwrap().fog.is_none());
    table.run(1.0);
    assert!(table[bob].strategic().unwrap().teams[GREEN.index()].defeated);
    assert_eq!((teams_seen(&table, ada).len(), seconds_behind(&table, ada)), (2, 5));
    assert_eq!((teams_seen(&table, cy), seconds_behind(&table, cy)), (vec![BLUE], 0));

    table.order(cy, BLUE, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(ada) == Phase::Ended);
    table.run(0.5);
    for guest in [ada, cy] {
        let state = table[guest].strategic().unwrap();
        assert!(state.standing.outcome.is_some() && state.fog.is_none() && state.delay.is_none());
    }
}

#[test]
fn the_end_of_the_match_lifts_the_winner_s_fog() {
    let (mut table, [ada, bob]) = Table::new(frontier(2, None)).started_by(["Ada", "Bob"]);
    assert!(table[ada].strategic().unwrap().fog.is_some());
    table.order(bob, GREEN, &Order::Surrender).result.unwrap();
    table.run(0.5);
    assert!(table[ada].strategic().unwrap().fog.is_none());
}

#[test]
fn the_preset_s_delay_begins_only_when_somebody_plays() {
    let mut options = frontier(2, None);
    options.host.start = Start::Auto;
    let mut table = Table::new(options);
    let (eve, ada) = (table.watch("Eve"), table.join("Ada"));
    table.run(2.0);
    assert_eq!((table[eve].strategic().unwrap().delay, seconds_behind(&table, eve)), (None, 0));

    table.ask(ada, Request::Sit(None)).unwrap();
    table.run(3.0);
    let delay = table[eve].strategic().unwrap().delay.unwrap();
    assert_eq!((delay.behind.seconds(), delay.starts_in.seconds()), (60.0, 57.0));
    assert_eq!((seconds_behind(&table, eve), seconds_behind(&table, ada)), (3, 0));
}

#[test]
fn the_seed_that_players_know_does_not_determine_their_match() {
    let salts = [(); 2].map(|()| {
        let (table, _) = Table::new(frontier(2, None)).started_by(["Ada"]);
        table.sim().setup().salt
    });
    assert_ne!(salts[0], salts[1]);
}

#[test]
fn rules_that_turn_fog_on_delay_spectators_unless_they_say_otherwise() {
    for (more, delay) in [("", Some(60.0)), ("[spectators]\ndelay_seconds = 0", None)] {
        let (mut options, rules) =
            (lobby_of(2), rules_file(&format!("[fog]\nenabled = true\n{more}")));
        options.host.game.rules = Some(rules.path().into());
        let (mut table, _) = Table::new(options).started_by(["Ada"]);
        let second = table.watch("Second profile");
        assert_eq!(table[second].strategic().unwrap().delay.map(|it| it.behind.seconds()), delay);
    }
}

#[test]
fn a_watcher_who_sits_down_and_gets_up_is_delayed_again() {
    let (mut table, _) = Table::new(frontier(3, None)).started_by(["Ada"]);
    let max = table.watch("Max");
    table.ask(max, Request::Sit(Some(BLUE))).unwrap();
    table.ask(max, Request::Spectate).unwrap();
    table.run(6.0);
    assert!(seconds_behind(&table, max) >= 6 && table[max].strategic().unwrap().delay.is_some());
}

#[test]
fn a_restart_does_not_show_spectators_the_present() {
    let (options, saves) = (frontier(2, Some(10)), Saves::new(MemoryDisk::default()));
    let (mut table, _) = Table::new(options.clone()).started_by(["Ada"]);
    table.run(20.0);
    table.restart(&options, &saves);
    let resumed_at = table.tick();

    let eve = table.watch("Eve");
    table.run(8.0);
    let state = table[eve].strategic().unwrap();
    assert!(
        teams_seen(&table, eve).is_empty() && state.planets.iter().all(|it| it.owner.is_none())
    );
    let last_sample = table[eve].replica().history().samples().last().map(|it| it.tick);
    assert!(last_sample.is_some_and(|tick| resumed_at.since(tick).seconds() >= 10.0));

    table.run(4.0);
    assert_eq!((teams_seen(&table, eve), seconds_behind(&table, eve)), (vec![RED, GREEN], 10));
}

#[test]
fn nobody_gets_into_an_alliance_s_sight_unasked() {
    let (mut table, [ada, max]) = Table::new(frontier(4, None)).joined_by(["Ada", "Max"]);
    let ally = || Request::SetAlliance(GREEN, AllianceId(0));
    assert!(table.ask(max, ally()).unwrap_err().is(Reason::ConsentNeeded));
    table.ask(ada, Request::Consent(table.id(max), false)).unwrap();
    table.ask(ada, Request::SetAlliance(BLUE, AllianceId(0))).unwrap();
    table.start(&[ada, max]);
    assert!(!table[ada].chart().unwrap().allied(RED, GREEN));

    // Blue is an AI's, and sees all that red sees.
    let second = table.join("Second profile");
    assert!(table.ask(second, Request::Sit(Some(BLUE))).unwrap_err().is(Reason::ConsentNeeded));
    table.ask(second, Request::Sit(None)).unwrap();
    assert_eq!(teams_seen(&table, second), [TeamId(3)]);
}

#[test]
fn with_no_room_to_watch_a_second_profile_is_not_put_on_the_opponent_s_team() {
    let mut options = frontier(2, Some(600));
    (options.host.start, options.host.max_spectators) = (Start::Auto, 0);
    let mut table = Table::new(options);
    let [ada, bob, second] = ["Ada", "Bob", "Second profile"].map(|who| table.join(who));
    assert_eq!(table.closed_by(second), Some("full"));
    assert!(table.ask(bob, Request::Sit(table[ada].team())).is_err());
}
