//! A replay's chunks: a full state, then some seconds of changes and shots, as records in order of tick.

use myriad_protocol::frame::{self, Kind};
use myriad_protocol::pages::Tier;
use myriad_protocol::{DecodeError, Tick};

/// A snapshot that replaces all that came before.
pub const STATE: Kind = Kind(1);
/// The same, where it equals the end of the chunk before, so that playing on may skip it.
pub const SAME_STATE: Kind = Kind(2);
/// A snapshot of what has changed.
pub const CHANGES: Kind = Kind(3);
/// A datagram of shots, of any length.
pub const SHOTS: Kind = Kind(4);

/// The ticks that a chunk or another block of a replay covers, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub first: Tick,
    pub last: Tick,
}

pub struct Chunk {
    pub span: Span,
    /// The fewest tiers that were recorded at any time in it.
    pub tiers: usize,
    pub records: Vec<u8>,
}

/// Every kind starts with its tick, so that a chunk can be cut without knowing its kinds.
pub(crate) struct Record<'a> {
    pub kind: Kind,
    pub tick: Tick,
    pub payload: &'a [u8],
}

impl Span {
    pub fn at(tick: Tick) -> Self {
        Self { first: tick, last: tick }
    }
}

impl Chunk {
    pub fn new(start: Tick) -> Self {
        Self { span: Span::at(start), tiers: Tier::COUNT, records: Vec::new() }
    }

    /// The part of a stored chunk that does not go past `end`.
    pub fn up_to(end: Tick, start: Tick, mut records: &[u8]) -> Self {
        let mut chunk = Self::new(start);
        while let Ok(record) = Record::read(&mut records)
            && (start..=end).contains(&record.tick)
        {
            chunk.push(record.kind, record.tick, &[record.payload]);
        }
        chunk
    }

    /// The payload comes in parts, since joining a full state's megabytes would delay a tick.
    pub fn push(&mut self, kind: Kind, tick: Tick, payload: &[&[u8]]) {
        let stamp = tick.0.to_le_bytes();
        let parts = std::iter::once(&stamp[..]).chain(payload.iter().copied());
        frame::write_parts(&mut self.records, kind, parts);
        self.span.last = tick;
    }
}

impl<'a> Record<'a> {
    /// Takes the first record off `records`.
    pub(crate) fn read(records: &mut &'a [u8]) -> Result<Self, DecodeError> {
        let frame = frame::read(records)?;
        let (tick, payload) = frame.payload.split_first_chunk().ok_or(DecodeError::Truncated)?;
        Ok(Self { kind: frame.kind, tick: Tick(u32::from_le_bytes(*tick)), payload })
    }
}
