//! TLS that trusts one pinned certificate and no authority.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use myriad_protocol::control::Fingerprint;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, Error, PeerIncompatible, SignatureScheme};

use crate::trust::{crypto_provider, fingerprint};

/// Accepts the certificate with the expected fingerprint or, if none is expected, any.
#[derive(Debug)]
pub struct Pin {
    expected: Option<Fingerprint>,
    seen: OnceLock<Fingerprint>,
    /// The server showed a certificate whose key it does not hold.
    borrowed: AtomicBool,
    provider: Arc<CryptoProvider>,
}

impl Pin {
    pub fn new(expected: Option<Fingerprint>) -> Arc<Self> {
        Arc::new(Self {
            expected,
            seen: OnceLock::new(),
            borrowed: false.into(),
            provider: crypto_provider(),
        })
    }

    /// The certificate that the server has shown.
    pub fn seen(&self) -> Option<Fingerprint> {
        self.seen.get().copied()
    }

    /// Whether the handshake failed because the server is not the expected one.
    pub fn saw_a_stranger(&self) -> bool {
        self.borrowed.load(Ordering::Relaxed)
            || self.expected.zip(self.seen()).is_some_and(|(expected, seen)| expected != seen)
    }
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.seen.set(fingerprint(certificate)).is_err() || self.saw_a_stranger() {
            return Err(CertificateError::ApplicationVerificationFailure.into());
        }
        Ok(ServerCertVerified::assertion())
    }

    /// A certificate is public. Only this signature shows that the server holds its key.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &self.provider.signature_verification_algorithms;
        verify_tls13_signature(message, certificate, signature, algorithms)
            .inspect_err(|_| self.borrowed.store(true, Ordering::Relaxed))
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
