//! Nobody joins a player's team unasked.

use myriad_protocol::control::{Applicant, Phase, Reason, Request, Wish};

use crate::harness::{GREEN, RED, Table, lobby_of, war_of};

#[test]
fn sharing_takes_consent_in_every_phase() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    let intrude = |table: &mut Table, phase| {
        let max = table.join(&format!("Max {phase}"));
        assert_eq!(table.phase(max).name(), phase);
        assert!(table.ask(max, Request::Sit(Some(RED))).unwrap_err().is(Reason::ConsentNeeded));
        assert!(table.ask(bob, Request::Consent(table.id(max), true)).is_err());
        assert_eq!(table[max].team(), None);
    };
    intrude(&mut table, "lobby");
    table.ask(ada, Request::Start).unwrap();
    intrude(&mut table, "countdown");
    table.until("the match", |table| table.phase(ada) == Phase::Playing);
    intrude(&mut table, "playing");
    table.ask(ada, Request::Pause).unwrap();
    intrude(&mut table, "paused");
    assert_eq!(
        (table[ada].rights().applicants.len(), table[bob].rights().applicants.len()),
        (4, 0)
    );
}

#[test]
fn under_autostart_too_the_player_is_asked_and_their_yes_gives_the_seat() {
    let (mut table, [ada, bob]) = Table::new(war_of(2)).joined_by(["Ada", "Bob"]);
    table.ask(ada, Request::Sit(None)).unwrap();
    let why = table.ask(bob, Request::Sit(Some(RED))).unwrap_err();
    assert!(why.is(Reason::ConsentNeeded) && why.message.contains("Ada"), "{why}");
    let applicant = Applicant { player: table.id(bob), wish: Wish::Sit(RED) };
    assert_eq!(table[ada].rights().applicants, [applicant]);

    table.ask(ada, Request::Consent(table.id(bob), true)).unwrap();
    assert!(table[bob].team() == Some(RED) && table[ada].rights().applicants.is_empty());
}

#[test]
fn a_no_stands_for_a_minute_and_silence_is_a_no() {
    let (mut table, [ada, max]) = Table::new(lobby_of(2)).joined_by(["Ada", "Max"]);
    table.ask(max, Request::Sit(Some(RED))).unwrap_err();
    table.ask(ada, Request::Consent(table.id(max), false)).unwrap();
    assert!(table.was_told(max, "turned you down"));
    assert!(table.ask(max, Request::Sit(Some(RED))).unwrap_err().is(Reason::SeatTaken));
    assert!(table[ada].rights().applicants.is_empty());

    table.skip(60);
    assert!(table.ask(max, Request::Sit(Some(RED))).unwrap_err().is(Reason::ConsentNeeded));
    table.skip(60);
    assert!(table.was_told(max, "Nobody has answered"));
    assert!(table.ask(ada, Request::Consent(table.id(max), true)).is_err());
    assert_eq!(table[max].team(), Some(GREEN));
}

#[test]
fn fewer_teams_put_nobody_on_another_s() {
    let (mut table, guests) = Table::new(lobby_of(3)).joined_by(["Ada", "Bob", "Cy"]);
    table.ask(guests[0], Request::SetTeams(2)).unwrap();
    assert_eq!(guests.map(|guest| table[guest].team()), [Some(RED), Some(GREEN), None]);
}
