//! Who is the host, who moderates, and who leads the lobby.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{PlayerKey, ServerTime};
use myriad_store::save::access::Staff;

use crate::roster::{Person, Roster};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Guest,
    Moderator,
    /// The first player, on a server that names no host.
    Host,
    NamedHost,
    /// The server runs in their client.
    Owner,
}

#[derive(Clone, Copy)]
pub(crate) struct Ranks<'a> {
    owner: Option<PlayerKey>,
    staff: &'a Staff,
    acting_host: Option<PlayerId>,
}

impl<'a> Ranks<'a> {
    pub(crate) fn new(owner: Option<PlayerKey>, staff: &'a Staff, roster: &Roster) -> Self {
        Self { owner, staff, acting_host: roster.register.acting_host }
    }

    pub(crate) fn of(self, person: &Person) -> Rank {
        match person.key.into() {
            _ if self.owner == Some(person.key) => Rank::Owner,
            key if self.staff.hosts.contains_key(&key) => Rank::NamedHost,
            _ if self.acting_host == Some(person.id) => Rank::Host,
            key if self.staff.moderators.contains_key(&key) => Rank::Moderator,
            _ => Rank::Guest,
        }
    }

    /// The highest host who is connected.
    pub(crate) fn host(self, roster: &Roster) -> Option<PlayerId> {
        let hosts = roster.connected().filter(|person| self.of(person) >= Rank::Host);
        let rank =
            |person: &&Person| (std::cmp::Reverse(self.of(person)), person.standing.seniority);
        hosts.min_by_key(rank).map(|person| person.id)
    }

    /// A host or else the longest here, with players before spectators and the idle last.
    pub(crate) fn leader(self, roster: &Roster, now: ServerTime) -> Option<PlayerId> {
        let rank = |person: &&Person| {
            let rank = std::cmp::Reverse(self.of(person).max(Rank::Moderator));
            (person.is_idle(now), rank, person.team.is_none(), person.standing.seniority)
        };
        let eligible =
            roster.connected().filter(|it| !it.standing.was_kicked && !it.is_broadcast());
        eligible.min_by_key(rank).map(|person| person.id)
    }
}
