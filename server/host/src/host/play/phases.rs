//! The life of a match: lobby, countdown, play, end screen, and round again.

use std::time::Duration;

use myriad_protocol::Epoch;
use myriad_protocol::control::{Phase, ServerTime};
use myriad_store::replay::{Earlier, PastMoment};
use tracing::{error, info};

use crate::host::saving::journaling::Hold;
use crate::roster::Person;
use crate::stage::{Play, Stage, War};
use crate::{Host, Measurement, Start};

/// How long those who are ready wait for those who are not.
const STRAGGLERS: Duration = Duration::from_secs(30);
/// How long the result is shown on a server that loops.
const BETWEEN_LOOPS: Duration = Duration::from_secs(10);

impl Host {
    /// Moves on for as long as something says to, so that a phase can be skipped unseen.
    pub(crate) fn follow_phase(&mut self) {
        loop {
            let before = self.stage.phase();
            match before {
                Phase::Lobby => self.follow_lobby(),
                Phase::Countdown { .. } if self.roster.connected().next().is_none() => {
                    self.call_off()
                }
                Phase::Countdown { until } if self.now >= until => self.begin(),
                Phase::Countdown { .. } => {}
                Phase::Playing => self.follow_play(),
                Phase::Paused { .. } => self.follow_pause(),
                Phase::Ended => self.follow_end_screen(),
            }
            if self.stage.phase() == before {
                return;
            }
        }
    }

    fn follow_lobby(&mut self) {
        self.release_kept_seats();
        match self.options.start {
            _ if self.access.is_tournament() => self.stage = Stage::LOBBY,
            Start::Auto | Start::Loop | Start::Once => self.begin(),
            Start::FirstPlayer if self.roster.players().next().is_some() => self.begin(),
            Start::Timer(wait) => {
                let deadline = self.deadline(self.roster.players().next().is_some(), wait);
                self.stage = Stage::Lobby { deadline };
                let is_full = self.settings.preview().seat_ids().all(|it| self.roster.has_crew(it));
                let is_due = deadline.is_some_and(|deadline| self.now >= deadline);
                if is_due || is_full && self.is_done_waiting() {
                    self.count_down(true);
                }
            }
            Start::FirstPlayer | Start::Lobby => {
                let (ready, waited_for) = self.readiness();
                let deadline = self.deadline(ready >= waited_for.max(1), STRAGGLERS);
                self.stage = Stage::Lobby { deadline };
                if self.is_done_waiting() {
                    self.count_down(false);
                }
            }
        }
    }

    fn follow_play(&mut self) {
        let Some(war) = self.stage.war_mut() else { return };
        let Some(outcome) = war.simulation.outcome() else { return };
        let chart = self.settings.preview();
        let winners: Vec<_> = outcome.winners.iter().map(|&team| &*chart.team(team).name).collect();
        let (winners, seconds) = (winners.join(", "), outcome.at.seconds() as u32);
        info!(winners, seconds, by = ?outcome.ended_by, "the match has ended");
        war.play = Play::Ended { deadline: None };
        self.journaling.hold(Hold::Everything);
        self.write_result();
    }

    fn follow_end_screen(&mut self) {
        let (roster, (ready, waited_for)) = (&self.roster, self.readiness());
        let is_wanted = ready > 0
            || roster.connected().next().is_none()
            || match self.options.start {
                Start::Auto | Start::Loop | Start::Timer(_) => true,
                // Only those who watch an AIs' war, and nobody else, may look at its end for ever.
                Start::Lobby => {
                    waited_for == 0
                        && roster.connected().any(|it| it.team.is_some() || it.wants_a_seat())
                }
                Start::FirstPlayer | Start::Once => false,
            };
        let patience = if self.options.start == Start::Loop { BETWEEN_LOOPS } else { STRAGGLERS };
        let deadline = self.deadline(is_wanted, patience);
        self.stage.war_mut().into_iter().for_each(|war| war.play = Play::Ended { deadline });
        if self.is_done_waiting() {
            self.return_to_lobby();
        }
    }

    /// How many players are ready, and how many are worth waiting for. The idle are not.
    fn readiness(&self) -> (usize, usize) {
        let is_awaited = |person: &&Person| !person.ready && !person.is_idle(self.now);
        let players = self.roster.players();
        (players.clone().filter(|person| person.ready).count(), players.filter(is_awaited).count())
    }

