//! Who is the host, who moderates, and who leads the lobby.

use std::time::Duration;

use myriad_protocol::PlayerId;
use myriad_protocol::control::{PlayerKey, ServerTime};
use myriad_store::save::access::Staff;

use super::Host;
use super::permissions::Scene;
use super::roster::{Person, Roster};
use super::seating::SEAT_KEPT;

/// A lobby that has been empty for this long is another evening's, and bears no grudges.
const FORGIVEN_AFTER: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Guest,
    Moderator,
    /// The first player, on a server that names no host.
    Host,
    NamedHost,
    /// The server runs in their client.
    Owner,
}

#[derive(Clone, Copy)]
pub(super) struct Ranks<'a> {
    owner: Option<PlayerKey>,
    staff: &'a Staff,
    acting_host: Option<PlayerId>,
}

impl<'a> Ranks<'a> {
    pub(super) fn new(owner: Option<PlayerKey>, staff: &'a Staff, roster: &Roster) -> Self {
        Self { owner, staff, acting_host: roster.register.acting_host }
    }

    pub(super) fn of(self, person: &Person) -> Rank {
        match person.key.into() {
            _ if self.owner == Some(person.key) => Rank::Owner,
            key if self.staff.hosts.contains_key(&key) => Rank::NamedHost,
            _ if self.acting_host == Some(person.id) => Rank::Host,
            key if self.staff.moderators.contains_key(&key) => Rank::Moderator,
            _ => Rank::Guest,
        }
    }

    /// The highest host who is connected.
    pub(super) fn host(self, roster: &Roster) -> Option<PlayerId> {
        let hosts = roster.connected().filter(|person| self.of(person) >= Rank::Host);
        let rank =
            |person: &&Person| (std::cmp::Reverse(self.of(person)), person.standing.seniority);
        hosts.min_by_key(rank).map(|person| person.id)
    }

    /// A host or else the longest here, with players before spectators and the idle last.
    fn leader(self, roster: &Roster, now: ServerTime) -> Option<PlayerId> {
        let rank = |person: &&Person| {
            let rank = std::cmp::Reverse(self.of(person).max(Rank::Moderator));
            (person.is_idle(now), rank, person.team.is_none(), person.standing.seniority)
        };
        let eligible = roster.connected().filter(|person| !person.standing.was_kicked);
        eligible.min_by_key(rank).map(|person| person.id)
    }
}

impl Host {
    pub(super) fn scene(&self) -> Scene<'_> {
        let Self { stage, roster, access, options, now, .. } = self;
        let ranks = Ranks::new(options.owner, &access.staff, roster);
        let mut seated = roster.seated();
        let solo = seated.next().filter(|_| seated.next().is_none());
        let solo = solo.filter(|it| !options.start.is_unbidden() || ranks.of(it) == Rank::Owner);
        let (leader, solo) = (ranks.leader(roster, *now), solo.map(|person| person.id));
        Scene { stage, roster, access, ranks, leader, solo, now: *now }
    }

    /// Where nobody is named, the first player is the host, and stays so for the whole of a match.
    /// Between matches it passes from one who has gone to whoever has sat longest.
    pub(super) fn follow_host(&mut self) {
        let (roster, now, in_match) = (&mut self.roster, self.now, self.stage.war().is_some());
        let is_wanted = self.options.owner.is_none()
            && !self.options.open
            && self.access.staff.hosts.is_empty();
        if let Some(id) = roster.register.acting_host {
            let person = &mut roster[id];
            let is_fit = is_wanted && !person.standing.was_kicked;
            if is_fit && (in_match || person.away_for(now) < SEAT_KEPT) {
                return;
            }
            person.standing.was_host = is_fit;
        }
        let heir = roster.players().min_by_key(|person| person.standing.seniority);
        roster.register.acting_host = heir.filter(|_| is_wanted).map(|person| person.id);

        if !in_match && roster.empty_for(now).is_some_and(|time| time >= FORGIVEN_AFTER) {
            for standing in roster.iter_mut().map(|person| &mut person.standing) {
                (standing.was_kicked, standing.was_host) = (false, false);
            }
        }
    }
}
