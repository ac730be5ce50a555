//! What the relay passes on and what it does not, on a fake clock.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;
use myriad_protocol::control::{Fingerprint, Secret, Token};
use myriad_relay::api::{Direct, Directions, Offer, SILENCE, UDP_SILENCE};
use myriad_relay::{Cookie, Denial, DirectKey, Frame, GuestId, Pass, RoomId, RoomKey, Ticket};
use tokio::sync::{mpsc, oneshot};

use super::rooms::{Outbox, UdpPath};
use super::{HostLine, Rooms};
use crate::cli::RelayLimits;

const HOST: &str = "192.0.2.1:1000";
const GUEST: &str = "198.51.100.1:2000";
const VICTIM: &str = "203.0.113.1:53";
const LIMITS: RelayLimits = RelayLimits {
    max_rooms: 3,
    max_rooms_per_address: 2,
    max_guests: 4,
    max_guests_per_room: 3,
    max_guests_per_address: 2,
    guest_kbit: 80,
};

type Sent = Vec<(SocketAddr, Vec<u8>)>;

impl Outbox for Sent {
    fn send(&mut self, to: UdpPath, packet: &[u8]) {
        self.push((to.remote, packet.into()));
    }
}

struct Hub {
    rooms: Rooms,
    now: Instant,
}

struct Host {
    room: RoomId,
    pass: Pass,
    frames: mpsc::Receiver<Bytes>,
    replaced: oneshot::Receiver<()>,
}

fn at(address: &str) -> SocketAddr {
    address.parse().unwrap()
}

fn direct_key(secret: u8) -> DirectKey {
    DirectKey::of(Token { fingerprint: Fingerprint([0; 20]), secret: Secret([secret; 10]) })
}

fn initial(Ticket(id): Ticket) -> Vec<u8> {
    [&[0xc0, 0, 0, 0, 1, 16], &id[..], &[0; 100]].concat()
}

impl Hub {
    fn new() -> Self {
        Self { rooms: Rooms::new(LIMITS, 7480, Default::default()), now: Instant::now() }
    }

    fn register(&mut self, key: u8, from: &str) -> Result<Host, Denial> {
        let ((sender, frames), (tell, replaced)) = (mpsc::channel(999), oneshot::channel());
        let line = HostLine { address: Some(at(from).ip()), frames: sender, replaced: tell };
        let offer = Offer {
            listing: None,
            direct: Some(Direct { listens: at("192.168.1.2:7447"), key: direct_key(1) }),
            feed: None,
        };
        let room = RoomKey([key; 32]).room();
        Ok(Host { room, pass: self.rooms.register(room, line, offer)?.pass, frames, replaced })
    }

    /// A host that has shown its UDP address.
    fn host(&mut self, key: u8) -> Host {
        let host = self.register(key, HOST).unwrap();
        let echo = self.udp(HOST, &Frame::Probe(Cookie(0)).to_vec(host.pass)).remove(0).1;
        let Some((_, Frame::Echo(cookie))) = Frame::read(&echo) else { panic!("{echo:?}") };
        self.udp(HOST, &Frame::Probe(cookie).to_vec(host.pass));
        host
    }

    fn directions(&mut self, host: &Host, from: &str) -> Result<Directions, Denial> {
        self.rooms.directions(host.room, at(from), Some(direct_key(1)), self.now)
    }

    fn guest(&mut self, host: &Host) -> GuestId {
        let packet = initial(self.directions(host, GUEST).unwrap().ticket);
        let sent = self.udp(GUEST, &packet);
        let frames: Vec<_> =
            sent.iter().map(|(to, it)| (*to, Frame::read(it).unwrap().1)).collect();
        let [(_, punch), (to, Frame::FromGuest { guest, address, packet: passed })] = frames[..]
        else {
            panic!("{frames:?}")
        };
        assert_eq!((punch, to), (Frame::Punch(at(GUEST)), at(HOST)));
        assert_eq!((address, passed), (at(GUEST), &packet[..]));
        guest
    }

    fn udp(&mut self, from: &str, packet: &[u8]) -> Sent {
        let (mut sent, from) = (Sent::new(), UdpPath { remote: at(from), local: None });
        self.rooms.receive_udp(from, packet, &mut sent, self.now);
        sent
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        self.rooms.sweep(self.now);
    }
}

#[test]
fn a_host_reaches_its_own_guests_and_no_others() {
    let mut hub = Hub::new();
    let (host, other) = (hub.host(1), hub.host(2));
    let frame = Frame::ToGuest { guest: hub.guest(&host), packet: b"hello" };

    assert_eq!(hub.udp(HOST, &frame.to_vec(host.pass)), [(at(GUEST), b"hello".into())]);
    assert_eq!(hub.udp(HOST, &frame.to_vec(other.pass)), []);
    assert_eq!(hub.udp(VICTIM, &frame.to_vec(host.pass)), []);
    assert!(!hub.rooms.receive_frame(other.pass, &frame.to_vec(host.pass), &mut vec![], hub.now));
}

