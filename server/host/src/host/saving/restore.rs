//! Makes a save's contents the present match.

use std::sync::Arc;
use std::time::Duration;

use myriad_feed::HistoryLog;
use myriad_protocol::control::Role;
use myriad_protocol::{Chart, PlayerId, Ticks};
use myriad_sim::Simulation;
use myriad_store::replay::Earlier;
use myriad_store::save::journal::Sequel;
use myriad_store::save::records::{self, Records, Register, Replies};
use myriad_store::save::{Contents, SaveFlaw};
use tracing::info;

use super::catch_panic::catch_panic;
use super::save_check;
use crate::stage::{Attendance, Play, SaveCheck, Stage, TickPace, War, match_info};
use crate::{Host, Start};

/// How long a team waits for a player who was connected, before the autopilot takes it.
const GRACE: Duration = Duration::from_secs(20);
/// While it catches up, a match runs far faster than its replay is written.
const WAIT_FOR_RECORDING_EVERY: Ticks = Ticks(5 * Ticks::SECOND.0);

/// A save that has been checked, and has changed nothing yet.
pub(crate) struct Restored {
    pub(crate) records: Records,
    chart: Arc<Chart>,
    war: Option<(Simulation, HistoryLog)>,
    sequel: Option<Sequel>,
}

impl Host {
    pub(crate) fn unpack(&self, contents: Contents) -> Result<Restored, SaveFlaw> {
        let Contents { records, simulation, sequel, .. } = contents;
        let Records { game, settings, people, history, .. } = &records;
        let simulation = match simulation {
            Some(packed) => {
                let checkpoint = packed.unpack()?;
                save_check::rehearse(&checkpoint)?;
                Some(Simulation::restore(&checkpoint, self.options.thread_count())?)
            }
            None => None,
        };
        let chart = match &simulation {
            Some(simulation) => simulation.chart().clone(),
            None => settings.setup.chart()?.into(),
        };
        let teams = settings.setup.seats.len();
        let mut seats = people.iter().flat_map(|person| [person.team, person.played_for]).flatten();
        if chart.seat_ids().len() != teams
            || simulation.is_some() != (game.stage != records::Stage::Lobby)
            || simulation.is_some() && game.crews.len() != teams
            || seats.any(|team| team.index() >= teams)
            || !records.ids_are_sound()
        {
            return Err(SaveFlaw::unreadable("its parts do not fit together"));
        }
        let restore = |it| HistoryLog::restore(history, match_info(it), it.tick(), &it.strategic());
        let history_log = simulation.as_ref().map(restore).transpose()?;
        Ok(Restored { war: simulation.zip(history_log), records, chart, sequel })
    }

    /// Call it in a lobby. Returns the flags that differ from the save's.
    pub(crate) fn install(&mut self, restored: Restored) -> Result<Vec<String>, SaveFlaw> {
        let Restored { records, chart, war, sequel } = restored;
        let Records { game, settings, register, people, replies, .. } = records;
        // Restoring a large war takes a while.
        self.now = (self.clock)();
        self.match_id = game.id;
        self.merge_people(register, people, replies);
        let changed = self.settings.restore(settings, chart);
        let Some((simulation, history_log)) = war else { return Ok(changed) };

        let holds_until = sequel.as_ref().map_or(simulation.tick(), |sequel| sequel.until);
        let Self { epoch, options, settings, now, .. } = &*self;
        let mut war = War::around(simulation, game.crews, *epoch, options, settings, *now);
        (war.feeds.history_log, war.pauses_used) = (history_log, game.pauses_used);
        war.set_visibilities(&self.roster);
        self.stage = Stage::Match(Box::new(war));
        self.set_recorded(None);
        self.start_recording(&Earlier { name: game.replay, holds_until });
        if let Some(sequel) = sequel {
            let caught_up = catch_panic(|| self.catch_up(sequel));
            caught_up
                .map_err(|why| SaveFlaw::unreadable(format!("its journal does not run: {why}")))?;
        }

        self.now = (self.clock)();
        self.await_players();
        self.meter.restart(self.now);
        let (now, war) = (self.now, self.stage.war_mut().expect("it was just put there"));
        war.play = match game.stage {
            records::Stage::Lobby | records::Stage::Playing => Play::Running,
            records::Stage::Paused { by, left } => Play::paused(by, left, now),
            records::Stage::Ended => Play::Ended { deadline: None },
        };
        war.pace = TickPace::new(self.options.speed, now);
        war.save_check = Some(SaveCheck::new(war.simulation.tick(), now));
        if !self.roster.iter().any(|person| person.team.is_some() && person.is_expected(now)) {
            war.attendance = Attendance::resting(now);
        }
        self.roster.connected().for_each(|person| war.add_viewer(person));
        Ok(changed)
    }

