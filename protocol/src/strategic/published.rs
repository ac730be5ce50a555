//! Tables that a module publishes. The protocol carries them without knowing their types.

use std::collections::BTreeMap;
use std::ops::Range;

use bytes::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::changes::check;
use super::tables::Rows;
use super::{Strategic, patch};
use crate::frame::{Frame, Kind};
use crate::{Chart, DecodeError, codec};

/// A larger table is one of the busy figures, and waits for its turn.
const BYTES_PER_SNAPSHOT: usize = 4096;

/// What a module shows every viewer. It is sent whenever it has changed.
pub trait Table: Serialize + DeserializeOwned {
    /// One of [`Tables::KINDS`]. Replays hold it, so neither it nor the type may change once released.
    const KIND: Kind;

    /// Whether its ids are the chart's, so that a reader may index with them.
    fn fits(&self, chart: &Chart) -> bool;

    /// Takes out what fog hides from the side whose view this is. By default that is nothing.
    fn hide_from(&mut self, _view: &Strategic, _chart: &Chart) {}
}

/// Each [`Table`] of a match, encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tables(BTreeMap<u32, Bytes>);

impl Tables {
    pub const KINDS: Range<u32> = 64..128;
    /// Of one table.
    pub const MAX_BYTES: usize = 64 << 10;

    /// `None` if no module publishes it, or what has come does not fit.
    pub fn get<T: Table>(&self, chart: &Chart) -> Option<T> {
        let frame = Frame { kind: T::KIND, payload: self.0.get(&T::KIND.0)? };
        frame.decode().ok().filter(|table: &T| table.fits(chart))
    }

    /// # Panics
    /// If the table is over [`Self::MAX_BYTES`], which every viewer would refuse.
    pub fn set<T: Table>(&mut self, table: &T) {
        const { assert!(Self::KINDS.start <= T::KIND.0 && T::KIND.0 < Self::KINDS.end) }
        let (bytes, name) = (codec::encode(table), std::any::type_name::<T>());
        assert!(bytes.len() <= Self::MAX_BYTES, "{name} takes {} bytes", bytes.len());
        self.0.insert(T::KIND.0, bytes.into());
    }

    pub(super) fn encoded(&self, kind: Kind) -> Option<&[u8]> {
        self.0.get(&kind.0).map(|bytes| &bytes[..])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(super) fn write_changes(sent: &mut Tables, current: &Tables, rows: Rows, out: &mut Vec<u8>) {
    for (&kind, bytes) in &current.0 {
        let before = sent.0.get(&kind);
        let is_due = rows.every(1 + bytes.len() / BYTES_PER_SNAPSHOT)(kind as usize);
        if before.is_none_or(|before| is_due && before != bytes) {
            patch::write(out, Kind(kind), before.map_or(&[], |it| it), bytes);
            sent.0.insert(kind, bytes.clone());
        }
    }
}

pub(super) fn apply(tables: &mut Tables, frame: Frame) -> Result<(), DecodeError> {
    check(frame.payload.len() <= Tables::MAX_BYTES)?;
    tables.0.insert(frame.kind.0, Bytes::copy_from_slice(frame.payload));
    Ok(())
}
