//! Who is the host, and who may kick, ban and talk.

use myriad_host::admin::Directive;
use myriad_protocol::PlayerId;
use myriad_protocol::control::{Channel, MapPoint, Reason, Request, Text};
use myriad_session::JoinOptions;
use myriad_store::save::Saves;

use crate::harness::{GREEN, MemoryDisk, RED, SteppedGame, identity, lobby_of, name};

#[test]
fn somebody_who_was_kicked_may_watch_and_sits_again_only_in_the_next_match() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);

    game.ask(ada, Request::Kick(game.id(bob))).unwrap();
    assert_eq!((game.closed_by(bob), game[ada].members().count()), (Some("kicked"), 1));

    let bob = game.join("Bob");
    assert!(game.ask(bob, Request::Sit(None)).unwrap_err().is(Reason::Kicked));
    game.start(&[ada]);
    for team in [None, Some(RED), Some(GREEN)] {
        assert!(game.ask(bob, Request::Sit(team)).unwrap_err().is(Reason::Kicked));
    }
    game.admin(Directive::Next).unwrap();
    assert_eq!(game[bob].team(), Some(GREEN));
}

#[test]
fn a_watcher_who_came_early_and_was_kicked_does_not_come_back_as_the_host() {
    let mut game = SteppedGame::new(lobby_of(2));
    let (max, ada) = (game.watch("Max"), game.join("Ada"));
    game.ask(ada, Request::Kick(game.id(max))).unwrap();

    let max = game.join("Max");
    assert!(game.ask(max, Request::Ban(game.id(ada))).unwrap_err().is(Reason::NotHost));
    game.skip(100);
    assert!(game[ada].is_host() && game[ada].is_leader());
}

#[test]
fn a_watcher_who_came_early_gains_nothing_by_sitting_down() {
    let mut game = SteppedGame::new(lobby_of(2));
    let (max, ada) = (game.watch("Max"), game.join("Ada"));
    game.ask(max, Request::Sit(None)).unwrap();
    assert!(game[ada].is_host() && game[ada].is_leader() && game[ada].rights().moderates);
    assert!(!game[max].rights().moderates);
}

#[test]
fn a_host_who_is_away_in_mid_match_stays_the_host_even_across_a_restart() {
    let (options, saves) = (lobby_of(2), Saves::new(MemoryDisk::default()));
    let (mut game, [ada, bob]) = SteppedGame::saving(&options, &saves).started_by(["Ada", "Bob"]);
    game.unplug(ada);
    game.skip(600);
    game.crash(&options, &saves).unwrap();
    game.plug_in(bob);

    for expel in [Request::Kick, Request::Ban] {
        assert!(game.ask(bob, expel(game.id(ada))).unwrap_err().is(Reason::NotHost));
    }
    let ada = game.join("Ada");
    assert!(game[ada].is_host());
}

#[test]
fn between_matches_the_rights_pass_from_a_host_who_has_gone_and_do_not_come_back() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    game.unplug(ada);
    let cy = game.join("Cy");
    assert!(!game[bob].rights().moderates && !game[cy].rights().moderates);

    game.skip(31);
    game.plug_in(ada);
    assert!(game[bob].is_host() && game[bob].is_leader());
    assert!(game.ask(ada, Request::Kick(game.id(bob))).unwrap_err().is(Reason::NotHost));
    assert!(
        game.ask(bob, Request::Ban(game.id(ada))).unwrap_err().message.contains("only the admin")
    );
    game.ask(bob, Request::Ban(game.id(cy))).unwrap();
}

#[test]
fn the_admin_names_hosts_and_moderators_by_key_and_they_outrank_whoever_came_first() {
    let mut game = SteppedGame::new(lobby_of(4));
    let key = |who| identity(who).key().to_string();
    game.admin(Directive::Host { who: key("Ada") }).unwrap();
    game.admin(Directive::Moderator { who: key("Mo") }).unwrap();
    let [max, mo, ada] = ["Max", "Mo", "Ada"].map(|who| game.join(who));
    assert!(game[ada].is_host() && game[ada].is_leader());
    assert_eq!([max, mo, ada].map(|guest| game[guest].rights().moderates), [false, true, true]);

    assert!(game.ask(mo, Request::Kick(game.id(ada))).unwrap_err().is(Reason::NotHost));
    game.ask(mo, Request::Kick(game.id(max))).unwrap();
    game.admin(Directive::Demote { who: "mo".into() }).unwrap();
    assert!(!game[mo].rights().moderates);
}

#[test]
fn somebody_muted_can_neither_talk_nor_talk_through_their_name() {
    let (mut game, [max]) = SteppedGame::new(lobby_of(2)).joined_by(["Max"]);
    game.admin(Directive::Mute { who: "Max".into() }).unwrap();
    let say = || Request::Say(Channel::All, Text::lossy("boo"));
    for request in [say(), Request::PingMap(MapPoint([0; 3])), Request::Rename(name("Boo"))] {
        assert!(game.ask(max, request).unwrap_err().is(Reason::Muted));
    }
    let max = game.join_with("Boo", |options| JoinOptions { identity: identity("Max"), ..options });
    assert_eq!(&*game[max].me().unwrap().name, "Max");

    game.admin(Directive::Unmute { who: "Max".into() }).unwrap();
    game.ask(max, say()).unwrap();
}

#[test]
fn a_kick_or_a_ban_reaches_somebody_who_was_away() {
    for (expel, code) in [(Request::Kick as fn(_) -> _, "kicked"), (Request::Ban, "banned")] {
        let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
        game.unplug(bob);
        game.ask(ada, expel(game.id(bob))).unwrap();
        game.plug_in(bob);
        assert_eq!(game.closed_by(bob), Some(code));
    }
}

#[test]
fn the_owner_is_the_host_whoever_came_first() {
    let mut options = lobby_of(2);
    options.host.owner = Some(identity("Ada").key());
    let (mut game, [bob, ada]) = SteppedGame::new(options).joined_by(["Bob", "Ada"]);

    assert!(game[ada].is_host() && game[ada].is_leader());
    assert!(game.ask(bob, Request::Kick(game.id(ada))).unwrap_err().is(Reason::NotHost));
    assert!(game.ask(ada, Request::Ban(game.id(ada))).unwrap_err().is(Reason::Invalid));
    assert!(game.ask(ada, Request::Ban(PlayerId(77))).unwrap_err().is(Reason::Invalid));
}

#[test]
fn on_an_open_server_coming_first_gives_no_power_to_ban() {
    let mut options = lobby_of(2);
    options.host.open = true;
    let (mut game, [stranger, bob]) = SteppedGame::new(options).joined_by(["Ada", "Bob"]);
    assert!(game.ask(stranger, Request::Ban(game.id(bob))).unwrap_err().is(Reason::NotHost));
}