    /// Those whom the server knows keep their id, their connection and the count of their orders.
    fn merge_people(
        &mut self,
        register: Register,
        people: Vec<records::Person>,
        mut replies: Replies,
    ) {
        let now = self.now;
        self.roster.ids(|_| true).into_iter().for_each(|id| self.roster.unseat(id));
        let last_id = &mut self.roster.register.last_id;
        *last_id = register.last_id.max(*last_id);
        for saved in people {
            let known = self.roster.with_key(saved.key).map(|person| person.id);
            let id = known.unwrap_or_else(|| self.enrol_from_save(&saved, &mut replies));
            let is_banned = self.access.is_banned(saved.key);
            if register.acting_host == Some(saved.id) && !is_banned {
                self.roster.register.acting_host = Some(id);
            }
            let person = &mut self.roster[id];
            (person.team, person.played_for) =
                (saved.team.filter(|_| !is_banned), saved.played_for);
            person.role = person.team.map_or(person.role, |_| Role::Player);
            (person.standing, person.since) = (saved.standing, now);
        }
    }

    fn enrol_from_save(&mut self, saved: &records::Person, replies: &mut Replies) -> PlayerId {
        let (&records::Person { id, key, role, idle_for, .. }, name) = (saved, saved.name.clone());
        let id = match self.roster.get(id) {
            Some(_) => self.roster.enrol(key, name, role, self.now),
            None => self.roster.enrol_as(id, key, name, role, self.now),
        };
        let person = &mut self.roster[id];
        (person.session, person.from_save) = (saved.session, true);
        person.reply_cache = replies.remove(&saved.id).unwrap_or_default().into();
        person.awaited_until = idle_for.map(|_| self.now + GRACE);
        person.idle_before_restart = idle_for.unwrap_or_default();
        id
    }

    /// Their time starts once the server can be reached.
    fn await_players(&mut self) {
        // Whoever continues a local game had left it, but is on their way.
        let all_are_coming = self.options.start == Start::FirstPlayer;
        for person in self.roster.iter_mut().filter(|person| person.connection.is_none()) {
            let is_coming = all_are_coming || person.from_save && person.awaited_until.is_some();
            person.awaited_until = is_coming.then(|| self.now + GRACE);
            (person.since, person.last_input) = (self.now, self.now);
        }
    }

    /// Plays the journal, with the graphs and the replay following as they did the first time.
    fn catch_up(&mut self, Sequel { commands, until }: Sequel) {
        let mut commands = commands.into_iter().peekable();
        let mut ticks = 0;
        while let Some(war) = self.stage.war_mut() {
            let tick = war.simulation.tick();
            while let Some((_, command)) = commands.next_if(|(at, _)| *at <= tick) {
                war.simulation.command(command).ok();
            }
            if tick >= until {
                break;
            }
            war.tick(true).for_each(drop);
            self.follow_recording();
            ticks += 1;
            if ticks % WAIT_FOR_RECORDING_EVERY.0 == 0 {
                self.wait_for_recording();
            }
        }
        if ticks > 0 {
            info!(ticks, "played the journal");
        }
    }
}
