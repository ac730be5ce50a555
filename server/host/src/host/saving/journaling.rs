//! Collects what must reach the disk before anybody hears of it.

use std::time::Duration;

use myriad_protocol::control::Reply;
use myriad_protocol::{PlayerId, Tick};
use myriad_store::save::Save;
use myriad_store::save::access::Access;
use myriad_store::save::journal::Entry;
use myriad_store::save::records::{Match, Register};

use crate::Host;
use crate::roster::IDLE_AFTER;

/// What has happened since the last [`Host::take_unsaved`].
#[derive(Default)]
pub struct Unsaved {
    pub entries: Vec<Entry>,
    /// What waits until they would outlast a power cut. The rest waits only until they are written.
    pub hold: Hold,
    /// The bans and the staff, if they have changed.
    pub access: Option<Access>,
    pub shelved: Vec<Save>,
    /// No journal can lead from the last save to the present, so everything waits for another.
    pub starts_over: bool,
}

/// How much of a host's output waits for the disk.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    #[default]
    Nothing,
    /// All but the snapshots.
    Answers,
    Everything,
}

#[derive(Default)]
pub(crate) struct Journaling {
    /// Otherwise the host does not save, and nothing is collected.
    pub(crate) is_on: bool,
    pub(crate) unsaved: Unsaved,
    /// Something may differ from what the journal last heard.
    pub(crate) may_have_news: bool,
    settings_have_changed: bool,
    access_has_changed: bool,
    /// What the journal last heard.
    game: Option<Match>,
    register: Register,
    tick: Option<Tick>,
}

impl Journaling {
    pub(crate) fn hold(&mut self, hold: Hold) {
        self.unsaved.hold = self.unsaved.hold.max(hold);
    }

    pub(crate) fn start_over(&mut self) {
        self.unsaved.starts_over = true;
    }

    pub(crate) fn note_settings(&mut self) {
        self.settings_have_changed = true;
    }

    pub(crate) fn note_reply(&mut self, id: PlayerId, reply: &Reply) {
        self.unsaved.entries.extend(self.is_on.then(|| Entry::Reply(id, reply.clone())));
    }
}

impl Host {
    /// From now on, [`Self::take_unsaved`] must be called before each [`Self::take_output`].
    pub fn start_journaling(&mut self) {
        self.journaling.is_on = true;
        self.journaling.start_over();
    }

    pub fn take_unsaved(&mut self) -> Unsaved {
        let mut unsaved = std::mem::take(&mut self.journaling.unsaved);
        let entries = &mut unsaved.entries;
        let commands = self.stage.war_mut().into_iter().flat_map(|war| war.unjournaled.drain(..));
        entries.extend(commands.map(|(tick, command)| Entry::Command(tick, command)));
        if std::mem::take(&mut self.journaling.settings_have_changed) {
            entries.push(Entry::Settings(Box::new(self.settings.record())));
        }
        let has_news = std::mem::take(&mut self.journaling.may_have_news);
        if has_news {
            self.compare_records(entries);
        }
        // The ticks of an end screen decide nothing.
        let tick = self.present_tick();
        if tick != self.journaling.tick
            && (self.stage.phase().takes_orders() || !entries.is_empty())
        {
            self.journaling.tick = tick;
            entries.extend(tick.map(Entry::Reached));
        }
        unsaved.access =
            std::mem::take(&mut self.journaling.access_has_changed).then(|| self.access.clone());
        unsaved
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    pub(crate) fn change_access(&mut self) -> &mut Access {
        self.journaling.access_has_changed = true;
        &mut self.access
    }

    /// Finding the changes, in place of being told of each, means that none can be forgotten.
    fn compare_records(&mut self, entries: &mut Vec<Entry>) {
        for person in self.roster.iter_mut() {
            let mut record = person.record(self.now);
            let coarse = |idle| if idle < IDLE_AFTER { Duration::ZERO } else { IDLE_AFTER };
            record.idle_for = record.idle_for.map(coarse);
            if person.journaled.as_ref() != Some(&record) {
                entries.push(Entry::Person(person.journaled.insert(record).clone()));
            }
        }
        let (game, register) = (Match { tick: None, ..self.match_record() }, self.roster.register);
        let heard = &mut self.journaling;
        if heard.game.as_ref() != Some(&game) {
            entries.push(Entry::Match(heard.game.insert(game).clone()));
        }
        if std::mem::replace(&mut heard.register, register) != register {
            entries.push(Entry::Register(register));
        }
    }
}
