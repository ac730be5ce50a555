//! When to save, and what goes into a save.

use std::time::Duration;

use myriad_protocol::control::{Phase, PlayerKey, Reason, Refusal, ServerTime};
use myriad_protocol::{Epoch, Tick};
use tracing::info;

use super::Host;
use super::people::Person;
use crate::save::records::{self, Match, Progress, Records, Stage};
use crate::save::{Save, SaveError, Saved};

/// A client whose order waits through more restarts than this has long given up.
const EPOCHS_KEPT: usize = 16;

/// How things stood at the latest save.
#[derive(Default)]
pub(super) struct Autosave {
    at: ServerTime,
    tick: Option<Tick>,
    milestone: Option<Milestone>,
    failing: bool,
}

/// What a crash should never undo, and so is saved as soon as it changes.
#[derive(PartialEq)]
struct Milestone {
    game: Epoch,
    begun: bool,
    ended: bool,
    banned: Vec<PlayerKey>,
}

impl Host {
    /// Whether it is time for [`Self::save`]. An empty server that stands still never wants one.
    pub fn wants_save(&self) -> bool {
        let Autosave { at, tick, milestone, failing } = &self.autosave;
        let age = self.now.since(*at);
        let visited = self.people.empty_for(self.now).is_none_or(|empty| empty < age);
        let stale = *failing || visited || *tick != self.present_tick();
        (stale && age >= self.options.save_interval) || *milestone != Some(self.milestone())
    }

    /// Copies all that outlasts a restart. Say what became of it with [`Self::saved`].
    pub fn save(&mut self) -> Save {
        self.mark_saved();
        self.flush_recording();
        let mut epochs = self.resumption.as_ref().map(|r| r.continues.clone()).unwrap_or_default();
        epochs.push(self.epoch);
        epochs.drain(..epochs.len().saturating_sub(EPOCHS_KEPT));
        let stage = match self.phase {
            Phase::Lobby | Phase::Countdown { .. } => Stage::Lobby,
            Phase::Playing => Stage::Playing,
            Phase::Paused { by, .. } if self.phase == Phase::HELD => {
                Stage::Paused { by, left: Duration::MAX }
            }
            Phase::Paused { by, until } => Stage::Paused { by, left: until.since(self.now) },
            Phase::Ended => Stage::Ended,
        };
        let crews = self.war.as_ref().map(|war| war.crews.clone()).unwrap_or_default();
        let records = Records {
            game: Match { id: self.match_id, epochs, stage, tick: self.present_tick(), crews },
            settings: self.settings.record(),
            register: self.people.register(),
            people: self.people.iter().map(|person| record(person, self.now)).collect(),
            history: self
                .war
                .as_ref()
                .map(|war| war.feeds.chronicle.to_bytes())
                .unwrap_or_default(),
        };
        let checkpoint = self.simulation().map(|simulation| simulation.checkpoint());
        Save { records, checkpoint, is_last: false }
    }

    /// In place of [`Self::shut_down`]: takes the last save, and tells everybody to come back.
    pub fn suspend(&mut self) -> Save {
        self.close_recording();
        let save = Save { is_last: true, ..self.save() };
        let message = "The server has stopped for now; you will rejoin as soon as it is back.";
        self.dismiss_all(&Refusal::new(Reason::Restarting, message));
        save
    }

    /// Tells the players when saves begin to fail, and when they work again.
    pub fn saved(&mut self, outcome: &Result<Saved, SaveError>) {
        if std::mem::replace(&mut self.autosave.failing, outcome.is_err()) == outcome.is_err() {
            return;
        }
        self.notice(match outcome {
            Ok(_) => {
                info!("saving works again");
                "The server can save again."
            }
            Err(SaveError::DiskFull(_)) => "The server's disk is full. The match goes on, unsaved.",
            Err(_) => "The server cannot write its saves. The match goes on, unsaved.",
        });
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        Some(Progress::Reached { game: self.match_id, tick: self.present_tick()? })
    }

    pub(super) fn mark_saved(&mut self) {
        let (tick, milestone) = (self.present_tick(), Some(self.milestone()));
        self.autosave = Autosave { at: self.now, tick, milestone, ..self.autosave };
    }

    fn present_tick(&self) -> Option<Tick> {
        self.simulation().map(|simulation| simulation.tick())
    }

    fn milestone(&self) -> Milestone {
        Milestone {
            game: self.match_id,
            begun: self.war.is_some(),
            ended: self.phase == Phase::Ended,
            banned: self.people.bans().to_vec(),
        }
    }
}

fn record(person: &Person, now: ServerTime) -> records::Person {
    let &Person { id, key, session, role, team, played_for, pauses_left, .. } = person;
    records::Person {
        id,
        key,
        name: person.name.clone(),
        session,
        idle_for: person.is_expected(now).then(|| person.idle_for(now)),
        role,
        team,
        played_for,
        pauses_left,
        replies: person.ledger.replies(),
    }
}
