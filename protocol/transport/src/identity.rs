//! A player's key pair.

use std::fmt;
use std::sync::Arc;

use bytes::Bytes;
use myriad_protocol::control::{Binding, Hello, Invite, Name, PlayerKey, Role, SessionId};
use ring::signature::{Ed25519KeyPair, KeyPair};

use crate::random;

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

    /// A new player's first message, proven for the connection with this binding.
    pub fn hello(&self, invite: &Invite, name: Name, binding: &Binding) -> Hello {
        Hello {
            key: self.key(),
            proof: Bytes::copy_from_slice(self.0.sign(&binding.challenge()).as_ref()),
            secret: invite.token().map(|token| token.secret),
            name,
            role: Role::Player,
            budget: None,
            session: SessionId(0),
            resuming: None,
            release: myriad_protocol::release(),
        }
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Identity({})", self.key())
    }
}
