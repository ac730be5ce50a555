//! A latecomer watches at once, and may take over an AI's team.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{Autopilot, Order};

use crate::harness::{BLUE, GREEN, RED, Table, lobby_of, sortie, war_of};

#[test]
fn a_latecomer_watches_then_commands_an_ai_s_team() {
    let (mut table, [ada]) = Table::new(lobby_of(3)).started_by(["Ada"]);
    table.run(5.0);

    let bob = table.join("Bob");
    assert_eq!(table[bob].team(), None);
    assert!(table[bob].strategic().is_some() && table[bob].replica().ship_count() > 0);

    assert!(table.ask(bob, Request::Sit(Some(RED))).unwrap_err().is(Reason::ConsentNeeded));
    table.ask(bob, Request::Sit(None)).unwrap();
    let fleet = table.order(bob, GREEN, &sortie(&table[bob])).fleets[0];

    let war = table[ada].strategic().unwrap();
    assert_eq!((war.fleets[&fleet].team, war.fleets[&fleet].author), (GREEN, Some(table.id(bob))));
    assert_eq!(war.teams[GREEN.index()].autopilot, Autopilot::CHORES);
    assert!(table.was_told(ada, "Bob plays green"));
}

#[test]
fn nobody_changes_sides_or_takes_a_beaten_team() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(3)).started_by(["Ada", "Bob"]);

    table.ask(ada, Request::Spectate).unwrap();
    assert!(table.ask(ada, Request::Sit(Some(BLUE))).unwrap_err().message.contains("change sides"));
    table.ask(ada, Request::Sit(None)).unwrap();
    assert_eq!(table[ada].team(), Some(RED));

    table.order(bob, GREEN, &Order::Surrender).result.unwrap();
    table.ask(bob, Request::Spectate).unwrap();
    let cy = table.join("Cy");
    assert!(
        table.ask(cy, Request::Sit(Some(GREEN))).unwrap_err().message.contains("out of the match")
    );
}

#[test]
fn where_there_was_no_lobby_latecomers_take_the_free_teams_and_no_other() {
    let mut table = Table::new(war_of(2));
    let teams = ["Ada", "Bob", "Cy"].map(|who| {
        let guest = table.join(who);
        table.ask(guest, Request::Sit(None)).ok();
        table[guest].team()
    });
    assert_eq!(teams, [Some(RED), Some(GREEN), None]);
}

#[test]
fn a_latecomer_who_only_watched_gets_a_team_in_the_rematch() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).started_by(["Ada"]);
    let (eve, bob) = (table.watch("Eve"), table.join("Bob"));
    table.order(ada, RED, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(ada) == Phase::Ended);

    table.ask(ada, Request::Rematch).unwrap();

    assert_eq!(table.phase(bob), Phase::Lobby);
    assert_eq!([ada, eve, bob].map(|guest| table[guest].team()), [Some(RED), None, Some(GREEN)]);
}
