//! Those who have come for a finished match's replay. The lobby knows nothing of them.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_feed::{Budget, Footage, Projector, Screening};
use myriad_protocol::control::{
    ClientDatagram, ClientMessage, Hello, Lobby, Member, Name, OrderNumber, Phase, Presence,
    Reason, Refusal, ReplayWish, Request, Seat, ServerMessage, ServerTime, Welcome,
};
use myriad_protocol::{Epoch, PlayerId};
use myriad_replay::{Replay, Summary};

use crate::{ConnectionId, Input, Output, RateLimit};

/// Each holds a copy of its war.
const PLACES: usize = 16;
/// After this long with no new picture, a place goes to a newcomer who finds none free.
const PLACE_KEPT: Duration = Duration::from_secs(120);
const INTERVAL: Duration = Duration::from_millis(100);
/// No player of a replay has it.
const VISITOR: PlayerId = PlayerId(1 << 52);

#[derive(Default)]
pub(crate) struct Cinema {
    visitors: BTreeMap<ConnectionId, Visitor>,
    next_snapshot: ServerTime,
    pub(crate) output: Vec<(ConnectionId, Output)>,
}

struct Visitor {
    screening: Screening,
    min_round_trip: Duration,
    requests: RateLimit,
    /// When they last asked for something.
    stirred: ServerTime,
}

impl Cinema {
    pub(crate) fn has(&self, connection: ConnectionId) -> bool {
        self.visitors.contains_key(&connection)
    }

    pub(crate) fn next_timer(&self) -> Option<ServerTime> {
        (!self.visitors.is_empty()).then_some(self.next_snapshot)
    }

    pub(crate) fn admit(
        &mut self,
        connection: ConnectionId,
        (hello, wish): (&Hello, ReplayWish),
        (replay, projector): (&Replay, Projector),
        budget: u32,
        now: ServerTime,
    ) -> Result<(), Refusal> {
        if self.visitors.len() >= PLACES {
            let why =
                format!("{PLACES} people are watching this server's replays; try again soon.");
            let full = Refusal::new(Reason::Full, why);
            let stillest = self.visitors.iter().map(|(&id, it)| (it.stirred, id)).min();
            let stillest = stillest.filter(|&(stirred, _)| now.since(stirred) >= PLACE_KEPT);
            self.dismiss(stillest.ok_or_else(|| full.clone())?.1, full);
        }
        let (summary, epoch) = (replay.summary(), replay.replica().epoch().unwrap_or_default());
        let footage = Footage { path: replay.file().path.clone(), projector };
        let visitor = Visitor {
            screening: Screening::new(
                footage,
                summary,
                epoch,
                wish.at,
                Budget::from_rate(budget.into()),
            ),
            min_round_trip: Duration::ZERO,
            requests: RateLimit::REQUESTS,
            stirred: now,
        };
        self.visitors.insert(connection, visitor);

        let member = |id, name: &Name, team| {
            let (name, presence) = (name.clone(), Presence::Here);
            ServerMessage::Member(Member { id, name, team, ready: false, presence, pauses_left: 0 })
        };
        let (last_order, release) = (OrderNumber::default(), myriad_protocol::release());
        let mut greeting = Vec::new();
        (summary.players.iter().map(|it| member(it.id, &it.name, Some(it.team))))
            .chain([
                member(VISITOR, &hello.name, None),
                ServerMessage::Recorded(Some(wish.name)),
                ServerMessage::Lobby(lobby_of(summary, epoch)),
                ServerMessage::Welcome(Welcome { you: VISITOR, last_order, budget, release }),
            ])
            .for_each(|message| message.write(&mut greeting));
        self.output.push((connection, Output::Control(greeting.into())));
        Ok(())
    }

    pub(crate) fn receive(
        &mut self,
        connection: ConnectionId,
        input: Input,
        (arrived, now): (ServerTime, ServerTime),
    ) {
        let Some(visitor) = self.visitors.get_mut(&connection) else { return };
        let mut answer = None;
        match input {
            Input::Message(ClientMessage::Ping(ping)) => {
                answer = Some(ServerMessage::Pong(ping.pong(arrived, now)));
            }
            Input::Message(ClientMessage::Report(report)) => {
                visitor.screening.report(&report, visitor.min_round_trip);
            }
            Input::Message(ClientMessage::Request(request)) => {
                answer = visitor.request(&request, now).err().map(ServerMessage::Refused);
            }
            Input::Datagram(ClientDatagram::Camera(camera)) => visitor.screening.set_camera(camera),
            Input::MinRoundTrip(time) => visitor.min_round_trip = time,
            Input::Malformed(why) => self.dismiss(connection, Refusal::unreadable(why)),
            Input::Left | Input::Dropped => drop(self.visitors.remove(&connection)),
            _ => {}
        }
        self.output.extend(answer.map(|it| (connection, Output::Control(it.to_frame().into()))));
    }

    pub(crate) fn advance(&mut self, now: ServerTime) {
        if now < self.next_snapshot {
            return;
        }
        // Even stamps keep the picture's pace even.
        let due = if now.since(self.next_snapshot) < INTERVAL { self.next_snapshot } else { now };
        self.next_snapshot = due + INTERVAL;
        let mut failed = Vec::new();
        for (&connection, visitor) in &mut self.visitors {
            match visitor.screening.publish(due.into()) {
                Ok(parcel) => self.output.extend(parcel.map(|it| (connection, it.into()))),
                Err(why) => failed.push((connection, why)),
            }
        }
        for (connection, why) in failed {
            self.dismiss(connection, why.unwrap_or_else(crate::not_kept));
        }
    }

    pub(crate) fn dismiss_all(&mut self, why: &Refusal) {
        Vec::from_iter(self.visitors.keys().copied())
            .into_iter()
            .for_each(|it| self.dismiss(it, why.clone()));
    }

    fn dismiss(&mut self, connection: ConnectionId, why: Refusal) {
        self.visitors.remove(&connection);
        self.output.extend(Output::last_words(connection, &ServerMessage::Goodbye(why)));
    }
}

impl Visitor {
    fn request(&mut self, request: &Request, now: ServerTime) -> Result<(), Refusal> {
        self.requests.spend(now).then_some(()).ok_or_else(Refusal::too_many_requests)?;
        self.stirred = now;
        match *request {
            Request::Rewind(to) => to.into_iter().for_each(|to| self.screening.seek(to)),
            Request::RewindSpeed(speed) => self.screening.set_speed(speed)?,
            Request::Rename(_) => {}
            _ => {
                return Err(Refusal::new(
                    Reason::Spectator,
                    "This is a replay; you can only watch.",
                ));
            }
        }
        Ok(())
    }
}

fn lobby_of(Summary { chart, ais, .. }: &Summary, epoch: Epoch) -> Lobby {
    let seat = |(ai, team): (&Option<Name>, _)| Seat {
        ai: ai.clone().unwrap_or_else(|| Name::lossy(Seat::AUTOPILOT)),
        alliance: chart.team(team).alliance,
    };
    Lobby {
        epoch,
        phase: Phase::Playing,
        preset: Name::lossy(&chart.preset),
        seed: chart.seed,
        seats: ais.iter().zip(chart.seat_ids()).map(seat).collect(),
        leader: None,
        host: None,
        deadline: None,
        presets: Vec::new(),
        ais: Vec::new(),
    }
}
