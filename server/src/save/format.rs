//! A save's bytes: a magic number, a version, sections, and a checksum of all three.
//!
//! That envelope is the same in every version, so damage is never mistaken for a newer format.

use myriad_protocol::codec;
use myriad_protocol::frame::{self, Frame, Kind};
use ring::digest::{SHA256, SHA256_OUTPUT_LEN, digest};
use serde::de::DeserializeOwned;

use super::packing::{self, Packed};
use super::records::Records;
use super::{Flaw, Save};

const MAGIC: &[u8; 8] = b"MYRIADSV";
/// Raised when an older release would resume wrongly. It skips sections that it does not know.
pub(super) const VERSION: u32 = 1;

const MATCH: Kind = Kind(1);
const SETTINGS: Kind = Kind(2);
const REGISTER: Kind = Kind(3);
/// One for each person.
const PERSON: Kind = Kind(4);
/// One for each block of the packed simulation.
const SIMULATION: Kind = Kind(5);
const HISTORY: Kind = Kind(6);

/// A file that has passed its checksum.
pub(crate) struct Contents<'a> {
    pub(crate) records: Records,
    pub(crate) simulation: Option<Packed<'a>>,
}

pub(super) fn encode(save: &Save) -> Vec<u8> {
    let Records { game, settings, register, people, history } = &save.records;
    let mut out = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    frame::write_message(&mut out, MATCH, game);
    frame::write_message(&mut out, SETTINGS, settings);
    frame::write_message(&mut out, REGISTER, register);
    people.iter().for_each(|person| frame::write_message(&mut out, PERSON, person));
    frame::write(&mut out, HISTORY, history);
    if let Some(checkpoint) = &save.checkpoint {
        packing::pack(checkpoint, |block| frame::write(&mut out, SIMULATION, block));
    }
    let checksum = digest(&SHA256, &out);
    out.extend_from_slice(checksum.as_ref());
    out
}

pub(super) fn decode(file: &[u8]) -> Result<Contents<'_>, Flaw> {
    let mut body = open_envelope(file)?;
    let mut sections = Vec::new();
    while !body.is_empty() {
        sections.push(frame::read(&mut body)?);
    }
    let of_kind = |kind| sections.iter().filter(move |section| section.kind == kind);
    let people = of_kind(PERSON).map(|section| codec::decode_stored(section.payload));
    let records = Records {
        game: required(&sections, MATCH)?,
        settings: required(&sections, SETTINGS)?,
        register: required(&sections, REGISTER)?,
        people: people.collect::<Result<_, _>>()?,
        history: of_kind(HISTORY).next().map(|it| it.payload.to_vec()).unwrap_or_default(),
    };
    let blocks: Vec<_> = of_kind(SIMULATION).map(|section| section.payload).collect();
    let simulation = (!blocks.is_empty()).then_some(Packed(blocks));
    Ok(Contents { records, simulation })
}

fn open_envelope(file: &[u8]) -> Result<&[u8], Flaw> {
    let cut_short = || Flaw::damaged("it is cut short");
    let (covered, checksum) = file.split_last_chunk::<SHA256_OUTPUT_LEN>().ok_or_else(cut_short)?;
    let rest = covered.strip_prefix(MAGIC).ok_or_else(|| Flaw::damaged("it is not a save"))?;
    if digest(&SHA256, covered).as_ref() != checksum {
        return Err(Flaw::damaged("its checksum is wrong"));
    }
    let (version, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    match u32::from_le_bytes(*version) {
        version if version > VERSION => Err(Flaw::Newer { version }),
        _ => Ok(body),
    }
}

fn required<T: DeserializeOwned>(sections: &[Frame], kind: Kind) -> Result<T, Flaw> {
    let section = sections.iter().find(|section| section.kind == kind);
    let section = section.ok_or_else(|| Flaw::damaged(format!("it lacks section {}", kind.0)))?;
    Ok(codec::decode_stored(section.payload)?)
}
