//! Matches that the admin sets up, seats and starts, and the record of every result.

use std::time::SystemTime;

use myriad_protocol::TeamId;
use myriad_protocol::control::{Reason, Refusal};
use myriad_store::results::{self, Entrant, MatchResult, TeamResult};
use myriad_store::save::access::KeyId;
use tracing::error;

use super::people::moderation::{MAX_KNOWN, require_room};
use crate::Host;
use crate::permissions::Act;
use crate::roster::Person;

impl Host {
    pub(crate) fn reserve(&mut self, team: &str, key: KeyId) -> Result<String, Refusal> {
        let chart = self.settings.preview();
        let names = Vec::from_iter(chart.seat_ids().map(|it| chart.team(it).name.as_str()));
        let Some(name) = names.iter().find(|it| it.eq_ignore_ascii_case(team.trim())) else {
            let why = format!("This match has no such team; choose from {}.", names.join(", "));
            return Err(Refusal::new(Reason::Invalid, why));
        };
        let name = name.to_string();
        require_room(&self.access.staff.seats, MAX_KNOWN)?;
        self.change_access().staff.seats.insert(key, name.clone());
        Ok(format!("Reserved {name} for {key}. The match waits for `admin start`."))
    }

    /// Without a key, it frees them all.
    pub(crate) fn unreserve(&mut self, key: Option<KeyId>) -> Result<String, Refusal> {
        let seats = &mut self.change_access().staff.seats;
        match key {
            None => seats.clear(),
            Some(key) if seats.remove(&key).is_some() => {}
            Some(key) => {
                return Err(Refusal::new(Reason::Invalid, format!("{key} has no seat reserved.")));
            }
        }
        Ok(match seats.len() {
            0 => "No seat is reserved, so the lobby is the players' again.".into(),
            left => format!("Freed that seat, of {}.", left + 1),
        })
    }

    pub(crate) fn start_for_admin(&mut self, anyway: bool) -> Result<String, Refusal> {
        let refuse = |why: &str| Err(Refusal::new(Reason::WrongPhase, why));
        let is_seated = |key| self.roster.players().any(|it| KeyId::from(it.key) == key);
        let missing = self.access.staff.seats.iter().find(|(key, _)| !is_seated(**key));
        match missing {
            _ if self.stage.war().is_some() => return refuse("The match has already begun."),
            _ if self.roster.connected().next().is_none() => return refuse("Nobody is here yet."),
            Some((key, team)) if !anyway => {
                return refuse(&format!("{key} is not seated at {team}; wait, or add --anyway."));
            }
            _ => self.count_down(true),
        }
        Ok("The countdown has begun.".into())
    }

    /// The one team that `person` may take, unless they have asked for another.
    pub(crate) fn reserved_seat(
        &self,
        person: Option<&Person>,
        wanted: Option<TeamId>,
    ) -> Result<TeamId, Refusal> {
        let team = person.and_then(|it| self.team_reserved_for(it));
        let why = "The seats of this match are reserved, and that one is not yours.";
        team.filter(|&team| wanted.is_none_or(|it| it == team))
            .ok_or_else(|| Refusal::new(Reason::Reserved, why))
    }

    /// In a lobby, everybody sits where the admin has put them.
    pub(crate) fn follow_reservations(&mut self) {
        if !self.access.is_tournament() || self.stage.war().is_some() {
            return;
        }
        for id in self.roster.ids(|it| it.team.is_some() || it.wants_a_seat()) {
            let person = &self.roster[id];
            let team =
                self.team_reserved_for(person).filter(|_| self.scene().allows(person, Act::Sit));
            match team {
                _ if team == person.team => {}
                Some(team) => self.seat(id, team),
                None => {
                    self.roster.unseat(id);
                    self.notify(id, "The admin has reserved this match's seats for others.");
                    self.find_room_to_watch(id);
                }
            }
        }
    }

    fn team_reserved_for(&self, person: &Person) -> Option<TeamId> {
        let (name, chart) =
            (self.access.staff.seats.get(&person.key.into())?, self.settings.preview());
        chart.seat_ids().find(|&team| chart.team(team).name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn write_result(&self) {
        let (Some(folder), Some(war)) = (&self.options.data_dir, self.stage.war()) else { return };
        let (Some(outcome), chart) = (war.simulation.outcome(), war.simulation.chart()) else {
            return;
        };
        let team = |team| TeamResult {
            name: chart.team(team).name.clone(),
            won: outcome.winners.contains(&team),
            players: (self.roster.iter().filter(|it| it.played_for == Some(team)))
                .map(|it| Entrant { key: it.key.into(), name: it.name.clone() })
                .collect(),
        };
        let result = MatchResult {
            id: format!("{:016x}", self.match_id.0),
            ticks: outcome.at.0,
            ended: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            preset: self.settings.preset(),
            seed: chart.seed,
            ended_by: outcome.ended_by,
            teams: chart.seat_ids().map(team).collect(),
            replay: war.replay.clone(),
        };
        if let Err(why) = result.append_in(folder) {
            error!("cannot add the result to {}: {why}", folder.join(results::FILE).display());
        }
    }
}
