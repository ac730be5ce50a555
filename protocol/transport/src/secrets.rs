//! Numbers that nobody else can guess.

use ring::hmac;
use ring::rand::{RandomlyConstructable, SystemRandom};

/// Bytes that nobody can guess.
pub fn random<const N: usize>() -> [u8; N]
where
    [u8; N]: RandomlyConstructable,
{
    ring::rand::generate(&SystemRandom::new()).expect("the system has a random source").expose()
}

/// The same for the same `key` and `purpose`, and no clue to the key.
pub fn derive(key: &hmac::Key, purpose: &[u8]) -> u64 {
    let tag = hmac::sign(key, purpose);
    u64::from_le_bytes(*tag.as_ref().first_chunk().expect("a tag has 32 bytes"))
}
