//! Who gets in, and how people leave.

use myriad_protocol::control::{
    Hello, Name, Outlook, Reason, Refusal, Role, ServerMessage, Text, Welcome,
};
use myriad_protocol::{PlayerId, TeamId};
use tracing::{debug, info};

use super::{ConnectionId, Host, Output};
use crate::metrics::Refused;

/// Below this, not even the strategic state of a small match gets through.
const MIN_BUDGET: u32 = 2000;

impl Host {
    pub(super) fn admit(&mut self, connection: ConnectionId, hello: Hello) {
        if let Err(why) = self.try_admit(connection, &hello) {
            info!(name = %hello.name, key = %hello.key, reason = %why.code, "refused a join");
            self.options.metrics.refused(Refused::Join, &why.code);
            self.say_goodbye(connection, why);
        }
    }

    pub(super) fn answer_knock(&mut self, connection: ConnectionId, hello: &Hello) {
        if let Err(why) = self.consider(hello) {
            self.options.metrics.refused(Refused::Join, &why.code);
            return self.say_goodbye(connection, why);
        }
        let known = self.people.with_key(hello.key);
        let outlook = Outlook {
            name: self.name(),
            release: myriad_session::release(),
            phase: Name::lossy(self.phase.name()),
            players: self.people.players().count() as u16,
            spectators: self.people.spectators() as u16,
            seat: known.is_some_and(|person| person.team.is_some())
                || self.find_seat(None, known.and_then(|person| person.played_for)).is_ok(),
        };
        self.hang_up(connection, &ServerMessage::Outlook(outlook));
    }

    /// The role in which `hello` would get in, and any new seat. This changes nothing.
    fn consider(&self, hello: &Hello) -> Result<(Role, Option<TeamId>), Refusal> {
        if self.people.is_banned(hello.key) {
            return Err(banned());
        }
        let known = self.people.with_key(hello.key);
        let resumed = known.filter(|_| hello.resuming.is_some());
        match resumed.filter(|it| self.knows_session(it, hello)).map(|person| person.session) {
            Some(None) => return Err(kicked()),
            Some(Some(session)) if session != hello.session => return Err(replaced()),
            _ => {}
        }

        // A reconnection changes nothing, whatever its session first asked for.
        let role = resumed.map_or(hello.role, |person| person.role);
        let kept_seat = known.and_then(|person| person.team);
        let may_watch = known.is_some_and(|person| person.is_spectating())
            || self.has_room_to_watch()
            || self.options.owner == Some(hello.key);
        // A latecomer watches first and then picks a team, unless there is no room to.
        let wants_seat = role == Role::Player && (self.war.is_none() || !may_watch);
        let played_for = known.and_then(|person| person.played_for);
        let new_seat =
            (kept_seat.is_none() && wants_seat).then(|| self.find_seat(None, played_for).ok());
        let new_seat = new_seat.flatten();
        if kept_seat.or(new_seat).is_none() && !may_watch {
            return Err(self.full(role));
        }
        Ok((role, new_seat))
    }

    fn try_admit(&mut self, connection: ConnectionId, hello: &Hello) -> Result<(), Refusal> {
        let (role, new_seat) = self.consider(hello)?;
        self.options.metrics.figures().joins.inc();
        let known = self.people.with_key(hello.key);
        let kept_seat = known.and_then(|person| person.team);
        let again = hello.resuming.is_some();
        let id =
            known.map(|person| person.id).unwrap_or_else(|| self.people.enrol(hello, self.now));
        let was_away = self.people[id].connection.is_none();
        self.dismiss(id, replaced());
        let limit = self.options.budget;
        let budget = hello.budget.map_or(limit, |wanted| wanted.max(MIN_BUDGET).min(limit));
        self.people.connect(id, connection, budget, self.now);
        self.people.rename(id, &hello.name);
        let person = &mut self.people[id];
        (person.role, person.session) = (role, Some(hello.session));
        if !again {
            person.touch(self.now);
        }
        let (name, last_order) = (person.name.clone(), person.ledger.last());
        info!(%name, key = %hello.key, release = %hello.release, again, "joined");

        match new_seat {
            Some(team) => self.seat(id, team),
            None if kept_seat.is_some() && was_away => self.notice(format!("{name} is back.")),
            None => {}
        }
        self.war.iter_mut().for_each(|war| war.add_viewer(&self.people[id]));
        self.settle();
        self.welcome_back(id, hello);
        self.greet(id, Welcome { you: id, last_order, budget, release: myriad_session::release() });
        if let Some(server) = self.options.name.as_ref().filter(|_| !again) {
            self.tell(id, &ServerMessage::Notice(Text::lossy(&format!("Welcome to {server}."))));
        }
        Ok(())
    }

