//! Who is in which room, and the limits on both. It is handed the time, and has no socket.

mod forward;

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use myriad_platform::{Rate, TokenBucket};
use myriad_protocol::control::Token;
use myriad_relay::api::{Direct, Directions, Listing, Offer, Registered, SILENCE};
use myriad_relay::{Denial, DirectKey, GuestId, Pass, RoomId, Ticket};
use myriad_transport::random;
use myriad_web::tunnel::GUEST_UPLOAD;
use myriad_web::{Place, Places};
use ring::hmac;
use tokio::sync::{mpsc, oneshot};

pub(crate) use self::forward::{Outbox, UdpPath};
use crate::cli::RelayLimits;
use crate::metrics::Metrics;

/// Longer than a client tries to shake hands.
const TICKET_LIFETIME: Duration = Duration::from_secs(10);

pub(crate) struct Rooms {
    limits: RelayLimits,
    relay_port: u16,
    cookie_key: hmac::Key,
    room_places: Places,
    guest_places: Places,
    passes: HashMap<RoomId, Pass>,
    rooms: HashMap<Pass, Room>,
    guests: HashMap<GuestId, Guest>,
    tickets: HashMap<Ticket, GuestId>,
    udp_guests: HashMap<SocketAddr, GuestId>,
    /// It starts at random, so that a host's guests from before a restart are nobody's now.
    last_guest: GuestId,
    metrics: Arc<Metrics>,
}

/// A host's WebSocket, as the relay holds it.
pub(crate) struct HostLine {
    /// `None` for one of the hub's own matches, which has limits of its own.
    pub(crate) address: Option<IpAddr>,
    pub(crate) frames: mpsc::Sender<Bytes>,
    /// Told if another registration takes the room.
    pub(crate) replaced: oneshot::Sender<()>,
}

struct Room {
    id: RoomId,
    line: HostLine,
    /// Where the host has shown that it is, and when it last did.
    udp: Option<(UdpPath, Instant)>,
    offer: Offer,
    guests: Places,
    _place: Option<Place>,
}

struct Guest {
    room: Pass,
    address: SocketAddr,
    line: GuestLine,
    /// Whether they may learn where the host is.
    may_go_direct: bool,
    download: TokenBucket,
    _places: [Place; 2],
}

enum GuestLine {
    WebSocket(mpsc::Sender<Bytes>),
    /// Their first packet has not come yet.
    Ticket {
        issued_at: Instant,
    },
    Udp {
        path: UdpPath,
        heard_at: Instant,
        upload: TokenBucket,
    },
}

impl Rooms {
    pub(crate) fn new(limits: RelayLimits, relay_port: u16, metrics: Arc<Metrics>) -> Self {
        Self {
            limits,
            relay_port,
            cookie_key: hmac::Key::new(hmac::HMAC_SHA256, &random::<32>()),
            room_places: Places::new(limits.max_rooms, limits.max_rooms_per_address),
            guest_places: Places::new(limits.max_guests, limits.max_guests_per_address),
            passes: HashMap::new(),
            rooms: HashMap::new(),
            guests: HashMap::new(),
            tickets: HashMap::new(),
            udp_guests: HashMap::new(),
            last_guest: GuestId(u32::from_le_bytes(random())),
            metrics,
        }
    }

    /// The caller has seen the key of `id`. An earlier registration gives way, since it is most
    /// likely the same host's, from before its network changed.
    pub(crate) fn register(
        &mut self,
        id: RoomId,
        line: HostLine,
        offer: Offer,
    ) -> Result<Registered, Denial> {
        if let Some(earlier) = self.passes.get(&id).copied().and_then(|pass| self.close(pass)) {
            earlier.replaced.send(()).ok();
        }
        let place = line.address.map(|address| self.room_places.take(Some(address))).transpose();
        let place = place.map_err(|denial| match denial {
            Denial::TooManyFromAddress => Denial::TooManyRooms,
            denial => denial,
        })?;
        let (pass, guests) = (Pass(random()), Places::new(self.limits.max_guests_per_room, 0));
        self.passes.insert(id, pass);
        self.rooms.insert(pass, Room { id, line, udp: None, offer, guests, _place: place });
        Ok(Registered { pass, relay_port: self.relay_port })
    }

    pub(crate) fn update(&mut self, pass: Pass, offer: Offer) {
        if let Some(room) = self.rooms.get_mut(&pass) {
            room.offer = offer;
        }
    }

    /// Closes a room, and its guests' lines.
    pub(crate) fn close(&mut self, pass: Pass) -> Option<HostLine> {
        let room = self.rooms.remove(&pass)?;
        self.passes.remove(&room.id);
        self.retain_guests(|guest| guest.room != pass);
        Some(room.line)
    }

    /// Lets in a guest whose packets are to go to `websocket`.
    pub(crate) fn admit(
        &mut self,
        room: RoomId,
        address: SocketAddr,
        websocket: mpsc::Sender<Bytes>,
        now: Instant,
    ) -> Result<GuestId, Denial> {
        let line = || GuestLine::WebSocket(websocket.clone());
        self.add_guest(room, address, line(), now).or_else(|denial| {
            // A native client whose UDP is blocked comes here next, and its ticket holds a place.
            let pass = self.passes.get(&room).copied();
            let is_theirs = |it: &Guest| Some(it.room) == pass && it.address.ip() == address.ip();
            let holder =
                self.tickets.values().find(|id| self.guests.get(id).is_some_and(is_theirs));
            holder.and_then(|id| self.guests.remove(id)).ok_or(denial)?;
            self.add_guest(room, address, line(), now)
        })
    }

