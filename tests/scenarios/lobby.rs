//! Seats, settings, readiness and the countdown.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{AllianceId, Order, TeamId};
use myriad_session::Event;

use crate::harness::{BLUE, GREEN, RED, SteppedGame, lobby_of, name, rules_file, sortie, war_of};

#[test]
fn the_leader_s_settings_reach_everybody_and_make_the_match() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    let first_map = game[bob].chart().unwrap().clone();

    game.ask(ada, Request::SetSeed(99)).unwrap();
    game.ask(ada, Request::SetTeams(3)).unwrap();
    game.ask(ada, Request::SetAi(BLUE, name("Hard"))).unwrap();
    game.ask(bob, Request::SetAlliance(GREEN, AllianceId(0))).unwrap();

    let preview = game[bob].chart().unwrap().clone();
    assert_ne!(preview.planets, first_map.planets);
    assert_eq!((preview.seed, preview.teams.len(), preview.allied(RED, GREEN)), (99, 3, true));
    assert_eq!(&*game[bob].lobby().unwrap().seats[BLUE.index()].ai, "hard");
    game.start(&[ada, bob]);
    assert_eq!(game[bob].chart(), Some(&preview));
}

#[test]
fn another_preset_brings_its_own_number_of_teams() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada"]);
    game.ask(ada, Request::SetPreset(name("EPIC"))).unwrap();
    let lobby = game[ada].lobby().unwrap();
    assert_eq!((&*lobby.preset, lobby.seats.len()), ("epic", 16));
}

#[test]
fn a_bad_request_is_refused_with_its_reason_and_changes_nothing() {
    let mut game = SteppedGame::new(lobby_of(2));
    let (ada, bob, eve) = (game.join("Ada"), game.join("Bob"), game.watch("Eve"));
    let before = game[ada].lobby().cloned();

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
        let why = game.ask(guest, request).unwrap_err();
        assert!(why.is(reason) && why.message.contains(words), "{why:?}");
    }
    assert_eq!(game[ada].lobby().cloned(), before);
}

#[test]
fn two_players_can_share_a_team_and_the_latest_order_shows_its_author() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    game.share(bob, ada);
    game.start(&[ada, bob]);

    let fleet = game.order(ada, RED, &sortie(&game[ada])).fleets[0];
    assert_eq!(game[bob].strategic().unwrap().fleets[&fleet].author, Some(game.id(ada)));
    let recall = Order::Recall { from: vec![myriad_protocol::Source::Fleet(fleet)] };
    game.order(bob, RED, &recall).result.unwrap();
    assert_eq!(game[ada].strategic().unwrap().fleets[&fleet].author, Some(game.id(bob)));
}

#[test]
fn second_thoughts_or_new_settings_stop_the_countdown() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    game.ask(ada, Request::Ready(true)).unwrap();
    assert_eq!(game.phase(bob), Phase::Lobby);

    for (guest, objection) in [(bob, Request::Ready(false)), (ada, Request::SetSeed(1))] {
        game.ask(bob, Request::Ready(true)).unwrap();
        assert!(matches!(game.phase(ada), Phase::Countdown { .. }));
        game.ask(guest, objection).unwrap();
        game.run(5.0);
        assert_eq!(game.phase(ada), Phase::Lobby);
    }
    assert!(game[ada].members().all(|member| !member.ready));
}

#[test]
fn a_player_whose_team_is_removed_gets_another() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    game.ask(bob, Request::Sit(Some(TeamId(3)))).unwrap();
    game.ask(ada, Request::SetTeams(2)).unwrap();
    assert_eq!(game[bob].team(), Some(GREEN));
}

#[test]
fn a_seat_in_the_lobby_is_kept_for_half_a_minute() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    game.unplug(bob);
    let waited = game.until("the seat to be freed", |game| game[ada].members().count() == 1);
    assert_eq!(waited.round(), 30.0);
}

#[test]
fn an_autostart_server_runs_with_nobody_there_and_follows_one_match_with_the_next() {
    let mut game = SteppedGame::new(war_of(2));
    game.run(2.0);
    let ada = game.join("Ada");
    assert!(game[ada].replica().stamp().unwrap().tick.seconds() >= 2.0);

    game.ask(ada, Request::Sit(None)).unwrap();
    game.run(300.0);
    game.order(ada, RED, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(ada) == Phase::Ended);
    let waited = game.until("the next match", |game| game.phase(ada) == Phase::Playing);
    assert_eq!((waited.round(), game[ada].team()), (30.0, Some(RED)));
}

#[test]
fn a_sync_is_answered_once_after_the_requests_before_it_even_across_a_drop() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada"]);
    let syncs =
        |game: &SteppedGame| game.events(ada).iter().filter(|&e| *e == Event::Synced).count();

    game[ada].sync();
    game.run(0.01);
    game.cut(ada);
    game[ada].request(Request::SetSeed(5));
    game[ada].sync();
    game.until("an answer", |game| syncs(game) > 0);

    assert_eq!(game[ada].lobby().unwrap().seed, 5);
    game.run(5.0);
    assert_eq!(syncs(&game), 2);
}

#[test]
fn a_time_limit_and_handicaps_are_the_leader_s_and_hold_in_the_match() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    let usual = game[bob].terms().clone();
    for (guest, request, reason) in [
        (bob, Request::SetHandicap(RED, 50), Reason::NotLeader),
        (bob, Request::SetTimeLimit(Some(5)), Reason::NotLeader),
        (ada, Request::SetHandicap(GREEN, 76), Reason::Invalid),
        (ada, Request::SetHandicap(BLUE, 10), Reason::Invalid),
        (ada, Request::SetTimeLimit(Some(0)), Reason::Invalid),
    ] {
        assert!(game.ask(guest, request).unwrap_err().is(reason));
    }
    game.ask(ada, Request::SetTimeLimit(Some(5))).unwrap();
    game.ask(ada, Request::SetTimeLimit(None)).unwrap();
    assert_eq!(game[bob].terms(), &usual);

    game.ask(bob, Request::Ready(true)).unwrap();
    game.ask(ada, Request::SetHandicap(GREEN, 25)).unwrap();
    game.ask(ada, Request::SetTimeLimit(Some(5))).unwrap();
    assert!(!game[bob].me().unwrap().ready, "nobody is held to terms that they have not seen");
    assert_eq!(game[bob].terms().handicaps, [0, 25]);
    game.start(&[ada, bob]);
    game.run(1.0);
    let state = game.sim().strategic();
    assert_eq!(state.standing.deadline.unwrap().clock(), "5:00");
    assert!(state.scores[1].supply_cap.abs_diff(state.scores[0].supply_cap * 3 / 4) <= 1);
}

#[test]
fn a_lesson_that_is_passed_leads_to_the_next_and_one_that_is_lost_comes_again() {
    let easy = rules_file("[[lesson.steps]]\nsay = \"Take {free}.\"\nuntil = { planets = 2 }");
    for (rules, next) in [(Some(easy.path().into()), "defending"), (None, "sending")] {
        let mut options = lobby_of(2);
        (options.host.game.preset, options.host.game.rules) = (Some("sending".into()), rules);
        let (mut game, [ada]) = SteppedGame::new(options).started_by(["Ada"]);
        if next == "sending" {
            game.order(ada, RED, &Order::Surrender).result.unwrap();
        }
        game.until("the end", |game| game.phase(ada) == Phase::Ended);
        game.ask(ada, Request::Rematch).unwrap();
        assert_eq!(game[ada].lobby().unwrap().preset.as_str(), next);
    }
}
