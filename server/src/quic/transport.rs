//! TLS settings, and the bounds on what one connection may cost.

use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{MAX_CLIENT_FRAME_BYTES, Version};
use myriad_session::trust;
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{ServerConfig, TransportConfig};
use rustls::sign::SingleCertAndKey;

use super::Credentials;
use super::congestion::DeliveredRate;

/// Silence for this long is a drop. Clients send keep-alives.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// Shared by both streams. It is twice what a client lets pile up on one, so that stuck snapshots
/// can never hold back an order's reply.
const SEND_WINDOW_BYTES: u64 = 2 << 20;

pub(super) struct Transport {
    base: ServerConfig,
    segmentation_offload: bool,
}

impl Transport {
    pub(super) fn new(credentials: &Credentials, segmentation_offload: bool) -> Self {
        let mut tls = rustls::ServerConfig::builder_with_provider(trust::crypto_provider())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect("ring supports TLS 1.3")
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(
                credentials.certified_key.clone(),
            )));
        tls.alpn_protocols = vec![Version::CURRENT.alpn(), Version::FALLBACK_ALPN.to_vec()];
        tls.send_tls13_tickets = 0;

        let crypto = QuicServerConfig::try_from(tls).expect("ring has QUIC's initial cipher");
        let mut base = ServerConfig::with_crypto(Arc::new(crypto));
        base.max_incoming(1024).incoming_buffer_size(16 << 10).incoming_buffer_size_total(8 << 20);
        Self { base, segmentation_offload }
    }

    /// The settings for one connection, whose congestion control follows `rate`.
    pub(super) fn config(&self, rate: Arc<DeliveredRate>) -> ServerConfig {
        let window = (MAX_CLIENT_FRAME_BYTES as u32).into();
        let mut transport = TransportConfig::default();
        transport
            .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
            .initial_rtt(Duration::from_millis(100))
            .max_concurrent_bidi_streams(1_u8.into())
            .max_concurrent_uni_streams(0_u8.into())
            .stream_receive_window(window)
            .receive_window(window)
            .send_window(SEND_WINDOW_BYTES)
            .datagram_receive_buffer_size(Some(4 << 10))
            // Datagrams go out ahead of the streams, and stale shots are worth nothing.
            .datagram_send_buffer_size(3 << 10)
            .enable_segmentation_offload(self.segmentation_offload)
            .congestion_controller_factory(Arc::new(super::congestion::Factory(rate)));
        let mut config = self.base.clone();
        config.transport_config(Arc::new(transport));
        config
    }
}
