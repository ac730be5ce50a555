//! The cryptography on which a client and a server must agree.

use std::sync::Arc;

use myriad_protocol::control::{Binding, Fingerprint, Hello};
use ring::digest::{SHA256, digest};
use ring::signature::{ED25519, UnparsedPublicKey};
use rustls::crypto::CryptoProvider;

/// The TLS algorithms of both ends.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, which a game can do without")]
pub fn crypto_provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// Whether the sender of `hello` holds the key that it names, on the connection with `binding`.
pub fn is_proven(hello: &Hello, binding: &Binding) -> bool {
    UnparsedPublicKey::new(&ED25519, hello.key.0).verify(&binding.challenge(), &hello.proof).is_ok()
}

/// What an invite says of the server whose certificate, in DER, this is.
pub fn fingerprint(certificate: &[u8]) -> Fingerprint {
    let hash = digest(&SHA256, certificate);
    Fingerprint(*hash.as_ref().first_chunk().expect("SHA-256 is longer than a fingerprint"))
}