    pub(crate) fn dismiss(&mut self, guest: GuestId) {
        self.guests.remove(&guest);
    }

    /// Keeps a place for a guest who will come over UDP. TCP has proven their `address`.
    pub(crate) fn directions(
        &mut self,
        room: RoomId,
        address: SocketAddr,
        key: Option<DirectKey>,
        now: Instant,
    ) -> Result<Directions, Denial> {
        let guest = self.add_guest(room, address, GuestLine::Ticket { issued_at: now }, now)?;
        let ticket = Ticket(random());
        self.tickets.insert(ticket, guest);
        let known =
            self.room(room).filter(|it| it.offer.direct.is_some_and(|it| Some(it.key) == key));
        let direct = known.map(|room| room.shortcuts(address.ip())).unwrap_or_default();
        self.guests.entry(guest).and_modify(|guest| guest.may_go_direct = !direct.is_empty());
        Ok(Directions { ticket, relay_port: self.relay_port, direct })
    }

    pub(crate) fn listings(&self) -> impl Iterator<Item = (RoomId, &Listing)> {
        self.rooms.values().filter_map(|room| Some((room.id, room.offer.listing.as_ref()?)))
    }

    pub(crate) fn listing(&self, room: RoomId) -> Option<&Listing> {
        self.room(room)?.offer.listing.as_ref()
    }

    /// The rooms that ask for a broadcast, each with the token for it and its host's address.
    pub(crate) fn feeds(&self) -> impl Iterator<Item = (RoomId, Token, Option<IpAddr>)> {
        let rooms = self.rooms.values();
        rooms.filter_map(|it| Some((it.id, it.offer.feed.as_ref()?.token()?, it.line.address)))
    }

    pub(crate) fn guests_in(&self, room: RoomId) -> u32 {
        self.room(room).map_or(0, |room| room.guests.taken())
    }

    /// The rooms and the guests.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.rooms.len(), self.guests.len())
    }

    /// Forgets unused tickets, and UDP guests who have fallen silent.
    pub(crate) fn sweep(&mut self, now: Instant) {
        self.retain_guests(|guest| match guest.line {
            GuestLine::WebSocket(_) => true,
            GuestLine::Ticket { issued_at } => now < issued_at + TICKET_LIFETIME,
            GuestLine::Udp { heard_at, .. } => now < heard_at + SILENCE,
        });
    }

    fn room(&self, id: RoomId) -> Option<&Room> {
        self.rooms.get(self.passes.get(&id)?)
    }

    fn add_guest(
        &mut self,
        room: RoomId,
        address: SocketAddr,
        line: GuestLine,
        now: Instant,
    ) -> Result<GuestId, Denial> {
        let &room = self.passes.get(&room).ok_or(Denial::NoRoom)?;
        let in_hub = self.guest_places.take(Some(address.ip()))?;
        let in_room = self.rooms[&room].guests.take(None).map_err(|_| Denial::RoomFull)?;
        let download = TokenBucket::new(Rate::kbit(self.limits.guest_kbit), now);
        let guest = Guest {
            room,
            address,
            line,
            may_go_direct: false,
            download,
            _places: [in_hub, in_room],
        };
        self.last_guest.0 = self.last_guest.0.wrapping_add(1);
        self.guests.insert(self.last_guest, guest);
        Ok(self.last_guest)
    }

    /// Binds the UDP address from which a ticket has come to that ticket's room.
    fn redeem(&mut self, ticket: Ticket, path: UdpPath, now: Instant) -> Option<()> {
        let &id = self.tickets.get(&ticket)?;
        // Whoever forges another's address holds no ticket for it, so the relay sends nothing there.
        let room = self.guests.get(&id).filter(|it| it.address.ip() == path.address().ip())?.room;
        self.tickets.remove(&ticket);
        if let Some(&earlier) = self.udp_guests.get(&path.remote) {
            // The socket may still carry a connection to the same room.
            let is_same_room = self.guests.get(&earlier).is_some_and(|it| it.room == room);
            self.guests.remove(if is_same_room { &id } else { &earlier });
            if is_same_room {
                return Some(());
            }
        }
        let guest = self.guests.get_mut(&id)?;
        let upload = TokenBucket::new(GUEST_UPLOAD, now);
        (guest.address, guest.line) =
            (path.address(), GuestLine::Udp { path, heard_at: now, upload });
        self.udp_guests.insert(path.remote, id);
        Some(())
    }

    fn retain_guests(&mut self, stays: impl Fn(&Guest) -> bool) {
        self.guests.retain(|_, guest| stays(guest));
        self.tickets.retain(|_, guest| self.guests.contains_key(guest));
        self.udp_guests.retain(|_, guest| self.guests.contains_key(guest));
    }
}

impl Room {
    /// Where a guest at `ip` may reach the host without the relay. A host cannot have guests knock
    /// at a stranger's door: each is at its proven address, or on a network that the two share.
    fn shortcuts(&self, ip: IpAddr) -> Vec<SocketAddr> {
        let Some((Direct { listens, .. }, (path, _))) = self.offer.direct.zip(self.udp) else {
            return Vec::new();
        };
        let outside = path.address();
        let forwarded = (outside.ip(), listens.port()).into();
        let is_private = matches!(listens.ip(), IpAddr::V4(ip) if ip.is_private());
        let inside = (is_private && ip == outside.ip()).then_some(listens);
        let mut shortcuts: Vec<_> = inside.into_iter().chain([outside, forwarded]).collect();
        shortcuts.dedup();
        shortcuts
    }
}
