//! The two forms of a strategic frame: the rows of a table that changed, or one changed value.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::patch;
use crate::frame::{self, Frame, Kind};
use crate::{DecodeError, codec};

pub(super) fn write_value<Value: Clone + PartialEq + Serialize>(
    kind: Kind,
    sent: &mut Value,
    current: &Value,
    out: &mut Vec<u8>,
) {
    if sent != current {
        sent.clone_from(current);
        frame::write_message(out, kind, current);
    }
}

/// The same for a value that grows with the number of teams.
pub(super) fn write_large_value<Value: Clone + PartialEq + Serialize>(
    kind: Kind,
    sent: &mut Value,
    current: &Value,
    out: &mut Vec<u8>,
) {
    if sent != current {
        patch::write(out, kind, &codec::encode(sent), &codec::encode(current));
        sent.clone_from(current);
    }
}

pub(super) fn write_table<Row: Clone + PartialEq + Serialize>(
    kind: Kind,
    sent: &mut [Row],
    current: &[Row],
    is_due: impl Fn(usize) -> bool,
    out: &mut Vec<u8>,
) {
    write_rows(kind, sent, current, |index, _, _| is_due(index), out);
}

/// `is_due` is given a row's index, the row as it was sent, and the row as it is.
pub(super) fn write_rows<Row: Clone + PartialEq + Serialize>(
    kind: Kind,
    sent: &mut [Row],
    current: &[Row],
    is_due: impl Fn(usize, &Row, &Row) -> bool,
    out: &mut Vec<u8>,
) {
    let mut changed = Vec::new();
    for (index, (sent, current)) in sent.iter_mut().zip(current).enumerate() {
        if is_due(index, sent, current) && sent != current {
            sent.clone_from(current);
            changed.push((index as u16, current));
        }
    }
    if !changed.is_empty() {
        frame::write_message(out, kind, &changed);
    }
}

pub(super) fn read_table<Row: DeserializeOwned>(
    frame: Frame,
    table: &mut [Row],
    may_replace: impl Fn(&Row, &Row) -> bool,
) -> Result<(), DecodeError> {
    for (index, row) in frame.decode::<Vec<(u16, Row)>>()? {
        let index = usize::from(index);
        check(table.get(index).is_some_and(|old| may_replace(old, &row)))?;
        table[index] = row;
    }
    Ok(())
}

pub(super) fn check(holds: bool) -> Result<(), DecodeError> {
    holds.then_some(()).ok_or_else(|| DecodeError::malformed("a row does not fit the map"))
}
