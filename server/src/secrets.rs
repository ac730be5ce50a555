//! Numbers that nobody outside the server can guess.

use ring::hmac;

/// The same for the same `key` and `purpose`, and no clue to the key.
pub(crate) fn derive(key: &hmac::Key, purpose: &[u8]) -> u64 {
    let tag = hmac::sign(key, purpose);
    u64::from_le_bytes(*tag.as_ref().first_chunk().expect("a tag has 32 bytes"))
}
