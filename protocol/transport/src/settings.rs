//! The TLS and QUIC settings of both ends, side by side because each depends on the other's.

use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{MAX_CLIENT_FRAME_BYTES, Version};
use quinn_proto::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn_proto::{ClientConfig, ServerConfig, TransportConfig};
use rustls::sign::{CertifiedKey, SingleCertAndKey};

use crate::Pin;
use crate::trust::crypto_provider;

/// Silence for this long is a drop.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// Keeps a client's connection while its owner is not polling, as in a minimised window.
const KEEP_ALIVE: Duration = Duration::from_secs(3);
/// What may pile up unread at a client: a second of the fastest feed worth having.
const STREAM_WINDOW_BYTES: u32 = 1 << 20;
/// Shared by the server's two streams, so that stuck snapshots can never hold back an order's reply.
const SEND_WINDOW_BYTES: u64 = 2 * STREAM_WINDOW_BYTES as u64;

/// A client that offers `protocol`, and trusts only what `pin` does.
pub fn client(pin: Arc<Pin>, protocol: Version) -> ClientConfig {
    let mut tls = rustls::ClientConfig::builder_with_provider(crypto_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring supports TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(pin)
        .with_no_client_auth();
    tls.alpn_protocols = alpn(protocol);
    tls.resumption = rustls::client::Resumption::disabled();

    let mut transport = either_end();
    transport
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_concurrent_bidi_streams(0_u8.into())
        .max_concurrent_uni_streams(1_u8.into())
        .stream_receive_window(STREAM_WINDOW_BYTES.into())
        .datagram_receive_buffer_size(Some(32 << 10))
        // Only the newest camera and echo are worth sending.
        .datagram_send_buffer_size(640);

    let crypto = QuicClientConfig::try_from(tls).expect("ring has QUIC's initial cipher");
    let mut config = ClientConfig::new(Arc::new(crypto));
    config.transport_config(Arc::new(transport));
    config
}

/// A server with this certificate. Each of its connections also needs [`server_connection`].
pub fn server(key: Arc<CertifiedKey>) -> ServerConfig {
    let mut tls = rustls::ServerConfig::builder_with_provider(crypto_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring supports TLS 1.3")
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(key)));
    tls.alpn_protocols = alpn(Version::CURRENT);
    tls.send_tls13_tickets = 0;

    let crypto = QuicServerConfig::try_from(tls).expect("ring has QUIC's initial cipher");
    let mut config = ServerConfig::with_crypto(Arc::new(crypto));
    config.max_incoming(1024).incoming_buffer_size(16 << 10).incoming_buffer_size_total(8 << 20);
    config
}

/// The bounds on what one connection may cost a server.
pub fn server_connection() -> TransportConfig {
    let window = (MAX_CLIENT_FRAME_BYTES as u32).into();
    let mut transport = either_end();
    transport
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .stream_receive_window(window)
        .receive_window(window)
        .send_window(SEND_WINDOW_BYTES)
        .datagram_receive_buffer_size(Some(4 << 10))
        // Datagrams go out ahead of the streams, and stale shots are worth nothing.
        .datagram_send_buffer_size(3 << 10);
    transport
}

fn either_end() -> TransportConfig {
    let mut transport = TransportConfig::default();
    transport
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .initial_rtt(Duration::from_millis(100));
    transport
}

fn alpn(protocol: Version) -> Vec<Vec<u8>> {
    vec![protocol.alpn(), Version::FALLBACK_ALPN.to_vec()]
}
