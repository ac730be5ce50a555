//! Who is in the fog, who is delayed, and when that ends.

use std::time::Duration;

use myriad_host::Start;
use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{AllianceId, Order, TeamId};
use myriad_server::ServerOptions;
use myriad_store::save::Saves;

use crate::harness::{BLUE, GREEN, GuestId, MemoryDisk, RED, SteppedGame, lobby_of, rules_file};

fn frontier(teams: u8, delay_seconds: Option<u64>) -> ServerOptions {
    let mut options = lobby_of(teams);
    options.host.game.preset = Some("frontier".into());
    options.host.spectator_delay = delay_seconds.map(Duration::from_secs);
    options
}

/// The teams that the guest has ships of.
fn teams_seen(game: &SteppedGame, guest: GuestId) -> Vec<TeamId> {
    let mut teams: Vec<_> = game[guest].replica().ships().map(|(_, ship)| ship.team).collect();
    teams.sort();
    teams.dedup();
    teams
}

fn seconds_behind(game: &SteppedGame, guest: GuestId) -> u32 {
    let shown = game[guest].replica().stamp().unwrap().tick;
    game.tick().since(shown).seconds() as u32
}

#[test]
fn leaving_the_seat_or_the_server_does_not_lift_the_fog_and_the_status_counts_no_hidden_ship() {
    let mut game = SteppedGame::new(frontier(3, Some(0)));
    let (ada, eve) = (game.join("Ada"), game.watch("Eve"));
    game.start(&[ada]);
    game.run(2.5);
    assert_eq!(
        (teams_seen(&game, ada), teams_seen(&game, eve)),
        (vec![RED], vec![RED, GREEN, BLUE])
    );
    let ships = |game: &SteppedGame, guest| game[guest].status().unwrap().ships;
    assert!(ships(&game, ada) > 0 && ships(&game, ada) * 2 < ships(&game, eve));

    game.ask(ada, Request::Spectate).unwrap();
    assert_eq!(teams_seen(&game, ada), [RED]);
    let again = game.watch("Ada");
    assert_eq!(teams_seen(&game, again), [RED]);
    assert!(ships(&game, again) * 2 < ships(&game, eve));

    game.ask(eve, Request::Sit(Some(GREEN))).unwrap();
    assert_eq!(teams_seen(&game, eve), [GREEN]);
}

#[test]
fn the_beaten_stay_in_their_ally_s_fog_then_watch_with_the_delay_until_the_match_ends() {
    let mut game = SteppedGame::new(frontier(4, Some(5)));
    let [ada, bob, cy] = ["Ada", "Bob", "Cy"].map(|who| game.join(who));
    let ours = game[ada].lobby().unwrap().seats[0].alliance;
    game.ask(ada, Request::SetAlliance(GREEN, ours)).unwrap();
    game.start(&[ada, bob, cy]);

    game.order(ada, RED, &Order::Surrender).result.unwrap();
    game.run(10.0);
    assert_eq!((teams_seen(&game, ada), seconds_behind(&game, ada)), (vec![GREEN], 0));

    game.order(bob, GREEN, &Order::Surrender).result.unwrap();
    game.until("the fog to lift", |game| game[bob].strategic().unwrap().fog.is_none());
    game.run(1.0);
    assert!(game[bob].strategic().unwrap().teams[GREEN.index()].defeated);
    assert_eq!((teams_seen(&game, ada).len(), seconds_behind(&game, ada)), (2, 5));
    assert_eq!((teams_seen(&game, cy), seconds_behind(&game, cy)), (vec![BLUE], 0));

    game.order(cy, BLUE, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(ada) == Phase::Ended);
    game.run(0.5);
    for guest in [ada, cy] {
        let state = game[guest].strategic().unwrap();
        assert!(state.standing.outcome.is_some() && state.fog.is_none() && state.delay.is_none());
    }
}

#[test]
fn the_end_of_the_match_lifts_the_winner_s_fog() {
    let (mut game, [ada, bob]) = SteppedGame::new(frontier(2, None)).started_by(["Ada", "Bob"]);
    assert!(game[ada].strategic().unwrap().fog.is_some());
    game.order(bob, GREEN, &Order::Surrender).result.unwrap();
    game.run(0.5);
    assert!(game[ada].strategic().unwrap().fog.is_none());
}

