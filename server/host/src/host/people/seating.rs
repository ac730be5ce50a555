//! Who commands which team.

use std::time::Duration;

use myriad_protocol::control::{Reason, Refusal, Role, Wish};
use myriad_protocol::{PlayerId, TeamId};

use super::consent::Approval;
use crate::Host;
use crate::permissions::Act;
use crate::roster::{IDLE_AFTER, Person};

/// The most people with a seat, shared seats and kept ones included.
const MAX_PLAYERS: usize = 256;
/// How long a seat is kept between matches for somebody whose connection broke.
pub(crate) const SEAT_KEPT: Duration = Duration::from_secs(30);
/// How long somebody who took a team over, and has settled in, may neglect it while others wait.
const SETTLED_SEAT_KEPT: Duration = Duration::from_secs(10 * 60);

/// How somebody could get a seat.
#[derive(Clone, Copy)]
pub(crate) enum SeatOffer {
    Free(TeamId),
    /// Its players have neglected it, and no other is free.
    InPlaceOfTheIdle(TeamId),
    WithConsent {
        team: TeamId,
        captain: Option<PlayerId>,
    },
}

impl Host {
    pub(crate) fn sit(&mut self, id: PlayerId, wanted: Option<TeamId>) -> Result<(), Refusal> {
        let person = &self.roster[id];
        if person.team.is_some() && (wanted.is_none() || wanted == person.team) {
            self.applications.withdraw(id);
            return Ok(());
        }
        self.scene().require(person, Act::Sit, "sit")?;
        self.take(id, self.find_seat(Some(person), wanted)?)
    }

    pub(crate) fn sit_with_consent(&mut self, id: PlayerId, team: TeamId) -> Result<(), Refusal> {
        let person = &self.roster[id];
        self.scene().require(person, Act::Sit, "sit")?;
        self.check_team(Some(person), team)?;
        self.seat(id, team);
        Ok(())
    }

    pub(crate) fn take(&mut self, id: PlayerId, offer: SeatOffer) -> Result<(), Refusal> {
        match offer {
            SeatOffer::Free(team) => self.seat(id, team),
            SeatOffer::InPlaceOfTheIdle(team) => {
                let idle = self.roster.ids(|person| person.team == Some(team));
                idle.iter().for_each(|&id| self.roster.unseat(id));
                self.seat(id, team);
                for id in idle {
                    self.notify(
                        id,
                        "You were idle and no team was free, so your seat was given away.",
                    );
                    self.find_room_to_watch(id);
                }
            }
            SeatOffer::WithConsent { team, captain } => {
                return Err(self.apply_for(id, Wish::Sit(team), captain));
            }
        }
        Ok(())
    }

    pub(crate) fn spectate(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.roster[id].team.is_some() {
            if !self.has_room_to_watch() {
                return Err(self.full(Role::Spectator));
            }
            self.roster.unseat(id);
            self.notice(format!("{} is now watching.", self.roster[id].name));
        }
        self.roster[id].role = Role::Spectator;
        self.applications.withdraw(id);
        Ok(())
    }

    /// The best that somebody who asks for `wanted`, or for any team, can get. A stranger is `None`.
    pub(crate) fn find_seat(
        &self,
        person: Option<&Person>,
        wanted: Option<TeamId>,
    ) -> Result<SeatOffer, Refusal> {
        if self.access.is_tournament() {
            let team = self.reserved_seat(person, wanted)?;
            return self.check_team(person, team).map(|()| SeatOffer::Free(team));
        }
        let wanted = wanted.or_else(|| self.team_to_play_on());
        let offer = |team| match self.approval(person, Wish::Sit(team)) {
            Approval::NotNeeded => SeatOffer::Free(team),
            Approval::From(captain) => SeatOffer::WithConsent { team, captain },
        };
        let played_for = person.and_then(|person| person.played_for);
        let teams = self.settings.preview().seat_ids().filter(|&team| !self.is_defeated(team));
        let teams = teams.filter(|&team| played_for.is_none_or(|own| own == team));
        let mut vacant = teams.clone().filter(|&team| !self.roster.has_crew(team));
        let free = vacant.clone().find(|&team| matches!(offer(team), SeatOffer::Free(_)));
        let is_up_for_grabs = |team| {
            free.is_none() && person.is_none_or(|it| it.team.is_none()) && self.is_neglected(team)
        };
        let team = (wanted.or(played_for).or(free))
            .or_else(|| teams.clone().find(|&team| is_up_for_grabs(team)))
            .or_else(|| vacant.next());
        let all_taken = "Every team has a player; name one, and its player is asked to share it.";
        let team = team.ok_or_else(|| Refusal::new(Reason::SeatTaken, all_taken))?;
        self.check_team(person, team)?;
        Ok(if is_up_for_grabs(team) { SeatOffer::InPlaceOfTheIdle(team) } else { offer(team) })
    }

