//! A server on loopback that plays scripts to one client.

use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{
    ClientMessage, CloseCode, Invite, MAX_CLIENT_FRAME_BYTES, Micros, Pong, Reason, Refusal, Reply,
    Secret, ServerMessage, ServerTime, Token, Version,
};
use myriad_protocol::frame::Deframer;
use myriad_protocol::{FleetId, ReplicaReport, Tick};
use myriad_transport::trust;
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{Connection, Endpoint, RecvStream, SendStream, ServerConfig};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio::runtime::Runtime;
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};

use super::Script;
use crate::patience::PATIENCE;

pub struct MockServer {
    pub invite: Invite,
    endpoint: Endpoint,
    client: Option<ConnectedClient>,
    runtime: Runtime,
}

struct ConnectedClient {
    quic: Connection,
    control: Arc<Mutex<SendStream>>,
    snapshots: SendStream,
    reports: watch::Receiver<Option<ReplicaReport>>,
}

/// An endpoint that shows the invite's certificate, whether or not it `has_the_key`, and what
/// restarts it: only the key of its retry tokens changes.
pub fn listen(has_the_key: bool, alpn: Vec<u8>) -> (Endpoint, Invite, impl Fn() + Send + use<>) {
    let [invited, other] = [(); 2].map(|()| rcgen::generate_simple_self_signed([]).unwrap());
    let key = if has_the_key { &invited.signing_key } else { &other.signing_key };
    let provider = trust::crypto_provider();
    let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
    let key = provider.key_provider.load_private_key(key).unwrap();
    let shown = CertifiedKey::new(vec![invited.cert.der().clone()], key);
    let mut tls = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(shown)));
    tls.alpn_protocols = vec![alpn];
    let crypto = Arc::new(QuicServerConfig::try_from(tls).unwrap());
    let config = move || ServerConfig::with_crypto(crypto.clone());
    let endpoint = Endpoint::server(config(), "127.0.0.1:0".parse().unwrap()).unwrap();
    let token =
        Token { fingerprint: trust::fingerprint(invited.cert.der()), secret: Secret([0; 10]) };
    let invite = Invite::new(endpoint.local_addr().unwrap(), Some(token));
    (endpoint.clone(), invite, move || endpoint.set_server_config(Some(config())))
}

impl MockServer {
    pub fn start() -> Self {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build().unwrap();
        let (endpoint, invite, _) =
            runtime.block_on(async { listen(true, Version::CURRENT.alpn()) });
        Self { invite, endpoint, client: None, runtime }
    }

    /// The seeds of the extreme scripts to play: `usually` as many, or `MYRIAD_SCRIPTS`.
    pub fn seeds(usually: u64) -> std::ops::Range<u64> {
        0..std::env::var("MYRIAD_SCRIPTS").map_or(usually, |count| count.parse().unwrap())
    }

    /// Waits for a client if there is none, and sends it a frame of the war every `pace`. Returns
    /// once it has applied them all, or else false.
    #[must_use]
    pub fn play(&mut self, script: &Script, pace: Duration) -> bool {
        let Self { endpoint, client, runtime, .. } = self;
        let playing = async {
            if client.is_none() {
                *client = Some(ConnectedClient::arrive(endpoint).await?);
            }
            client.as_mut()?.play(script, pace).await
        };
        runtime.block_on(async { timeout(PATIENCE, playing).await }).ok().flatten().is_some()
    }

    /// Says goodbye, and waits for the client to hang up.
    pub fn stop(self) {
        let Some(client) = self.client else { return };
        let goodbye = Refusal::new(Reason::ServerStopped, "The script is over.");
        self.runtime.block_on(async {
            let goodbye = ServerMessage::Goodbye(goodbye).to_frame();
            client.control.lock().await.write_all(&goodbye).await.ok();
            timeout(PATIENCE, client.quic.closed()).await.ok();
        });
    }
}

impl ConnectedClient {
    async fn arrive(endpoint: &Endpoint) -> Option<Self> {
        let quic = endpoint.accept().await?.await.ok()?;
        let (control, requests) = quic.accept_bi().await.ok()?;
        let (control, (reported, reports)) = (Arc::new(Mutex::new(control)), watch::channel(None));
        let (answering, connection) = (answer(requests, control.clone(), reported), quic.clone());
        tokio::spawn(async move {
            answering.await;
            // A client that leaves waits for this.
            connection.close((CloseCode::Done as u32).into(), &[]);
        });
        Some(Self { snapshots: quic.open_uni().await.ok()?, quic, control, reports })
    }

    async fn play(&mut self, script: &Script, pace: Duration) -> Option<()> {
        self.control.lock().await.write_all(&script.control()).await.ok()?;
        for frame in script.stream() {
            self.snapshots.write_all(&frame).await.ok()?;
            sleep(pace).await;
        }
        let Some(epoch) = script.heard().replica().epoch() else { return Some(()) };
        let bytes: usize = script.stream().skip(1).map(|frame| frame.len()).sum();
        let is_last =
            |report: &ReplicaReport| (report.epoch, report.applied) == (epoch, bytes as u64);
        self.reports.wait_for(|report| report.as_ref().is_some_and(is_last)).await.ok().map(drop)
    }
}

/// Clients wait for the answers to pings and orders, so they get the most extreme there are.
async fn answer(
    mut requests: RecvStream,
    control: Arc<Mutex<SendStream>>,
    reported: watch::Sender<Option<ReplicaReport>>,
) -> Option<()> {
    let mut frames = Deframer::new(MAX_CLIENT_FRAME_BYTES);
    loop {
        frames.push(&requests.read_chunk(usize::MAX, true).await.ok()??.bytes);
        while let Some(frame) = frames.next_frame().unwrap() {
            let answer = match ClientMessage::read(frame).unwrap() {
                Some(ClientMessage::Ping(ping)) => {
                    let (received, held) = (ServerTime(u64::MAX), Micros(u32::MAX));
                    ServerMessage::Pong(Pong { stamp: ping.stamp, received, held })
                }
                Some(ClientMessage::Order(order)) => ServerMessage::Reply(Reply {
                    number: order.number,
                    result: Ok(Tick::NEVER),
                    fleets: vec![FleetId(u32::MAX)],
                }),
                Some(ClientMessage::Report(report)) => {
                    reported.send_replace(Some(report));
                    continue;
                }
                _ => continue,
            };
            control.lock().await.write_all(&answer.to_frame()).await.ok()?;
        }
    }
}
