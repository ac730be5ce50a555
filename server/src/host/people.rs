//! Everybody whom the server knows, by key, whether or not they are connected.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{Index, IndexMut};
use std::time::Duration;

use myriad_protocol::control::{
    Hello, Member, Micros, Name, PlayerKey, Presence, Role, ServerTime, SessionId,
};
use myriad_protocol::{Camera, PlayerId, TeamId};

use super::ConnectionId;
use super::orders::Ledger;
use crate::ServerOptions;
use crate::allowance::Allowance;
use crate::feed::Inquiry;
use crate::save::records::Register;

/// After this long without input, the autopilot takes a player's team and the lead passes on.
const IDLE_AFTER: Duration = Duration::from_secs(90);
pub(super) const PAUSES: u8 = 2;
/// Beyond this many, those who left without a seat are forgotten, the longest gone first.
const MAX_REMEMBERED: usize = 2048;
/// Beyond this many, the oldest ban is lifted.
const MAX_BANS: usize = 4096;

pub(super) struct Person {
    pub(super) id: PlayerId,
    pub(super) key: PlayerKey,
    pub(super) name: Name,
    /// The one session that may reconnect by itself. A kick leaves none.
    pub(super) session: Option<SessionId>,
    pub(super) connection: Option<Connection>,
    /// When they last came or went.
    pub(super) since: ServerTime,
    pub(super) last_input: ServerTime,
    /// The server's clock starts from zero, so `last_input` cannot reach back past a restart.
    pub(super) idle_before_restart: Duration,
    /// They have not been seen since the server resumed.
    pub(super) from_save: bool,
    pub(super) awaited_until: Option<ServerTime>,
    pub(super) camera: Option<Camera>,

    pub(super) role: Role,
    pub(super) team: Option<TeamId>,
    /// The team that they have commanded in this match, which rules out all others.
    pub(super) played_for: Option<TeamId>,
    pub(super) ready: bool,
    pub(super) pauses_left: u8,

    pub(super) ledger: Ledger,
    pub(super) orders: Allowance,
    pub(super) requests: Allowance,
    pub(super) changes: Allowance,
    pub(super) talk: Allowance,
    /// What everybody last heard about them.
    pub(super) announced: Option<Member>,
}

pub(super) struct Connection {
    pub(super) id: ConnectionId,
    /// It has been told how things stand, and hears of changes from now on.
    pub(super) greeted: bool,
    pub(super) budget: u32,
    /// As the client tells it, for show.
    pub(super) round_trip: Micros,
    pub(super) min_round_trip: Duration,
    pub(super) watches_timings: bool,
    pub(super) inquiry: Inquiry,
}

impl Person {
    pub(super) fn new(
        id: PlayerId,
        key: PlayerKey,
        name: Name,
        role: Role,
        now: ServerTime,
    ) -> Self {
        Self {
            id,
            key,
            name,
            session: None,
            connection: None,
            since: now,
            last_input: now,
            idle_before_restart: Duration::ZERO,
            from_save: false,
            awaited_until: None,
            camera: None,
            role,
            team: None,
            played_for: None,
            ready: false,
            pauses_left: PAUSES,
            ledger: Ledger::default(),
            // Good play is a dozen orders a minute, but a reconnection may bring a backlog.
            orders: Allowance::new(Duration::from_millis(100), 40),
            requests: Allowance::new(Duration::from_millis(100), 40),
            changes: Allowance::new(Duration::from_millis(500), 20),
            talk: Allowance::new(Duration::from_secs(1), 5),
            announced: None,
        }
    }

    /// Starts their idle time afresh.
    pub(super) fn touch(&mut self, now: ServerTime) {
        (self.last_input, self.idle_before_restart) = (now, Duration::ZERO);
    }

    pub(super) fn idle_for(&self, now: ServerTime) -> Duration {
        now.since(self.last_input).saturating_add(self.idle_before_restart)
    }

    /// Connected, or about to be again after a restart.
    pub(super) fn is_expected(&self, now: ServerTime) -> bool {
        self.connection.is_some() || self.awaited_until.is_some_and(|until| now < until)
    }

    pub(super) fn is_idle(&self, now: ServerTime) -> bool {
        self.idle_for(now) >= IDLE_AFTER
    }

    pub(super) fn presence(&self, now: ServerTime) -> Presence {
        match self.connection {
            None => Presence::Away,
            // Watching takes no input.
            Some(_) if self.team.is_some() && self.is_idle(now) => Presence::Idle,
            Some(_) => Presence::Here,
        }
    }

    pub(super) fn is_spectating(&self) -> bool {
        self.connection.is_some() && self.team.is_none()
    }

    /// How others see them, if at all.
    pub(super) fn member(&self, now: ServerTime) -> Option<Member> {
        let Self { id, team, ready, pauses_left, .. } = *self;
        let presence = self.presence(now);
        (team.is_some() || presence != Presence::Away).then(|| Member {
            id,
            name: self.name.clone(),
            team,
            ready,
            presence,
            pauses_left,
        })
    }
}

#[derive(Default)]
pub(super) struct People {
    all: BTreeMap<PlayerId, Person>,
    by_connection: HashMap<ConnectionId, PlayerId>,
    banned: Vec<PlayerKey>,
    last_id: u64,
    /// When somebody last left.
    last_departure: ServerTime,
}

