//! Everybody whom the server knows, and who of them sits where.

mod names;
mod person;
mod replies;

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};
use std::time::Duration;

use myriad_protocol::control::{Name, PlayerKey, Role, ServerTime};
use myriad_protocol::{PlayerId, TeamId};

use self::names::Look;
use self::person::{Connection, RateLimits};
pub(crate) use self::person::{IDLE_AFTER, Person};
use myriad_store::save::records::{Register, Seniority, Standing};

use crate::{ConnectionId, Output};

/// Beyond this many, those who left without a seat are forgotten, the longest gone first.
const MAX_REMEMBERED: usize = 2048;

#[derive(Default)]
pub(crate) struct Roster {
    all: BTreeMap<PlayerId, Person>,
    by_connection: HashMap<ConnectionId, PlayerId>,
    pub(crate) register: Register,
    /// What each team's last player to get up had spent, so that a new key gains nothing.
    left_behind: BTreeMap<TeamId, RateLimits>,
    /// When somebody last left.
    last_departure: ServerTime,
}

impl Roster {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Person> + Clone {
        self.all.values()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.all.values_mut()
    }

    /// For a loop that changes the roster.
    pub(crate) fn ids(&self, wanted: impl Fn(&Person) -> bool) -> Vec<PlayerId> {
        self.iter().filter(|person| wanted(person)).map(|person| person.id).collect()
    }

    pub(crate) fn connected(&self) -> impl Iterator<Item = &Person> + Clone {
        self.iter().filter(|person| person.connection.is_some())
    }

    /// Those who have a seat, connected or not.
    pub(crate) fn seated(&self) -> impl Iterator<Item = &Person> + Clone {
        self.iter().filter(|person| person.team.is_some())
    }

    /// Those who are connected and have a seat.
    pub(crate) fn players(&self) -> impl Iterator<Item = &Person> + Clone {
        self.connected().filter(|person| person.team.is_some())
    }

    pub(crate) fn spectators(&self) -> usize {
        self.iter().filter(|person| person.is_spectating()).count()
    }

    /// Those with a seat on `team`, connected or not.
    pub(crate) fn crew(&self, team: TeamId) -> impl Iterator<Item = &Person> + Clone {
        self.iter().filter(move |person| person.team == Some(team))
    }

    pub(crate) fn has_crew(&self, team: TeamId) -> bool {
        self.crew(team).next().is_some()
    }

    pub(crate) fn get(&self, id: PlayerId) -> Option<&Person> {
        self.all.get(&id)
    }

    pub(crate) fn with_key(&self, key: PlayerKey) -> Option<&Person> {
        self.iter().find(|person| person.key == key)
    }

    /// Puts each person's connection on what is meant for them, and drops it if they have none.
    pub(crate) fn address(
        &self,
        outputs: impl Iterator<Item = (PlayerId, Output)>,
    ) -> impl Iterator<Item = (ConnectionId, Output)> {
        outputs.filter_map(|(id, output)| Some((self[id].connection.as_ref()?.id, output)))
    }

    pub(crate) fn on(&self, connection: ConnectionId) -> Option<PlayerId> {
        self.by_connection.get(&connection).copied()
    }

    /// How long nobody has been connected.
    pub(crate) fn empty_for(&self, now: ServerTime) -> Option<Duration> {
        self.by_connection.is_empty().then(|| now.since(self.last_departure))
    }

    /// Adds somebody new, not yet connected.
    pub(crate) fn enrol(
        &mut self,
        key: PlayerKey,
        name: Name,
        role: Role,
        now: ServerTime,
    ) -> PlayerId {
        while self.all.len() >= MAX_REMEMBERED
            && let Some(id) = self.least_missed()
        {
            self.all.remove(&id);
        }
        let id = PlayerId(self.register.last_id.0.saturating_add(1));
        self.enrol_as(id, key, name, role, now)
    }

