//! Applies what the server sends.

use myriad_protocol::control::{ClientMessage, Echo, Reason, Reply, ServerMessage, Text, Welcome};
use myriad_protocol::frame::{self, Frame};
use myriad_protocol::{DecodeError, shots};
use web_time::Instant;

use super::{SessionCore, Wire};
use crate::{Event, JoinError, Link};

/// Twice the spectators that a server can be set to take.
const MAX_MEMBERS: usize = 1 << 17;

impl SessionCore {
    /// Takes the next bytes of the control stream.
    pub fn receive_control(&mut self, bytes: &[u8], now: Instant) {
        self.traffic.control_bytes += bytes.len() as u64;
        let new = self.splicer.take_stream(bytes);
        self.read_control(new, now);
    }

    fn read_control(&mut self, bytes: &[u8], now: Instant) {
        self.clock.hear(now);
        if let Wire::Up { since } = &mut self.wire
            && self.link != Link::Joined
            && !bytes.is_empty()
        {
            // A large map comes before the welcome, and may take minutes on a thin link.
            *since = now;
        }
        self.incoming.push(bytes);
        while self.is_connected() {
            let Some(frame) = self.incoming.next_frame().transpose() else { break };
            match frame.and_then(ServerMessage::read) {
                Ok(Some(message)) => match message.validate() {
                    Ok(()) => self.apply(message, now),
                    Err(error) => self.give_up_on_stream(error, now),
                },
                Ok(None) => {}
                Err(error) => self.give_up_on_stream(error, now),
            }
        }
    }

    /// Takes the next bytes of the snapshot stream.
    pub fn receive_snapshots(&mut self, bytes: &[u8], now: Instant) {
        if !self.is_connected() {
            return;
        }
        self.traffic.snapshot_bytes += bytes.len() as u64;
        self.clock.hear(now);
        match self.replica.feed(bytes) {
            Ok(stamps) => self.events.extend(stamps.into_iter().map(|stamp| {
                let age = self.clock.server_time(now).map(|time| time.since(stamp.due().into()));
                Event::Snapshot { stamp, age }
            })),
            Err(error) => self.give_up_on_stream(error, now),
        }
    }

    /// Takes one datagram.
    pub fn receive_datagram(&mut self, mut bytes: &[u8], now: Instant) {
        self.traffic.datagram_bytes += bytes.len() as u64;
        while self.link == Link::Joined && !bytes.is_empty() {
            if frame::read(&mut bytes).and_then(|frame| self.read_datagram(frame, now)).is_err() {
                return self.traffic.decode_errors += 1;
            }
        }
    }

    fn read_datagram(&mut self, frame: Frame, now: Instant) -> Result<(), DecodeError> {
        if let Some(echo) = Echo::read(frame)? {
            let new = self.splicer.take_echo(&echo);
            self.read_control(new, now);
        } else if frame.kind == shots::SHOTS
            && let Some(chart) = self.replica.chart().filter(|_| self.options.decodes_ships)
        {
            self.events.push_back(Event::Shots(shots::read(chart, frame)?));
        }
        Ok(())
    }

    /// Nothing after a bad frame can be trusted, but a new connection starts clean.
    fn give_up_on_stream(&mut self, error: DecodeError, now: Instant) {
        self.traffic.decode_errors += 1;
        self.disconnected(JoinError::Undecodable(Text::lossy(&error.to_string())), now);
    }