impl People {
    pub(super) fn restore(register: Register, people: impl IntoIterator<Item = Person>) -> Self {
        let all = people.into_iter().map(|person| (person.id, person)).collect();
        Self { all, banned: register.banned, last_id: register.last_id.0, ..Self::default() }
    }

    pub(super) fn register(&self) -> Register {
        Register { last_id: PlayerId(self.last_id), banned: self.banned.clone() }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Person> + Clone {
        self.all.values()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.all.values_mut()
    }

    pub(super) fn connected(&self) -> impl Iterator<Item = &Person> + Clone {
        self.iter().filter(|person| person.connection.is_some())
    }

    /// Those who are connected and have a seat.
    pub(super) fn players(&self) -> impl Iterator<Item = &Person> + Clone {
        self.connected().filter(|person| person.team.is_some())
    }

    pub(super) fn spectators(&self) -> usize {
        self.iter().filter(|person| person.is_spectating()).count()
    }

    /// Those with a seat on `team`, connected or not.
    pub(super) fn crew(&self, team: TeamId) -> impl Iterator<Item = &Person> {
        self.iter().filter(move |person| person.team == Some(team))
    }

    pub(super) fn get(&self, id: PlayerId) -> Option<&Person> {
        self.all.get(&id)
    }

    pub(super) fn with_key(&self, key: PlayerKey) -> Option<&Person> {
        self.iter().find(|person| person.key == key)
    }

    pub(super) fn on(&self, connection: ConnectionId) -> Option<PlayerId> {
        self.by_connection.get(&connection).copied()
    }

    /// How long nobody has been connected.
    pub(super) fn empty_for(&self, now: ServerTime) -> Option<Duration> {
        self.by_connection.is_empty().then(|| now.since(self.last_departure))
    }

    pub(super) fn is_banned(&self, key: PlayerKey) -> bool {
        self.banned.contains(&key)
    }

    pub(super) fn ban(&mut self, key: PlayerKey) {
        self.banned.drain(..self.banned.len().saturating_sub(MAX_BANS - 1));
        self.banned.push(key);
    }

    pub(super) fn unban(&mut self, key: PlayerKey) {
        self.banned.retain(|&banned| banned != key);
    }

    pub(super) fn bans(&self) -> &[PlayerKey] {
        &self.banned
    }

    /// Adds somebody new, not yet connected.
    pub(super) fn enrol(&mut self, hello: &Hello, now: ServerTime) -> PlayerId {
        if self.all.len() >= MAX_REMEMBERED {
            let unlisted = self.iter().filter(|person| person.announced.is_none());
            if let Some(id) = unlisted.min_by_key(|person| person.since).map(|person| person.id) {
                self.all.remove(&id);
            }
        }
        self.last_id += 1;
        let id = PlayerId(self.last_id);
        let person = Person::new(id, hello.key, hello.name.clone(), hello.role, now);
        self.all.insert(id, person);
        id
    }

    pub(super) fn connect(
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
        person.connection = Some(Connection {
            id: connection,
            greeted: false,
            budget,
            round_trip: Micros(0),
            min_round_trip: Duration::ZERO,
            watches_timings: false,
            inquiry: Inquiry::default(),
        });
    }

    pub(super) fn disconnect(&mut self, id: PlayerId, now: ServerTime) -> Option<ConnectionId> {
        let connection = self[id].connection.take()?.id;
        self[id].since = now;
        self.last_departure = now;
        self.by_connection.remove(&connection);
        Some(connection)
    }

    /// Names `id`, adding a number if somebody else on the list looks the same.
    pub(super) fn rename(&mut self, id: PlayerId, wanted: &Name) {
        let listed = self.iter().filter(|person| person.id != id && person.announced.is_some());
        let taken: HashSet<_> = listed.map(|person| person.name.to_lowercase()).collect();
        let stem: String = wanted.chars().take(Name::MAX_CHARS - 6).collect();
        let numbered = (2..).map(|number| Name::lossy(&format!("{stem} {number}")));
        let mut names = [wanted.clone()].into_iter().chain(numbered);
        self[id].name = names.find(|name| !taken.contains(&name.to_lowercase())).expect("endless");
    }

    /// The owner if they are here, or else the player who came first, unless that could be anybody.
    pub(super) fn host(&self, options: &ServerOptions) -> Option<PlayerId> {
        let host = match options.owner {
            Some(owner) => self.connected().find(|person| person.key == owner),
            None if options.open => None,
            None => self.players().next(),
        };
        host.map(|person| person.id)
    }

    /// The owner or else the first to come, with players before spectators and the idle last.
    pub(super) fn leader(&self, owner: Option<PlayerKey>, now: ServerTime) -> Option<PlayerId> {
        let rank = |person: &&Person| {
            let guest = Some(person.key) != owner;
            (person.is_idle(now), guest, person.team.is_none(), person.id)
        };
        self.connected().min_by_key(rank).map(|person| person.id)
    }
}

impl Index<PlayerId> for People {
    type Output = Person;

    fn index(&self, id: PlayerId) -> &Person {
        &self.all[&id]
    }
}

impl IndexMut<PlayerId> for People {
    fn index_mut(&mut self, id: PlayerId) -> &mut Person {
        self.all.get_mut(&id).expect("ids from the wire are looked up with `get`")
    }
}
