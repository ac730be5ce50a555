//! A player's key pair.

use std::fmt;
use std::sync::Arc;

use bytes::Bytes;
use myriad_protocol::control::{Binding, PlayerKey};
use ring::rand::SystemRandom;
use ring::signature::{Ed25519KeyPair, KeyPair};

/// A player: an Ed25519 key pair.
#[derive(Clone)]
pub struct Identity(Arc<Ed25519KeyPair>);

impl Identity {
    /// A player who will never be seen again.
    pub fn throwaway() -> Self {
        Self::from_seed(random())
    }

    /// The same seed always gives the same player.
    pub fn from_seed(seed: [u8; 32]) -> Self {
        let pair = Ed25519KeyPair::from_seed_unchecked(&seed).expect("any 32 bytes are a seed");
        Self(Arc::new(pair))
    }

    pub fn key(&self) -> PlayerKey {
        PlayerKey(self.0.public_key().as_ref().try_into().expect("Ed25519 keys have 32 bytes"))
    }

    pub(crate) fn prove(&self, binding: &Binding) -> Bytes {
        Bytes::copy_from_slice(self.0.sign(&binding.challenge()).as_ref())
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Identity({})", self.key())
    }
}

pub(crate) fn random<const N: usize>() -> [u8; N]
where
    [u8; N]: ring::rand::RandomlyConstructable,
{
    ring::rand::generate(&SystemRandom::new()).expect("the system has a random source").expose()
}
