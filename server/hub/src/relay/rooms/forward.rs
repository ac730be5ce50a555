//! Decides where each packet goes.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use bytes::Bytes;
use myriad_relay::api::UDP_SILENCE;
use myriad_relay::{Cookie, Frame, GuestId, MAX_PACKET_BYTES, Pass, Ticket};
use myriad_transport::derive;

use super::{GuestLine, Room, Rooms};

/// Both ends of a UDP exchange, since a reply must leave from the address that was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UdpPath {
    pub(crate) remote: SocketAddr,
    pub(crate) local: Option<IpAddr>,
}

impl UdpPath {
    /// The remote address, in the form that it has whichever kind of socket saw it.
    pub(super) fn address(self) -> SocketAddr {
        (self.remote.ip().to_canonical(), self.remote.port()).into()
    }
}

/// Takes the packets that are to leave over UDP.
pub(crate) trait Outbox {
    fn send(&mut self, to: UdpPath, packet: &[u8]);
}

impl Rooms {
    /// A packet has come to the UDP port, from anybody. False if they are no host and no guest.
    pub(crate) fn receive_udp(
        &mut self,
        from: UdpPath,
        packet: &[u8],
        outbox: &mut impl Outbox,
        now: Instant,
    ) -> bool {
        match Frame::read(packet).and_then(|(pass, it)| Some((pass, it, self.rooms.get(&pass)?))) {
            Some((pass, Frame::Probe(cookie), _)) => self.answer(pass, cookie, from, outbox, now),
            Some((pass, frame, room)) if room.udp.is_some_and(|(path, _)| path == from) => {
                self.pass_to_guest(pass, frame, outbox, now);
            }
            Some(_) => {}
            None => {
                self.receive_udp_guest(from, packet, outbox, now);
                return self.udp_guests.contains_key(&from.remote);
            }
        }
        true
    }

    /// A binary message has come on the WebSocket of the room with `pass`. False if it was of no use.
    pub(crate) fn receive_frame(
        &mut self,
        pass: Pass,
        frame: &[u8],
        outbox: &mut impl Outbox,
        now: Instant,
    ) -> bool {
        Frame::read(frame).is_some_and(|(_, frame)| self.pass_to_guest(pass, frame, outbox, now))
    }

    pub(crate) fn pass_to_host(
        &self,
        id: GuestId,
        packet: &[u8],
        outbox: &mut impl Outbox,
        now: Instant,
    ) {
        let Some(guest) = self.guests.get(&id) else { return };
        let frame = Frame::FromGuest { guest: id, address: guest.address, packet };
        match self.rooms[&guest.room].send(frame.to_vec(guest.room), outbox, now) {
            true => self.metrics.bytes_to_hosts.inc_by(packet.len() as u64),
            false => self.metrics.dropped_packets.inc(),
        };
    }

    fn receive_udp_guest(
        &mut self,
        from: UdpPath,
        packet: &[u8],
        outbox: &mut impl Outbox,
        now: Instant,
    ) {
        let ticket = Ticket::in_packet(packet);
        ticket.and_then(|ticket| self.redeem(ticket, from, now));
        let Some(&id) = self.udp_guests.get(&from.remote) else { return };
        let Some(guest) = self.guests.get_mut(&id) else { return };
        let GuestLine::Udp { heard_at, upload, .. } = &mut guest.line else { return };
        // A short packet is charged for the frame that it becomes.
        let cost = packet.len() + Frame::MAX_HEADER_BYTES;
        if packet.len() > MAX_PACKET_BYTES || !upload.spend(cost, now) {
            self.metrics.dropped_packets.inc();
            return;
        }
        *heard_at = now;
        let room = &self.rooms[&guest.room];
        if ticket.is_some() && guest.may_go_direct {
            room.send(Frame::Punch(guest.address).to_vec(guest.room), outbox, now);
        }
        self.pass_to_host(id, packet, outbox, now);
    }

    fn pass_to_guest(
        &mut self,
        pass: Pass,
        frame: Frame,
        outbox: &mut impl Outbox,
        now: Instant,
    ) -> bool {
        let Frame::ToGuest { guest, packet: packet @ [_, ..] } = frame else { return false };
        let Some(guest) = self.guests.get_mut(&guest).filter(|guest| guest.room == pass) else {
            return false;
        };
        let cost = packet.len().max(Frame::MAX_HEADER_BYTES);
        let is_sent = packet.len() <= MAX_PACKET_BYTES
            && guest.download.spend(cost, now)
            && match &guest.line {
                GuestLine::WebSocket(line) => line.try_send(Bytes::copy_from_slice(packet)).is_ok(),
                GuestLine::Udp { path, .. } => {
                    outbox.send(*path, packet);
                    true
                }
                GuestLine::Ticket { .. } => false,
            };
        match is_sent {
            true => self.metrics.bytes_to_guests.inc_by(packet.len() as u64),
            false => self.metrics.dropped_packets.inc(),
        };
        is_sent
    }

    /// An echo is no longer than its probe, and is all that an unproven address is ever sent.
    fn answer(
        &mut self,
        pass: Pass,
        shown: Cookie,
        from: UdpPath,
        outbox: &mut impl Outbox,
        now: Instant,
    ) {
        let subject = Frame::Punch(from.remote).to_vec(pass);
        let cookie = Cookie(derive(&self.cookie_key, &subject));
        if let Some(room) = self.rooms.get_mut(&pass).filter(|_| shown == cookie) {
            room.udp = Some((from, now));
        }
        outbox.send(from, &Frame::Echo(cookie).to_vec(pass));
    }
}

impl Room {
    /// False if the frame is dropped.
    fn send(&self, frame: Vec<u8>, outbox: &mut impl Outbox, now: Instant) -> bool {
        match self.udp {
            Some((path, shown_at)) if now < shown_at + UDP_SILENCE => {
                outbox.send(path, &frame);
                true
            }
            _ => self.line.frames.try_send(frame.into()).is_ok(),
        }
    }
}
