//! Names, chat and map pings.

use myriad_protocol::AllianceId;
use myriad_protocol::control::{Channel, MapPoint, Request, Text};
use myriad_session::{Event, Identity, JoinOptions};

use crate::harness::{GREEN, Guest, Table, lobby_of, name};

fn heard(table: &Table, guest: Guest) -> Vec<String> {
    let lines = table.events(guest).iter().filter_map(|event| match event {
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
    let (mut table, [li, noor]) = Table::new(lobby_of(2)).joined_by(["李小龍", "نور"]);
    table.ask(li, say(Channel::All, "你好 👋")).unwrap();
    table.ask(noor, say(Channel::All, "مرحبا")).unwrap();
    assert_eq!(
        [li, noor].map(|guest| heard(&table, guest)),
        [["李小龍: 你好 👋", "نور: مرحبا"]; 2]
    );
}

#[test]
fn allied_chat_and_pings_stay_on_their_side() {
    let (mut table, [ada, bob, cy]) = Table::new(lobby_of(3)).joined_by(["Ada", "Bob", "Cy"]);
    let [eve, mal] = ["Eve", "Mal"].map(|who| table.watch(who));
    table.ask(bob, Request::SetAlliance(GREEN, AllianceId(0))).unwrap();

    table.ask(ada, say(Channel::Allies, "now")).unwrap();
    table.ask(ada, Request::PingMap(MapPoint([1, 2, 3]))).unwrap();
    table.ask(eve, say(Channel::Allies, "poor Cy")).unwrap();

    assert_eq!(heard(&table, bob), ["Ada: now", "[1, 2, 3]"]);
    assert_eq!(heard(&table, mal), ["Eve: poor Cy"]);
    assert_eq!(heard(&table, cy), [""; 0]);
}

#[test]
fn a_flood_is_cut_short_and_its_sender_told() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    (0..20).for_each(|_| table[ada].request(say(Channel::All, "spam")));
    assert_eq!(&*table.ask(ada, say(Channel::All, "spam")).unwrap_err().code, "too_fast");
    assert_eq!(heard(&table, bob).len(), 5);

    table.run(1.0);
    table.ask(ada, say(Channel::All, "sorry")).unwrap();
}

#[test]
fn two_people_never_show_under_one_name() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    table.join_with("ADA", |options| JoinOptions {
        identity: Identity::from_seed([9; 32]),
        ..options
    });
    table.ask(bob, Request::Rename(name("ada"))).unwrap();
    let names: Vec<_> = table[ada].members().map(|member| &*member.name).collect();
    assert_eq!(names, ["Ada", "ada 3", "ADA 2"]);
}

#[test]
fn no_name_passes_for_another_s_or_for_the_admin() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(4)).joined_by(["Ada", "Bob"]);
    let fake = table.join("The admin");
    table.start(&[ada, bob, fake]);
    table.ask(fake, Request::Pause).unwrap();
    assert!(table.was_told(ada, "Player paused") && !table.was_told(ada, "The admin"));

    // Hers is taken although she has got up and gone.
    table.ask(ada, Request::Spectate).unwrap();
    table.unplug(ada);
    for twin in ["Ada", "Ada\u{200b}", "Ada\u{2060}", "Ada\u{3164}", "\u{410}da"] {
        table.ask(bob, Request::Rename(name(twin))).unwrap();
        assert_eq!(*table[bob].me().unwrap().name, format!("{twin} 2"));
    }
}

#[test]
fn new_keys_buy_no_more_chat() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).joined_by(["Ada"]);
    let crowd: Vec<_> = (0..10).map(|number| table.watch(&format!("Max {number}"))).collect();
    for max in crowd {
        (0..5).for_each(|_| table[max].request(say(Channel::All, "spam")));
    }
    table.ask(ada, say(Channel::All, "hello")).unwrap();
    let heard = heard(&table, ada);
    assert!(heard.len() == 11 && heard.contains(&"Ada: hello".into()), "{heard:?}");
}