    fn apply(&mut self, message: ServerMessage, now: Instant) {
        let joined = self.link == Link::Joined;
        let lobby_state = if joined { &mut self.lobby_state } else { &mut self.arriving };
        let event = match message {
            ServerMessage::Welcome(welcome) if !joined => return self.welcomed(welcome),
            ServerMessage::Goodbye(why) => return self.disconnected(JoinError::Refused(why), now),
            ServerMessage::Pong(pong) => {
                let syncs = self.syncs_by_ping.pop_front().unwrap_or_default();
                self.events.extend(std::iter::repeat_n(Event::Synced, syncs));
                return self.clock.pong(pong, now);
            }
            ServerMessage::Reply(reply) => return self.answered(reply),
            ServerMessage::Timings(systems) => return self.timings = systems,
            ServerMessage::Controls(controls) => return lobby_state.controls = Some(controls),
            ServerMessage::Rules(toml) => return lobby_state.rules = Some(toml),
            ServerMessage::Mods(mods) => {
                lobby_state.mods = mods;
                Event::Lobby
            }
            ServerMessage::Terms(terms) => {
                lobby_state.terms = terms;
                Event::Lobby
            }
            ServerMessage::Rights(rights) => {
                lobby_state.rights = rights;
                Event::Rights
            }
            ServerMessage::Lobby(lobby) => {
                let phase = lobby.phase;
                if lobby_state.lobby.replace(lobby).is_some_and(|old| old.phase != phase) && joined
                {
                    self.events.push_back(Event::Phase(phase));
                }
                Event::Lobby
            }
            ServerMessage::Preview(chart) => {
                lobby_state.preview = Some(chart);
                Event::Lobby
            }
            ServerMessage::Member(_) if lobby_state.members.len() >= MAX_MEMBERS => {
                let error = DecodeError::Malformed("there are too many people".into());
                return self.give_up_on_stream(error, now);
            }
            ServerMessage::Member(member) => {
                let id = member.id;
                lobby_state.members.insert(id, member);
                Event::Member(id)
            }
            ServerMessage::MemberLeft(id) => {
                lobby_state.members.remove(&id);
                Event::Member(id)
            }
            ServerMessage::Status(status) => {
                self.status = Some(status);
                Event::Status
            }
            ServerMessage::Casters(casters) => {
                lobby_state.casters = casters;
                Event::Casters
            }
            ServerMessage::Recorded(name) => {
                lobby_state.recorded = name;
                Event::Lobby
            }
            ServerMessage::Referral(referral) if !joined => return self.referred(referral, now),
            ServerMessage::ReplayPart(part) => return self.take_part(part),
            ServerMessage::Refused(why) => {
                self.download.take_if(|_| why.is(Reason::NotKept));
                Event::Refused(why)
            }
            ServerMessage::Referral(_) => return,
            ServerMessage::Chat(chat) => Event::Chat(chat),
            ServerMessage::MapPing(ping) => Event::MapPing(ping),
            ServerMessage::Notice(text) if !joined => return lobby_state.news = Some(text),
            ServerMessage::Notice(text) => Event::Notice(text),
            ServerMessage::Versions(_) | ServerMessage::Outlook(_) | ServerMessage::Welcome(_) => {
                return;
            }
        };
        if joined {
            self.events.push_back(event);
        }
    }

    fn welcomed(&mut self, welcome: Welcome) {
        let phase_before = self.phase();
        let again = self.welcome.is_some();
        self.link = Link::Joined;
        self.lobby_state = std::mem::take(&mut self.arriving);
        self.last_order = self.last_order.max(welcome.last_order);
        self.welcome = Some(welcome);
        self.traffic.rejoins += u64::from(again);
        self.events.push_back(Event::Joined { again });
        self.events.extend(self.phase().filter(|&now| Some(now) != phase_before).map(Event::Phase));
        self.events.extend(self.lobby_state.news.take().map(Event::Notice));

        // The server may have applied some of these already. If so, it only repeats its answer.
        let orders = self.unanswered.iter().cloned().map(ClientMessage::Order);
        let requests = self.waiting.drain(..).map(ClientMessage::Request);
        let timings = self.watching_timings.then_some(ClientMessage::WatchTimings(true));
        let reasoning = self.watching_reasoning.map(|it| ClientMessage::WatchReasoning(Some(it)));
        let probe = self.watching_probe.map(|it| ClientMessage::WatchProbe(Some(it)));
        let casters = self.watching_casters.then_some(ClientMessage::WatchCasters(true));
        let watches = [timings, reasoning, probe, casters].into_iter().flatten();
        orders.chain(requests).chain(watches).for_each(|message| message.write(&mut self.outgoing));
        self.camera.resend();
        self.resume_download();
    }

    fn answered(&mut self, reply: Reply) {
        if let Some(index) = self.unanswered.iter().position(|sent| sent.number == reply.number) {
            self.unanswered.remove(index);
            self.events.push_back(Event::Reply(reply));
        }
        if self.unanswered.is_empty() {
            self.echoes.end();
        }
    }
}
