//! Saves that are changed and still pass their checksum. `docs/saves.md` has the format.

use myriad_protocol::frame::{self, Kind};
use ring::digest::{SHA256, SHA256_OUTPUT_LEN, digest};

const PREAMBLE: &[u8; 12] = b"MYRIADSV\x02\0\0\0";

pub fn seal(sections: &[u8]) -> Vec<u8> {
    let mut file = [&PREAMBLE[..], sections].concat();
    file.extend_from_slice(digest(&SHA256, &file).as_ref());
    file
}

pub fn unseal(file: &[u8]) -> &[u8] {
    &file[PREAMBLE.len()..file.len() - SHA256_OUTPUT_LEN]
}

/// The same sections, with `change` applied to those of `kind`.
pub fn repack(sections: &[u8], kind: Kind, change: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let mut out = Vec::new();
    for section in crate::frames(sections) {
        let changed = (section.kind == kind).then(|| change(section.payload));
        frame::write(&mut out, section.kind, changed.as_deref().unwrap_or(section.payload));
    }
    out
}
