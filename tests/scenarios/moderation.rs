//! Who is the host, and who may kick, ban and talk.

use myriad_host::admin::Directive;
use myriad_protocol::PlayerId;
use myriad_protocol::control::{Channel, MapPoint, Reason, Request, Text};
use myriad_session::JoinOptions;
use myriad_store::save::Saves;

use crate::harness::{GREEN, MemoryDisk, RED, Table, identity, lobby_of, name};

#[test]
fn somebody_who_was_kicked_may_watch_and_sits_again_only_in_the_next_match() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);

    table.ask(ada, Request::Kick(table.id(bob))).unwrap();
    assert_eq!((table.closed_by(bob), table[ada].members().count()), (Some("kicked"), 1));

    let bob = table.join("Bob");
    assert!(table.ask(bob, Request::Sit(None)).unwrap_err().is(Reason::Kicked));
    table.start(&[ada]);
    for team in [None, Some(RED), Some(GREEN)] {
        assert!(table.ask(bob, Request::Sit(team)).unwrap_err().is(Reason::Kicked));
    }
    table.admin(Directive::Next).unwrap();
    assert_eq!(table[bob].team(), Some(GREEN));
}

#[test]
fn a_watcher_who_came_early_and_was_kicked_does_not_come_back_as_the_host() {
    let mut table = Table::new(lobby_of(2));
    let (max, ada) = (table.watch("Max"), table.join("Ada"));
    table.ask(ada, Request::Kick(table.id(max))).unwrap();

    let max = table.join("Max");
    assert!(table.ask(max, Request::Ban(table.id(ada))).unwrap_err().is(Reason::NotHost));
    table.skip(100);
    assert!(table[ada].is_host() && table[ada].is_leader());
}

#[test]
fn a_watcher_who_came_early_gains_nothing_by_sitting_down() {
    let mut table = Table::new(lobby_of(2));
    let (max, ada) = (table.watch("Max"), table.join("Ada"));
    table.ask(max, Request::Sit(None)).unwrap();
    assert!(table[ada].is_host() && table[ada].is_leader() && table[ada].rights().moderates);
    assert!(!table[max].rights().moderates);
}

#[test]
fn a_host_who_is_away_in_mid_match_stays_the_host_even_across_a_restart() {
    let (options, saves) = (lobby_of(2), Saves::new(MemoryDisk::default()));
    let (mut table, [ada, bob]) = Table::saving(&options, &saves).started_by(["Ada", "Bob"]);
    table.unplug(ada);
    table.skip(600);
    table.crash(&options, &saves).unwrap();
    table.plug_in(bob);

    for expel in [Request::Kick, Request::Ban] {
        assert!(table.ask(bob, expel(table.id(ada))).unwrap_err().is(Reason::NotHost));
    }
    let ada = table.join("Ada");
    assert!(table[ada].is_host());
}

#[test]
fn between_matches_the_rights_pass_from_a_host_who_has_gone_and_do_not_come_back() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    table.unplug(ada);
    let cy = table.join("Cy");
    assert!(!table[bob].rights().moderates && !table[cy].rights().moderates);

    table.skip(31);
    table.plug_in(ada);
    assert!(table[bob].is_host() && table[bob].is_leader());
    assert!(table.ask(ada, Request::Kick(table.id(bob))).unwrap_err().is(Reason::NotHost));
    assert!(
        table.ask(bob, Request::Ban(table.id(ada))).unwrap_err().message.contains("only the admin")
    );
    table.ask(bob, Request::Ban(table.id(cy))).unwrap();
}

#[test]
fn the_admin_names_hosts_and_moderators_by_key_and_they_outrank_whoever_came_first() {
    let mut table = Table::new(lobby_of(4));
    let key = |who| identity(who).key().to_string();
    table.admin(Directive::Host { who: key("Ada") }).unwrap();
    table.admin(Directive::Moderator { who: key("Mo") }).unwrap();
    let [max, mo, ada] = ["Max", "Mo", "Ada"].map(|who| table.join(who));
    assert!(table[ada].is_host() && table[ada].is_leader());
    assert_eq!([max, mo, ada].map(|guest| table[guest].rights().moderates), [false, true, true]);

    assert!(table.ask(mo, Request::Kick(table.id(ada))).unwrap_err().is(Reason::NotHost));
    table.ask(mo, Request::Kick(table.id(max))).unwrap();
    table.admin(Directive::Demote { who: "mo".into() }).unwrap();
    assert!(!table[mo].rights().moderates);
}

#[test]
fn somebody_muted_can_neither_talk_nor_talk_through_their_name() {
    let (mut table, [max]) = Table::new(lobby_of(2)).joined_by(["Max"]);
    table.admin(Directive::Mute { who: "Max".into() }).unwrap();
    let say = || Request::Say(Channel::All, Text::lossy("boo"));
    for request in [say(), Request::PingMap(MapPoint([0; 3])), Request::Rename(name("Boo"))] {
        assert!(table.ask(max, request).unwrap_err().is(Reason::Muted));
    }
    let max =
        table.join_with("Boo", |options| JoinOptions { identity: identity("Max"), ..options });
    assert_eq!(&*table[max].me().unwrap().name, "Max");

    table.admin(Directive::Unmute { who: "Max".into() }).unwrap();
    table.ask(max, say()).unwrap();
}

#[test]
fn a_kick_or_a_ban_reaches_somebody_who_was_away() {
    for (expel, code) in [(Request::Kick as fn(_) -> _, "kicked"), (Request::Ban, "banned")] {
        let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
        table.unplug(bob);
        table.ask(ada, expel(table.id(bob))).unwrap();
        table.plug_in(bob);
        assert_eq!(table.closed_by(bob), Some(code));
    }
}

#[test]
fn the_owner_is_the_host_whoever_came_first() {
    let mut options = lobby_of(2);
    options.host.owner = Some(identity("Ada").key());
    let (mut table, [bob, ada]) = Table::new(options).joined_by(["Bob", "Ada"]);

    assert!(table[ada].is_host() && table[ada].is_leader());
    assert!(table.ask(bob, Request::Kick(table.id(ada))).unwrap_err().is(Reason::NotHost));
    assert!(table.ask(ada, Request::Ban(table.id(ada))).unwrap_err().is(Reason::Invalid));
    assert!(table.ask(ada, Request::Ban(PlayerId(77))).unwrap_err().is(Reason::Invalid));
}

#[test]
fn on_an_open_server_coming_first_gives_no_power_to_ban() {
    let mut options = lobby_of(2);
    options.host.open = true;
    let (mut table, [stranger, bob]) = Table::new(options).joined_by(["Ada", "Bob"]);
    assert!(table.ask(stranger, Request::Ban(table.id(bob))).unwrap_err().is(Reason::NotHost));
}
