//! Hashes the parts of a match by their data alone, so that renaming a field changes nothing.

use myriad_protocol::codec;
use serde::Serialize;

use crate::random::scramble;

#[derive(Default)]
pub(super) struct Hasher(pub u64);

impl Hasher {
    pub(super) fn add(&mut self, part: &impl Serialize) {
        let part = codec::encode(part);
        let (words, rest) = part.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        let tail = rest.iter().map(|&byte| byte.into()).chain([part.len() as u64]);
        self.0 = words.chain(tail).fold(self.0, |hash, word| scramble(hash ^ word));
    }
}
