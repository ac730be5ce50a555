//! Runs each tick against the clock, and tells clients how well the server keeps up.

use std::time::Duration;

use myriad_protocol::control::{Distribution, Micros, Ping, ServerMessage, ServerTime, Status};
use myriad_protocol::{PlayerId, TICKS_PER_SECOND};
use tracing::{info, warn};

use crate::stage::Play;
use crate::{Host, Measurement};

const INTERVAL: Duration = Duration::from_secs(1);
/// Below this share of the intended speed, the server is overloaded.
const KEEPING_UP: f32 = 0.9;
/// Reports in a row that must agree before it is worth saying that overload began or ended.
const PERSISTENT: u32 = 3;

#[derive(Default)]
pub(crate) struct TickMeter {
    next_report: ServerTime,
    /// The span over which `ticks` were run. It starts and ends as a tick does, so that a report
    /// which falls between two ticks does not make the speed flutter.
    from: ServerTime,
    until: ServerTime,
    ticks: Vec<Micros>,
    latest: Option<Status>,
    restarted: bool,
    said_overloaded: bool,
    reports_to_the_contrary: u32,
}

impl TickMeter {
    pub(crate) fn new(now: ServerTime) -> Self {
        Self { next_report: now, from: now, until: now, ..Self::default() }
    }

    /// Leaves out the time in which the war stood still.
    pub(crate) fn restart(&mut self, now: ServerTime) {
        self.ticks.clear();
        self.restarted = true;
        (self.from, self.until, self.next_report) = (now, now, now + INTERVAL);
    }

    /// The speed, and what the ticks cost, since the last call.
    fn take(&mut self) -> (f32, Vec<Micros>) {
        let speed = self.speed();
        (self.from, self.restarted) = (self.until, false);
        (speed, std::mem::take(&mut self.ticks))
    }

    fn speed(&self) -> f32 {
        let span = self.until.since(self.from);
        let game_seconds = self.ticks.len() as f32 / TICKS_PER_SECOND as f32;
        if span.is_zero() { 0.0 } else { game_seconds / span.as_secs_f32() }
    }

    /// The speed and the cost of a tick in the last report or, if that is from before the last
    /// restart, since then.
    pub(crate) fn recent(&self) -> (f32, Option<Distribution>) {
        match self.latest.as_ref().filter(|_| !self.restarted) {
            Some(status) => (status.speed, status.tick_ms()),
            None => (self.speed(), Distribution::of_millis(&self.ticks)),
        }
    }

    /// Whether `overloaded` has now held for long enough to be news.
    fn is_news(&mut self, overloaded: bool) -> bool {
        let contrary = overloaded != self.said_overloaded;
        self.reports_to_the_contrary = if contrary { self.reports_to_the_contrary + 1 } else { 0 };
        let news = self.reports_to_the_contrary == PERSISTENT;
        if news {
            (self.said_overloaded, self.reports_to_the_contrary) = (overloaded, 0);
        }
        news
    }
}

impl Host {
    pub(crate) fn tick(&mut self) {
        if self.stage.war().is_some_and(|war| war.feeds.is_rewinding_in_step()) {
            self.wait_for_recording();
        }
        let Some(war) = self.stage.war_mut() else { return };
        let running = war.is_running();
        self.output.extend(self.roster.address(war.tick(running)));
        let finished = (self.clock)();
        war.pace.ticked(finished);
        if running {
            self.meter.ticks.push(finished.since(self.now).into());
            self.options.telemetry.record(Measurement::Tick(finished.since(self.now)));
            self.autosave.work += finished.since(self.now);
            self.costs.add_tick(&war.simulation);
            self.meter.until = finished.max(war.pace.due());
        }
        if matches!(war.play, Play::Running) && war.simulation.outcome().is_some() {
            self.settle();
        }
        self.tell_of_failed_rewinds();
    }

    pub(crate) fn report_status(&mut self) {
        if self.now < self.meter.next_report {
            return;
        }
        self.meter.next_report = self.now + INTERVAL;
        self.costs.report(self.stage.war().map(|war| &war.simulation), &self.options.telemetry);
        let (speed, ticks) = self.meter.take();
        let overloaded = !ticks.is_empty() && speed < KEEPING_UP * self.options.speed;
        if self.meter.is_news(overloaded) {
            self.say_overload(overloaded, speed / self.options.speed);
        }
        let busy: Duration = ticks.iter().copied().map(Duration::from).sum();
        self.ration_spectators(if overloaded { 1.0 } else { busy.div_duration_f32(INTERVAL) });
        let round_trips = self.roster.players().filter_map(|person| {
            person.connection.as_ref().map(|connection| (person.id, connection.round_trip))
        });
        let status = Status {
            speed,
            overloaded,
            ships: self.stage.war().map_or(0, |war| war.simulation.ships()),
            players: self.roster.players().count() as u16,
            spectators: self.roster.spectators() as u16,
            ticks,
            round_trips: round_trips.collect(),
        };
        self.meter.latest = Some(status);
        for id in self.roster.ids(|it| it.connection.as_ref().is_some_and(|it| it.greeted)) {
            self.status_for(id).into_iter().for_each(|status| self.tell(id, &status));
        }
        let timings = self.stage.war().map(|war| war.timings()).unwrap_or_default();
        self.tell_where(&ServerMessage::Timings(timings), |person| {
            person.connection.as_ref().is_some_and(|c| c.watches_timings)
        });
    }

    /// The latest report. It counts only the ships that its reader knows of.
    pub(crate) fn status_for(&self, id: PlayerId) -> Option<ServerMessage> {
        let status = self.meter.latest.clone()?;
        let (war, person) = (self.stage.war(), &self.roster[id]);
        let known = war.and_then(|war| war.feeds.ships_known(war.visibility(person)));
        Some(ServerMessage::Status(Status { ships: known.unwrap_or(status.ships), ..status }))
    }

    fn say_overload(&mut self, overloaded: bool, share: f32) {
        if overloaded {
            let percent = (share * 100.0).round();
            warn!("the server cannot keep up; the game runs at {percent}% of its speed");
            self.notice(format!(
                "The server cannot keep up: the game runs at {percent}% for everybody."
            ));
        } else {
            info!("the server keeps up again");
            self.notice("The server keeps up again.");
        }
    }

    pub(crate) fn watch_timings(&mut self, id: PlayerId, on: bool) {
        if let Some(connection) = &mut self.roster[id].connection {
            connection.watches_timings = on;
        }
    }

    pub(crate) fn answer_ping(&mut self, id: PlayerId, ping: Ping, received: ServerTime) {
        if let Some(connection) = &mut self.roster[id].connection {
            connection.round_trip = ping.round_trip;
        }
        self.tell(id, &ServerMessage::Pong(ping.pong(received, self.now)));
    }
}
