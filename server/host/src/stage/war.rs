//! One running match: the simulation, and the feeds that show it to viewers.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_feed::{Budget, HistoryLog, ViewerId};
use myriad_protocol::control::{Line, ServerTime, SystemTiming};
use myriad_protocol::{AllianceId, Epoch, FleetId, OrderRefusal, PlayerId, TeamId, Tick, Ticks};
use myriad_sim::{Command, MatchSetup, SetupError, Simulation, TuneError};
use myriad_store::replay::PastMoment;
use myriad_store::save::records::Crew;
use tracing::warn;

use super::{Attendance, Settings, TickPace, match_info};
use crate::roster::{Person, Roster};
use crate::{HostOptions, Output, SimulationFeeds};

pub(crate) struct War {
    /// Give it commands through [`Self::command`], or the journal misses them.
    pub(crate) simulation: Simulation,
    pub(crate) unjournaled: Vec<(Tick, Command)>,
    pub(crate) play: Play,
    pub(crate) attendance: Attendance,
    pub(crate) pace: TickPace,
    pub(crate) feeds: SimulationFeeds,
    /// What the simulation was last told about each team.
    pub(crate) crews: Vec<Crew>,
    pub(crate) pauses_used: BTreeMap<TeamId, u8>,
    pub(crate) spectator_delay: Ticks,
    /// When the players of each beaten alliance become spectators.
    pub(crate) lifted: BTreeMap<AllianceId, Tick>,
    /// The name of the file in which it is recorded.
    pub(crate) replay: Option<String>,
    pub(crate) save_check: Option<SaveCheck>,
}

/// The first moments of a resumed match: by the clock and, while it runs, in game time.
#[derive(Clone, Copy)]
pub(crate) struct SaveCheck {
    pub(crate) until: ServerTime,
    pub(crate) until_tick: Tick,
}

impl SaveCheck {
    const LENGTH: Duration = Duration::from_secs(10);

    pub(crate) fn new(tick: Tick, now: ServerTime) -> Self {
        let ticks = Ticks::from_seconds(Self::LENGTH.as_secs_f32());
        Self { until: now + Self::LENGTH, until_tick: tick + ticks }
    }
}

pub(crate) enum Play {
    Running,
    Paused {
        by: PlayerId,
        until: ServerTime,
        /// How much of the pause has been taken off everybody's idle time.
        idle_clocks_held_to: ServerTime,
    },
    /// `deadline` is when the end screen stops waiting.
    Ended {
        deadline: Option<ServerTime>,
    },
}

impl War {
    pub(crate) fn new(
        setup: &MatchSetup,
        epoch: Epoch,
        options: &HostOptions,
        settings: &Settings,
        clock: impl Fn() -> ServerTime,
    ) -> Result<Self, SetupError> {
        let simulation = Simulation::new(setup, options.thread_count())?;
        warn_of_failed_mods(&simulation);
        let crews = crews_of(&simulation);
        Ok(Self::around(simulation, crews, epoch, options, settings, clock()))
    }

    pub(crate) fn from_past(
        PastMoment { simulation, history, .. }: PastMoment,
        epoch: Epoch,
        options: &HostOptions,
        settings: &Settings,
        now: ServerTime,
    ) -> Self {
        let (info, tick) = (match_info(&simulation), simulation.tick());
        let history_log = HistoryLog::resume(history, info, tick, &simulation.strategic());
        let crews = crews_of(&simulation);
        let mut war = Self::around(simulation, crews, epoch, options, settings, now);
        war.feeds.history_log = history_log;
        war
    }

    /// For a simulation that is new or restored.
    pub(crate) fn around(
        mut simulation: Simulation,
        crews: Vec<Crew>,
        epoch: Epoch,
        options: &HostOptions,
        settings: &Settings,
        now: ServerTime,
    ) -> Self {
        let delay = options.spectator_delay.map(|delay| Ticks::from_seconds(delay.as_secs_f32()));
        Self {
            spectator_delay: delay.unwrap_or_else(|| settings.spectator_delay()),
            lifted: BTreeMap::new(),
            feeds: SimulationFeeds::new(&mut simulation, epoch),
            simulation,
            unjournaled: Vec::new(),
            play: Play::Running,
            attendance: Attendance::default(),
            crews,
            pauses_used: BTreeMap::new(),
            pace: TickPace::new(options.speed, now),
            replay: None,
            save_check: None,
        }
    }

    /// Whether its clock runs, as it does on the end screen too.
    pub(crate) fn is_running(&self) -> bool {
        !self.attendance.is_resting && !matches!(self.play, Play::Paused { .. })
    }

