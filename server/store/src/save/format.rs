//! A save's bytes: a magic number, a version, sections, and a checksum of all three.
//!
//! That envelope is the same in every version, so damage is never mistaken for a newer format.

use myriad_protocol::control::PlayerKey;
use myriad_protocol::frame::{self, Frame, Kind};
use ring::digest::{SHA256, SHA256_OUTPUT_LEN, digest};
use serde::de::DeserializeOwned;

use super::journal::Sequel;
use super::packing::{self, Packed};
use super::records::{About, Filed, Records};
use super::{Save, SaveFlaw, format_1};

const MAGIC: &[u8; 8] = b"MYRIADSV";
/// Raised when an older release would resume wrongly. It skips sections that it does not know.
pub(super) const VERSION: u32 = 2;

pub(super) const MATCH: Kind = Kind(1);
pub(super) const SETTINGS: Kind = Kind(2);
pub(super) const REGISTER: Kind = Kind(3);
pub(super) const PEOPLE: Kind = Kind(4);
/// One for each block of the packed simulation.
const SIMULATION: Kind = Kind(5);
pub(super) const HISTORY: Kind = Kind(6);
const ABOUT: Kind = Kind(7);
const REPLIES: Kind = Kind(8);

/// A file that has passed its checksum.
pub struct Contents<'a> {
    pub records: Records,
    pub simulation: Option<Packed<'a>>,
    /// What the journal adds to the simulation. Its other news is in `records`.
    pub sequel: Option<Sequel>,
    /// Format 1 kept the bans in each save.
    pub bans: Vec<PlayerKey>,
}

pub(super) struct Sections<'a>(Vec<Frame<'a>>);

pub(super) fn encode(save: &Save, filed: Filed) -> Vec<u8> {
    let Records { game, settings, register, people, replies, history } = &save.records;
    let mut out = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    frame::write(&mut out, ABOUT, &myriad_schema::encode(&save.records.about(Some(filed))));
    frame::write(&mut out, MATCH, &myriad_schema::encode(game));
    frame::write(&mut out, SETTINGS, &myriad_schema::encode(settings));
    frame::write(&mut out, REGISTER, &myriad_schema::encode(register));
    frame::write(&mut out, PEOPLE, &myriad_schema::encode(people));
    frame::write(&mut out, REPLIES, &myriad_schema::encode(replies));
    frame::write(&mut out, HISTORY, history);
    if let Some(checkpoint) = &save.checkpoint {
        packing::pack(checkpoint, |block| frame::write(&mut out, SIMULATION, block));
    }
    let checksum = digest(&SHA256, &out);
    out.extend_from_slice(checksum.as_ref());
    out
}

pub(super) fn decode(file: &[u8]) -> Result<Contents<'_>, SaveFlaw> {
    let cut_short = SaveFlaw::Damaged("it is cut short");
    let (covered, checksum) = file.split_last_chunk::<SHA256_OUTPUT_LEN>().ok_or(cut_short)?;
    if covered.starts_with(MAGIC) && digest(&SHA256, covered).as_ref() != checksum {
        return Err(SaveFlaw::Damaged("its checksum is wrong"));
    }
    let (version, mut body) = open(covered)?;
    let mut sections = Sections(Vec::new());
    while !body.is_empty() {
        sections.0.push(frame::read(&mut body)?);
    }
    let (records, bans) = match version {
        1 => format_1::migrate(&sections)?,
        _ => (sections.records()?, Vec::new()),
    };
    let blocks: Vec<_> = sections.all(SIMULATION).collect();
    let simulation = (!blocks.is_empty()).then_some(Packed(blocks));
    Ok(Contents { records, simulation, sequel: None, bans })
}

/// Needs only the start of a file, and so cannot tell whether the whole is sound.
pub(super) fn about(start: &[u8]) -> Result<About, SaveFlaw> {
    let (version, mut body) = open(start)?;
    let sections = Sections(std::iter::from_fn(|| frame::read(&mut body).ok()).collect());
    match version {
        1 => Ok(format_1::migrate(&sections)?.0.about(None)),
        _ => sections.decode(ABOUT),
    }
}

/// Enough of a file's checksum to know the file again.
pub(super) fn seal(file: &[u8]) -> String {
    data_encoding::HEXLOWER.encode(&file[file.len().saturating_sub(8)..])
}

fn open(file: &[u8]) -> Result<(u32, &[u8]), SaveFlaw> {
    let rest = file.strip_prefix(MAGIC).ok_or(SaveFlaw::Damaged("it is not a save"))?;
    let (version, body) = rest.split_first_chunk().ok_or(SaveFlaw::Damaged("it is cut short"))?;
    match u32::from_le_bytes(*version) {
        version if version > VERSION => Err(SaveFlaw::Newer { version }),
        version => Ok((version, body)),
    }
}

impl<'a> Sections<'a> {
    pub(super) fn all(&self, kind: Kind) -> impl Iterator<Item = &'a [u8]> {
        self.0.iter().filter(move |section| section.kind == kind).map(|section| section.payload)
    }

    pub(super) fn required(&self, kind: Kind) -> Result<&'a [u8], SaveFlaw> {
        self.all(kind)
            .next()
            .ok_or_else(|| SaveFlaw::unreadable(format!("it lacks section {}", kind.0)))
    }

    fn decode<T: DeserializeOwned>(&self, kind: Kind) -> Result<T, SaveFlaw> {
        Ok(myriad_schema::decode(self.required(kind)?)?)
    }

    fn records(&self) -> Result<Records, SaveFlaw> {
        Ok(Records {
            game: self.decode(MATCH)?,
            settings: self.decode(SETTINGS)?,
            register: self.decode(REGISTER)?,
            people: self.decode(PEOPLE)?,
            replies: self.decode(REPLIES)?,
            history: self.required(HISTORY)?.to_vec(),
        })
    }
}