    /// The same under an id that is free.
    pub(crate) fn enrol_as(
        &mut self,
        id: PlayerId,
        key: PlayerKey,
        name: Name,
        role: Role,
        now: ServerTime,
    ) -> PlayerId {
        self.register.last_id = self.register.last_id.max(id);
        self.all.insert(id, Person::new(id, key, name, role, now));
        id
    }

    /// Those of whom the match remembers something go last, or a flood of keys would clear them.
    fn least_missed(&self) -> Option<PlayerId> {
        let is_gone = |person: &&Person| {
            !person.is_listed()
                && person.announced.is_none()
                && Some(person.id) != self.register.acting_host
        };
        let weight = |person: &&Person| {
            let Standing { was_kicked, was_host, .. } = person.standing;
            (was_kicked || was_host || person.played_for.is_some(), person.since)
        };
        self.iter().filter(is_gone).min_by_key(weight).map(|person| person.id)
    }

    pub(crate) fn connect(
        &mut self,
        id: PlayerId,
        connection: ConnectionId,
        budget: u32,
        now: ServerTime,
    ) {
        self.by_connection.insert(connection, id);
        let person = &mut self[id];
        person.since = now;
        (person.camera, person.awaited_until) = (None, None);
        person.connection = Some(Connection { id: connection, budget, ..Connection::default() });
    }

    pub(crate) fn disconnect(&mut self, id: PlayerId, now: ServerTime) -> Option<ConnectionId> {
        let connection = self[id].connection.take()?.id;
        self[id].since = now;
        self.last_departure = now;
        self.by_connection.remove(&connection);
        Some(connection)
    }

    pub(crate) fn seat(&mut self, id: PlayerId, team: TeamId) {
        if self[id].team.is_none() {
            self.send_to_the_back(id);
        }
        let (in_team, earlier) = (self.next_seniority(), self.left_behind.get(&team).copied());
        let person = &mut self[id];
        (person.team, person.role, person.ready) = (Some(team), Role::Player, false);
        person.standing.in_team = in_team;
        earlier.iter().for_each(|earlier| person.limits.inherit(earlier));
    }

    pub(crate) fn unseat(&mut self, id: PlayerId) {
        let person = &mut self[id];
        (person.ready, person.voted_at) = (false, None);
        if let Some((team, limits)) = person.team.take().zip(Some(person.limits)) {
            self.left_behind.entry(team).or_insert(limits).inherit(&limits);
            self.send_to_the_back(id);
        }
    }

    /// Whoever comes, or comes back, ranks after all who are here.
    pub(crate) fn send_to_the_back(&mut self, id: PlayerId) {
        self[id].standing.seniority = self.next_seniority();
    }

    fn next_seniority(&self) -> Seniority {
        let latest = self.iter().map(|it| it.standing.seniority.max(it.standing.in_team)).max();
        Seniority(latest.unwrap_or_default().0.saturating_add(1))
    }

    /// The names of those who are listed or have played in this match are taken, as are the names
    /// of `is_known`, even while they are away.
    pub(crate) fn rename(
        &mut self,
        id: PlayerId,
        wanted: &Name,
        is_known: impl Fn(&Person) -> bool,
    ) {
        let keeps_name = |person: &&Person| {
            person.id != id
                && (person.is_listed() || person.played_for.is_some() || is_known(person))
        };
        let taken: Vec<_> = self.iter().filter(keeps_name).map(|person| &person.look).collect();
        let name = names::choose(wanted, |look| taken.iter().any(|other| other.resembles(look)));
        (self[id].look, self[id].name) = (Look::of(&name), name);
    }
}

impl Index<PlayerId> for Roster {
    type Output = Person;

    fn index(&self, id: PlayerId) -> &Person {
        &self.all[&id]
    }
}

impl IndexMut<PlayerId> for Roster {
    fn index_mut(&mut self, id: PlayerId) -> &mut Person {
        self.all.get_mut(&id).expect("ids from the wire are looked up with `get`")
    }
}