    pub(crate) fn command(&mut self, command: Command) -> Result<Vec<FleetId>, OrderRefusal> {
        let fleets = self.simulation.command(command.clone())?;
        self.unjournaled.push((self.simulation.tick(), command.without_repeats()));
        Ok(fleets)
    }

    pub(crate) fn tune(&mut self, key: &str, value: f64) -> Result<(), TuneError> {
        self.simulation.tune(key, value)?;
        self.unjournaled.push((self.simulation.tick(), Command::Tune { key: key.into(), value }));
        Ok(())
    }

    /// Steps the simulation, unless it is paused, and returns the snapshots that are due.
    pub(crate) fn tick(
        &mut self,
        running: bool,
    ) -> impl Iterator<Item = (PlayerId, Output)> + use<> {
        if running {
            self.simulation.step();
            warn_of_failed_mods(&self.simulation);
        }
        let parcels = self.feeds.publish(&mut self.simulation, self.pace.due().into());
        parcels.into_iter().map(|parcel| (PlayerId(parcel.viewer.0), parcel.into()))
    }

    /// Tells the simulation of every team that has changed hands or lost its last watchful player.
    pub(crate) fn set_crews(&mut self, roster: &Roster, settings: &Settings, now: ServerTime) {
        let mut crews = vec![Crew::Ai; self.crews.len()];
        for person in roster.iter() {
            let Some(team) = person.team else { continue };
            let watchful = person.is_expected(now) && !person.is_idle(now);
            let crew = if watchful { Crew::Present } else { Crew::Absent };
            crews[team.index()] = crew.max(crews[team.index()]);
        }
        for team in settings.preview().seat_ids() {
            let (before, crew) = (self.crews[team.index()], crews[team.index()]);
            if (before == Crew::Ai) != (crew == Crew::Ai) {
                let commander = settings.ai(team).filter(|_| crew == Crew::Ai);
                self.command(Command::Appoint { team, commander }).ok();
            }
            if before != crew {
                self.command(Command::Attend { team, attended: crew != Crew::Absent }).ok();
            }
        }
        self.crews = crews;
    }

    /// Starts the feed of somebody who is connected.
    pub(crate) fn add_viewer(&mut self, person: &Person) {
        if let Some(connection) = &person.connection {
            let (id, visibility) = (viewer(person.id), self.visibility(person));
            self.feeds.add_viewer(id, Budget::from_kbit(connection.budget / (1000 / 8)));
            self.feeds.set_visibility(id, visibility);
            person.camera.into_iter().for_each(|camera| self.feeds.set_camera(id, camera));
        }
    }

    pub(crate) fn inquire(&mut self, person: &Person) {
        if let Some(connection) = &person.connection {
            self.feeds.inquire(viewer(person.id), connection.inquiry, person.allegiance());
        }
    }

    pub(crate) fn is_defeated(&self, team: TeamId) -> bool {
        self.simulation.strategic().teams[team.index()].defeated
    }

    pub(crate) fn timings(&self) -> Vec<SystemTiming> {
        let timings = self.simulation.timings().map(|(name, timing)| SystemTiming {
            name: Line::lossy(name),
            last: timing.last.into(),
            min: timing.min.into(),
            mean: timing.mean.into(),
            max: timing.max.into(),
        });
        timings.collect()
    }
}

/// What the simulation has been told about each team.
fn crews_of(simulation: &Simulation) -> Vec<Crew> {
    let crew = |has_ai| if has_ai { Crew::Ai } else { Crew::Present };
    let mut crews = Vec::from_iter(simulation.setup().seats.iter().map(|it| crew(it.ai.is_some())));
    for (_, command) in simulation.log() {
        let (Command::Appoint { team, .. } | Command::Attend { team, .. }) = command else {
            continue;
        };
        let Some(known) = crews.get_mut(team.index()) else { continue };
        *known = match command {
            Command::Appoint { commander, .. } => crew(commander.is_some()),
            Command::Attend { attended: false, .. } => Crew::Absent.min(*known),
            _ => crew(*known == Crew::Ai),
        };
    }
    crews
}

/// Logs each mod that the last tick has switched off.
pub fn warn_of_failed_mods(simulation: &Simulation) {
    for (title, why) in simulation.mods_just_failed() {
        warn!("the mod {title} is switched off, and the match goes on: {why}");
    }
}

pub(crate) fn viewer(id: PlayerId) -> ViewerId {
    ViewerId(id.0)
}
