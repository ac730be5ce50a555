//! TLS that trusts one pinned certificate and no authority.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use myriad_protocol::control::{Fingerprint, Version};
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, TransportConfig};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, Error, PeerIncompatible, SignatureScheme};

use crate::trust::{crypto_provider, fingerprint};

/// Silence for this long is a drop.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// Keeps the connection while its owner is not polling, as in a minimised window.
const KEEP_ALIVE: Duration = Duration::from_secs(3);
/// What may pile up unread: a second of the fastest feed worth having.
const STREAM_WINDOW_BYTES: u32 = 1 << 20;
const DATAGRAM_BUFFER_BYTES: usize = 32 << 10;

/// Accepts the certificate with the expected fingerprint or, if none is expected, any.
#[derive(Debug)]
pub(super) struct Pin {
    expected: Option<Fingerprint>,
    seen: OnceLock<Fingerprint>,
    /// The server showed a certificate whose key it does not hold.
    borrowed: AtomicBool,
    provider: Arc<CryptoProvider>,
}

impl Pin {
    pub(super) fn new(expected: Option<Fingerprint>) -> Arc<Self> {
        Arc::new(Self {
            expected,
            seen: OnceLock::new(),
            borrowed: false.into(),
            provider: crypto_provider(),
        })
    }

    pub(super) fn seen(&self) -> Option<Fingerprint> {
        self.seen.get().copied()
    }

    pub(super) fn saw_a_stranger(&self) -> bool {
        self.borrowed.load(Ordering::Relaxed)
            || self.expected.zip(self.seen()).is_some_and(|(expected, seen)| expected != seen)
    }

    pub(super) fn client_config(self: &Arc<Self>, protocol: Version) -> ClientConfig {
        let mut tls = rustls::ClientConfig::builder_with_provider(self.provider.clone())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect("ring supports TLS 1.3")
            .dangerous()
            .with_custom_certificate_verifier(self.clone())
            .with_no_client_auth();
        tls.alpn_protocols = vec![protocol.alpn(), Version::FALLBACK_ALPN.to_vec()];
        tls.resumption = rustls::client::Resumption::disabled();

        let mut transport = TransportConfig::default();
        transport
            .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
            .keep_alive_interval(Some(KEEP_ALIVE))
            .initial_rtt(Duration::from_millis(100))
            .max_concurrent_bidi_streams(0_u8.into())
            .max_concurrent_uni_streams(1_u8.into())
            .stream_receive_window(STREAM_WINDOW_BYTES.into())
            .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER_BYTES))
            // Only the newest camera is worth sending.
            .datagram_send_buffer_size(256);

        let crypto = QuicClientConfig::try_from(tls).expect("ring has QUIC's initial cipher");
        let mut config = ClientConfig::new(Arc::new(crypto));
        config.transport_config(Arc::new(transport));
        config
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