#[test]
fn the_preset_s_delay_begins_only_when_somebody_plays() {
    let mut options = frontier(2, None);
    options.host.start = Start::Auto;
    let mut game = SteppedGame::new(options);
    let (eve, ada) = (game.watch("Eve"), game.join("Ada"));
    game.run(2.0);
    assert_eq!((game[eve].strategic().unwrap().delay, seconds_behind(&game, eve)), (None, 0));

    game.ask(ada, Request::Sit(None)).unwrap();
    game.run(3.0);
    let delay = game[eve].strategic().unwrap().delay.unwrap();
    assert_eq!((delay.behind.seconds(), delay.starts_in.seconds()), (60.0, 57.0));
    assert_eq!((seconds_behind(&game, eve), seconds_behind(&game, ada)), (3, 0));
}

#[test]
fn the_seed_that_players_know_does_not_determine_their_match() {
    let salts = [(); 2].map(|()| {
        let (game, _) = SteppedGame::new(frontier(2, None)).started_by(["Ada"]);
        game.sim().setup().salt
    });
    assert_ne!(salts[0], salts[1]);
}

#[test]
fn rules_that_turn_fog_on_delay_spectators_unless_they_say_otherwise() {
    for (more, delay) in [("", Some(60.0)), ("[spectators]\ndelay_seconds = 0", None)] {
        let (mut options, rules) =
            (lobby_of(2), rules_file(&format!("[fog]\nenabled = true\n{more}")));
        options.host.game.rules = Some(rules.path().into());
        let (mut game, _) = SteppedGame::new(options).started_by(["Ada"]);
        let second = game.watch("Second profile");
        assert_eq!(game[second].strategic().unwrap().delay.map(|it| it.behind.seconds()), delay);
    }
}

#[test]
fn a_watcher_who_sits_down_and_gets_up_is_delayed_again() {
    let (mut game, _) = SteppedGame::new(frontier(3, None)).started_by(["Ada"]);
    let max = game.watch("Max");
    game.ask(max, Request::Sit(Some(BLUE))).unwrap();
    game.ask(max, Request::Spectate).unwrap();
    game.run(6.0);
    assert!(seconds_behind(&game, max) >= 6 && game[max].strategic().unwrap().delay.is_some());
}

#[test]
fn a_restart_does_not_show_spectators_the_present() {
    let (options, saves) = (frontier(2, Some(10)), Saves::new(MemoryDisk::default()));
    let (mut game, _) = SteppedGame::new(options.clone()).started_by(["Ada"]);
    game.run(20.0);
    game.restart(&options, &saves);
    let resumed_at = game.tick();

    let eve = game.watch("Eve");
    game.run(8.0);
    let state = game[eve].strategic().unwrap();
    assert!(teams_seen(&game, eve).is_empty() && state.planets.iter().all(|it| it.owner.is_none()));
    let last_sample = game[eve].replica().history().samples().last().map(|it| it.tick);
    assert!(last_sample.is_some_and(|tick| resumed_at.since(tick).seconds() >= 10.0));

    game.run(4.0);
    assert_eq!((teams_seen(&game, eve), seconds_behind(&game, eve)), (vec![RED, GREEN], 10));
}

#[test]
fn nobody_gets_into_an_alliance_s_sight_unasked() {
    let (mut game, [ada, max]) = SteppedGame::new(frontier(4, None)).joined_by(["Ada", "Max"]);
    let ally = || Request::SetAlliance(GREEN, AllianceId(0));
    assert!(game.ask(max, ally()).unwrap_err().is(Reason::ConsentNeeded));
    game.ask(ada, Request::Consent(game.id(max), false)).unwrap();
    game.ask(ada, Request::SetAlliance(BLUE, AllianceId(0))).unwrap();
    game.start(&[ada, max]);
    assert!(!game[ada].chart().unwrap().allied(RED, GREEN));

    // Blue is an AI's, and sees all that red sees.
    let second = game.join("Second profile");
    assert!(game.ask(second, Request::Sit(Some(BLUE))).unwrap_err().is(Reason::ConsentNeeded));
    game.ask(second, Request::Sit(None)).unwrap();
    assert_eq!(teams_seen(&game, second), [TeamId(3)]);
}

#[test]
fn with_no_room_to_watch_a_second_profile_is_not_put_on_the_opponent_s_team() {
    let mut options = frontier(2, Some(600));
    (options.host.start, options.host.max_spectators) = (Start::Auto, 0);
    let mut game = SteppedGame::new(options);
    let [ada, bob, second] = ["Ada", "Bob", "Second profile"].map(|who| game.join(who));
    assert_eq!(game.closed_by(second), Some("full"));
    assert!(game.ask(bob, Request::Sit(game[ada].team())).is_err());
}
