//! The life of a match: lobby, countdown, play and pauses, end screen, and round again.

use std::time::Duration;

use myriad_protocol::control::{Phase, Reason, Refusal};
use myriad_protocol::{Epoch, PlayerId};
use tracing::{error, info};

use super::Host;
use super::people::PAUSES;
use super::war::War;
use crate::Start;

const COUNTDOWN: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_secs(60);
/// How long those who are ready wait for those who are not.
const STRAGGLERS: Duration = Duration::from_secs(30);
/// How long the result is shown on a server that loops.
const BETWEEN_LOOPS: Duration = Duration::from_secs(10);
/// How long a match from the lobby goes on with nobody connected.
const ABANDONED: Duration = Duration::from_secs(30 * 60);

impl Host {
    /// Moves on for as long as something says to, so that a phase can be skipped unseen.
    pub(super) fn follow_phase(&mut self) {
        loop {
            let before = self.phase;
            match before {
                Phase::Lobby => self.follow_lobby(),
                Phase::Countdown { .. } if self.people.connected().next().is_none() => {
                    self.people.iter_mut().for_each(|person| person.ready = false);
                    self.stop_countdown();
                }
                Phase::Countdown { until } if self.now >= until => self.begin(),
                Phase::Paused { until, .. } if self.now >= until => {
                    self.notice("The pause is over.");
                    self.unpause();
                }
                Phase::Playing => self.follow_play(),
                Phase::Ended => self.follow_end_screen(),
                Phase::Paused { .. } => self.hold_idle_clocks(),
                Phase::Countdown { .. } => {}
            }
            if self.phase == before {
                return;
            }
        }
    }

    fn follow_lobby(&mut self) {
        self.release_kept_seats();
        match self.options.start {
            Start::Auto | Start::Loop | Start::Once => self.begin(),
            Start::FirstPlayer if self.people.players().next().is_some() => self.begin(),
            Start::FirstPlayer | Start::Lobby => {
                let (ready, waited_for) = self.readiness();
                let (half, all) = (ready >= waited_for.max(1), ready > 0 && waited_for == 0);
                if self.done_waiting(half, all) {
                    self.count_down();
                }
            }
        }
    }

    fn follow_play(&mut self) {
        let abandoned = self.people.empty_for(self.now).is_some_and(|time| time >= ABANDONED);
        if let Some(outcome) = self.war.as_ref().and_then(|war| war.simulation.outcome()) {
            let chart = self.settings.preview();
            let winners: Vec<_> =
                outcome.winners.iter().map(|&team| &*chart.team(team).name).collect();
            let (winners, seconds) = (winners.join(", "), outcome.at.seconds() as u32);
            info!(winners, seconds, by = ?outcome.ended_by, "the match has ended");
            self.phase = Phase::Ended;
        } else if abandoned && self.options.start == Start::Lobby {
            info!("the match was abandoned");
            self.return_to_lobby();
        }
    }

    fn follow_end_screen(&mut self) {
        let (ready, waited_for) = self.readiness();
        let start = self.options.start;
        let unattended =
            matches!(start, Start::Auto | Start::Loop) || self.people.connected().next().is_none();
        if start == Start::Loop {
            self.deadline.get_or_insert(self.now + BETWEEN_LOOPS);
        }
        if self.done_waiting(ready > 0 || unattended, ready > 0 && waited_for == 0) {
            self.return_to_lobby();
        }
    }

    /// How many players are ready, and how many are worth waiting for. The idle are not.
    fn readiness(&self) -> (usize, usize) {
        let ready = self.people.players().filter(|person| person.ready);
        let not_yet =
            self.people.players().filter(|person| !person.ready && !person.is_idle(self.now));
        (ready.count(), not_yet.count())
    }

    /// Runs the deadline while `enough` want to move on. True once it has passed, or `all` do.
    fn done_waiting(&mut self, enough: bool, all: bool) -> bool {
        self.deadline = enough.then(|| self.deadline.unwrap_or(self.now + STRAGGLERS));
        all || self.deadline.is_some_and(|deadline| self.now >= deadline)
    }

