//! The admin's key, and how it is shown without being sent.
//!
//! The server opens with a line that holds a challenge. The client sends two lines: its directive
//! as JSON, and the HMAC of challenge and directive. The server answers with one line of JSON.
//! So a program that takes over the port of a stopped server learns nothing that it could use.

use std::net::SocketAddr;

use data_encoding::BASE64;
use myriad_transport::random;
use ring::hmac;
use serde::{Deserialize, Serialize};

/// How the server's first line starts.
pub(super) const GREETING: &str = "myriad-admin/1 ";

/// What the key file holds. It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct AdminKey {
    pub(super) address: SocketAddr,
    key: String,
}

impl AdminKey {
    pub(super) fn generate(address: SocketAddr) -> Self {
        Self { address, key: BASE64.encode(&random::<32>()) }
    }

    /// Whether the key is as long as those made here. An edit may have emptied it.
    pub(super) fn is_strong(&self) -> bool {
        self.key.len() >= BASE64.encode_len(32)
    }

    pub(super) fn sign(&self, challenge: &str, directive: &str) -> String {
        BASE64.encode(hmac::sign(&self.hmac_key(), &signed(challenge, directive)).as_ref())
    }

    pub(super) fn verify(&self, challenge: &str, directive: &str, signature: &str) -> bool {
        BASE64.decode(signature.as_bytes()).is_ok_and(|signature| {
            hmac::verify(&self.hmac_key(), &signed(challenge, directive), &signature).is_ok()
        })
    }

    fn hmac_key(&self) -> hmac::Key {
        hmac::Key::new(hmac::HMAC_SHA256, self.key.as_bytes())
    }
}

pub(super) fn challenge() -> String {
    format!("{GREETING}{}", BASE64.encode(&random::<16>()))
}

fn signed(challenge: &str, directive: &str) -> Vec<u8> {
    format!("{challenge}\n{directive}").into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_serves_one_key_one_challenge_and_one_directive() {
        let address = "127.0.0.1:1".parse().unwrap();
        let (admin_key, first) = (AdminKey::generate(address), challenge());
        let signature = admin_key.sign(&first, "status");
        assert!(admin_key.verify(&first, "status", &signature));
        assert!(!admin_key.verify(&first, "shutdown", &signature));
        assert!(!admin_key.verify(&challenge(), "status", &signature));
        assert!(!admin_key.verify(&first, "status", ""));
        assert!(!AdminKey::generate(address).verify(&first, "status", &signature));
    }
}
