//! Who may command which team.

use std::time::Duration;

use myriad_protocol::control::{Phase, Reason, Refusal, Role};
use myriad_protocol::{PlayerId, TeamId};

use super::Host;

/// The most people with a seat, shared seats and kept ones included.
const MAX_PLAYERS: usize = 256;
/// How long a seat is kept between matches for somebody whose connection broke.
const SEAT_KEPT: Duration = Duration::from_secs(30);

impl Host {
    pub(super) fn sit(&mut self, id: PlayerId, wanted: Option<TeamId>) -> Result<(), Refusal> {
        let person = &self.people[id];
        if person.team.is_some() && (wanted.is_none() || wanted == person.team) {
            return Ok(());
        }
        let team = self.find_seat(wanted, person.played_for)?;
        self.seat(id, team);
        Ok(())
    }

    pub(super) fn spectate(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.people[id].team.is_some() {
            if !self.has_room_to_watch() {
                return Err(self.full(Role::Spectator));
            }
            self.unseat(id);
            self.notice(format!("{} is now watching.", self.people[id].name));
        }
        self.people[id].role = Role::Spectator;
        Ok(())
    }

    /// The team that somebody who asks for `wanted`, or for any, would get.
    pub(super) fn find_seat(
        &self,
        wanted: Option<TeamId>,
        played_for: Option<TeamId>,
    ) -> Result<TeamId, Refusal> {
        let taken = |message: String| Err(Refusal::new(Reason::SeatTaken, message));
        if self.phase == Phase::Ended {
            return Err(Refusal::new(Reason::WrongPhase, "The match is over; wait for the next."));
        }
        if self.people.players().count() >= MAX_PLAYERS {
            return taken(format!("A match has at most {MAX_PLAYERS} players."));
        }
        // A match that never had a lobby gave nobody the chance to agree on sharing.
        let latecomers_share = self.options.start.is_unbidden();
        let crew = |team| self.people.crew(team).count();
        let Some(team) = wanted.or(played_for).or_else(|| {
            let teams = self.settings.preview().seat_ids().filter(|&team| !self.is_defeated(team));
            teams.min_by_key(|&team| crew(team)).filter(|&team| crew(team) == 0 || latecomers_share)
        }) else {
            return taken(
                "Every team has a player; ask for one by name to share it, or watch.".into(),
            );
        };

        let name = self.team_name(team)?;
        match played_for {
            _ if self.is_defeated(team) => {
                taken(format!("{name} is out of the match; pick another."))
            }
            Some(own) if own != team => taken(format!(
                "You have played for {} in this match, and cannot change sides.",
                self.team_name(own)?
            )),
            None if self.war.is_some() && crew(team) > 0 && !latecomers_share => {
                taken(format!("{name} has a player; take a team that an AI is playing."))
            }
            _ => Ok(team),
        }
    }

    pub(super) fn seat(&mut self, id: PlayerId, team: TeamId) {
        if self.people[id].team.is_none() {
            self.make_room_to_play();
        }
        let person = &mut self.people[id];
        (person.team, person.role, person.ready) = (Some(team), Role::Player, false);
        person.played_for = self.war.is_some().then_some(team);
        let team = &self.settings.preview().team(team).name;
        self.notice(format!("{} plays {team}.", self.people[id].name));
    }

    pub(super) fn unseat(&mut self, id: PlayerId) {
        let person = &mut self.people[id];
        (person.team, person.ready) = (None, false);
    }

    pub(super) fn release_kept_seats(&mut self) {
        for person in self.people.iter_mut() {
            if person.connection.is_none() && self.now.since(person.since) >= SEAT_KEPT {
                (person.team, person.ready) = (None, false);
            }
        }
    }

    /// Gives the free teams to those who came to play, and have had to watch.
    pub(super) fn seat_latecomers(&mut self) {
        let waiting = self.people.iter().filter(|p| p.is_spectating() && p.role == Role::Player);
        for id in waiting.map(|person| person.id).collect::<Vec<_>>() {
            match self.find_seat(None, None) {
                Ok(team) if self.people.crew(team).next().is_none() => self.seat(id, team),
                _ => return,
            }
        }
    }

    /// Moves the players of teams that no longer exist to the emptiest that do.
    pub(super) fn reseat_strays(&mut self) {
        let teams = self.settings.preview().seat_ids();
        let strays =
            self.people.iter().filter(|p| p.team.is_some_and(|t| t.index() >= teams.len()));
        for id in strays.map(|person| person.id).collect::<Vec<_>>() {
            let emptiest = teams.clone().min_by_key(|&team| self.people.crew(team).count());
            self.seat(id, emptiest.unwrap_or_default());
        }
    }

    pub(super) fn team_name(&self, team: TeamId) -> Result<&str, Refusal> {
        let chart = self.settings.preview();
        let why = match chart.teams.get(team.index()) {
            Some(team) if team.seated => return Ok(&team.name),
            Some(team) => format!("Nobody can command the {}; pick a defender.", team.name),
            None => format!("There is no such team; this match has {}.", chart.seat_ids().len()),
        };
        Err(Refusal::new(Reason::Invalid, why))
    }

    /// At the limit, the seat that has been kept longest is given up.
    fn make_room_to_play(&mut self) {
        let seated: Vec<_> = self.people.iter().filter(|person| person.team.is_some()).collect();
        let away = seated.iter().filter(|person| person.connection.is_none());
        let longest_away = away.min_by_key(|person| person.since).map(|person| person.id);
        if let Some(id) = longest_away.filter(|_| seated.len() >= MAX_PLAYERS) {
            self.unseat(id);
        }
    }

    fn is_defeated(&self, team: TeamId) -> bool {
        self.war.as_ref().is_some_and(|war| war.is_defeated(team))
    }
}