#[test]
fn a_forged_address_is_never_sent_more_than_came_from_it() {
    let mut hub = Hub::new();
    let host = hub.host(1);
    let echo = hub.udp(HOST, &Frame::Probe(Cookie(0)).to_vec(host.pass)).remove(0).1;
    let Some((_, Frame::Echo(own_cookie))) = Frame::read(&echo) else { panic!() };

    let probe = Frame::Probe(own_cookie).to_vec(host.pass);
    assert_eq!(hub.udp(VICTIM, &probe)[0].1.len(), probe.len());
    let ticket = hub.directions(&host, GUEST).unwrap().ticket;
    assert_eq!(hub.udp(VICTIM, &initial(ticket)), []);
    assert_eq!(hub.udp(VICTIM, &Frame::Probe(own_cookie).to_vec(Pass([0; 8]))), []);
    // The host is still where it was.
    hub.guest(&host);
}

#[test]
fn frames_take_the_websocket_while_udp_does_not_work() {
    let mut hub = Hub::new();
    let mut host = hub.host(1);
    hub.guest(&host);
    assert!(host.frames.try_recv().is_err());

    hub.wait(UDP_SILENCE);
    assert_eq!(hub.udp(GUEST, b"\x40order"), []);
    assert!(host.frames.try_recv().unwrap().ends_with(b"order"));
}

#[test]
fn bytes_are_limited_each_way() {
    let mut hub = Hub::new();
    let host = hub.host(1);
    let down = Frame::ToGuest { guest: hub.guest(&host), packet: &[1; 1000] }.to_vec(host.pass);
    hub.wait(Duration::from_secs(1));
    assert_eq!((0..999).flat_map(|_| hub.udp(HOST, &down)).count(), 10);
    assert_eq!((0..999).flat_map(|_| hub.udp(GUEST, &[0x40; 969])).count(), 64);
}

#[test]
fn each_limit_has_its_refusal_and_places_come_back() {
    let mut hub = Hub::new();
    let (first, second) = (hub.host(1), hub.host(2));
    assert_eq!(hub.register(3, HOST).err(), Some(Denial::TooManyRooms));
    hub.register(3, GUEST).unwrap();
    assert_eq!(hub.register(4, VICTIM).err(), Some(Denial::Full));

    hub.guest(&first);
    let mut denial = |host, from| hub.directions(host, from).err();
    assert_eq!(denial(&first, GUEST), None);
    assert_eq!(denial(&second, GUEST), Some(Denial::TooManyFromAddress));
    assert_eq!(denial(&first, HOST), None);
    assert_eq!(denial(&first, VICTIM), Some(Denial::RoomFull));
    assert_eq!(denial(&second, VICTIM), None);
    assert_eq!(denial(&second, VICTIM), Some(Denial::Full));

    hub.wait(SILENCE);
    assert_eq!((hub.rooms.counts(), hub.udp(GUEST, b"\x40late")), ((3, 0), vec![]));
    hub.rooms.close(first.pass);
    assert_eq!(hub.directions(&first, GUEST).err(), Some(Denial::NoRoom));
}

#[test]
fn a_host_that_comes_back_takes_its_room_even_at_the_limit() {
    let mut hub = Hub::new();
    let (mut before, _other) = (hub.host(1), hub.host(2));
    let after = hub.host(1);
    assert_eq!(before.replaced.try_recv(), Ok(()));

    hub.rooms.close(before.pass);
    hub.guest(&after);
}

#[test]
fn only_a_neighbour_learns_the_hosts_address_at_home() {
    let mut hub = Hub::new();
    let host = hub.host(1);
    let outside = [at(HOST), at("192.0.2.1:7447")];
    assert_eq!(hub.directions(&host, GUEST).unwrap().direct, outside);
    assert_eq!(hub.directions(&host, "192.0.2.1:5").unwrap().direct[0], at("192.168.1.2:7447"));

    hub.rooms.update(host.pass, Offer::default());
    assert_eq!(hub.directions(&host, GUEST).unwrap().direct, []);
}

#[test]
fn without_the_whole_link_nobody_is_told_or_shown_where_the_host_is() {
    for key in [None, Some(direct_key(2))] {
        let mut hub = Hub::new();
        let host = hub.host(1);
        let directions = hub.rooms.directions(host.room, at(GUEST), key, hub.now).unwrap();
        let sent = hub.udp(GUEST, &initial(directions.ticket));
        let kinds: Vec<_> = sent.iter().map(|(_, frame)| Frame::read(frame).unwrap().1).collect();
        assert!(directions.direct.is_empty() && matches!(kinds[..], [Frame::FromGuest { .. }]));
    }
}

#[test]
fn a_guest_whose_udp_is_blocked_is_not_kept_out_by_their_own_ticket() {
    let mut hub = Hub::new();
    let host = hub.host(1);
    for from in [HOST, HOST, GUEST] {
        hub.directions(&host, from).unwrap();
    }
    let mut admit = |from| hub.rooms.admit(host.room, at(from), mpsc::channel(1).0, hub.now).err();
    let full = Some(Denial::RoomFull);
    assert_eq!([VICTIM, GUEST, GUEST].map(&mut admit), [full, None, full]);
}
