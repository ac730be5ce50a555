//! Names, chat and map pings.

use myriad_protocol::AllianceId;
use myriad_protocol::control::{Channel, MapPoint, Request, Text};
use myriad_session::{Event, Identity, JoinOptions};

use crate::harness::{GREEN, GuestId, SteppedGame, lobby_of, name};

fn heard(game: &SteppedGame, guest: GuestId) -> Vec<String> {
    let lines = game.events(guest).iter().filter_map(|event| match event {
        Event::Chat(chat) => Some(format!("{}: {}", chat.name, chat.text)),
        Event::MapPing(ping) => Some(format!("{:?}", ping.at.0)),
        _ => None,
    });
    lines.collect()
}

fn say(channel: Channel, text: &str) -> Request {
    Request::Say(channel, Text::new(text).unwrap())
}

#[test]
fn any_script_arrives_as_it_was_typed() {
    let (mut game, [li, noor]) = SteppedGame::new(lobby_of(2)).joined_by(["李小龍", "نور"]);
    game.ask(li, say(Channel::All, "你好 👋")).unwrap();
    game.ask(noor, say(Channel::All, "مرحبا")).unwrap();
    assert_eq!([li, noor].map(|guest| heard(&game, guest)), [["李小龍: 你好 👋", "نور: مرحبا"]; 2]);
}

#[test]
fn allied_chat_and_pings_stay_on_their_side() {
    let (mut game, [ada, bob, cy]) = SteppedGame::new(lobby_of(3)).joined_by(["Ada", "Bob", "Cy"]);
    let [eve, mal] = ["Eve", "Mal"].map(|who| game.watch(who));
    game.ask(bob, Request::SetAlliance(GREEN, AllianceId(0))).unwrap();

    game.ask(ada, say(Channel::Allies, "now")).unwrap();
    game.ask(ada, Request::PingMap(MapPoint([1, 2, 3]))).unwrap();
    game.ask(eve, say(Channel::Allies, "poor Cy")).unwrap();

    assert_eq!(heard(&game, bob), ["Ada: now", "[1, 2, 3]"]);
    assert_eq!(heard(&game, mal), ["Eve: poor Cy"]);
    assert_eq!(heard(&game, cy), [""; 0]);
}

#[test]
fn a_flood_is_cut_short_and_its_sender_told() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    (0..20).for_each(|_| game[ada].request(say(Channel::All, "spam")));
    assert_eq!(&*game.ask(ada, say(Channel::All, "spam")).unwrap_err().code, "too_fast");
    assert_eq!(heard(&game, bob).len(), 5);

    game.run(1.0);
    game.ask(ada, say(Channel::All, "sorry")).unwrap();
}

#[test]
fn two_people_never_show_under_one_name() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    game.join_with("ADA", |options| JoinOptions {
        identity: Identity::from_seed([9; 32]),
        ..options
    });
    game.ask(bob, Request::Rename(name("ada"))).unwrap();
    let names: Vec<_> = game[ada].members().map(|member| &*member.name).collect();
    assert_eq!(names, ["Ada", "ada 3", "ADA 2"]);
}

#[test]
fn no_name_passes_for_another_s_or_for_the_admin() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    let fake = game.join("The admin");
    game.start(&[ada, bob, fake]);
    game.ask(fake, Request::Pause).unwrap();
    assert!(game.was_told(ada, "Player paused") && !game.was_told(ada, "The admin"));

    // Hers is taken although she has got up and gone.
    game.ask(ada, Request::Spectate).unwrap();
    game.unplug(ada);
    for twin in ["Ada", "Ada\u{200b}", "Ada\u{2060}", "Ada\u{3164}", "\u{410}da"] {
        game.ask(bob, Request::Rename(name(twin))).unwrap();
        assert_eq!(*game[bob].me().unwrap().name, format!("{twin} 2"));
    }
}

#[test]
fn new_keys_buy_no_more_chat() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada"]);
    let crowd: Vec<_> = (0..10).map(|number| game.watch(&format!("Max {number}"))).collect();
    for max in crowd {
        (0..5).for_each(|_| game[max].request(say(Channel::All, "spam")));
    }
    game.ask(ada, say(Channel::All, "hello")).unwrap();
    let heard = heard(&game, ada);
    assert!(heard.len() == 11 && heard.contains(&"Ada: hello".into()), "{heard:?}");
}