    /// It runs for as long as `enough` want to move on.
    fn deadline(&self, enough: bool, patience: Duration) -> Option<ServerTime> {
        enough.then(|| self.stage.deadline().unwrap_or(self.now + patience))
    }

    fn is_done_waiting(&self) -> bool {
        matches!(self.readiness(), (1.., 0))
            || self.stage.deadline().is_some_and(|it| self.now >= it)
    }

    fn call_off(&mut self) {
        self.roster.iter_mut().for_each(|person| person.ready = false);
        self.stage = Stage::LOBBY;
    }

    fn begin(&mut self) {
        if let Some(past) = self.past.take() {
            let earlier = Earlier { name: None, holds_until: past.simulation.tick() };
            return self.begin_war(self.war_from(*past), &earlier);
        }
        let mut setup = self.settings.setup(|team| self.roster.has_crew(team));
        // A war of AIs on a given seed stays the same war every time.
        let is_repeatable =
            self.options.game.seed.is_some() && self.roster.players().next().is_none();
        if setup.rules.has_fog() && !is_repeatable {
            setup.salt = self.options.salt(self.match_id);
        }
        let war = match War::new(&setup, self.epoch, &self.options, &self.settings, &self.clock) {
            Ok(war) => war,
            Err(why) => {
                error!("cannot start the match: {why}");
                self.notice(format!("The match cannot start: {why}"));
                self.options.start = Start::Lobby;
                return self.call_off();
            }
        };
        let earlier = Earlier { name: None, holds_until: war.simulation.tick() };
        self.begin_war(war, &earlier);
    }

    pub(super) fn war_from(&self, past: PastMoment) -> War {
        War::from_past(past, self.epoch, &self.options, &self.settings, (self.clock)())
    }

    pub(super) fn begin_war(&mut self, mut war: War, earlier: &Earlier) {
        // Building a large war takes a while.
        self.now = (self.clock)();
        for person in self.roster.iter_mut() {
            (person.played_for, person.ready) = (person.team, false);
            person.touch(self.now);
            war.add_viewer(person);
        }
        let setup = war.simulation.setup();
        let (teams, players) = (setup.seats.len(), self.roster.players().count());
        info!(preset = %setup.rules.name(), seed = setup.seed, teams, players, "the match has begun");
        self.matches_begun += 1;
        self.options.telemetry.record(Measurement::MatchBegan);
        self.stage = Stage::Match(Box::new(war));
        self.set_recorded(None);
        self.start_recording(earlier);
        self.journaling.start_over();
        self.show_controls();
        self.meter.restart(self.now);
    }

    /// Leaves the present match for the next, whether or not it is over.
    pub(crate) fn start_anew(&mut self, by: &str) {
        if self.stage.phase().takes_orders() {
            info!(%by, "the match is shelved");
            self.notice(format!(
                "{by} has moved on to the next match. This one is shelved, and can be loaded."
            ));
        }
        self.return_to_lobby();
    }

    /// Keeps the seats, and the readiness of those who asked for the rematch.
    pub(crate) fn return_to_lobby(&mut self) {
        let outcome = self.stage.war().and_then(|war| war.simulation.outcome());
        self.leave_match();
        self.match_id = self.epoch;
        self.settings
            .next_map(outcome.is_some_and(|it| it.ended_by == myriad_protocol::Ending::Mod));
        self.release_kept_seats();
        self.reseat_strays();
        self.seat_latecomers();
        self.show_controls();
    }

    /// Shelves the match if it is unfinished, and opens a new epoch in which nobody has a past.
    pub(crate) fn leave_match(&mut self) {
        self.shelve();
        self.abandon_match();
    }

    pub(super) fn abandon_match(&mut self) {
        self.close_recording();
        self.past = None;
        (self.stage, self.resumption, self.preview_is_news) = (Stage::LOBBY, None, true);
        self.epoch = Epoch(self.epoch.0.wrapping_add(1));
        self.applications = Default::default();
        self.options.speed = self.usual_speed.take().unwrap_or(self.options.speed);
        self.journaling.start_over();
        for person in self.roster.iter_mut() {
            (person.played_for, person.voted_at) = (None, None);
            (person.standing.took_over_at, person.standing.was_kicked) = (None, false);
            person.touch(self.now);
        }
    }
}