    pub(super) fn has_room_to_watch(&self) -> bool {
        self.people.spectators() < self.options.max_spectators.into()
    }

    pub(super) fn full(&self, role: Role) -> Refusal {
        let places = match self.options.max_spectators {
            0 => "it allows no spectators".to_owned(),
            places => format!("its places for spectators ({places}) are all taken"),
        };
        let seats = if role == Role::Player { "no team is free, and " } else { "" };
        Refusal::new(Reason::Full, format!("The server is full: {seats}{places}; try again later."))
    }

    /// The connection has ended from the client's side.
    pub(super) fn depart(&mut self, id: PlayerId, on_purpose: bool) {
        self.disconnect(id);
        let person = &self.people[id];
        let name = person.name.clone();
        info!(%name, key = %person.key, "{}", if on_purpose { "left" } else { "dropped" });
        if person.team.is_some() {
            let how = if on_purpose { "has left" } else { "has lost the connection" };
            let cover = if self.phase.takes_orders() { "; their seat is kept" } else { "" };
            self.notice(format!("{name} {how}{cover}."));
            if on_purpose && !self.phase.takes_orders() {
                self.unseat(id);
            }
        }
        self.settle();
    }

    /// Ends the connection of `id`, if they have one, and tells them why.
    pub(super) fn dismiss(&mut self, id: PlayerId, why: Refusal) {
        if let Some(connection) = self.disconnect(id) {
            debug!(name = %self.people[id].name, reason = %why.code, "dismissed");
            self.say_goodbye(connection, why);
        }
    }

    pub(super) fn dismiss_all(&mut self, why: &Refusal) {
        for id in self.people.connected().map(|person| person.id).collect::<Vec<_>>() {
            self.dismiss(id, why.clone());
        }
    }

    pub(super) fn expel(&mut self, by: PlayerId, id: PlayerId, ban: bool) -> Result<(), Refusal> {
        if self.people.host(&self.options) != Some(by) {
            return Err(Refusal::new(Reason::NotHost, "Only the host can kick and ban."));
        }
        if id == by {
            return Err(Refusal::new(Reason::Invalid, "You cannot remove yourself; just leave."));
        }
        let unknown = || Refusal::new(Reason::Invalid, "There is no such player here.");
        self.people.get(id).ok_or_else(unknown)?;
        self.remove(id, ban, &self.people[by].name.clone());
        Ok(())
    }

    /// Kicks or bans, in the name of somebody who may.
    pub(super) fn remove(&mut self, id: PlayerId, ban: bool, by: &str) {
        let (key, name) = (self.people[id].key, self.people[id].name.clone());
        if ban && !self.people.is_banned(key) {
            self.people.ban(key);
        }
        self.dismiss(id, if ban { banned() } else { kicked() });
        self.unseat(id);
        self.people[id].session = None;
        let verb = if ban { "banned" } else { "kicked" };
        info!(%name, %key, %by, "{verb}");
        self.notice(format!("{by} {verb} {name}."));
    }

    fn disconnect(&mut self, id: PlayerId) -> Option<ConnectionId> {
        self.war.iter_mut().for_each(|war| war.remove_viewer(id));
        self.people.disconnect(id, self.now)
    }

    fn say_goodbye(&mut self, connection: ConnectionId, why: Refusal) {
        self.hang_up(connection, &ServerMessage::Goodbye(why));
    }

    fn hang_up(&mut self, connection: ConnectionId, last_words: &ServerMessage) {
        let last_words = Output::Control(last_words.to_frame().into());
        self.output.extend([(connection, last_words), (connection, Output::Close)]);
    }
}

fn banned() -> Refusal {
    Refusal::new(
        Reason::Banned,
        "The host has banned you from this server; ask them, or join another.",
    )
}

fn kicked() -> Refusal {
    Refusal::new(Reason::Kicked, "The host has removed you from the match; you may join again.")
}

fn replaced() -> Refusal {
    Refusal::new(
        Reason::Replaced,
        "You have joined this server from another window; to be two players, give each its own \
         --profile folder.",
    )
}

pub(crate) fn unreadable(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        Reason::Malformed,
        format!("The server cannot read this client ({why}); update both."),
    )
}