    pub(super) fn count_down(&mut self) {
        if self.phase == Phase::Lobby {
            (self.phase, self.deadline) = (Phase::Countdown { until: self.now + COUNTDOWN }, None);
        }
    }

    pub(super) fn stop_countdown(&mut self) {
        if let Phase::Countdown { .. } = self.phase {
            self.phase = Phase::Lobby;
        }
    }

    fn begin(&mut self) {
        let mut setup = self.settings.setup(|team| self.people.crew(team).next().is_some());
        // A war of AIs on a given seed stays the same war every time.
        let is_repeatable =
            self.options.game.seed.is_some() && self.people.players().next().is_none();
        if setup.rules.has_fog() && !is_repeatable {
            setup.salt = self.options.salt(self.match_id);
        }
        let mut war = match War::new(&setup, self.epoch, &self.options, &self.clock) {
            Ok(war) => war,
            Err(why) => {
                error!("cannot start the match: {why}");
                self.notice(format!("The match cannot start: {why}"));
                self.people.iter_mut().for_each(|person| person.ready = false);
                self.options.start = Start::Lobby;
                return self.stop_countdown();
            }
        };
        // Building a large war takes a while.
        self.now = (self.clock)();
        for person in self.people.iter_mut() {
            (person.played_for, person.ready) = (person.team, false);
            person.touch(self.now);
            war.add_viewer(person);
        }
        let (teams, players) = (setup.seats.len(), self.people.players().count());
        info!(preset = %setup.rules.name(), seed = setup.seed, teams, players, "the match has begun");
        self.options.metrics.figures().matches.inc();
        (self.war, self.phase, self.deadline) = (Some(war), Phase::Playing, None);
        self.start_recording();
        self.show_controls();
        self.meter.restart(self.now);
    }

    /// Keeps the seats, and the readiness of those who asked for the rematch.
    pub(super) fn return_to_lobby(&mut self) {
        self.close_recording();
        (self.war, self.phase, self.deadline) = (None, Phase::Lobby, None);
        self.epoch = Epoch(self.epoch.0.wrapping_add(1));
        (self.match_id, self.resumption) = (self.epoch, None);
        self.settings.next_map();
        self.preview_is_news = true;
        for person in self.people.iter_mut() {
            (person.played_for, person.pauses_left) = (None, PAUSES);
            person.touch(self.now);
        }
        self.release_kept_seats();
        self.reseat_strays();
        self.seat_latecomers();
        self.show_controls();
    }

    pub(super) fn pause(&mut self, id: PlayerId) -> Result<(), Refusal> {
        self.require_seat(id, "pause")?;
        match self.phase {
            Phase::Playing => {}
            Phase::Paused { .. } => return Ok(()),
            _ => return Err(Refusal::new(Reason::WrongPhase, "There is no match to pause.")),
        }
        let person = &mut self.people[id];
        let spent = || Refusal::new(Reason::NoPausesLeft, "You have used both of your pauses.");
        person.pauses_left = person.pauses_left.checked_sub(1).ok_or_else(spent)?;
        self.phase = Phase::Paused { by: id, until: self.now + PAUSE };
        self.idle_clocks_held_to = self.now;
        self.notice(format!("{} paused the game.", self.people[id].name));
        Ok(())
    }

    pub(super) fn resume(&mut self, id: PlayerId) -> Result<(), Refusal> {
        self.require_seat(id, "end a pause")?;
        if self.phase == Phase::HELD {
            let why = "The server's admin has paused the game, and only they can resume it.";
            return Err(Refusal::new(Reason::NotHost, why));
        }
        if let Phase::Paused { .. } = self.phase {
            self.notice(format!("{} resumed the game.", self.people[id].name));
            self.unpause();
        }
        Ok(())
    }

    /// Sitting out a pause is not idling.
    fn hold_idle_clocks(&mut self) {
        let waited = self.now.since(std::mem::replace(&mut self.idle_clocks_held_to, self.now));
        for person in self.people.iter_mut() {
            person.last_input = (person.last_input + waited).min(self.now);
        }
    }

    pub(super) fn unpause(&mut self) {
        self.phase = Phase::Playing;
        self.meter.restart(self.now);
    }
}
