//! As much of HTTP/3 as it takes to accept a WebTransport session, and its datagrams.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use myriad_transport::trust::crypto_provider;
use myriad_web::Places;
use quinn::congestion::NewRenoConfig;
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{AsyncUdpSocket, Connection, Endpoint, Incoming, RecvStream, SendStream};
use quinn::{EndpointConfig, ServerConfig, TokioRuntime, TransportConfig};
use rcgen::{CertificateParams, KeyPair};
use ring::digest::{SHA256, digest};
use rustls::pki_types::PrivatePkcs8KeyDer;
use tokio::sync::oneshot;
use tokio::time::timeout;
use web_transport_proto::{ConnectRequest, ConnectResponse, Settings};

use super::SharedSocket;

const DAY: Duration = Duration::from_secs(24 * 3600);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// Half of the game's, so that the WebSocket takes over before the connection inside is lost.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// Room for a QUIC packet of the least size inside another, and what fits the least IPv4 path.
const PACKET_BYTES: u16 = 1252;
const WINDOW_BYTES: u64 = 1 << 20;
/// Each datagram begins with its session's number. Only a connection's first is accepted.
const FIRST_SESSION: u8 = 0;

pub(super) struct Listener {
    endpoint: Endpoint,
    pub(super) port: u16,
    /// The certificate's hash, and when it was made.
    certificate: Mutex<Option<([u8; 32], SystemTime)>>,
}

/// It ends when it is dropped.
pub(super) struct Session {
    connection: Connection,
    /// The end of any of them would be the session's.
    _streams: (SendStream, SendStream, RecvStream),
}

impl Listener {
    pub(super) fn new(socket: Arc<SharedSocket>) -> io::Result<Self> {
        let (port, config) = (socket.local_addr()?.port(), EndpointConfig::default());
        let endpoint =
            Endpoint::new_with_abstract_socket(config, None, socket, Arc::new(TokioRuntime))?;
        Ok(Self { endpoint, port, certificate: Mutex::default() })
    }

    /// Its SHA-256. A browser trusts one by its hash only if it is valid for under two weeks.
    pub(super) fn certificate(&self) -> [u8; 32] {
        let mut certificate = self.certificate.lock().unwrap_or_else(PoisonError::into_inner);
        certificate.take_if(|(_, made)| !made.elapsed().is_ok_and(|age| age < 7 * DAY));
        let (hash, _) = certificate.get_or_insert_with(|| {
            let now = SystemTime::now();
            let (config, hash) = server_config(now);
            self.endpoint.set_server_config(Some(config));
            (hash, now)
        });
        *hash
    }

    /// Hands each session to whoever `claim` says has been waiting at its path.
    pub(super) async fn serve(
        &self,
        handshakes: Places,
        claim: impl Fn(&str) -> Option<oneshot::Sender<Session>> + Clone + Send + 'static,
    ) {
        while let Some(incoming) = self.endpoint.accept().await {
            // A retry is shorter than the packet that it answers, and a handshake is not.
            if !incoming.remote_address_validated() {
                incoming.retry().ok();
            } else if let Ok(place) = handshakes.take(Some(incoming.remote_address().ip())) {
                let accepting = timeout(HANDSHAKE_TIMEOUT, accept(incoming, claim.clone()));
                tokio::spawn(async move { (accepting.await, place) });
            }
        }
    }
}

async fn accept(
    incoming: Incoming,
    claim: impl FnOnce(&str) -> Option<oneshot::Sender<Session>>,
) -> Option<()> {
    let connection = incoming.await.ok()?;
    let (mut control, mut settings) = (connection.open_uni().await.ok()?, Settings::default());
    settings.enable_webtransport(1);
    settings.write(&mut control).await.ok()?;
    let (mut response, mut request) = connection.accept_bi().await.ok()?;
    let waiting = claim(ConnectRequest::read(&mut request).await.ok()?.url.path())?;
    ConnectResponse::OK.write(&mut response).await.ok()?;
    waiting.send(Session { connection, _streams: (control, response, request) }).ok()
}

impl Session {
    pub(super) fn send(&self, packet: &[u8]) {
        self.connection.send_datagram([&[FIRST_SESSION], packet].concat().into()).ok();
    }

    /// `None` once it has ended.
    pub(super) async fn receive(&self) -> Option<Bytes> {
        let datagram = self.connection.read_datagram().await.ok()?;
        (datagram.first() == Some(&FIRST_SESSION)).then(|| datagram.slice(1..))
    }
}

fn server_config(now: SystemTime) -> (ServerConfig, [u8; 32]) {
    let key = KeyPair::generate().expect("the system has a random source");
    // Nothing checks the name, but Chromium cannot read a certificate with no extension.
    let mut params = CertificateParams::new(["myriad-hub".into()]).expect("it is a name");
    (params.not_before, params.not_after) = ((now - DAY).into(), (now + 10 * DAY).into());
    let certificate = params.self_signed(&key).expect("the parameters are valid").der().clone();
    let hash = digest(&SHA256, &certificate).as_ref().try_into().expect("it has 32 bytes");
    let mut tls = rustls::ServerConfig::builder_with_provider(crypto_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring supports TLS 1.3")
        .with_no_client_auth()
        .with_single_cert(vec![certificate], PrivatePkcs8KeyDer::from(key.serialize_der()).into())
        .expect("the key is the certificate's");
    tls.alpn_protocols = vec![b"h3".into()];

    // The connection inside has congestion control, and the relay its limit. A third would only
    // take loss for congestion again.
    let mut unchanging = NewRenoConfig::default();
    unchanging.initial_window(WINDOW_BYTES).loss_reduction_factor(1.0);
    let mut transport = TransportConfig::default();
    transport
        .congestion_controller_factory(Arc::new(unchanging))
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .keep_alive_interval(Some(IDLE_TIMEOUT / 3))
        .initial_mtu(PACKET_BYTES)
        .min_mtu(PACKET_BYTES)
        .mtu_discovery_config(None)
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(8_u8.into())
        .receive_window((16_u32 << 10).into())
        .datagram_receive_buffer_size(Some(16 << 10))
        .datagram_send_buffer_size(64 << 10);
    let crypto = QuicServerConfig::try_from(tls).expect("ring has QUIC's initial cipher");
    let mut config = ServerConfig::with_crypto(Arc::new(crypto));
    config.transport_config(Arc::new(transport)).migration(false);
    config.max_incoming(256).incoming_buffer_size_total(1 << 20);
    (config, hash)
}
