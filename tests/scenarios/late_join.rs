//! A latecomer watches at once, and may take over an AI's team.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{Autopilot, Order};

use crate::harness::{BLUE, GREEN, RED, SteppedGame, lobby_of, sortie, war_of};

#[test]
fn a_latecomer_watches_then_commands_an_ai_s_team() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(3)).started_by(["Ada"]);
    game.run(5.0);

    let bob = game.join("Bob");
    assert_eq!(game[bob].team(), None);
    assert!(game[bob].strategic().is_some() && game[bob].replica().ship_count() > 0);

    assert!(game.ask(bob, Request::Sit(Some(RED))).unwrap_err().is(Reason::ConsentNeeded));
    game.ask(bob, Request::Sit(None)).unwrap();
    let fleet = game.order(bob, GREEN, &sortie(&game[bob])).fleets[0];

    let war = game[ada].strategic().unwrap();
    assert_eq!((war.fleets[&fleet].team, war.fleets[&fleet].author), (GREEN, Some(game.id(bob))));
    assert_eq!(war.teams[GREEN.index()].autopilot, Autopilot::CHORES);
    assert!(game.was_told(ada, "Bob plays green"));
}

#[test]
fn nobody_changes_sides_or_takes_a_beaten_team() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(3)).started_by(["Ada", "Bob"]);

    game.ask(ada, Request::Spectate).unwrap();
    assert!(game.ask(ada, Request::Sit(Some(BLUE))).unwrap_err().message.contains("change sides"));
    game.ask(ada, Request::Sit(None)).unwrap();
    assert_eq!(game[ada].team(), Some(RED));

    game.order(bob, GREEN, &Order::Surrender).result.unwrap();
    game.ask(bob, Request::Spectate).unwrap();
    let cy = game.join("Cy");
    assert!(
        game.ask(cy, Request::Sit(Some(GREEN))).unwrap_err().message.contains("out of the match")
    );
}

#[test]
fn where_there_was_no_lobby_latecomers_take_the_free_teams_and_no_other() {
    let mut game = SteppedGame::new(war_of(2));
    let teams = ["Ada", "Bob", "Cy"].map(|who| {
        let guest = game.join(who);
        game.ask(guest, Request::Sit(None)).ok();
        game[guest].team()
    });
    assert_eq!(teams, [Some(RED), Some(GREEN), None]);
}

#[test]
fn a_latecomer_who_only_watched_gets_a_team_in_the_rematch() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).started_by(["Ada"]);
    let (eve, bob) = (game.watch("Eve"), game.join("Bob"));
    game.order(ada, RED, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(ada) == Phase::Ended);

    game.ask(ada, Request::Rematch).unwrap();

    assert_eq!(game.phase(bob), Phase::Lobby);
    assert_eq!([ada, eve, bob].map(|guest| game[guest].team()), [Some(RED), None, Some(GREEN)]);
}

#[test]
fn a_latecomer_to_the_end_screen_sees_the_scores_of_the_end() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).started_by(["Ada"]);
    game.order(ada, RED, &Order::Surrender).result.unwrap();
    game.until("the result", |game| game[ada].strategic().unwrap().standing.outcome.is_some());
    let at_the_end = game[ada].strategic().unwrap().scores.clone();

    game.run(15.0);
    let eve = game.watch("Eve");

    assert_ne!(game.sim().strategic().scores, at_the_end, "the war goes on behind the results");
    assert_eq!([ada, eve].map(|it| &game[it].strategic().unwrap().scores), [&at_the_end; 2]);
}
