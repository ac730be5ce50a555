//! The answers to questions. Each is one value that is both the JSON and the source of the words.

mod fleets;
mod history;
mod lobby;
mod message;
mod onslaught;
mod planets;
mod rights;
mod status;
mod table;
mod terrain;
mod why;
mod wildlife;

pub(crate) use fleets::{FleetRow, fleets, write_fleets};
pub(crate) use history::{EventRow, Graphs, events, write_events};
pub(crate) use lobby::{LobbyOverview, Person, people, seconds_until, write_people};
use myriad_protocol::{
    AllianceId, Chart, Fleet, FleetId, FleetTask, PlanetId, Strategic, TeamId, Tick,
};
use myriad_session::Session;

use crate::command::Mistake;
pub(crate) use message::Message;
pub(crate) use onslaught::NextWave;
pub(crate) use planets::{PlanetDetail, PlanetRow, planet, planets, write_planets};
pub(crate) use rights::{Applicant, Rights};
pub(crate) use status::{Status, Verdict};
pub(crate) use table::{clock, force, seconds, switches, word};
pub(crate) use terrain::WormholeRow;
pub(crate) use why::Why;
pub(crate) use wildlife::Wildlife;

/// The match as one viewer sees it.
#[derive(Clone, Copy)]
pub(crate) struct War<'a> {
    pub(crate) chart: &'a Chart,
    pub(crate) state: &'a Strategic,
    /// `None` for a spectator.
    pub(crate) team: Option<TeamId>,
    pub(crate) now: Tick,
}

impl<'a> War<'a> {
    pub(crate) fn of(session: &'a Session) -> Result<Self, Mistake> {
        let not_yet = || {
            Mistake::new("wrong_phase", "The match has not begun; type ready, then wait playing.")
        };
        let (chart, state) = session.chart().zip(session.strategic()).ok_or_else(not_yet)?;
        let now = session.replica().stamp().unwrap_or_default().tick;
        Ok(Self { chart, state, team: session.team(), now })
    }

    pub(crate) fn seat(self) -> Result<TeamId, Mistake> {
        self.team.ok_or_else(no_seat)
    }

    pub(crate) fn planet_name(self, planet: PlanetId) -> String {
        self.chart.planet(planet).name.clone()
    }

    pub(crate) fn team_name(self, team: TeamId) -> String {
        self.chart.team(team).name.clone()
    }

    /// The viewer's own team counts as an ally.
    pub(crate) fn is_ally(self, other: TeamId) -> bool {
        self.team.is_some_and(|team| self.chart.allied(team, other))
    }

    pub(crate) fn members(self, alliance: AllianceId) -> Vec<String> {
        let members = self.chart.teams.iter().filter(|team| team.alliance == alliance);
        members.map(|team| team.name.clone()).collect()
    }

    /// Enemy fleets on their way to one of the viewer's planets.
    pub(crate) fn threats(self) -> impl Iterator<Item = (FleetId, &'a Fleet)> {
        self.state.fleets.iter().map(|(&id, fleet)| (id, fleet)).filter(move |(_, fleet)| {
            let ours = self.team.is_some() && self.state.owner(fleet.next) == self.team;
            ours && fleet.task == FleetTask::Travelling && !self.is_ally(fleet.team)
        })
    }
}

pub(crate) fn no_seat() -> Mistake {
    Mistake::new("spectator", "You are watching; type sit to take a team.")
}
