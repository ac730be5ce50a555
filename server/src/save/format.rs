//! A save's bytes: a magic number, a version, sections, and a checksum of all three.
//!
//! That envelope is the same in every version, so damage is never mistaken for a newer format.

use myriad_protocol::frame::{self, Frame, Kind};
use myriad_protocol::{DecodeError, codec};
use myriad_sim::{RestoreError, SetupError};
use ring::digest::{SHA256, SHA256_OUTPUT_LEN, digest};
use serde::de::DeserializeOwned;

use super::Save;
use super::records::Records;

const MAGIC: &[u8; 8] = b"MYRIADSV";
/// Raised when an older release would resume wrongly. It skips sections that it does not know.
pub(super) const VERSION: u32 = 1;

/// Of a file, and of its simulation when decompressed.
pub(super) const MAX_BYTES: u64 = 1 << 30;
const LZ4_BEST_RATIO: u64 = 255;

const MATCH: Kind = Kind(1);
const SETTINGS: Kind = Kind(2);
const REGISTER: Kind = Kind(3);
/// One for each person.
const PERSON: Kind = Kind(4);
/// The simulation's own sections, as one LZ4 block after its length.
const SIMULATION: Kind = Kind(5);
const HISTORY: Kind = Kind(6);

/// Why a file cannot be resumed.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Damaged(String),
    Newer { version: u32 },
}

/// A file that has passed its checksum.
pub(crate) struct Contents<'a> {
    pub(crate) records: Records,
    pub(crate) simulation: Option<Packed<'a>>,
}

/// A simulation, still compressed.
pub(crate) struct Packed<'a>(&'a [u8]);

pub(super) fn encode(save: &Save) -> Vec<u8> {
    let Records { game, settings, register, people, history } = &save.records;
    let mut out = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    frame::write_message(&mut out, MATCH, game);
    frame::write_message(&mut out, SETTINGS, settings);
    frame::write_message(&mut out, REGISTER, register);
    people.iter().for_each(|person| frame::write_message(&mut out, PERSON, person));
    frame::write(&mut out, HISTORY, history);
    if let Some(checkpoint) = &save.checkpoint {
        let packed = lz4_flex::block::compress_prepend_size(&checkpoint.to_bytes());
        frame::write(&mut out, SIMULATION, &packed);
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
    let simulation = of_kind(SIMULATION).next().map(|section| Packed(section.payload));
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

impl Packed<'_> {
    pub(crate) fn unpack(&self) -> Result<Vec<u8>, Flaw> {
        let (size, block) = lz4_flex::block::uncompressed_size(self.0).map_err(Flaw::damaged)?;
        if size as u64 > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(Flaw::damaged(format!("unpacked, it is over the limit of {limit} MiB")));
        }
        if size as u64 > block.len() as u64 * LZ4_BEST_RATIO {
            return Err(Flaw::damaged("it claims to hold more than it can"));
        }
        lz4_flex::block::decompress(block, size).map_err(Flaw::damaged)
    }
}

impl Flaw {
    pub(crate) fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }
}

impl From<DecodeError> for Flaw {
    fn from(error: DecodeError) -> Self {
        Self::damaged(error)
    }
}

impl From<RestoreError> for Flaw {
    fn from(error: RestoreError) -> Self {
        Self::damaged(error)
    }
}

impl From<SetupError> for Flaw {
    fn from(error: SetupError) -> Self {
        Self::damaged(error)
    }
}
