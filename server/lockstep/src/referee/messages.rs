//! Answers a seat's control stream as a host would, as far as a match without a lobby can.

use std::time::Duration;

use myriad_protocol::control::{
    self, Channel, Chat, ClientMessage, Lobby, MapPing, Name, OrderNumber, Phase, Pong, Reason,
    Refusal, Reply, Request, Rights, ServerMessage, ServerTime, Submission, Welcome,
};
use myriad_protocol::{Epoch, FleetId, OrderRefusal, TICKS_PER_SECOND, frame};

use super::Referee;

impl Referee {
    pub(super) fn greet(&mut self) {
        let members = self.seats.iter().map(|seat| ServerMessage::Member(seat.member.clone()));
        let mods = ServerMessage::Mods(self.simulation.setup().rules.mod_labels());
        let rights = ServerMessage::Rights(Rights { surrenders: true, ..Rights::default() });
        let all: Vec<_> =
            members.chain([mods, rights, ServerMessage::Lobby(self.lobby())]).collect();
        all.iter().for_each(|message| self.tell_all(message));
        for seat in &mut self.seats {
            let (you, release) = (seat.member.id, myriad_protocol::release());
            let welcome = Welcome { you, last_order: OrderNumber(0), budget: u32::MAX, release };
            seat.tell(&ServerMessage::Welcome(welcome));
        }
    }

    pub(super) fn lobby(&self) -> Lobby {
        let setup = self.simulation.setup();
        let seats = setup.seats.iter().map(|seat| control::Seat {
            ai: Name::lossy(seat.ai.as_ref().map_or(control::Seat::AUTOPILOT, |ai| ai.name())),
            alliance: seat.alliance,
        });
        Lobby {
            epoch: Epoch::default(),
            phase: if self.is_over() { Phase::Ended } else { Phase::Playing },
            preset: Name::lossy(setup.rules.name()),
            seed: setup.seed,
            seats: seats.collect(),
            leader: None,
            host: None,
            deadline: None,
            presets: Vec::new(),
            ais: Vec::new(),
        }
    }

    pub(super) fn tell_all(&mut self, message: &ServerMessage) {
        self.seats.iter_mut().for_each(|seat| seat.tell(message));
    }

    /// True if an order has changed the match.
    pub(crate) fn hear(&mut self, index: usize, mut control: &[u8]) -> bool {
        let mut has_changed = false;
        while let Ok(frame) = frame::read(&mut control) {
            let answer = match ClientMessage::read(frame).ok().flatten() {
                Some(ClientMessage::Order(submission)) => {
                    let (number, tick) = (submission.number, self.simulation.tick());
                    let fleets = self.order(index, &submission);
                    has_changed |= fleets.is_ok();
                    let result = fleets.clone().map(|_| tick);
                    let fleets = fleets.unwrap_or_default();
                    Some(ServerMessage::Reply(Reply { number, result, fleets }))
                }
                Some(ClientMessage::Request(request)) => {
                    self.request(index, request).err().map(ServerMessage::Refused)
                }
                Some(ClientMessage::WatchReasoning(Some(team))) => {
                    let seat = &mut self.seats[index];
                    let may_ask = seat.member.team.is_none_or(|own| own == team);
                    seat.asks_why = may_ask.then_some(team);
                    let why = "A player can see the reasons of their own team only.";
                    (!may_ask).then(|| ServerMessage::Refused(Refusal::new(Reason::OtherTeam, why)))
                }
                Some(ClientMessage::Ping(ping)) => {
                    let (received, held) = (self.now(), Duration::ZERO.into());
                    Some(ServerMessage::Pong(Pong { stamp: ping.stamp, received, held }))
                }
                // The rest keeps up a connection, and there is none.
                _ => None,
            };
            answer.iter().for_each(|answer| self.seats[index].tell(answer));
        }
        has_changed
    }

    fn order(&mut self, index: usize, submission: &Submission) -> Result<Vec<FleetId>, Refusal> {
        let (now, chart) = (self.now(), self.simulation.chart().clone());
        let explain = |why: OrderRefusal| Refusal::coded(why.code(), why.explain(&chart));
        let seat = &mut self.seats[index];
        let team = seat.member.team.ok_or(Refusal::new(Reason::Spectator, "You are watching."))?;
        if !seat.orders.spend(now) {
            let message = "That was too many orders at once; wait a moment.";
            return Err(Refusal::new(Reason::TooFast, message));
        }
        let order = submission.order().ok_or_else(|| explain(OrderRefusal::Unsupported))?;
        self.simulation.order(team, Some(seat.member.id), &order).map_err(explain)
    }

    fn request(&mut self, index: usize, request: Request) -> Result<(), Refusal> {
        let member = self.seats[index].member.clone();
        match request {
            // So that one bot serves a lobby and a lockstep match.
            Request::Sit(team) if member.team.is_some() && team.or(member.team) == member.team => {}
            Request::Ready(_) => {}
            Request::Rules => {
                let rules = ServerMessage::Rules(self.simulation.rules().to_toml());
                self.seats[index].tell(&rules);
            }
            Request::Rename(name) => {
                let member = control::Member { name, ..member };
                self.talk(index, Channel::All, &ServerMessage::Member(member.clone()))?;
                self.seats[index].member = member;
            }
            Request::Say(channel, text) => {
                let chat = Chat { from: member.id, name: member.name, channel, text };
                self.talk(index, channel, &ServerMessage::Chat(chat))?;
            }
            Request::PingMap(at) => {
                let ping = ServerMessage::MapPing(MapPing { from: member.id, at });
                self.talk(index, Channel::Allies, &ping)?;
            }
            _ => {
                let message = "A lockstep match has no lobby, no pauses and no rematch.";
                return Err(Refusal::new(Reason::WrongPhase, message));
            }
        }
        Ok(())
    }

    fn talk(&mut self, from: usize, to: Channel, message: &ServerMessage) -> Result<(), Refusal> {
        let (now, chart) = (self.now(), self.simulation.chart());
        if !self.seats[from].talk.spend(now) {
            let message = "That was too many messages; wait a second.";
            return Err(Refusal::new(Reason::TooFast, message));
        }
        let side = |member: &control::Member| member.team.map(|team| chart.team(team).alliance);
        let own = side(&self.seats[from].member);
        let hearers =
            self.seats.iter_mut().filter(|it| to == Channel::All || side(&it.member) == own);
        hearers.for_each(|seat| seat.tell(message));
        Ok(())
    }

    fn now(&self) -> ServerTime {
        (Duration::from_secs(self.simulation.tick().0.into()) / TICKS_PER_SECOND).into()
    }
}
