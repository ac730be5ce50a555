//! Who gets in, and how people leave.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{
    Hello, Name, Outlook, Reason, Refusal, Role, ServerMessage, Welcome,
};
use tracing::{debug, info};

use super::moderation::{banned, kicked};
use super::seating::SeatOffer;
use crate::permissions::{Act, WAIT_FOR_PLAYERS};
use crate::roster::Person;
use crate::stage::viewer;
use crate::{ConnectionId, Host, Measurement, Output, Refused, budget_for};

/// The way in.
#[derive(Clone, Copy)]
enum WayIn {
    KeptSeat,
    NewSeat(SeatOffer),
    Watching,
    /// The match has long been waiting for others, and there is no place from which to ask for a new one.
    NextMatch,
}

impl Host {
    pub(crate) fn admit(&mut self, connection: ConnectionId, hello: Hello) {
        self.refer(connection, &hello);
        if let Err(why) = self.try_admit(connection, &hello, false) {
            info!(name = %hello.name, key = %hello.key, reason = %why.code, "refused a join");
            self.turn_away(connection, why);
        }
    }

    pub(crate) fn readmit(&mut self, connection: ConnectionId, hello: Hello) {
        if self.roster.with_key(hello.key).is_some_and(|it| it.session == Some(hello.session)) {
            return self.admit(connection, hello);
        }
        self.turn_away(connection, wrong_secret());
    }

    pub(crate) fn answer_knock(&mut self, connection: ConnectionId, hello: &Hello) {
        if let Err(why) = self.consider(hello, false) {
            return self.turn_away(connection, why);
        }
        let has_a_seat = self.roster.with_key(hello.key).is_some_and(|it| it.team.is_some());
        let outlook = Outlook {
            name: self.name(),
            release: myriad_protocol::release(),
            phase: Name::lossy(self.stage.phase().name()),
            players: self.roster.players().count() as u16,
            spectators: self.roster.spectators() as u16,
            seat: has_a_seat || self.seat_for(hello, true).is_some(),
        };
        self.hang_up(connection, &ServerMessage::Outlook(outlook));
    }

    /// How `hello` would get in. This changes nothing.
    fn consider(&self, hello: &Hello, is_broadcast: bool) -> Result<(Role, WayIn), Refusal> {
        if self.access.is_banned(hello.key) {
            return Err(banned());
        }
        if self.options.replays_only {
            let why = "This server only shows finished matches; open the link of a replay.";
            return Err(Refusal::new(Reason::NoReplay, why));
        }
        let known = self.roster.with_key(hello.key);
        let resumed = known.filter(|_| hello.resuming.is_some());
        match resumed.filter(|it| self.knows_session(it, hello)).map(|person| person.session) {
            Some(None) => return Err(kicked()),
            Some(Some(session)) if session != hello.session => return Err(replaced()),
            _ => {}
        }

        // A reconnection changes nothing, whatever its session first asked for.
        let role = resumed.map_or(hello.role, |person| person.role);
        let may_watch = known.is_some_and(|person| person.is_spectating())
            || is_broadcast
            || self.has_room_to_watch()
            || self.options.owner == Some(hello.key);
        // A latecomer watches first and then picks a team, unless there is no room to.
        let wants_seat = role == Role::Player && (self.stage.war().is_none() || !may_watch);
        let waited = self.stage.waited(self.now);
        let entry = match wants_seat.then(|| self.seat_for(hello, !may_watch)).flatten() {
            _ if known.is_some_and(|person| person.team.is_some()) => WayIn::KeptSeat,
            Some(offer) => WayIn::NewSeat(offer),
            None if may_watch => WayIn::Watching,
            None if wants_seat
                && waited.is_some_and(|waited| waited >= WAIT_FOR_PLAYERS)
                && known.is_none_or(|person| !person.standing.was_kicked) =>
            {
                WayIn::NextMatch
            }
            None => return Err(self.full(role)),
        };
        Ok((role, entry))
    }

    /// One that takes nobody's consent.
    fn seat_for(&self, hello: &Hello, may_displace: bool) -> Option<SeatOffer> {
        let stranger =
            || Person::new(PlayerId(0), hello.key, hello.name.clone(), hello.role, self.now);
        let (scene, known) = (self.scene(), self.roster.with_key(hello.key));
        scene.judge(known.unwrap_or(&stranger()), Act::Sit).ok()?;
        let stranger = self.access.is_tournament().then(stranger);
        self.find_seat(known.or(stranger.as_ref()), None).ok().filter(|offer| match offer {
            SeatOffer::Free(_) => true,
            SeatOffer::InPlaceOfTheIdle(_) => may_displace,
            SeatOffer::WithConsent { .. } => false,
        })
    }

