//! What happened between two saves. With the first of them, it leads to where the server stood.
//!
//! A journal is a row of batches, each a length, a checksum and some entries. A batch counts whole
//! or not at all, and the first one that is torn ends the journal.

use std::io;
use std::sync::Arc;

use myriad_protocol::control::{ORDER_WINDOW, Reply};
use myriad_protocol::{Epoch, PlayerId, Tick};
use myriad_sim::Command;
use serde::{Deserialize, Serialize};

use super::records::{Match, Person, Records, Register, Settings};
use super::{Number, SaveFlaw};
use crate::disk::Log;

#[derive(Serialize, Deserialize)]
pub enum Entry {
    /// The first. It shows that the journal belongs to the save of its number.
    Follows(Origin),
    /// It was carried out after this tick.
    Command(Tick, Command),
    Reply(PlayerId, Reply),
    Person(Person),
    Match(Match),
    Settings(Box<Settings>),
    Register(Register),
    Reached(Tick),
    /// The last, if a save was then begun. Should that never land, its journal carries on from here.
    Continues(Number),
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Origin {
    epoch: Option<Epoch>,
    tick: Option<Tick>,
}

/// What a restored simulation must do to catch up with the journal.
pub struct Sequel {
    pub commands: Vec<(Tick, Command)>,
    pub until: Tick,
}

/// A journal that is being written.
pub struct Journal {
    pub number: Number,
    pub log: Arc<dyn Log>,
    pub bytes: u64,
}

impl Origin {
    pub(super) fn of(game: &Match) -> Self {
        Self { epoch: game.epochs.last().copied(), tick: game.tick }
    }
}

impl Journal {
    /// After a failure, nothing that is appended will be read.
    pub fn append(&mut self, entries: &[Entry]) -> io::Result<()> {
        let body = myriad_schema::encode(&entries);
        let head = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        let batch = [head.as_flattened(), &body].concat();
        self.bytes += batch.len() as u64;
        self.log.append(&batch)
    }
}

/// The entries of the whole batches that `file` starts with.
pub(super) fn read(mut file: &[u8]) -> Result<Vec<Entry>, SaveFlaw> {
    let mut entries = Vec::new();
    while let Some(body) = take_batch(&mut file) {
        entries.extend(myriad_schema::decode::<Vec<Entry>>(body)?);
    }
    Ok(entries)
}

fn take_batch<'a>(file: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = file.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *file = rest;
    // A power cut can leave zeros, which are the checksum of nothing.
    (!body.is_empty() && crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some(body)
}

/// Brings `records` up to date, and returns what is left for the simulation.
pub(super) fn apply(entries: Vec<Entry>, records: &mut Records) -> Sequel {
    let mut sequel = Sequel { commands: Vec::new(), until: records.game.tick.unwrap_or(Tick(0)) };
    for entry in entries {
        match entry {
            Entry::Follows(_) | Entry::Continues(_) => {}
            Entry::Command(tick, command) => sequel.commands.push((tick, command)),
            Entry::Reply(id, reply) => {
                let replies = records.replies.entry(id).or_default();
                replies.push(reply);
                replies.drain(..replies.len().saturating_sub(ORDER_WINDOW));
            }
            Entry::Person(person) => {
                // Somebody who was forgotten comes back under a new id.
                records.people.retain(|other| other.id != person.id && other.key != person.key);
                let place = records.people.partition_point(|other| other.id < person.id);
                records.people.insert(place, person);
            }
            Entry::Match(game) => records.game = Match { tick: records.game.tick, ..game },
            Entry::Settings(settings) => records.settings = *settings,
            Entry::Register(register) => records.register = register,
            Entry::Reached(tick) => sequel.until = tick,
        }
    }
    sequel
}
