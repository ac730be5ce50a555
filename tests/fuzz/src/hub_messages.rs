//! What a hub, its hosts and their guests say to each other. The first byte chooses the reader.

use myriad_protocol::control::{Name, Site};
use myriad_relay::api::{
    DatagramOffer, Direct, Directions, ListedRoom, Listing, NewMatch, Offer, Registration, RoomKind,
};
use myriad_relay::{DirectKey, Frame, GuestId, Pass, RoomKey, Ticket};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Subject;
use crate::invites::TOKEN;

pub const SUBJECT: Subject = Subject { name: "hub_messages", examples, exercise };

const READERS: [fn(&[u8]) -> bool; 7] = [
    frame,
    site,
    json::<Registration>,
    json::<Vec<ListedRoom>>,
    json::<NewMatch>,
    json::<Directions>,
    json::<DatagramOffer>,
];

fn exercise(input: &[u8]) -> bool {
    let Some((&kind, message)) = input.split_first() else { return false };
    READERS.get(usize::from(kind)).is_some_and(|read| read(message))
}

fn frame(packet: &[u8]) -> bool {
    _ = Ticket::in_packet(packet);
    Frame::read(packet)
        .inspect(|(pass, frame)| assert!(packet.starts_with(&frame.to_vec(*pass))))
        .is_some()
}

fn site(typed: &[u8]) -> bool {
    let Ok(site) = String::from_utf8_lossy(typed).parse::<Site>() else { return false };
    assert_eq!(site.to_string().parse().as_ref(), Ok(&site));
    true
}

/// A hub passes on what it has read, so that must read the same again.
fn json<T: Serialize + DeserializeOwned>(text: &[u8]) -> bool {
    let Ok(message) = serde_json::from_slice::<T>(text) else { return false };
    let passed_on = written(&message);
    assert_eq!(written(&serde_json::from_slice::<T>(&passed_on).unwrap()), passed_on);
    true
}

fn written(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).unwrap()
}

fn examples() -> Vec<Vec<u8>> {
    let (address, key) = ("192.0.2.1:7447".parse().unwrap(), RoomKey([1; 32]));
    let listing = Listing {
        name: Name::lossy("Friday"),
        preset: Name::lossy("blitz"),
        phase: Name::lossy("lobby"),
        teams: 4,
        players: 2,
        spectators: 1,
        ships: 900,
        starts_in_seconds: Some(30),
    };
    let offer = Offer {
        listing: Some(listing.clone()),
        direct: Some(Direct { listens: address, key: DirectKey::of(TOKEN) }),
        feed: Some(myriad_protocol::control::Invite::new(address, Some(TOKEN))),
    };
    let link = format!("https://play.example.org/{}", key.room());
    let messages: [_; READERS.len()] = [
        Frame::FromGuest { guest: GuestId(7), address, packet: b"quic" }.to_vec(Pass([2; 8])),
        b"http://[2001:db8::1]:8080/games/myriad".into(),
        written(&Registration { version: 1, key, offer }),
        written(&[ListedRoom { room: key.room(), link, kind: RoomKind::Public, listing }]),
        br#"{"preset":"blitz","teams":4,"seed":7,"name":"Caf\u00e9","listed":true}"#.into(),
        written(&Directions { ticket: Ticket([3; 16]), relay_port: 7447, direct: vec![address] }),
        written(&DatagramOffer { port: 443, path: "/a".into(), sha256: [4; 32] }),
    ];
    (0..).zip(messages).map(|(kind, message)| [vec![kind], message].concat()).collect()
}
