//! Reads the checkpoints of release 0.1.0: numbered sections of bincode, with no field names.
//!
//! The schemas in this folder supply the names, so this needs no change when the types do.

use bytes::Bytes;
use myriad_protocol::{codec, frame};
use myriad_schema::Schema;

use super::{Core, Kept, RestoreError};
use crate::module::Saved;

/// The sections that `core.schema` describes, in its order.
const CORE: &[u32] = &[
    1, 2, 3, 4, // The setup, the chart, the log and the totals.
    16, 17, 18, 19, 20, 21, // Columns.
    32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, // Resources.
    64, 65, 66, 67, 68, 69, 70, 71, 72, 80, 81, 82, 73, // The view's tables.
];
/// One for each resource that a module keeps.
const KEPT: u32 = 5;

const BUILT_IN: [(&str, &str); 6] = [
    ("fog.aliases", include_str!("fog.aliases.schema")),
    ("fog.views", include_str!("fog.views.schema")),
    ("fog.watch", include_str!("fog.watch.schema")),
    ("tiles", include_str!("tiles.schema")),
    ("tiles.visits", include_str!("tiles.visits.schema")),
    ("wildlife", include_str!("wildlife.schema")),
];

pub(super) fn read(mut bytes: &[u8]) -> Result<(Core, Kept), RestoreError> {
    let mut sections = Vec::new();
    while !bytes.is_empty() {
        sections.push(frame::read(&mut bytes)?);
    }
    let of_kind = |kind| sections.iter().filter(move |it| it.kind.0 == kind).map(|it| it.payload);
    // In bincode, records laid end to end are the fields of one struct.
    let fields = CORE.iter().map(|&it| of_kind(it).next().ok_or(RestoreError::Incomplete(it)));
    let record = fields.collect::<Result<Vec<_>, _>>()?.concat();
    let core = myriad_schema::decode_with(&frozen(include_str!("core.schema")), &record)?;
    Ok((core, Kept(of_kind(KEPT).map(kept).collect::<Result<_, _>>()?)))
}

fn kept(section: &[u8]) -> Result<(String, Saved), RestoreError> {
    let (name, bytes): (String, Bytes) = codec::decode_stored(section)?;
    let saved = match BUILT_IN.iter().find(|(known, _)| *known == name) {
        Some((_, text)) => Saved::Described(frozen(text), bytes),
        None => Saved::Bare(bytes),
    };
    Ok((name, saved))
}

fn frozen(text: &str) -> Schema {
    text.parse().expect("the released saves are opened by a test")
}