    pub(crate) fn try_admit(
        &mut self,
        connection: ConnectionId,
        hello: &Hello,
        is_broadcast: bool,
    ) -> Result<(), Refusal> {
        let (role, entry) = self.consider(hello, is_broadcast)?;
        if let WayIn::NextMatch = entry {
            self.start_anew("A newcomer");
            return self.try_admit(connection, hello, is_broadcast);
        }
        self.options.telemetry.record(Measurement::Joined);
        let (known, again) =
            (self.roster.with_key(hello.key).map(|it| it.id), hello.resuming.is_some());
        let id = known
            .unwrap_or_else(|| self.roster.enrol(hello.key, hello.name.clone(), role, self.now));
        let was_away = self.roster[id].connection.is_none();
        if !self.roster[id].is_listed() {
            self.roster.send_to_the_back(id);
        }
        self.dismiss(id, replaced());
        let budget = budget_for(hello.budget, self.options.budget);
        self.roster.connect(id, connection, budget, self.now);
        let may_rename = self.scene().allows(&self.roster[id], Act::Talk);
        let wanted = if may_rename { hello.name.clone() } else { self.roster[id].name.clone() };
        self.give_name(id, &wanted);
        let person = &mut self.roster[id];
        // With a session, it could come back without its secret, and so as a guest who may play.
        (person.role, person.session) = (role, Some(hello.session).filter(|_| !is_broadcast));
        person.connection.iter_mut().for_each(|link| link.is_broadcast = is_broadcast);
        if !again {
            person.touch(self.now);
        }
        let (name, last_order) = (person.name.clone(), person.reply_cache.last());
        info!(%name, key = %hello.key, release = %hello.release, again, "joined");

        match entry {
            WayIn::NewSeat(offer) => self.take(id, offer)?,
            WayIn::KeptSeat if was_away => self.notice(format!("{name} is back.")),
            WayIn::KeptSeat | WayIn::Watching | WayIn::NextMatch => {}
        }
        self.stage.war_mut().into_iter().for_each(|war| war.add_viewer(&self.roster[id]));
        self.settle();
        self.welcome_back(id, hello);
        let release = myriad_protocol::release();
        self.greet(id, Welcome { you: id, last_order, budget, release });
        if let Some(server) = self.options.name.clone().filter(|_| !again) {
            self.notify(id, format!("Welcome to {server}."));
        }
        if let Some(at) = self.past.as_ref().map(|past| past.simulation.tick().clock()) {
            self.notify(id, format!("This match goes on from {at} of a replay."));
        }
        if self.stage.waited(self.now).is_some() {
            self.notify(id, self.scene().waiting_notice());
        }
        Ok(())
    }

    /// Somebody who has lost their seat may stay only if the spectators' places allow.
    pub(crate) fn find_room_to_watch(&mut self, id: PlayerId) {
        let is_over_the_limit = self.roster.spectators() > self.options.max_spectators.into();
        if is_over_the_limit && self.options.owner != Some(self.roster[id].key) {
            self.dismiss(id, self.full(Role::Player));
        }
    }

    pub(crate) fn has_room_to_watch(&self) -> bool {
        self.roster.spectators() < self.options.max_spectators.into()
    }

    pub(crate) fn full(&self, role: Role) -> Refusal {
        let places = match self.options.max_spectators {
            0 => "it allows no spectators".to_owned(),
            places => format!("its places for spectators ({places}) are all taken"),
        };
        let seats = if role == Role::Player { "no team is free, and " } else { "" };
        Refusal::new(Reason::Full, format!("The server is full: {seats}{places}; try again later."))
    }

    /// The connection has ended from the client's side.
    pub(crate) fn depart(&mut self, id: PlayerId, on_purpose: bool) {
        self.disconnect(id);
        let person = &self.roster[id];
        let name = person.name.clone();
        info!(%name, key = %person.key, "{}", if on_purpose { "left" } else { "dropped" });
        if person.team.is_some() {
            let how = if on_purpose { "has left" } else { "has lost the connection" };
            let cover = if self.stage.phase().takes_orders() { "; their seat is kept" } else { "" };
            self.notice(format!("{name} {how}{cover}."));
            if on_purpose && !self.stage.phase().takes_orders() {
                self.roster.unseat(id);
            }
        }
        self.settle();
    }

    /// Ends the connection of `id`, if they have one, and tells them why.
    pub(crate) fn dismiss(&mut self, id: PlayerId, why: Refusal) {
        if let Some(connection) = self.disconnect(id) {
            debug!(name = %self.roster[id].name, reason = %why.code, "dismissed");
            self.hang_up(connection, &ServerMessage::Goodbye(why));
        }
    }

    pub(crate) fn dismiss_all(&mut self, why: &Refusal) {
        for id in self.roster.ids(|person| person.connection.is_some()) {
            self.dismiss(id, why.clone());
        }
        self.cinema.dismiss_all(why);
    }

    fn disconnect(&mut self, id: PlayerId) -> Option<ConnectionId> {
        self.stage.war_mut().into_iter().for_each(|war| war.feeds.remove_viewer(viewer(id)));
        let connection = self.roster.disconnect(id, self.now)?;
        self.referrals.detach(connection);
        self.downloads.forget(connection);
        Some(connection)
    }

    pub(crate) fn turn_away(&mut self, connection: ConnectionId, why: Refusal) {
        self.options.telemetry.refused(Refused::Join, &why);
        self.hang_up(connection, &ServerMessage::Goodbye(why));
    }

    fn hang_up(&mut self, connection: ConnectionId, last_words: &ServerMessage) {
        self.output.extend(Output::last_words(connection, last_words));
    }
}

pub fn wrong_secret() -> Refusal {
    Refusal::new(
        Reason::WrongSecret,
        "The invite's secret is wrong; check that it was copied exactly, or ask the host for a new \
         invite.",
    )
}

fn replaced() -> Refusal {
    Refusal::new(
        Reason::Replaced,
        "You have joined this server from another window; to be two players, give each its own \
         --profile folder.",
    )
}