    fn check_team(&self, person: Option<&Person>, team: TeamId) -> Result<(), Refusal> {
        let name = self.team_name(team)?;
        let needs_a_place = person.is_none_or(|person| person.team.is_none());
        let is_full = || self.roster.seated().count() >= MAX_PLAYERS && self.spare_seat().is_none();
        let message = match person.and_then(|person| person.played_for) {
            _ if self.is_defeated(team) => format!("{name} is out of the match; pick another."),
            Some(own) if own != team => format!(
                "You have played for {} in this match, and cannot change sides.",
                self.team_name(own)?
            ),
            _ if needs_a_place && is_full() => {
                format!("A match has at most {MAX_PLAYERS} players.")
            }
            _ => return Ok(()),
        };
        Err(Refusal::new(Reason::SeatTaken, message))
    }

    /// Those who began a match keep their team to its end. Under fog, so does an ally of somebody
    /// else, or its next player would be let into that alliance unasked.
    fn is_neglected(&self, team: TeamId) -> bool {
        let (chart, rules) = (self.settings.preview(), self.settings.rules());
        let neglects = |person: &Person| {
            let absence = person.idle_for(self.now).max(person.away_for(self.now));
            match self.present_tick() {
                None => !person.ready && person.is_idle(self.now),
                Some(tick) if person.is_latecomer(tick) => absence >= IDLE_AFTER,
                Some(_) => person.standing.took_over_at.is_some() && absence >= SETTLED_SEAT_KEPT,
            }
        };
        let guards_allies =
            self.stage.war().is_some() && rules.has_fog() && !rules.is_cooperative();
        let has_a_say = |other| other == team || guards_allies && chart.allied(other, team);
        let mut side = self.roster.iter().filter(|person| person.team.is_some_and(has_a_say));
        self.roster.has_crew(team) && side.all(neglects)
    }

    pub(crate) fn seat(&mut self, id: PlayerId, team: TeamId) {
        if self.roster[id].team.is_none() && self.roster.seated().count() >= MAX_PLAYERS {
            self.spare_seat().into_iter().for_each(|id| self.roster.unseat(id));
        }
        let took_over_at = match self.roster.crew(team).next() {
            Some(mate) => mate.standing.took_over_at,
            None => self.present_tick().filter(|_| !self.roster[id].began_the_match()),
        };
        self.roster.seat(id, team);
        self.applications.withdraw(id);
        let person = &mut self.roster[id];
        person.standing.took_over_at = took_over_at;
        person.played_for = self.stage.war().map(|_| team);
        let team = &self.settings.preview().team(team).name;
        self.notice(format!("{} plays {team}.", self.roster[id].name));
    }

    /// The seat that has been kept longest, unless it is all that holds a team for its first players.
    fn spare_seat(&self) -> Option<PlayerId> {
        let is_spare = |person: &&Person| {
            let is_shared = |team| self.roster.crew(team).nth(1).is_some();
            person.connection.is_none()
                && (!person.began_the_match() || person.team.is_some_and(is_shared))
        };
        Some(self.roster.seated().filter(is_spare).min_by_key(|person| person.since)?.id)
    }

    pub(crate) fn release_kept_seats(&mut self) {
        let has_lapsed = |it: &Person| it.team.is_some() && it.away_for(self.now) >= SEAT_KEPT;
        self.roster.ids(has_lapsed).into_iter().for_each(|id| self.roster.unseat(id));
    }

    /// Gives the free teams to those who came to play, and have had to watch.
    pub(crate) fn seat_latecomers(&mut self) {
        let mut waiting = self.roster.ids(Person::wants_a_seat);
        waiting.sort_by_key(|&id| self.roster[id].standing.seniority);
        for id in waiting {
            let Ok(SeatOffer::Free(team)) = self.find_seat(None, None) else { return };
            self.seat(id, team);
        }
    }

    /// The players of teams that no longer exist get free ones, or else watch.
    pub(crate) fn reseat_strays(&mut self) {
        let teams = self.settings.preview().seat_ids();
        for id in self.roster.ids(|person| person.team.is_some_and(|it| it.index() >= teams.len()))
        {
            if let Some(team) = teams.clone().find(|&team| !self.roster.has_crew(team)) {
                self.seat(id, team);
            } else {
                self.roster.unseat(id);
                self.notify(
                    id,
                    "Your team is gone and no other is free; ask to share one, or watch.",
                );
                self.find_room_to_watch(id);
            }
        }
    }

    pub(crate) fn team_name(&self, team: TeamId) -> Result<&str, Refusal> {
        let chart = self.settings.preview();
        let why = match chart.teams.get(team.index()) {
            Some(team) if team.seated => return Ok(&team.name),
            Some(team) => format!("Nobody can command the {}; pick a defender.", team.name),
            None => format!("There is no such team; this match has {}.", chart.seat_ids().len()),
        };
        Err(Refusal::new(Reason::Invalid, why))
    }

    fn is_defeated(&self, team: TeamId) -> bool {
        let simulation = self.simulation().or(self.past.as_ref().map(|past| &past.simulation));
        simulation
            .is_some_and(|it| it.strategic().teams.get(team.index()).is_some_and(|it| it.defeated))
    }
}
