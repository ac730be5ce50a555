//! When to save, and what goes into a save.

pub(super) mod catch_panic;
pub(super) mod journaling;
mod recording;
mod restore;
pub(super) mod resume;
mod save_check;

use std::time::Duration;

use myriad_protocol::Tick;
use myriad_protocol::control::{Phase, Reason, Refusal, ServerTime};
use myriad_store::save::records::{Match, Records, Stage};
use myriad_store::save::{Occasion, Save, SaveError};
use tracing::{info, warn};

use crate::Host;
use crate::admin::DiskHealth;

/// A client whose order waits through more restarts than this has long given up.
const EPOCHS_KEPT: usize = 16;
/// However long the interval is, a failed save is tried again this soon.
const RETRY: Duration = Duration::from_secs(30);
/// A restart runs the ticks since the last save again, which must not take much longer than this.
const MOST_WORK: Duration = Duration::from_secs(60);

/// How things stood at the latest autosave.
#[derive(Default)]
pub(crate) struct LastAutosave {
    at: ServerTime,
    tick: Option<Tick>,
    had_ended: bool,
    /// What the ticks since then have taken.
    pub(crate) work: Duration,
}

impl Host {
    /// Whether it is time for [`Self::save`]. An empty server that stands still never wants one.
    pub fn wants_save(&self) -> bool {
        let LastAutosave { at, tick, had_ended, work } = self.autosave;
        let (age, is_failing) = (self.now.since(at), self.fails_to_save());
        let visited = self.roster.empty_for(self.now).is_none_or(|empty| empty < age);
        let is_stale = is_failing || visited || tick != self.present_tick();
        (is_stale && age >= self.options.save_interval)
            || (is_failing && age >= RETRY)
            || work >= MOST_WORK
            || had_ended != (self.stage.phase() == Phase::Ended)
    }

    /// Copies all that outlasts a restart.
    pub fn save(&mut self) -> Save {
        self.save_for(Occasion::Routine)
    }

    /// In place of [`Self::shut_down`]: takes the last save, and tells everybody to come back.
    pub fn suspend(&mut self) -> Save {
        self.close_recording();
        let save = self.save_for(Occasion::Stop);
        let message = "The server has stopped for now; you will rejoin as soon as it is back.";
        self.dismiss_all(&Refusal::new(Reason::Restarting, message));
        save
    }

    pub fn save_for(&mut self, occasion: Occasion) -> Save {
        if occasion == Occasion::Routine {
            let had_ended = self.stage.phase() == Phase::Ended;
            let (at, tick) = (self.now, self.present_tick());
            self.autosave = LastAutosave { at, tick, had_ended, work: Duration::ZERO };
        }
        self.flush_recording();
        let replies = self.roster.iter().map(|person| (person.id, person.reply_cache.replies()));
        let history = self.stage.war().map(|war| war.feeds.history_log.to_bytes());
        let records = Records {
            game: self.match_record(),
            settings: self.settings.record(),
            register: self.roster.register,
            people: self.roster.iter().map(|person| person.record(self.now)).collect(),
            replies: replies.filter(|(_, replies)| !replies.is_empty()).collect(),
            history: history.unwrap_or_default(),
        };
        let checkpoint = self.simulation().map(|simulation| simulation.checkpoint());
        Save { records, checkpoint, occasion }
    }

    /// Keeps a match that is about to be left unfinished.
    pub(crate) fn shelve(&mut self) {
        if self.journaling.is_on && self.stage.phase().takes_orders() {
            let save = self.save_for(Occasion::Shelved);
            self.journaling.unsaved.shelved.push(save);
        }
    }

    /// Whether the players, the status and the health check have been told so.
    pub fn fails_to_save(&self) -> bool {
        self.disk.failure.is_some()
    }

    /// Tells the players when saving begins to fail, and when it works again.
    pub fn set_disk_health(
        &mut self,
        failure: Option<&SaveError>,
        free_bytes: Option<u64>,
        reserve: u64,
    ) {
        let health = DiskHealth::new(failure, free_bytes, reserve);
        let before = std::mem::replace(&mut self.disk, health);
        if let Some(warning) = self.disk.warning().filter(|_| !before.is_nearly_full) {
            warn!("{warning}");
        }
        self.recording.iter_mut().for_each(|recording| recording.leave_free(reserve));
        if before.failure.is_some() == failure.is_some() {
            return;
        }
        self.notice(match failure {
            None => {
                info!("saving works again");
                "The server can save again."
            }
            Some(SaveError::DiskFull(_)) => {
                "The server's disk is full. The match goes on, unsaved."
            }
            Some(_) => "The server cannot write its saves. The match goes on, unsaved.",
        });
    }

    pub(crate) fn match_record(&self) -> Match {
        let mut epochs = self.resumption.as_ref().map(|r| r.continues.clone()).unwrap_or_default();
        epochs.push(self.epoch);
        epochs.drain(..epochs.len().saturating_sub(EPOCHS_KEPT));
        let (phase, war) = (self.stage.phase(), self.stage.war());
        let stage = match phase {
            Phase::Lobby | Phase::Countdown { .. } => Stage::Lobby,
            Phase::Playing => Stage::Playing,
            Phase::Paused { by, .. } if phase.is_open_ended() => {
                Stage::Paused { by, left: Duration::MAX }
            }
            Phase::Paused { by, until } => {
                Stage::Paused { by, left: Duration::from_secs(until.since(self.now).as_secs()) }
            }
            Phase::Ended => Stage::Ended,
        };
        Match {
            id: self.match_id,
            epochs,
            stage,
            tick: self.present_tick(),
            crews: war.map(|war| war.crews.clone()).unwrap_or_default(),
            pauses_used: war.map(|war| war.pauses_used.clone()).unwrap_or_default(),
            replay: war.and_then(|war| war.replay.clone()),
        }
    }
}
